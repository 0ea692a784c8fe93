#include "app/cli/what_if.h"

#include "app/cli/command_table.h"
#include "app/cli/studies.h"
#include "core/files/studies/variant_output.h"
#include "core/files/studies/what_if_part.h"
#include "core/lab/variants/what_if_findings.h"

#include <iostream>

namespace sandtable::cli {
namespace {

// Within about 7 points: enough to colour a map.
constexpr std::uint64_t runsOnATile = 200;

ExitStatus whatIfCommand(const Arguments& arguments, std::size_t mostTiles)
{
    const ScenarioPtr scenario = openEncounter(arguments);
    if (!scenario)
        return ExitStatus::BadInput;
    const Result<UnitId> unit = scenario->findUnit(arguments.unit);
    if (!unit)
        return refuse({errorAt("--unit", unit.error().message)}, arguments.file);
    const Study study = studyOf(arguments, scenario, runsOnATile);
    const Result<WhatIf> found =
        conduct(study, [&](const Study& shown) { return askWhatIf(scenario, {*unit, mostTiles}, shown); });
    if (!found)
        return refuse(arguments, *scenario, found.error());
    return arguments.shard ? deliverPart(arguments, writePart(*found, study)) : present(arguments, *found);
}

} // namespace

ExitStatus present(const Arguments& arguments, const WhatIf& found)
{
    std::cout << (arguments.json ? toJson(found) : mapText(found) + '\n' + toText(findingsOf(found)));
    return arguments.csv.empty() || save(arguments.csv, toCsv(found)) ? ExitStatus::Done : ExitStatus::BadInput;
}

void addWhatIfCommand(CommandTable& table)
{
    const auto mostTiles = std::make_shared<std::uint64_t>(WhatIfQuestion::usualTiles);
    CLI::App& command = table.addStudy(
        "what-if", "The odds with one unit on each tile in turn",
        [mostTiles](const Arguments& arguments) { return whatIfCommand(arguments, *mostTiles); }, runsOnATile);
    command.add_option("--unit", table.given.unit, "The unit to move")->type_name("ID")->required();
    addWhole(command, "--tiles", *mostTiles, 1, WhatIfQuestion::limitOfTiles,
             "Try at most this many, the nearest (default " + std::to_string(*mostTiles) + ")");
    table.addMeasure(command);
    CLI::Option* csv = command.add_option("--csv", table.given.csv, "Write a row for each tile")->type_name("FILE");
    table.addShard(command)->excludes(csv);
}

} // namespace sandtable::cli
