#include "core/lab/verify/stage.h"

#include "core/base/lists.h"
#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/battle/battle.h"
#include "core/editing/nearby_units.h"
#include "core/editing/unit_edits.h"
#include "core/lab/verify/logged_names.h"
#include "core/model/owner.h"
#include "core/rules/actions/strikes.h"
#include "core/scenario/validation.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

bool readsBystanders(const Encounter& encounter)
{
    const auto counts = [](const auto& entry) {
        const auto has = [text = toText(entry.second)](const char* part) {
            return text.find(part) != std::string::npos;
        };
        const bool isOfStrikes = entry.first != "description" && (entry.first != "triggers" || has("hits("));
        return entry.first == "aura" || (isOfStrikes && (has(".allies") || has(".opponents")));
    };
    return std::ranges::any_of(allOwners(encounter), [&](const Owner& owner) {
        return std::ranges::any_of(settingsOf(encounter, owner).values, counts);
    });
}

Encounter withoutPlot(Encounter encounter, bool isRealTime)
{
    if (isRealTime && resolve(encounter).rules.hitRoll == HitRoll::Auto)
        encounter.settings.values["rules.hitRoll"] = nameOf(HitRoll::Always);
    encounter.settings.values["rules.clock"] = nameOf(ClockKind::Turns);
    encounter.settings.values["rules.objective"] = nameOf(Objective::DefeatAll);
    encounter.settings.values.erase("variants");
    for (const Catalog catalog : {Catalog::Objectives, Catalog::Waves, Catalog::KnownAttacks})
        encounter.catalogs[indexOf(catalog)].clear();
    if (encounter.rulebook)
        encounter.rulebook->catalogs[indexOf(Catalog::KnownAttacks)].clear();
    for (Settings* settings : allUnitSettings(encounter))
        for (const char* key : {"plan", "faceDown"})
            settings->values.erase(key);
    // One that comes with a wave may have had another's tile.
    for (UnitEntry unit : std::exchange(encounter.units, {})) {
        if (const Value* wave = writtenValue(encounter, unit, "wave"); wave != nullptr)
            unit.settings.values["wave"] = std::string();
        const std::optional<Tile> at = positionOf(encounter, unit);
        if (at && hasRoomFor(encounter, unit, *at))
            encounter.units.push_back(std::move(unit));
        else
            addUnitNear(encounter, unit);
    }
    return encounter;
}

// A bestiary takes far longer to check than an attack does. Any type may be needed where something summons.
void dropUnusedTypes(Encounter& encounter)
{
    const std::vector<std::string> used = collected(encounter.units, &UnitEntry::type);
    const auto isUnused = [&](const auto& entry) { return !isAmong(used, entry.first); };
    Encounter lean = encounter;
    std::erase_if(lean.unitTypes, isUnused);
    if (lean.rulebook)
        std::erase_if(lean.rulebook->unitTypes, isUnused);
    if (validateModel(lean).empty())
        encounter = std::move(lean);
}

Result<ActionId> actionCalled(const World& world, UnitId unit, const LoggedUnit& logged)
{
    const ScenarioUnit& owner = world.scenario().unit(unit);
    // A game has its own name for a weapon that has none here.
    if (owner.weapons.size() == 1 && owner.abilities.empty() && owner.spec.weapon.name.empty()
        && owner.spec.weapons.empty())
        return owner.weapons.front();
    std::vector<std::pair<std::string, ActionId>> known;
    for (const std::vector<ActionId>* list : {&owner.weapons, &owner.abilities})
        for (const ActionId action : *list)
            known.emplace_back(world.arsenal()[action].spec.name, action);
    // An imported "Acid Breath (12d8 DC 18)" is the game's Acid Breath.
    for (const ActionId action : owner.abilities)
        if (const std::string& name = world.arsenal()[action].spec.name; name.ends_with(')'))
            known.emplace_back(trimmed(std::string_view(name).substr(0, name.find('('))), action);
    return calledAmong(known, logged.weapon, inQuotes(logged.name) + " has no weapon or ability");
}

// What any line of the exchange says of the two as it begins.
std::pair<LoggedUnit, LoggedUnit> twoIn(std::span<const LoggedStrike> lines)
{
    const LoggedStrike& first = lines.front();
    std::pair two(first.attacker, first.target);
    if (LoggedUnit& target = two.second; !target.health && target.healthLeft && first.damage)
        target.health = std::max(1, *target.healthLeft + *first.damage);
    if (first.isAnswer)
        std::swap(two.first, two.second);
    for (const LoggedStrike& line : lines)
        if (LoggedUnit& striker = line.isAnswer ? two.second : two.first; striker.weapon.empty())
            striker.weapon = line.attacker.weapon;
    return two;
}

Result<void> arm(Staged& staged, const LoggedUnit& opener, const LoggedUnit& opposer)
{
    const World& world = staged.world;
    const Result<ActionId> action = opener.weapon.empty()
        ? weaponAt(world, staged.opener, world.distance(staged.opener, staged.opposer))
        : actionCalled(world, staged.opener, opener);
    if (!action)
        return tl::make_unexpected(action.error());
    staged.action = *action;
    if (opposer.weapon.empty())
        return {};
    return actionCalled(world, staged.opposer, opposer).map([&](ActionId answer) { staged.answer = answer; });
}

} // namespace

Stage::Stage(const Encounter& encounter, const GameLog& log)
    : m_isRealTime(resolve(encounter).rules.clock == ClockKind::RealTime)
    , m_mindsBystanders(readsBystanders(encounter))
{
    for (const UnitEntry& unit : encounter.units)
        if (const auto [entry, isNew] = m_idsByName.emplace(caseFolded(resolve(encounter, unit).name), unit.id); !isNew)
            entry->second.clear();
    for (const UnitEntry& unit : encounter.units) {
        m_idsByName.insert_or_assign(caseFolded(unit.id), unit.id);
        m_sidesOfTypes.emplace(unit.type, resolve(encounter, unit).side);
    }
    m_encounter = withoutPlot(encounter, m_isRealTime);
    // Those that are never named only take up the room that a type's unit needs.
    std::set<std::string> names;
    for (const LoggedStrike& strike : log.strikes) {
        names.insert({strike.attacker.name, strike.target.name});
        for (const auto& [name, at] : strike.others)
            names.insert(name);
    }
    std::set<std::string> ids;
    for (const std::string& name : names)
        ids.insert(partCalled(name, "").value_or(Part()).id);
    if (ids.contains(""))
        std::erase_if(m_encounter.units, [&](const UnitEntry& unit) { return !ids.contains(unit.id); });
}

Result<Stage::Part> Stage::partCalled(const std::string& name, const std::string& idOfType) const
{
    if (findUnit(m_encounter, name))
        return Part{name};
    if (findType(m_encounter, name))
        return Part{idOfType, name};
    if (const auto known = m_idsByName.find(caseFolded(name)); known != m_idsByName.end() && !known->second.empty())
        return Part{known->second};
    std::vector<std::pair<std::string, Part>> known;
    for (const auto& [called, id] : m_idsByName)
        if (!id.empty())
            known.emplace_back(id, Part{id});
    for (const Owner& type : typesIn(m_encounter))
        known.emplace_back(type.name, Part{idOfType, type.name});
    return calledAmong(known, name, "there is no one unit, and no unit type, called");
}

Result<std::vector<Stage::Part>> Stage::partsIn(const LoggedUnit& opener, const LoggedUnit& opposer,
                                                const LoggedStrike& line) const
{
    std::vector<Result<Part>> found{partCalled(opener.name, "(attacker)"), partCalled(opposer.name, "(target)")};
    found.reserve(found.size() + line.others.size());
    for (const auto& [name, at] : line.others)
        found.push_back(partCalled(name, fmt::format("(other {})", found.size() - 1)));
    for (const Result<Part>& part : found)
        if (!part)
            return tl::make_unexpected(part.error());
    return collected(found, [](const Result<Part>& part) { return *part; });
}

// A type that has none is on that of its units.
std::string Stage::sideOf(const Part& part) const
{
    if (part.type.empty())
        return resolve(m_encounter, m_encounter.units[findUnit(m_encounter, part.id).value()]).side;
    const std::string own = resolve(m_encounter, UnitEntry{part.id, part.type, {}}).side;
    const auto known = m_sidesOfTypes.find(part.type);
    return !own.empty() ? own : (known != m_sidesOfTypes.end() ? known->second : std::string(foesSide));
}

Result<const Stage::Company*> Stage::companyOf(const std::vector<Part>& parts)
{
    constexpr std::size_t mostKept = 256;
    // Where the two would be allies, a type's unit is on a side of its own.
    const bool hasTypes = std::ranges::any_of(parts, [](const Part& part) { return !part.type.empty(); });
    const bool areAllies = hasTypes && sideOf(parts[0]) == sideOf(parts[1]);
    std::vector<std::string> types{areAllies ? "allies" : ""};
    for (const Part& part : hasTypes ? std::span(parts) : std::span<const Part>())
        types.push_back(part.type);
    if (const auto known = m_companies.find(types); known != m_companies.end())
        return &known->second;
    if (m_companies.size() >= mostKept)
        m_companies.clear();
    Encounter encounter = m_encounter;
    for (std::size_t place = 0; const Part& part : parts) {
        const bool standsApart = areAllies && (place == 1 || (place == 0 && parts[1].type.empty()));
        ++place;
        if (!part.type.empty()
            && !addUnitNear(
                encounter,
                {part.id,
                 part.type,
                 {{{"side", standsApart ? part.id : sideOf(part)}, {"at", Tile()}, {"wave", std::string()}}, {}}}))
            return failure("the map has no room for a unit of the type " + inQuotes(part.type));
    }
    dropUnusedTypes(encounter);
    if (const auto sides =
            collected(encounter.units, [&](const UnitEntry& unit) { return resolve(encounter, unit).side; });
        std::set(sides.begin(), sides.end()).size() < 2)
        addUnitNear(encounter, {"(onlooker)", {}, {{{"side", std::string("(onlookers)")}, {"at", Tile()}}, {}}});
    const auto scenario = Scenario::compile(std::move(encounter));
    if (!scenario)
        return failure(fmt::format("{}: {}", scenario.error().front().path, scenario.error().front().message));
    Events events;
    const Battle battle(**scenario, {1, 0}, events);
    return &m_companies.emplace(types, Company{*scenario, battle.world()}).first->second;
}

Result<Staged> Stage::set(std::span<const LoggedStrike> lines)
{
    const auto [opener, opposer] = twoIn(lines);
    const Result<std::vector<Part>> parts = partsIn(opener, opposer, lines.front());
    const Result<const Company*> company = parts.and_then([&](const std::vector<Part>& all) { return companyOf(all); });
    if (!company)
        return tl::make_unexpected(company.error());
    const auto unitAt = [&](std::size_t place) { return (*company)->scenario->findUnit((*parts)[place].id).value(); };
    Staged staged{(*company)->world.twin(), unitAt(0), unitAt(1)};
    Setter setter(staged);
    Result<void> done = setter.bringOn(staged.opener, opener).and_then([&, &two = opposer] {
        return setter.bringOn(staged.opposer, two);
    });
    for (std::size_t place = 2; const auto& [name, at] : lines.front().others)
        done = done ? setter.bringOn(unitAt(place++), {name, {}, at, {}, {}, {}}) : done;
    setter.begin(lines.front().round);
    if (done = done.and_then([&, &one = opener, &two = opposer] { return arm(staged, one, two); }); !done)
        return tl::make_unexpected(done.error());

    if (staged.opener == staged.opposer || !staged.impossibility.empty())
        return staged;
    if (!opener.at || !opposer.at)
        setter.closeIn(opener.at ? staged.opposer : staged.opener, opener.at ? staged.opener : staged.opposer);
    else if (m_isRealTime)
        setter.checkRangeRoughly();
    else if (!lines.front().isAnswer || !lines.front().exchange.empty())
        setter.checkAimExactly();
    return staged;
}

} // namespace sandtable
