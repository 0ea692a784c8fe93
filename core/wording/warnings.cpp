#include "core/wording/warnings.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/players/appraisal.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/outcome.h"
#include "core/rules/objectives/waves.h"
#include "core/rules/reachability.h"
#include "core/scenario/role_table.h"
#include "core/scenario/story_effects.h"
#include "core/wording/obstacles.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

// A fault that some standing units have. When all have it, it is said once, of the battle. It is no fault in an idle
// unit alone, which is not meant to fight.
struct Fault {
    std::string_view key;
    std::string_view ofOne;
    std::string_view ofAll;
};

template <typename Test>
void warnOf(const World& world, const Fault& fault, Test hasFault, Diagnostics& warnings)
{
    Diagnostics each;
    bool allHaveIt = true;
    for (const UnitId unit : world.scenario().unitIds()) {
        if (world.isKnockedOut(unit) || world.isSpare(unit) || world.spec(unit).isProp)
            continue;
        if (!hasFault(unit))
            allHaveIt = false;
        else if (world.spec(unit).ai.profile != AiProfile::Idle)
            each.push_back(warningAt(pathTo(Owner::ofUnit(indexOf(unit)), fault.key),
                                     fmt::format("{} {}", inQuotes(world.spec(unit).id), fault.ofOne)));
    }
    append(warnings, allHaveIt ? Diagnostics{warningAt("units", std::string(fault.ofAll))} : each);
}

template <typename Test>
bool anyOpponent(const World& world, UnitId unit, Test test)
{
    return std::ranges::any_of(world.scenario().rivalsOf(world.sideOf(unit)),
                               [&](UnitId other) { return !world.isKnockedOut(other) && test(other); });
}

// Finds the units that could walk neither to an opponent nor to a tile from which to strike one.
class CutOffUnits {
public:
    explicit CutOffUnits(const World& world)
        : m_world(world)
    {
    }

    bool contains(UnitId unit)
    {
        const auto canMeet = [&](UnitId other) {
            return m_world.canWalkTo(unit, m_world.cellOf(other))
                && (canGetTo(m_world, unit, m_world.cellOf(other))
                    || (m_world.movementOf(other) > 0 && m_world.spec(other).ai.profile != AiProfile::Idle
                        && canGetTo(m_world, other, m_world.cellOf(unit))));
        };
        // The search for the nearest ends soonest, and the editor checks after every edit.
        const std::optional<UnitId> nearest = sparringPartnerOf(m_world, unit);
        if ((nearest && canMeet(*nearest)) || anyOpponent(m_world, unit, canMeet))
            return false;
        const auto [answer, isNew] =
            m_answers.try_emplace({m_world.sideOf(unit), regionOf(unit), strikeSpansOf(m_world, unit)});
        if (isNew) {
            const auto posts = strikePosts(m_world, unit, cellsOpenToOpponentsOf(unit), 1);
            answer->second = posts && posts->empty();
        }
        return answer->second;
    }

private:
    /// A gait, and one of its regions.
    using Range = std::pair<std::size_t, int>;

    Range regionOf(UnitId unit) const
    {
        const std::size_t gait = m_world.scenario().unit(unit).gait;
        return {gait, m_world.scenario().ground().walkways[gait].regions[indexOf(m_world.cellOf(unit))]};
    }

    std::vector<Cell> cellsOpenToOpponentsOf(UnitId unit) const
    {
        std::vector<Cell> cells;
        std::map<Range, std::vector<bool>> roamed;
        for (const UnitId other : m_world.scenario().rivalsOf(m_world.sideOf(unit))) {
            if (m_world.isKnockedOut(other))
                continue;
            cells.push_back(m_world.cellOf(other));
            if (m_world.spec(other).ai.profile != AiProfile::Idle && !m_world.spec(other).isProp
                && !roamed.contains(regionOf(other)))
                roamed.emplace(regionOf(other), cellsItCanGetTo(m_world, other));
        }
        std::ranges::copy_if(m_world.grid().openCells(), std::back_inserter(cells), [&](Cell cell) {
            return std::ranges::any_of(roamed, [&](const auto& range) -> bool { return range.second[indexOf(cell)]; });
        });
        return cells;
    }

    const World& m_world;
    /// Alike units of one side and region have one answer.
    std::map<std::tuple<SideId, Range, std::vector<StrikeSpan>>, bool> m_answers;
};

void warnOfPace(const Scenario& scenario, UnitId unit, Diagnostics& warnings)
{
    const UnitSpec& spec = scenario.unit(unit).spec;
    const bool isParty = scenario.unit(unit).side == scenario.party();
    const auto warn = [&](std::string_view key, const std::string& message) {
        warnings.push_back(warningAt(pathTo(Owner::ofUnit(indexOf(unit)), key), inQuotes(spec.id) + ' ' + message));
    };
    if (spec.faceDown)
        warn("faceDown", "starts face up, since real time has no face-down units");
    if (spec.pace.cooldownMs < 100)
        warn("cooldownMs",
             fmt::format("has a cooldown of {} ms; under 100 ms, attacks can be spammed", spec.pace.cooldownMs));
    if (!isParty && spec.pace.windUpMs < 200)
        warn("windUpMs",
             fmt::format("has a wind-up of {} ms; under 200 ms, a player cannot react", spec.pace.windUpMs));
    if (const double range = spec.weapon.maxRange + spec.pace.lunge; range > spec.senses.chaseSightRange)
        warn("chaseSightRange",
             fmt::format("has an attack range of {} tiles, beyond its chase sight of {}", range,
                         spec.senses.chaseSightRange));
    if (isParty && spec.stats.health % scenario.rules().hearts != 0)
        warn("stats.health",
             fmt::format("has health {}, which {} hearts do not divide evenly", spec.stats.health,
                         scenario.rules().hearts));
}

// Once for all the units that lack the same.
void warnOfWhatIsNotModelled(const Encounter& encounter, Diagnostics& warnings)
{
    std::set<std::pair<std::string, std::string>> told;
    for (std::size_t index = 0; index < encounter.units.size(); ++index) {
        const UnitEntry& unit = encounter.units[index];
        const Value* lacking = writtenValue(encounter, unit, "notModelled");
        if (lacking != nullptr && !toText(*lacking).empty() && told.emplace(unit.type, toText(*lacking)).second)
            warnings.push_back(
                warningAt(pathTo(Owner::ofUnit(index), "notModelled"),
                          fmt::format("the odds leave out some or all of these, which {} has: {}",
                                      inQuotes(unit.type.empty() ? unit.id : unit.type),
                                      fmt::join(collected(splitAt(toText(*lacking), ';'), excerpt), "; "))));
    }
}

void warnOfUnusedParts(const World& world, UnitId unit, Diagnostics& warnings)
{
    const Scenario& scenario = world.scenario();
    roleIn(scenario, unit, &warnings);
    if (!world.spec(unit).abilities.empty() && world.spec(unit).ai.profile == AiProfile::Classic)
        warnings.push_back(warningAt(pathTo(Owner::ofUnit(indexOf(unit)), "ai"),
                                     inQuotes(world.spec(unit).id)
                                         + " has abilities, which the classic AI never uses; tactician does"));
    if (scenario.unit(unit).dialogue && scenario.unit(unit).entrances.isEmpty() && world.isHostile(unit)
        && world.sideOf(unit) != scenario.party())
        warnings.push_back(
            warningAt(pathTo(Owner::ofUnit(indexOf(unit)), "hostile"),
                      inQuotes(world.spec(unit).id) + " has a story but starts hostile, and talks only while calm"));
}

void warnOfReplacedFields(const Encounter& encounter, Diagnostics& warnings)
{
    for (const Owner& owner : entriesIn(encounter, Catalog::Abilities)) {
        if (resolveEntry(encounter, owner, abilityFields()).effects.empty())
            continue;
        for (const auto& [key, value] : settingsOf(encounter, owner).values)
            if ((key == "effect" || key == "amount" || key == "status")
                && value != fieldOf(encounter, owner, key)->initial)
                warnings.push_back(
                    warningAt(pathTo(owner, key), "not used, since the ability has effects; add it to those"));
    }
}

void warnOfWaves(const Scenario& scenario, Diagnostics& warnings)
{
    const std::string_view unused = scenario.isRealTime() ? "rounds" : "seconds";
    const std::string_view used = scenario.isRealTime() ? "seconds" : "rounds";
    for (const Wave& wave : scenario.plot().waves) {
        if (wave.members.empty())
            warnings.push_back(warningAt(pathTo(Owner::ofEntry(Catalog::Waves, wave.spec.name), {}),
                                         "no unit names this as its wave"));
        // Each clock has a wait of its own, so a change of clock can bring a wave forward unnoticed.
        if (wave.ticks == 0 && wave.spec.rounds + wave.spec.seconds > 0)
            warnings.push_back(warningAt(
                pathTo(Owner::ofEntry(Catalog::Waves, wave.spec.name), used),
                fmt::format("its wait is given in {}, but this clock counts {}, so it comes at once", unused, used)));
    }
}

} // namespace

Diagnostics playWarnings(const Scenario& scenario)
{
    World world(scenario, {});
    trackObjectives(world, 0);
    callWaves(world);
    if (const std::optional<Outcome> outcome = judge(world); outcome && outcome->reason >= EndReason::ObjectiveMet)
        return {warningAt("objectives", "they are already met or failed, so the battle is over at the start")};
    if (const std::optional<Outcome> outcome = judge(world))
        return {warningAt("units",
                          outcome->reason == EndReason::ExitReached
                              ? "a unit starts on an exit, so the battle is over at the start"
                              : "fewer than two sides have a unit standing, so the battle is over at the start")};

    const auto neverReady = [&](UnitId unit) {
        return !scenario.isRealTime() && !scenario.hasRounds() && world.speedOf(unit) == 0;
    };
    CutOffUnits cutOffUnits(world);
    const auto cutOff = [&](UnitId unit) { return cutOffUnits.contains(unit); };
    const auto harmless = [&](UnitId unit) {
        return !anyOpponent(world, unit, [&](UnitId other) {
            // Where the odds change with the moment, the start proves nothing.
            if (!scenario.hasOddsTable() || !scenario.unit(unit).abilities.empty())
                return true;
            const Forecast& odds = forecast(world, unit, other);
            return odds.damage > 0 && odds.hitChance.percent > 0;
        });
    };

    Diagnostics warnings;
    warnOf(world,
           {"stats.speed", "has speed 0, so its timer never fills",
            "every standing unit has speed 0, so no timer ever fills; expect a draw"},
           neverReady, warnings);
    warnOf(world,
           {"at", "is walled off and can never reach an opponent",
            "the sides are walled apart and can never reach each other; expect a draw"},
           cutOff, warnings);
    warnOf(world,
           {"weapon.power", "can never hurt an opponent: its strikes do 0 damage or always miss",
            "no unit can ever hurt an opponent: all strikes do 0 damage or always miss; expect a draw"},
           harmless, warnings);
    warnOfWaves(scenario, warnings);
    warnOfWhatIsNotModelled(scenario.source(), warnings);
    warnOfReplacedFields(scenario.source(), warnings);
    append(warnings, checkStoryEffects(scenario));
    for (const UnitId unit : scenario.unitIds()) {
        if (world.isSpare(unit) || world.spec(unit).isProp)
            continue;
        if (scenario.isRealTime())
            warnOfPace(scenario, unit, warnings);
        warnOfUnusedParts(world, unit, warnings);
    }
    if (scenario.rules().knockEarly.enabled && scenario.reserves().empty())
        warnings.push_back(warningAt("rules.knockEarly.enabled",
                                     scenario.isRealTime()
                                         ? "Knock Early is a rule of the turn clock, and does nothing in real time"
                                         : "Knock Early is on, but no unit is face down, so nobody can knock"));
    return warnings;
}

} // namespace sandtable
