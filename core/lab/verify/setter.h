#pragma once

#include "core/lab/verify/game_log.h"
#include "core/rules/command.h"
#include "core/rules/world.h"

namespace sandtable {

/// One logged attack, about to happen.
struct Staged {
    World world;
    /// Who began it, and whom it is made on.
    UnitId opener{};
    UnitId opposer{};
    ActionId action{};
    /// The opposer's, if the log names it.
    std::optional<ActionId> answer = {};
    /// Why it could not have been made at all; empty if it could.
    std::string impossibility = {};
};

/// Puts units where a log has them, and notes the first thing about it that the rules forbid.
class Setter {
public:
    /// It begins with everybody away, and must not outlive `staged`.
    explicit Setter(Staged& staged);

    /// It fails for a status that the rules lack.
    Result<void> bringOn(UnitId id, const LoggedUnit& logged);
    void begin(std::optional<int> round);

    void checkAimExactly();
    /// In real time a unit may be anywhere in its tile.
    void checkRangeRoughly();
    /// The one whose tile was not logged goes to the nearest from which it could be done, and not beside a target that
    /// it can shoot.
    void closeIn(UnitId mover, UnitId other);

private:
    std::optional<Refusal> checkAimNow() const;
    void refuse(std::string why);

    Staged& m_staged;
    World& m_world;
    State m_state;
};

} // namespace sandtable
