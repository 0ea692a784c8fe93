#pragma once

#include "core/lab/design/freedoms.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

/// One thing that a design may change, as a line of the form.
class FreedomRow : public QWidget {
public:
    enum class Kind : std::uint8_t { Side, Count, Number, Wave, Ground };

    /// The failure names what is wrong with the line.
    virtual Result<void> addTo(Freedoms& freedoms, const Scenario& scenario) const = 0;
    /// Its boxes offer what the encounter has now.
    virtual void offerChoices(const Scenario& scenario) = 0;
};

/// `likeIt` is how many such rows there are already, so that this one can begin with something else.
FreedomRow* makeFreedomRow(FreedomRow::Kind kind, Workspace& workspace, int likeIt);

} // namespace sandtable
