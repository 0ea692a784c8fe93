#include "core/scenario/board_checks.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/board.h"
#include "core/model/field_path.h"
#include "core/model/limits.h"
#include "core/scenario/formula_checks.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string needsTurns(std::string_view what)
{
    return fmt::format(R"(real time cannot support {}; take that away, or set rules.clock to "turns")", what);
}

void checkRealTime(const Encounter& encounter, const EncounterSpec& spec, Diagnostics& errors)
{
    const BoardRules& board = spec.rules.board;
    const auto refuseIf = [&](bool isUsed, std::string_view key, std::string_view what) {
        if (isUsed)
            errors.push_back(errorAt(pathToRule(encounter, key), needsTurns(what)));
    };
    refuseIf(spec.grid != GridKind::Square, "map.grid", "hexes");
    refuseIf(!encounter.map.heights.empty(), "map.heights", "heights");
    refuseIf(board.zonesOfControl, "rules.zonesOfControl", "zones of control");
    refuseIf(board.splitMoves, "rules.splitMoves", "split moves");
    refuseIf(board.alliesBlock, "rules.alliesBlock", "allies that block the way");
    refuseIf(board.bodies == BodyRule::Solid, "rules.bodies", "solid bodies");
    refuseIf(board.facing != FacingRule::ByStep, "rules.facing", "any facing but along the last step");
}

std::string whyNoLargeUnits(const EncounterSpec& spec)
{
    if (spec.rules.clock == ClockKind::RealTime)
        return needsTurns("large units");
    return spec.grid == GridKind::Square ? ""
                                         : foundButAllowed("a large unit on hexes", R"(1, or a map.grid of "square")");
}

void checkSizes(const Encounter& encounter, const EncounterSpec& spec, Diagnostics& errors)
{
    const auto isLarge = [&](const Owner& owner) {
        const FieldValues& values = settingsOf(encounter, owner).values;
        return values.contains("size") && values.at("size") != Value(std::int64_t{1});
    };
    for (std::size_t index = 0; index < encounter.units.size(); ++index) {
        const UnitEntry& unit = encounter.units[index];
        if (sizeOf(encounter, unit) == 1)
            continue;
        const Owner owner =
            isLarge(Owner::ofUnit(index)) ? Owner::ofUnit(index) : findType(encounter, unit.type).value();
        if (const std::string fault = whyNoLargeUnits(spec); !fault.empty())
            errors.push_back(errorAt(pathTo(owner, "size"), fmt::format("{} (unit {})", fault, inQuotes(unit.id))));
    }
}

} // namespace

Diagnostics checkMoveCosts(const Encounter& encounter)
{
    Diagnostics errors;
    const std::vector<std::string> terrains = collected(legendOf(encounter).all(), &Terrain::name);
    for (const Owner& owner : allOwners(encounter)) {
        const bool isTerrain = owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Terrain;
        const std::string key = isTerrain ? "costs" : "terrainCosts";
        const FieldValues& values = settingsOf(encounter, owner).values;
        if (!values.contains(key))
            continue;
        for (const auto& [name, written] : std::get<NamedValues>(values.at(key))) {
            const double* cost = std::get_if<double>(&written);
            const std::string path = pathTo(owner, key + '.' + excerpt(name));
            if (cost == nullptr || !asWhole(*cost) || *cost < 1 || *cost > impassable)
                errors.push_back(
                    errorAt(path,
                            foundButAllowed(
                                std::visit([](const auto& plain) { return toExcerpt(Value(plain)); }, written),
                                fmt::format("a whole number from 1 to {0}, where {0} cannot be entered", impassable))));
            else if (!isTerrain && !isAmong(terrains, name))
                errors.push_back(
                    errorAt(path, foundButAllowed(inQuotes(name), "a terrain's name" + suggestion(name, terrains))));
        }
    }
    return errors;
}

Diagnostics checkBoard(const Encounter& encounter)
{
    Diagnostics errors;
    const EncounterSpec spec = resolve(encounter);
    if (spec.rules.clock == ClockKind::RealTime)
        checkRealTime(encounter, spec, errors);
    else if (spec.rules.board.splitMoves && !spec.rules.moveCosts.empty())
        errors.push_back(errorAt(pathToRule(encounter, "rules.splitMoves"),
                                 "a move can be split only while it costs the usual 1 move; empty rules.moveCosts"));
    checkSizes(encounter, spec, errors);
    return errors;
}

Diagnostics checkRecruits(const Encounter& encounter, std::span<const Recruit> recruits)
{
    const Legend legend = legendOf(encounter);
    const std::string noLarge = whyNoLargeUnits(resolve(encounter));
    std::vector<Gait> gaits{Gait::usualOn(legend)};
    for (const Recruit& recruit : recruits) {
        if (recruit.spec.mobility.size > 1 && !noLarge.empty())
            return {errorAt(pathTo(findType(encounter, recruit.spec.type).value_or(Owner{}), "size"), noLarge)};
        if (const Gait gait = gaitOn(encounter.map, recruit.spec.mobility, legend);
            std::ranges::count(gaits, gait) == 0)
            gaits.push_back(gait);
    }
    if (gaits.size() > limits::gaits)
        return {errorAt("units",
                        fmt::format("found {} ways of moving, which differ in size, costs, flight or limits of height; "
                                    "the limit is {}",
                                    gaits.size(), limits::gaits))};
    return {};
}

Diagnostics boardWarnings(const Encounter& encounter)
{
    Diagnostics warnings;
    const Lattice lattice = latticeOf(encounter);
    const auto isAstray = [&](const auto& entry) {
        return !lattice.sideBetween(entry.first.first, entry.first.second);
    };
    if (const auto first = std::ranges::find_if(encounter.map.edges, isAstray); first != encounter.map.edges.end())
        warnings.push_back(warningAt(
            "map.edges",
            fmt::format(
                "{} kept but not used: {} and {} share no side on this grid. Erasing any edge in the window drops them",
                counted(std::ranges::count_if(encounter.map.edges, isAstray), "edge"), toText(first->first.first),
                toText(first->first.second))));
    std::vector<std::string> known;
    const Legend legend = legendOf(encounter);
    for (const Terrain& terrain : legend.all())
        for (const auto& [type, cost] : terrain.costs)
            known.push_back(type);
    for (std::size_t index = 0; index < encounter.units.size(); ++index)
        if (const Value* type = writtenValue(encounter, encounter.units[index], "movementType");
            type != nullptr && *type != Value("") && !isAmong(known, toText(*type)))
            warnings.push_back(warningAt(pathTo(Owner::ofUnit(index), "movementType"),
                                         fmt::format("no terrain has a cost for {}, so it changes nothing{}",
                                                     inQuotes(toText(*type)), suggestion(toText(*type), known))));
    return warnings;
}

} // namespace sandtable
