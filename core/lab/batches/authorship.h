#pragma once

#include "core/lab/batches/facts.h"
#include "core/rules/world.h"

namespace sandtable {

/// The use that a hit, a wound, a cure or a status came of.
struct Credit {
    /// Of Topic::Use.
    Fact use = {Topic::Use};
    /// Of a trigger that made that attack, or by which that status or terrain worked. It has no means if there is none.
    Fact trigger = {Topic::Use};
    /// It is the first that is heard of this use.
    bool isNew = false;

    bool hasTrigger() const { return trigger.means.kind != Means::Kind::None; }
};

/// The first of a trait's triggers for that moment, which stands for all of them, since events tell them no further
/// apart.
TriggerId firstTriggerLike(const Arsenal& arsenal, TriggerId trigger);

/// Events say who did a thing but seldom with what, so this follows what each unit is in the middle of.
class Authorship {
public:
    struct Actor {
        /// What it strikes with unless told otherwise: its first weapon or, in real time, what it has wound up.
        ActionId held{};
        std::optional<Tile> tile = {};
        /// The rest hold only in this command.
        std::uint64_t command = 0;
        std::optional<ActionId> action = {};
        bool isCounted = false;
        std::optional<TriggerId> trigger = {};
        /// It has done nothing else since that went off.
        bool isTriggerLatest = false;
        /// The trigger that made it take that action.
        Means prompter = {};
    };

    void begin(const Scenario& scenario);
    /// By unit: all that it knows of the battle in hand.
    std::vector<Actor>& actors() { return m_actors; }
    /// Before each command's events.
    void nextCommand() { ++m_command; }

    /// Each gives the use that begins.
    Fact follow(const Used& event);
    Fact follow(const Triggered& event);
    void follow(const Landed& event);
    void follow(const Wielded& event);
    void follow(const Countered& event);
    void windUp(UnitId unit, ActionId weapon) { m_actors[indexOf(unit)].held = weapon; }
    void move(UnitId unit, Tile to) { m_actors[indexOf(unit)].tile = to; }

    Credit ofStrike(UnitId striker);
    Credit of(const World& world, const Damaged& event);
    Credit of(const World& world, const Healed& event);
    Credit of(const StatusGained& event);

private:
    /// Sets of EffectKind.
    struct Powers {
        std::uint32_t onAny = 0;
        std::uint32_t onSelf = 0;
    };

    void survey();
    Actor& actor(UnitId unit);
    void take(UnitId unit, ActionId action, bool isCounted);
    /// Its use, which has no means unless it has an effect of that kind and the unit has done nothing since.
    Fact latestTrigger(UnitId unit, EffectKind kind, std::uint32_t Powers::* upon);
    Credit ofAction(UnitId unit, ActionId action);
    std::optional<Credit> ofEffect(std::optional<UnitId> by, UnitId recipient, EffectKind kind);
    Means terrainBehind(const World& world, const Damaged& event);

    const Scenario* m_scenario = nullptr;
    std::vector<Actor> m_actors;
    /// By TriggerId and by ActionId.
    std::vector<Powers> m_triggerPowers;
    std::vector<std::uint32_t> m_actionPowers;
    /// By Moment: the triggers that events name.
    std::vector<std::vector<TriggerId>> m_triggersAt;
    /// Places in the legend of the terrain that does damage, with what is on the map at the start first.
    std::vector<std::size_t> m_harmfulGround;
    std::uint64_t m_command = 0;
};

} // namespace sandtable
