#include "app/cli/commands.h"
#include "core/files/battles/json_output.h"
#include "core/wording/report_text.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus inspectCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const Result<UnitId> unit = scenario->findUnit(arguments.unit);
    if (!unit)
        return refuse({errorAt("--unit", unit.error().message)}, arguments.file);
    Events events;
    const Battle battle(*scenario, {}, events);
    const Inspection inspection = inspect(battle, *unit);
    std::cout << (arguments.json ? toJson(battle.world(), inspection) : toText(battle.world(), inspection));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
