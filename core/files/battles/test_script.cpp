#include "core/files/battles/test_script.h"

#include "core/wording/bookmark_text.h"
#include "core/wording/command_text.h"
#include "core/wording/event_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// For a POSIX shell. A leading dash would make it an option.
std::string pathAsArgument(const std::string& path)
{
    std::string bare = (path.starts_with('-') ? "./" : "") + withoutLineBreaks(path);
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (bare.find_first_not_of(plain) == std::string::npos)
        return bare;
    std::string quoted = "'";
    for (const char letter : bare)
        quoted += letter == '\'' ? std::string_view(R"('\'')") : std::string_view(&letter, 1);
    return quoted + '\'';
}

std::string expectationsOf(const World& world, UnitId unit)
{
    const std::string id = asWord(world.spec(unit).id);
    if (world.isAway(unit))
        return fmt::format("expect {} away true\n", id);
    return fmt::format("expect {0} health {1}\nexpect {0} knockedOut {2}\nexpect {0} at {3}\n", id,
                       world.healthLeft(unit), world.isKnockedOut(unit), toText(world.tileOf(unit)));
}

} // namespace

std::string writeTestScript(const Timeline& timeline, const Bookmarks& bookmarks, const ScriptPaths& paths)
{
    const Scenario& scenario = timeline.scenario();
    const BattleSeed seed = timeline.seed();
    std::string text =
        fmt::format("# sandtable-cli run {} --seed {}{} --script {}\n", pathAsArgument(paths.encounter), seed.seed,
                    seed.run == 0 ? "" : fmt::format(" --run {}", seed.run), pathAsArgument(paths.script));
    text += "# Run that in this file's folder. It fails if an order is refused, or the battle ends otherwise.\n\n";

    const std::span<const Entry> entries = timeline.entries();
    const auto commentOn = [&](const Bookmarks::value_type& bookmark) {
        text += fmt::format("# {}\n", bookmarkText(timeline, bookmark.first, bookmark.second));
    };
    auto bookmark = bookmarks.begin();
    for (const Entry& entry : entries) {
        if (bookmark != bookmarks.end() && timeline.entryAfter(bookmark->first) == &entry)
            commentOn(*bookmark++);
        text += toLine(scenario, entry.command) + '\n';
    }
    std::for_each(bookmark, bookmarks.end(), commentOn);

    const std::optional<Outcome>& outcome = timeline.head().state().outcome;
    text +=
        fmt::format("\n# {}\n", outcome ? withoutLineBreaks(describe(scenario, *outcome)) : "The battle is unfinished");
    for (const UnitId unit : scenario.unitIds())
        if (!timeline.head().world().isSpare(unit))
            text += expectationsOf(timeline.head().world(), unit);
    return text;
}

} // namespace sandtable
