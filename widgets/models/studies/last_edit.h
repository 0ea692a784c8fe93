#pragma once

#include "core/lab/batches/statistics.h"
#include "widgets/models/playback/party_player.h"

namespace sandtable {

/// What the last edit did to the party's odds. Two practices differ by luck, so where both versions are practised, a
/// change is checked by giving them the further practice of a comparison.
class LastEdit : public QObject {
    Q_OBJECT

public:
    /// Of each version, in a check.
    static constexpr std::uint64_t checkedRuns = 4000;

    /// The document at some moment, and who played the party in its quick figure.
    struct Version {
        ScenarioPtr scenario;
        Dialogues dialogues;
        std::optional<AiProfile> player;
        bool isPractised = false;
    };

    struct Change {
        enum class Basis : std::uint8_t { Counts, CountsToBeChecked, EqualPractice };

        Rate before;
        Rate after;
        Basis basis = Basis::Counts;

        /// From -1 to 1.
        double amount() const { return after.rate - before.rate; }
        bool isBeyondTheDice() const;
    };

    void setBefore(Version version, const Rate& wins);
    /// Drops any check, since what came after the edit has changed again.
    void outdate();
    void clear();

    /// Empty if the odds before the edit are not known.
    std::optional<Change> changeTo(const Version& after, const Rate& wins) const;
    /// Does nothing if this edit's check has begun.
    void check(const Version& after, const std::shared_ptr<Coach>& coach, std::uint64_t seed);

signals:
    void checked();

private:
    enum class Stage : std::uint8_t { Unchecked, Begun, Failed };

    Version m_before;
    std::optional<Rate> m_winsBefore;
    Stage m_stage = Stage::Unchecked;
    std::optional<Change> m_checked;
    BackgroundJob m_job;
};

} // namespace sandtable
