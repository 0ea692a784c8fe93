#pragma once

#include "core/lab/verify/stage.h"

namespace sandtable {

/// How one strike can go, with all that it sets off before the next.
struct StrikeWay {
    /// False where the attack was over before it.
    bool isMade = false;
    bool isAnswer = false;
    bool hits = false;
    bool isCritical = false;
    /// All that the striker did to its target, whatever health that had left.
    int damage = 0;
    /// Of the opener and the opposer.
    std::array<int, 2> healthBefore = {};
    std::array<int, 2> healthLeft = {};

    auto operator<=>(const StrikeWay&) const = default;
};

/// With their chances, which come to 1.
using StrikeWays = std::map<StrikeWay, double>;

/// Runs the real rules over every way that an attack can go, a strike at a time, and goes on with the ways that are
/// kept.
class Reenactment {
public:
    /// Of the whole attack or, with `lone`, of that one strike. What is staged must outlive it.
    Reenactment(Staged& staged, std::optional<Scene> lone);

    /// Empty if there are too many ways, or a formula fails.
    std::optional<StrikeWays> nextStrike();
    /// The same for all that is left of the attack, of which only the health counts.
    std::optional<StrikeWays> toTheEnd();
    void keepOnly(const std::function<bool(const StrikeWay&)>& isKept);
    /// Puts the world as it was before the last strike, in one of the ways.
    void rewind();

private:
    struct Thread {
        State state;
        double chance = 1;
        StrikeWay way = {};
    };
    class Threads;

    bool step(const Thread& thread, Threads& going, Threads& done);
    void note(const Events& events, StrikeWay& way, bool& strikesAgain) const;
    std::array<int, 2> healths() const;

    Staged& m_staged;
    std::optional<Scene> m_lone;
    std::vector<Thread> m_threads;
    State m_before;
    std::int64_t m_steps = 0;
};

} // namespace sandtable
