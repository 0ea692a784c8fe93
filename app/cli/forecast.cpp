#include "app/cli/commands.h"
#include "core/files/battles/json_output.h"
#include "core/wording/command_text.h"
#include "core/wording/foresight_text.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus forecastCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    Events events;
    const Battle battle(*scenario, {arguments.seed, 0}, events);
    if (const std::optional<Diagnostic>& fault = battle.state().fault)
        return refuse(arguments, *scenario, *fault);
    Result<Foresight> seen = splitWords(arguments.order).and_then([&](const std::vector<std::string>& words) {
        return forecastOrder(battle, words);
    });
    if (!seen) {
        if (seen.error().path.empty())
            seen.error().path = "--order";
        return refuse(arguments, *scenario, seen.error());
    }
    std::cout << (arguments.json ? toJson(battle.world(), *seen) : toText(battle.world(), *seen));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
