#pragma once

#include "core/lab/batches/statistics.h"
#include "widgets/models/playback/party_player.h"

namespace sandtable {

/// What the last edit did to the party's odds. Two practices differ by luck, so where anyone practises, a change is
/// checked by giving both versions the further practice of a comparison.
class LastEdit : public QObject {
    Q_OBJECT

public:
    /// Of each version, in a check.
    static constexpr std::uint64_t checkedRuns = 4000;

    /// The document at some moment.
    struct Version {
        ScenarioPtr scenario;
        Dialogues dialogues;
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
    std::optional<Change> changeTo(const Rate& wins, bool isPractised) const;
    /// Does nothing if this edit's check has begun.
    void check(const Version& after, const std::shared_ptr<Coach>& coach, std::optional<AiProfile> player,
               std::uint64_t seed);

signals:
    void checked();

private:
    Version m_before;
    std::optional<Rate> m_winsBefore;
    bool m_hasBegunCheck = false;
    std::optional<Change> m_checked;
    BackgroundJob m_job;
};

} // namespace sandtable
