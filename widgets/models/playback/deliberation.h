#pragma once

#include "core/play/expert.h"
#include "widgets/models/playback/playback.h"
#include "widgets/models/support/background_job.h"

namespace sandtable {

/// What the expert who is about to act makes of its options, worked out in the background while somebody wants it.
class Deliberation : public QObject {
    Q_OBJECT

public:
    explicit Deliberation(const Playback& playback);

    void setWanted(bool isWanted);
    /// The chosen one first. Empty until they are in, and when no expert is about to act.
    const std::vector<Option>& options() const { return m_options; }

signals:
    void changed();

private:
    struct Question {
        ScenarioPtr scenario;
        State state;
        UnitId unit{};

        bool operator==(const Question&) const = default;
    };

    void follow();
    void start();

    const Playback& m_playback;
    bool m_isWanted = false;
    bool m_isBusy = false;
    std::optional<Question> m_question;
    std::vector<Option> m_options;
    BackgroundJob m_job;
};

} // namespace sandtable
