#include "core/scenario/muster.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/limits.h"
#include "core/scenario/formula_checks.h"
#include "core/scenario/kits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {

namespace {

// Follows all that can come into play from the units and the map. A rulebook may hold much that one encounter never
// meets, and only what it does meet must suit its clock and have units to summon.
class Muster {
public:
    Muster(const Encounter& encounter, std::optional<TraitId> countering, Arsenal& arsenal, PartCompiler& parts)
        : m_encounter(encounter)
        , m_countering(countering)
        , m_arsenal(arsenal)
        , m_parts(parts)
    {
    }

    void run()
    {
        for (std::size_t index = 0; index < m_encounter.units.size(); ++index)
            m_sides.emplace(enlist(m_encounter.units[index], index).spec.side);
        for (std::size_t place = 0; place < m_arsenal.terrainTraits.size(); ++place)
            if (std::ranges::any_of(m_encounter.map.rows, [&](const std::string& row) {
                    return row.find(m_arsenal.lexicon.legend.all()[place].glyph) != std::string::npos;
                }))
                lend(m_arsenal.terrainTraits[place]);
        // Summons lengthen the list as it is gone through.
        for (std::size_t next = 0; next < m_arsenal.recruits.size() || !m_summons.empty();) {
            if (next < m_arsenal.recruits.size())
                meetUnit(m_arsenal.recruits[next++]);
            else
                addSpares(m_summons.extract(m_summons.begin()).value());
        }
        checkTypes();
        checkUses();
        if (m_arsenal.moveCosts.empty() && !isRealTime())
            m_parts.refuse(pathToRule(m_encounter, "rules.moveCosts"),
                           "a move costs nothing, so it could be repeated for ever");
    }

private:
    bool isRealTime() const { return m_arsenal.lexicon.rules.clock == ClockKind::RealTime; }

    Recruit& enlist(const UnitEntry& entry, std::optional<std::size_t> index)
    {
        Recruit& unit = m_arsenal.recruits.emplace_back(recruit(m_encounter, entry, index, m_arsenal, m_parts));
        if (m_countering && unit.spec.counters && !unit.spec.isProp)
            unit.kit.traits.push_back(*m_countering);
        for (const StatFormula& line : unit.kit.statFormulas)
            m_arsenal.rollsStats = m_arsenal.rollsStats || m_arsenal[line.formula].rolls;
        return unit;
    }

    void meetUnit(const Recruit& unit)
    {
        for (const TraitId trait : unit.kit.traits)
            meetTrait(trait, unit.spec.side);
        for (const auto actions :
             {std::span(unit.kit.weapons), std::span(unit.kit.abilities).first(unit.kit.ownAbilityCount)}) {
            for (const ActionId action : actions) {
                checkHasAPrice(m_arsenal[action]);
                meetAction(action, unit.spec.side);
            }
        }
    }

    void checkHasAPrice(const Action& action)
    {
        if (!isRealTime() && action.costs.empty() && action.spec.uses == 0 && action.spec.cooldown == 0)
            m_parts.refuse(action.path + ".costs",
                           fmt::format("{} costs nothing, so it could be repeated for ever; give it a cost{}",
                                       inQuotes(action.spec.name),
                                       action.weapon ? "" : ", a cooldown or a number of uses"));
    }

    // Traits that come and go, on any side.
    void lend(std::span<const TraitId> traits)
    {
        for (const TraitId id : traits) {
            checkCanComeAndGo(m_arsenal[id]);
            for (const ActionId ability : m_arsenal[id].abilities)
                checkHasAPrice(m_arsenal[ability]);
            for (const std::string& side : m_sides)
                meetTrait(id, side);
        }
    }

    void checkCanComeAndGo(const Trait& trait)
    {
        constexpr std::string_view why = "so it must be among a unit's own traits or items, and not come from a "
                                         "status, an aura, a terrain or an action";
        if (!trait.weapons.empty())
            m_parts.refuse(trait.path + ".weapons", fmt::format("it grants a weapon, {}", why));
        for (const std::size_t place : trait.modifiers)
            if (const Modifier& modifier = m_arsenal.modifiers[place];
                !modifier.figure && modifier.stat == Stat::Health)
                m_parts.refuse(trait.path + ".modifiers",
                               fmt::format("it changes health, which is settled as the battle starts, {}", why));
    }

    void meetTrait(TraitId id, const std::string& side)
    {
        if (!m_traitsMet.emplace(id, side).second)
            return;
        const Trait& trait = m_arsenal[id];
        for (const ActionId ability : trait.abilities)
            meetAction(ability, side);
        for (const TriggerId trigger : trait.triggers) {
            checkSuitsClock(m_arsenal[trigger]);
            m_arsenal.forEachEffect(m_arsenal[trigger].effects,
                                    [&](const Effect& effect) { meetEffect(effect, side); });
        }
        for (const TraitId lent : trait.aura)
            checkHasNoAura(m_arsenal[lent]);
        lend(trait.aura);
    }

    void checkHasNoAura(const Trait& trait)
    {
        if (!trait.aura.empty())
            m_parts.refuse(
                trait.path + ".aura",
                "an aura can come from a unit, a status or a terrain, but not from an action or another aura");
    }

    void meetTraitsOfAction(std::span<const TraitId> traits, const std::string& side)
    {
        for (const TraitId trait : traits) {
            checkCanComeAndGo(m_arsenal[trait]);
            checkHasNoAura(m_arsenal[trait]);
            meetTrait(trait, side);
        }
    }

    void meetAction(ActionId id, const std::string& side)
    {
        if (!m_actionsMet.emplace(id, side).second)
            return;
        const Action& action = m_arsenal[id];
        meetTraitsOfAction(action.traits, side);
        if (action.deals)
            meetTraitsOfAction(m_arsenal[*action.deals].closure, side);
        m_arsenal.forEachEffect(action, [&](const Effect& effect) { meetEffect(effect, side); });
    }

    void meetEffect(const Effect& effect, const std::string& side)
    {
        const auto place = static_cast<std::size_t>(&effect - m_arsenal.effects.data());
        if (!m_effectsMet.emplace(place, side).second)
            return;
        if (effect.kind == EffectKind::Give && !m_arsenal.statuses.empty())
            lend(m_arsenal[m_arsenal[effect.status].trait].closure);
        else if (effect.kind == EffectKind::Terrain)
            lend(m_arsenal.terrainTraits[effect.terrain]);
        else if (effect.kind == EffectKind::Use && effect.ability)
            meetAction(*effect.ability, side);
        else if (effect.kind == EffectKind::Summon && findType(m_encounter, effect.spec.type))
            m_summons.emplace(place, side);
        else if (effect.kind == EffectKind::Story)
            m_arsenal.storyEffects.insert(place);
        if (isRealTime()
            && (effect.kind == EffectKind::Timer
                || (effect.kind == EffectKind::Resource && effect.resource < ResourceId::FirstOwn)))
            m_parts.refuse(effect.path, "real time has no moves, actions or action timers to change");
    }

    void checkSuitsClock(const Trigger& trigger)
    {
        if (!isRealTime() || trigger.path.empty())
            return;
        if ((trigger.moment == Moment::TurnStart && !m_arsenal[trigger.trait].status)
            || trigger.moment == Moment::TurnEnd)
            m_parts.refuse(trigger.path + ".when",
                           "there are no turns in real time; roundStart and roundEnd come each second");
        if (trigger.limit > 0 && trigger.per == Period::Turn)
            m_parts.refuse(trigger.path + ".per", "there are no turns in real time; a round is a second");
    }

    void addSpares(const std::pair<std::size_t, std::string>& summons)
    {
        const auto& [place, side] = summons;
        const Effect effect = m_arsenal.effects[place];
        if (m_arsenal.recruits.size() + static_cast<std::size_t>(effect.spec.most) > limits::units) {
            m_parts.refuse(
                effect.path + ".most",
                fmt::format("with these summons there could be more units than the limit of {}", limits::units));
            return;
        }
        const Tile anywhere = m_arsenal.recruits.front().spec.at;
        for (int made = 0, number = 1; made < effect.spec.most; ++number) {
            const std::string id = fmt::format("{}-{}", effect.spec.type, number);
            if (std::ranges::any_of(m_arsenal.recruits, [&](const Recruit& other) { return other.spec.id == id; }))
                continue;
            const FieldValues values{
                {"side", side}, {"at", anywhere}, {"wave", std::string()}, {"faceDown", false}, {"staysInRoom", false}};
            enlist({id, effect.spec.type, {values, {}}}, std::nullopt).summonedBy = place;
            ++made;
        }
    }

    // Types that no unit has can be wrong too. They are equipped only to be checked.
    void checkTypes()
    {
        if (!m_arsenal.hasMechanics)
            return;
        m_parts.traits(m_arsenal.lexicon.rules.traits, pathToRule(m_encounter, "rules.traits"));
        for (const Owner& type : typesIn(m_encounter))
            if (std::ranges::none_of(m_arsenal.recruits,
                                     [&](const Recruit& unit) { return unit.spec.type == type.name; }))
                recruit(m_encounter, {type.name, type.name, {}}, std::nullopt, m_arsenal, m_parts);
    }

    void checkUses()
    {
        for (const Effect& effect : m_arsenal.effects) {
            if (effect.spec.action.empty() || effect.ability)
                continue;
            if (const auto names = collected(m_arsenal.actions, [](const Action& action) { return action.spec.name; });
                !isAmong(names, effect.spec.action))
                m_parts.refuse(effect.path + ".action",
                               fmt::format("there is no ability or weapon {}{}", inQuotes(effect.spec.action),
                                           suggestion(effect.spec.action, names)));
        }
    }

    const Encounter& m_encounter;
    std::optional<TraitId> m_countering;
    Arsenal& m_arsenal;
    PartCompiler& m_parts;
    std::set<std::string> m_sides;
    /// Each with the side that may use it.
    std::set<std::pair<TraitId, std::string>> m_traitsMet;
    std::set<std::pair<ActionId, std::string>> m_actionsMet;
    std::set<std::pair<std::size_t, std::string>> m_effectsMet;
    std::set<std::pair<std::size_t, std::string>> m_summons;
};

} // namespace

void muster(const Encounter& encounter, std::optional<TraitId> countering, Arsenal& arsenal, PartCompiler& parts)
{
    Muster(encounter, countering, arsenal, parts).run();
}

} // namespace sandtable
