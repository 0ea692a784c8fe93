#include "app/cli/studies.h"
#include "core/base/percent.h"
#include "core/files/battles/json_output.h"
#include "core/lab/findings/caveats.h"
#include "core/wording/board_text.h"
#include "core/wording/option_text.h"
#include "core/wording/report_text.h"

#include <iostream>

namespace sandtable::cli {
namespace {

// None for any unit but an expert that takes turns.
std::vector<Option> optionsWeighedBy(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    if (world.spec(unit).ai.profile != AiProfile::Expert || battle.scenario().isRealTime() || !world.isFighter(unit)
        || battle.isOver())
        return {};
    return Expert(battle.scenario()).weigh(battle.inTurnOf(unit), unit);
}

Section optionSection(const World& world, UnitId unit, std::span<const Option> options)
{
    Table table{{"", "Option", "Wins", "Playouts", ""}};
    for (const Option& option : options)
        table.rows.push_back(
            {{table.rows.empty() ? ">" : "-"},
             {decisionName(world, unit, option.decision)},
             {option.playouts > 0 ? percentText(static_cast<double>(option.wins) / option.playouts, 0) : "-"},
             {std::to_string(option.playouts)},
             {option.isPlanned ? "by its plan" : ""}});
    return {.title = "As an expert, it plays on from each option, and takes the first", .table = table};
}

} // namespace

ExitStatus inspectCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const Result<UnitId> unit = scenario->findUnit(arguments.unit);
    if (!unit)
        return refuse({errorAt("--unit", unit.error().message)}, arguments.file);
    const ScenarioPtr played = readied(arguments, scenario);
    Events events;
    const Battle battle(*played, {}, events);
    const Inspection inspection = inspect(battle, *unit);
    const std::vector<Option> options = optionsWeighedBy(battle, *unit);
    if (arguments.json) {
        std::cout << toJson(battle.world(), inspection, options);
        return ExitStatus::Done;
    }
    std::cout << toText(battle.world(), inspection) << movesLeftText(battle.world(), inspection);
    if (!options.empty())
        std::cout << toText({optionSection(battle.world(), *unit, options)});
    if (arguments.player)
        std::cout << lineupSentence(lineupOf(*played)) << '\n';
    return ExitStatus::Done;
}

} // namespace sandtable::cli
