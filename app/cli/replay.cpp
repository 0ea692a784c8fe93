#include "app/cli/commands.h"
#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/wording/bookmark_text.h"
#include "core/wording/report_text.h"
#include "core/wording/stall_text.h"

#include <iostream>

namespace sandtable::cli {
namespace {

std::string bookmarksText(const Timeline& timeline, const Bookmarks& bookmarks)
{
    std::string text = bookmarks.empty() ? "" : "\nBookmarks:\n";
    for (const auto& [step, note] : bookmarks)
        text += "  " + bookmarkText(timeline, step, note) + '\n';
    return text;
}

} // namespace

ExitStatus replayCommand(const Arguments& arguments)
{
    Diagnostics diagnostics;
    const std::optional<Replay> replay = loadReplay(arguments.file, diagnostics);
    complain(diagnostics);
    if (!replay)
        return ExitStatus::BadInput;
    const Scenario& scenario = replay->timeline.scenario();
    const BattleNotes notes{replay->players.people.contains(scenario.party()) ? std::nullopt : scenario.player(),
                            stallText(replay->timeline), replay->differsAtStep, replay->bookmarks};
    std::cout << (arguments.json ? toJson(scenario, replay->stored, notes)
                                 : toText(scenario, replay->stored) + notes.stall + (notes.stall.empty() ? "" : "\n"));
    if (!arguments.json)
        std::cout << bookmarksText(replay->timeline, replay->bookmarks);
    return ExitStatus::Done;
}

} // namespace sandtable::cli
