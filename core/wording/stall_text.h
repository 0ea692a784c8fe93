#pragma once

#include "core/play/timeline.h"

#include <string>

namespace sandtable {

inline bool isAtTheLimit(const Outcome& outcome)
{
    return outcome.reason == EndReason::TurnLimit || outcome.reason == EndReason::TimeLimit;
}

/// Watches a battle, to say why if it reaches the turn or time limit. Most battles end before half of the limit, and
/// until then it costs next to nothing.
class StallWatch {
public:
    explicit StallWatch(const Scenario& scenario);

    void begin();
    /// After each command, with the events that it gave.
    void note(const World& world, std::span<const Event> events)
    {
        if (m_isRealTime ? !events.empty() || countOf(world.state().tick) >= m_halfway
                         : world.state().turnsBegun >= m_halfway)
            look(world, events);
    }
    /// One or two sentences.
    std::string diagnosis(const World& end) const;

private:
    /// In the second half of the limit.
    struct Course {
        int healthAtFirst = 0;
        int health = 0;
        std::int64_t healed = 0;
        bool hasStruck = false;
    };

    void look(const World& world, std::span<const Event> events);
    void follow(const Happening& happening);
    std::string fightText(const World& end) const;
    std::string lullText(const World& end, std::int64_t lastHarm, int quietRounds) const;
    std::string tooLowText(std::string_view because, double needed) const;

    bool m_isRealTime;
    /// These three are turns or, in real time, ticks.
    std::int64_t m_limit;
    std::int64_t m_halfway;
    std::int64_t m_lastHarmTick = 0;
    /// By unit; empty in the first half.
    std::vector<Course> m_courses;
};

/// Why the battle reached the turn or time limit: the limit is too low, wounds heal as fast as they are dealt, or who
/// is stuck and why. Empty for any other battle.
std::string stallText(const Timeline& timeline);

} // namespace sandtable
