#include "core/base/strings.h"
#include "core/editing/field_edits.h"
#include "core/lab/causes/suspect.h"
#include "core/lab/findings/troops.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

// A status or a terrain is the most exact account. What gives it comes next, and may do other things too.
constexpr double traitPrecision = 0.95;
constexpr double actionPrecision = 0.9;

using Keys = std::vector<std::string_view>;

Owner entryNamed(const Encounter& encounter, Catalog catalog, const std::string& name)
{
    return Owner::ofEntry(catalog, name, !encounter.catalogs[indexOf(catalog)].contains(name));
}

bool hasAnyOf(const Encounter& encounter, const Owner& owner, const Keys& keys)
{
    return std::ranges::any_of(keys, [&](std::string_view key) { return canRevert(encounter, owner, key); });
}

// The entry stays, since formulas and effects may name it.
Removal emptying(const std::string& called, const Owner& owner, const Keys& keys)
{
    return {fmt::format("with {} doing nothing", called), [=](Encounter& encounter) {
                for (const std::string_view key : keys)
                    revertField(encounter, owner, key);
            }};
}

// Takes a name out of those lists of each unit.
Removal unlisting(const std::string& text, const std::vector<UnitId>& units, const Keys& keys, const std::string& name)
{
    return {text, [=](Encounter& encounter) {
                for (const UnitId unit : units) {
                    for (const std::string_view key : keys) {
                        Value list = shownValue(encounter, Owner::ofUnit(indexOf(unit)), key);
                        if (auto* records = std::get_if<Records>(&list); records != nullptr
                            && std::erase_if(records->rows, [&](const Record& row) { return row.name == name; }) > 0)
                            setField(encounter, Owner::ofUnit(indexOf(unit)), key, list);
                    }
                }
            }};
}

bool isListed(const std::vector<Record>& list, const std::string& name)
{
    return std::ranges::count(list, name, &Record::name) > 0;
}

class MechanicsSurvey {
public:
    MechanicsSurvey(const Scenario& scenario, const Tally& tally)
        : m_scenario(scenario)
        , m_arsenal(scenario.arsenal())
        , m_source(scenario.source())
        , m_tally(tally)
        , m_uses(chronicleOf(tally).about(Topic::Use))
    {
    }

    std::vector<Suspect> suspects() &&
    {
        for (std::size_t place = 0; place < m_arsenal.traits.size(); ++place) {
            const auto id = static_cast<TraitId>(place);
            if (const Trait& trait = m_arsenal[id]; trait.status)
                addStatus(*trait.status);
            else if (!trait.isTerrain && !trait.path.empty())
                addTrait(id);
        }
        for (const Owner& owner : entriesIn(m_source, Catalog::Terrain))
            addTerrain(owner);
        for (std::size_t place = 0; place < m_arsenal.actions.size(); ++place) {
            const auto id = static_cast<ActionId>(place);
            if (m_arsenal[id].weapon) {
                addWeapon(id);
            } else {
                addAbility(id, false);
                addAbility(id, true);
            }
        }
        return std::move(m_suspects);
    }

private:
    bool isPartys(UnitId unit) const { return m_scenario.unit(unit).side == m_scenario.party(); }

    template <typename Test>
    std::vector<Fact> usesWhere(Test test) const
    {
        std::vector<Fact> uses;
        std::ranges::copy_if(m_uses, std::back_inserter(uses),
                             [&](const Fact& use) { return use.subject != Fact::nobody && test(use); });
        return uses;
    }

    std::vector<Fact> usesOf(Means means, bool isByParty) const
    {
        return usesWhere([&](const Fact& use) {
            return use.means == means && isPartys(static_cast<UnitId>(use.subject)) == isByParty;
        });
    }

    static std::vector<UnitId> usersIn(std::span<const Fact> uses)
    {
        std::set<UnitId> users;
        for (const Fact& use : uses)
            users.insert(static_cast<UnitId>(use.subject));
        return {users.begin(), users.end()};
    }

    template <typename Test>
    bool areAllInFileAnd(const std::vector<UnitId>& units, Test test) const
    {
        return std::ranges::all_of(
            units, [&](UnitId unit) { return !m_scenario.unit(unit).summonedBy && test(m_scenario.unit(unit).spec); });
    }

    std::string withOwners(const std::string& called, std::string_view word, const std::vector<UnitId>& units) const
    {
        return units.empty() ? called : fmt::format("{} ({} {})", called, word, namesOf(m_scenario, units));
    }

    // `deed` follows "Battles in which".
    void add(Suspect suspect, const std::string& deed, const std::vector<Fact>& uses)
    {
        const Occurrences sum = chronicleOf(m_tally).of(uses);
        suspect.lead = static_cast<double>(sum.times + sum.damage + sum.ownDamage + sum.healing + sum.statuses);
        // What leaves no trace, such as armour, matters as much as its bearers do.
        for (const UnitId unit : uses.empty() ? suspect.units : std::vector<UnitId>())
            suspect.lead += static_cast<double>(m_tally.details.value().of(unit, UnitFigure::Damage)) / 2;
        if (sum.times > 0)
            suspect.traces = battlesInWhich(deed, uses);
        std::erase_if(suspect.units, [&](UnitId unit) { return isPartys(unit); });
        m_suspects.push_back(std::move(suspect));
    }

    void addStatus(StatusId id)
    {
        const Status& status = m_arsenal[id];
        const std::vector<Fact> byOthers = usesOf(meansOf(id), false);
        const std::vector<Fact> uses = byOthers.empty() ? usesOf(meansOf(id), true) : byOthers;
        // The party's own are suspects only if it can come by them unasked, as from the ground.
        const bool isChosen = std::ranges::any_of(m_uses, [&](const Fact& use) {
            return use.means.kind == Means::Kind::Action && m_arsenal.actions[use.means.id].status == id;
        });
        if (uses.empty() || (byOthers.empty() && isChosen && chronicleOf(m_tally).of(uses).ownDamage == 0))
            return;
        const std::string called = "the status " + excerpt(status.name);
        add({SuspectKind::Status,
             status.name,
             withOwners(called, "from", usersIn(byOthers)),
             {emptying(called, entryNamed(m_source, Catalog::Statuses, status.name),
                       {"damage", "healing", "stuns", "changes", "traits", "modifiers", "triggers"})},
             usersIn(byOthers)},
            excerpt(status.name) + " is given", uses);
    }

    std::vector<UnitId> bearersOf(TraitId trait, bool isOfParty) const
    {
        const auto hasIt = [&](ActionId action) { return std::ranges::count(m_arsenal[action].traits, trait) > 0; };
        std::vector<UnitId> bearers;
        std::ranges::copy_if(m_scenario.unitIds(), std::back_inserter(bearers), [&](UnitId id) {
            const ScenarioUnit& unit = m_scenario.unit(id);
            return isPartys(id) == isOfParty
                && (std::ranges::count(unit.traits, trait) > 0 || std::ranges::any_of(unit.weapons, hasIt)
                    || std::ranges::any_of(std::span(unit.abilities).first(unit.ownAbilityCount), hasIt));
        });
        return bearers;
    }

    void addTrait(TraitId id)
    {
        const Keys powers{"modifiers", "triggers", "aura", "immuneTo"};
        const std::string& name = m_arsenal[id].name;
        const Owner owner = entryNamed(m_source, Catalog::Traits, name);
        const std::vector<UnitId> opponents = bearersOf(id, false);
        const std::vector<UnitId> own = bearersOf(id, true);
        const std::vector<UnitId>& bearers = opponents.empty() ? own : opponents;
        if (bearers.empty() || !hasAnyOf(m_source, owner, powers))
            return;
        const std::string called = "the trait " + excerpt(name);
        Suspect suspect{.kind = SuspectKind::Trait,
                        .key = name,
                        .name = withOwners(called, "of", bearers),
                        .units = opponents,
                        .precision = traitPrecision};
        const auto listsIt = [&](const UnitSpec& spec) {
            return isListed(spec.traits, name) || isListed(spec.items, name);
        };
        // One that both sides have by the rules is the game itself.
        if (opponents.empty() || own.empty())
            suspect.removals = {emptying(called, owner, powers)};
        else if (areAllInFileAnd(opponents, listsIt))
            suspect.removals = {
                unlisting(fmt::format("with no opponent having {}", called), opponents, {"traits", "items"}, name)};
        else
            return;
        add(suspect, excerpt(name) + " goes off", usesWhere([&](const Fact& use) {
                return use.means.kind == Means::Kind::Trigger && m_arsenal.triggers[use.means.id].trait == id
                    && std::ranges::count(bearers, static_cast<UnitId>(use.subject)) > 0;
            }));
        // The party's own are mostly there to help it.
        if (opponents.empty())
            m_suspects.back().lead = static_cast<double>(chronicleOf(m_tally)
                                                             .of(usesWhere([&](const Fact& use) {
                                                                 return use.means.kind == Means::Kind::Trigger
                                                                     && m_arsenal.triggers[use.means.id].trait == id;
                                                             }))
                                                             .ownDamage);
    }

    void addTerrain(const Owner& owner)
    {
        const Keys powers{"damage", "cover", "moveCost", "costs", "traits", "modifiers", "triggers"};
        const std::vector<Fact> uses = usesWhere([&](const Fact& use) {
            const bool isOfGround = use.means.kind == Means::Kind::Terrain
                || (use.means.kind == Means::Kind::Trigger
                    && m_arsenal[m_arsenal.triggers[use.means.id].trait].isTerrain);
            return isOfGround && isPartys(static_cast<UnitId>(use.subject))
                && writtenName(m_scenario, use.means) == owner.name;
        });
        const std::string glyph = toText(shownValue(m_source, owner, "glyph"));
        const bool isOnTheMap = std::ranges::any_of(
            m_source.map.rows, [&](const std::string& row) { return row.find(glyph) != std::string::npos; });
        if ((!isOnTheMap && uses.empty()) || !hasAnyOf(m_source, owner, powers)
            || shownValue(m_source, owner, "blocksMovement") == Value(true))
            return;
        const std::string called = "the terrain " + excerpt(owner.name);
        add({SuspectKind::Terrain, owner.name, called, {emptying(called, owner, powers)}},
            excerpt(owner.name) + " acts on one of the party", uses);
    }

    void addAbility(ActionId id, bool isByParty)
    {
        const std::vector<Fact> uses = usesOf(meansOf(id), isByParty);
        if (uses.empty() || (isByParty && chronicleOf(m_tally).of(uses).ownDamage == 0))
            return;
        const std::string& name = m_arsenal[id].spec.name;
        const std::string called = "the ability " + excerpt(name);
        const std::vector<UnitId> users = usersIn(uses);
        Suspect suspect{.kind = SuspectKind::Ability,
                        .key = name,
                        .name = withOwners(called, "of", users),
                        .units = users,
                        .precision = actionPrecision};
        const Owner owner = entryNamed(m_source, Catalog::Abilities, name);
        if (areAllInFileAnd(users, [&](const UnitSpec& spec) { return isListed(spec.abilities, name); }))
            suspect.removals = {unlisting(fmt::format("with {} taken from {}", called, namesOf(m_scenario, users)),
                                          users, {"abilities"}, name)};
        else
            suspect.removals = {{fmt::format("with nobody able to use {}", called),
                                 [=](Encounter& encounter) { setField(encounter, owner, "if", std::string("0")); }}};
        add(suspect, fmt::format("{} is used by {}", excerpt(name), namesOf(m_scenario, users)), uses);
    }

    // A unit's only weapon is as good as the unit, but for what its hits go on to do.
    void addWeapon(ActionId id)
    {
        const std::vector<Fact> uses = usesOf(meansOf(id), false);
        const std::vector<UnitId> users = usersIn(uses);
        if (users.empty())
            return;
        const std::string& name = m_arsenal[id].spec.name;
        const std::string called = name.empty() ? "the weapon" : "the weapon " + excerpt(name);
        Suspect suspect{.kind = SuspectKind::Weapon,
                        .key = name,
                        .name = withOwners(called, "of", users),
                        .units = users,
                        .precision = actionPrecision};
        if (m_scenario.unit(users.front()).weapons.size() > 1
            && areAllInFileAnd(users, [&](const UnitSpec& spec) { return isListed(spec.weapons, name); })) {
            suspect.removals = {unlisting("without " + suspect.name, users, {"weapons"}, name)};
        } else if (!m_arsenal[id].effects.isEmpty() && areAllInFileAnd(users, [&](const UnitSpec& spec) {
                       return spec.weapon == m_arsenal[id].weapon;
                   })) {
            suspect.removals = {{fmt::format("with {} only wounding", suspect.name), [users](Encounter& encounter) {
                                     setOnUnits(encounter, users, "weapon.effects", "");
                                 }}};
            suspect.name = "the effect of " + suspect.name;
        } else {
            return;
        }
        add(suspect, fmt::format("{} attacks with {}", namesOf(m_scenario, users), meansText(m_scenario, meansOf(id))),
            uses);
    }

    const Scenario& m_scenario;
    const Arsenal& m_arsenal;
    const Encounter& m_source;
    const Tally& m_tally;
    std::vector<Fact> m_uses;
    std::vector<Suspect> m_suspects;
};

} // namespace

std::vector<Suspect> suspectedMechanics(const Scenario& scenario, const Tally& tally)
{
    return MechanicsSurvey(scenario, tally).suspects();
}

} // namespace sandtable
