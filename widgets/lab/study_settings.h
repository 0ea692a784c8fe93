#pragma once

#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

/// What one study asks for, besides its battles and its measure.
class StudySettings : public QWidget {
public:
    /// The document has a scenario. The failure says what the user must do first, and is empty if they backed out.
    virtual Result<Lab::Work> work() = 0;
    /// Empty where the number of battles is the user's to give.
    virtual std::optional<std::uint64_t> fixedRuns() const { return std::nullopt; }
    /// Told as the page is made, and whenever the user picks another.
    virtual void judgeBy(Measure /*measure*/) { }

    /// For the page to call when `fixedRuns` may have changed.
    std::function<void()> noteFixedRuns = [] { };
};

StudySettings* makePostMortemSettings(Workspace& workspace);
StudySettings* makeVariantSettings(Workspace& workspace);
StudySettings* makeDesignSettings(Workspace& workspace);
StudySettings* makeWhatIfSettings(Workspace& workspace);

} // namespace sandtable
