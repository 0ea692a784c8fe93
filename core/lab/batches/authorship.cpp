#include "core/lab/batches/authorship.h"

namespace sandtable {
namespace {

constexpr std::uint32_t bitOf(EffectKind kind)
{
    return 1U << indexOf(kind);
}

// A push can end in a fall, and one who is revived is healed.
std::uint32_t powersOf(EffectKind kind)
{
    const bool moves = kind == EffectKind::Push || kind == EffectKind::Pull;
    return bitOf(kind) | (moves ? bitOf(EffectKind::Damage) : 0)
        | (kind == EffectKind::Revive ? bitOf(EffectKind::Heal) : 0)
        | (kind == EffectKind::Answer ? bitOf(EffectKind::Use) : 0);
}

bool holds(const TileMap& map, char glyph)
{
    return std::ranges::any_of(map.rows, [&](const std::string& row) { return row.find(glyph) != std::string::npos; });
}

} // namespace

TriggerId firstTriggerLike(const Arsenal& arsenal, TriggerId trigger)
{
    for (const TriggerId other : arsenal[arsenal[trigger].trait].triggers)
        if (arsenal[other].moment == arsenal[trigger].moment && !arsenal[other].path.empty())
            return other;
    return trigger;
}

void Authorship::begin(const Scenario& scenario)
{
    if (std::exchange(m_scenario, &scenario) != &scenario)
        survey();
    m_actors.resize(scenario.unitIds().size());
    for (const UnitId unit : scenario.unitIds())
        m_actors[indexOf(unit)] = {scenario.unit(unit).weapons.front()};
    nextCommand();
}

void Authorship::survey()
{
    const Arsenal& arsenal = m_scenario->arsenal();
    m_triggerPowers.assign(arsenal.triggers.size(), {});
    m_triggersAt.assign(enumeratorNames<Moment>().size(), {});
    for (std::size_t place = 0; place < arsenal.triggers.size(); ++place) {
        const Trigger& trigger = arsenal.triggers[place];
        if (trigger.path.empty())
            continue;
        const TriggerId first = firstTriggerLike(arsenal, static_cast<TriggerId>(place));
        if (indexOf(first) == place)
            m_triggersAt[indexOf(trigger.moment)].push_back(first);
        Powers& powers = m_triggerPowers[indexOf(first)];
        arsenal.forEachEffect(trigger.effects, [&](const Effect& effect) {
            powers.onAny |= powersOf(effect.kind);
            powers.onSelf |= effect.spec.to == Recipients::Self ? powersOf(effect.kind) : 0;
        });
    }
    const std::span<const Terrain> legend = arsenal.lexicon.legend.all();
    m_harmfulGround.clear();
    for (const bool isOnTheMap : {true, false})
        for (std::size_t terrain = 0; terrain < legend.size(); ++terrain)
            if (legend[terrain].damage > 0 && holds(m_scenario->source().map, legend[terrain].glyph) == isOnTheMap)
                m_harmfulGround.push_back(terrain);
    m_actionPowers.clear();
    for (const Action& action : arsenal.actions) {
        const bool cures = action.spec.effect == BasicEffect::Heal || action.spec.effect == BasicEffect::Revive;
        std::uint32_t& powers = m_actionPowers.emplace_back(cures ? bitOf(EffectKind::Heal) : 0);
        arsenal.forEachEffect(action, [&](const Effect& effect) { powers |= powersOf(effect.kind); });
    }
}

Authorship::Actor& Authorship::actor(UnitId unit)
{
    Actor& found = m_actors[indexOf(unit)];
    if (found.command != m_command)
        found = {found.held, found.tile, m_command};
    return found;
}

void Authorship::take(UnitId unit, ActionId action, bool isCounted)
{
    Actor& doer = actor(unit);
    doer.prompter = latestTrigger(unit, EffectKind::Use, &Powers::onAny).means;
    doer.action = action;
    doer.isCounted = isCounted;
    doer.isTriggerLatest = false;
}

Fact Authorship::follow(const Used& event)
{
    take(event.unit, event.ability, true);
    if (Actor& doer = actor(event.unit); m_scenario->isRealTime() && doer.prompter == Means())
        doer.held = event.ability;
    return useOf(event.unit, meansOf(event.ability));
}

Fact Authorship::follow(const Triggered& event)
{
    const Arsenal& arsenal = m_scenario->arsenal();
    const std::vector<TriggerId>& awaiting = m_triggersAt[indexOf(event.when)];
    // A trait, a status and a terrain may share a name, but not its text.
    const auto trigger = std::ranges::find(awaiting, event.trait.data(),
                                           [&](TriggerId any) { return arsenal[arsenal[any].trait].name.data(); });
    if (trigger == awaiting.end())
        return useOf(event.unit, {});
    Actor& bearer = actor(event.unit);
    bearer.trigger = *trigger;
    bearer.isTriggerLatest = true;
    return useOf(event.unit, meansOf(*trigger));
}

void Authorship::follow(const Landed& event)
{
    take(event.unit, event.ability, true);
}

void Authorship::follow(const Wielded& event)
{
    // It names the weapon of an answer that has just been told of.
    const Actor before = actor(event.unit);
    for (const ActionId weapon : m_scenario->unit(event.unit).weapons)
        if (m_scenario->arsenal()[weapon].spec.name == event.weapon)
            take(event.unit, weapon, false);
    if (before.action && !before.isCounted)
        actor(event.unit).prompter = before.prompter;
}

void Authorship::follow(const Countered& event)
{
    take(event.unit, m_scenario->unit(event.unit).weapons.front(), false);
}

Fact Authorship::latestTrigger(UnitId unit, EffectKind kind, std::uint32_t Powers::* upon)
{
    const Actor& bearer = actor(unit);
    if (!bearer.trigger || !bearer.isTriggerLatest
        || (m_triggerPowers[indexOf(*bearer.trigger)].*upon & bitOf(kind)) == 0)
        return useOf(unit, {});
    return useOf(unit, meansOf(*bearer.trigger));
}

Credit Authorship::ofAction(UnitId unit, ActionId action)
{
    return {useOf(unit, meansOf(action)), useOf(unit, actor(unit).prompter)};
}

Credit Authorship::ofStrike(UnitId striker)
{
    Actor& doer = actor(striker);
    // An ability is counted as it is aimed, and a weapon at its first hit or miss.
    if (!doer.action)
        doer.isCounted = !m_scenario->arsenal()[doer.held].weapon;
    doer.action = doer.action.value_or(doer.held);
    doer.isTriggerLatest = false;
    Credit credit = ofAction(striker, doer.action.value_or(doer.held));
    credit.isNew = !std::exchange(doer.isCounted, true);
    return credit;
}

std::optional<Credit> Authorship::ofEffect(std::optional<UnitId> by, UnitId recipient, EffectKind kind)
{
    if (const Fact own = latestTrigger(recipient, kind, by ? &Powers::onSelf : &Powers::onAny); own.means != Means())
        return Credit{own};
    if (!by)
        return std::nullopt;
    if (const Fact trigger = latestTrigger(*by, kind, &Powers::onAny); trigger.means != Means())
        return Credit{trigger};
    Actor& doer = actor(*by);
    const ActionId action = doer.action.value_or(doer.held);
    if ((doer.action || m_scenario->isRealTime()) && (m_actionPowers[indexOf(action)] & bitOf(kind)) != 0)
        return ofAction(*by, action);
    // What is left of a trigger's effects, after an attack that it made.
    if (doer.trigger && (m_triggerPowers[indexOf(*doer.trigger)].onAny & bitOf(kind)) != 0)
        return Credit{useOf(by, meansOf(*doer.trigger))};
    return std::nullopt;
}

Means Authorship::terrainBehind(const World& world, const Damaged& event)
{
    const Arsenal& arsenal = world.arsenal();
    if (const Means trigger = latestTrigger(event.unit, EffectKind::Damage, &Powers::onAny).means; trigger != Means())
        return meansOf(arsenal.triggers[trigger.id].trait);
    // A walk may be told as one move, with the harm of the whole way after it, so the amount says more than the tile.
    const std::optional<Tile> tile = actor(event.unit).tile;
    const std::size_t under =
        world.gridFor(event.unit).terrainIndexAt(tile ? world.grid().cellAt(*tile) : world.cellOf(event.unit));
    const auto likeliest = std::ranges::min_element(m_harmfulGround, {}, [&](std::size_t terrain) {
        return std::pair(arsenal.lexicon.legend.all()[terrain].damage != event.amount, terrain != under);
    });
    for (const TraitId trait : arsenal.terrainTraits[likeliest != m_harmfulGround.end() ? *likeliest : under])
        if (arsenal[trait].isTerrain)
            return meansOf(trait);
    return {};
}

Credit Authorship::of(const World& world, const Damaged& event)
{
    if (event.status)
        return {useOf(event.by, meansOf(*event.status)), latestTrigger(event.unit, EffectKind::Damage, &Powers::onAny)};
    if (event.byTerrain)
        return {useOf(event.unit, terrainBehind(world, event)),
                latestTrigger(event.unit, EffectKind::Damage, &Powers::onAny), true};
    return ofEffect(event.by, event.unit, EffectKind::Damage).value_or(Credit{useOf(event.by, {})});
}

Credit Authorship::of(const World& world, const Healed& event)
{
    if (const std::optional<Credit> credit = ofEffect(event.by, event.unit, EffectKind::Heal))
        return *credit;
    // The plain healing of a status is not announced, and in real time its last comes as the status ends.
    const Arsenal& arsenal = world.arsenal();
    for (const Affliction& affliction : world.state().afflictions)
        if (affliction.unit == event.unit && arsenal[affliction.status].healing > 0)
            return {useOf(event.by, meansOf(affliction.status))};
    for (std::size_t status = 0; status < arsenal.statuses.size(); ++status)
        if (arsenal.statuses[status].healing > 0)
            return {useOf(event.by, meansOf(static_cast<StatusId>(status)))};
    return {useOf(event.by, {})};
}

Credit Authorship::of(const StatusGained& event)
{
    return ofEffect(event.by, event.unit, EffectKind::Give).value_or(Credit{useOf(event.by, {})});
}

} // namespace sandtable
