#include "app/cli/studies.h"
#include "core/files/battles/json_output.h"
#include "core/lab/findings/caveats.h"
#include "core/wording/report_text.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus inspectCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const Result<UnitId> unit = scenario->findUnit(arguments.unit);
    if (!unit)
        return refuse({errorAt("--unit", unit.error().message)}, arguments.file);
    const ScenarioPtr played = readied(arguments, scenario);
    Events events;
    const Battle battle(*played, {}, events);
    const Inspection inspection = inspect(battle, *unit);
    if (arguments.player && !arguments.json)
        std::cout << lineupSentence(lineupOf(*played)) << '\n';
    std::cout << (arguments.json ? toJson(battle.world(), inspection) : toText(battle.world(), inspection));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
