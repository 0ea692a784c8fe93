#include "app/cli/commands.h"
#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/wording/report_text.h"
#include "core/wording/stall_text.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus replayCommand(const Arguments& arguments)
{
    Diagnostics diagnostics;
    const std::optional<Replay> replay = loadReplay(arguments.file, diagnostics);
    complain(diagnostics);
    if (!replay)
        return ExitStatus::BadInput;
    const Scenario& scenario = replay->timeline.scenario();
    const BattleNotes notes{replay->players.people.contains(scenario.party()) ? std::nullopt : scenario.player(),
                            stallText(replay->timeline), replay->differsAtStep};
    std::cout << (arguments.json ? toJson(scenario, replay->stored, notes)
                                 : toText(scenario, replay->stored) + notes.stall + (notes.stall.empty() ? "" : "\n"));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
