#include "app/cli/links.h"

#include "app/cli/types_file.h"
#include "core/base/strings.h"
#include "core/exchange/maps/map_file.h"
#include "core/exchange/sheets/sheet_link.h"
#include "core/exchange/sync/sync_output.h"
#include "core/exchange/write_back/map_link.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/file_writing.h"

#include <iostream>

namespace sandtable::cli {
namespace {

struct LinkOptions {
    bool takesUnits = false;
    bool isOfSheet = false;
    bool isDryRun = false;
    std::string keep;

    std::optional<Winner> winner() const
    {
        return keep.empty() ? std::nullopt : std::optional(keep == "mine" ? Winner::Mine : Winner::Theirs);
    }
};

// A file that is linked to a sheet alone needs no flag to say so.
bool isAboutSheet(const TypesFile& file, const LinkOptions& options)
{
    return options.isOfSheet || file.isRulebook
        || (tiled::linkOf(file.encounter).file.empty() && !linkedSheetOf(file.encounter, false).empty());
}

Result<CounterpartPtr> linkedSheetIn(const TypesFile& file, const std::string& path)
{
    const std::string link = linkedSheetOf(file.encounter, file.isRulebook);
    if (link.empty())
        return tl::make_unexpected(errorAt("sheet.file",
                                           linkedSheetOf(file.encounter, true).empty()
                                               ? "no sheet is linked; import-units --link makes the link"
                                               : "the sheet is linked to the rulebook, so give that as FILE"));
    const std::string sheet = pathBeside(path, link);
    return readOrdinaryBytes(sheet, mostSheetBytes).and_then([&](std::string bytes) {
        return compareWithSheet(file.encounter, file.isRulebook, sheet, std::move(bytes));
    });
}

ExitStatus stopAtConflicts(const Arguments& arguments, const Counterpart& linked)
{
    std::cout << (arguments.json ? writeBackJson(linked, linked.differences(), {}, {})
                                 : toText(linked, linked.differences()));
    std::cerr << "Nothing was written: " << counted(conflictsLeftIn(linked.differences()), "conflict") << " with "
              << linked.path() << ". Make the two agree, or give --keep mine or --keep theirs.\n";
    return ExitStatus::CheckFailed;
}

// The terrain and the zones.
Result<tiled::Imported> reloadBoard(const Encounter& encounter, const std::string& path, InputFiles& inputs)
{
    const tiled::Link link = tiled::linkOf(encounter);
    if (link.file.empty())
        return tl::make_unexpected(errorAt("map.tiled.file", foundButAllowed("nothing", "the Tiled map to reload")));
    const std::string mapPath = pathBeside(path, link.file);
    Result<tiled::Imported> imported = loadMap(mapPath, link.level).and_then([&](const tiled::Map& map) {
        std::ranges::copy(filesOf(map, mapPath), std::back_inserter(inputs));
        return tiled::reloadMap(map, link, encounter);
    });
    if (!imported && imported.error().file.empty())
        imported.error().file = mapPath;
    return imported;
}

// A sheet has no board to report on.
std::string reportOnReload(const Arguments& arguments, const LinkOptions& options, const std::string& board,
                           const Counterpart& linked, const Differences& judged)
{
    if (!arguments.json)
        return board + toText(linked, judged) + (judged.empty() ? "Nothing differs from " + linked.path() + '\n' : "");
    return board.empty() ? writeBackJson(linked, judged, options.isDryRun ? "" : arguments.output, {})
                         : withDifferences(board, linked, judged);
}

ExitStatus reloadCommand(Arguments arguments, const LinkOptions& options)
{
    if (arguments.output.empty())
        arguments.output = arguments.file;
    const std::optional<TypesFile> file = openTypesFile(arguments.file);
    if (!file)
        return ExitStatus::BadInput;
    const bool isOfSheet = isAboutSheet(*file, options);
    InputFiles inputs = filesLinkedBy(file->encounter, arguments.file);
    Result<tiled::Imported> imported =
        isOfSheet ? tiled::Imported{file->encounter, {}} : reloadBoard(file->encounter, arguments.file, inputs);
    Result<CounterpartPtr> linked = imported.and_then([&](const tiled::Imported& board) -> Result<CounterpartPtr> {
        if (isOfSheet)
            return linkedSheetIn(*file, arguments.file);
        return options.takesUnits ? compareWithMap(board.encounter, arguments.file) : nullptr;
    });
    if (!linked)
        return refuse({linked.error()}, arguments.file);
    const Differences judged =
        *linked ? withTreatments((*linked)->differences(), SyncWay::Reload, options.winner()) : Differences();
    if (conflictsLeftIn(judged) > 0)
        return stopAtConflicts(arguments, **linked);
    if (*linked) {
        Result<Settlement> settled = (*linked)->settle(judged);
        if (!settled)
            return refuse({settled.error()}, (*linked)->path());
        imported->encounter = std::move(settled->encounter);
    }
    if (!options.isDryRun && !checkOutputs(arguments, inputs))
        return ExitStatus::BadInput;
    if (const Result<void> written = options.isDryRun
            ? Result<void>()
            : writeChanged(imported->encounter, *file, arguments.file, arguments.output);
        !written)
        return refuse({written.error()}, arguments.output);
    const std::string board = isOfSheet ? "" : reportOn(*imported, arguments.output, arguments.json);
    std::cout << (*linked ? reportOnReload(arguments, options, board, **linked, judged) : board);
    return ExitStatus::Done;
}

// The encounter keeps what the two last agreed on, so it changes with its linked file, but not for a copy.
Result<void> writeBoth(const Arguments& arguments, const TypesFile& file, const Counterpart& linked,
                       const Settlement& settled)
{
    if (!arguments.output.empty() && !isSameFile(arguments.output, linked.path())) {
        return checkOutput(arguments.output, filesWithMapOf(file.encounter, arguments.file)).and_then([&] {
            return writeTextFile(arguments.output, settled.bytes);
        });
    }
    std::vector<FileContents> files;
    if (settled.bytes != linked.bytes())
        files.push_back({linked.path(), settled.bytes});
    const bool losesComments = hasComments(readOrdinaryFile(arguments.file).value_or(""));
    if (settled.encounter == file.encounter)
        return writeFiles(files);
    files.push_back({arguments.file, textOfCopy(settled.encounter, file, arguments.file, arguments.file)});
    return writeFiles(files).map([&] {
        if (losesComments)
            complain({{Severity::Warning, arguments.file, {}, 0, 0, "its comments are not kept"}});
    });
}

ExitStatus writeBackCommand(const Arguments& arguments, const LinkOptions& options)
{
    const std::optional<TypesFile> file = openTypesFile(arguments.file);
    if (!file)
        return ExitStatus::BadInput;
    const Result<CounterpartPtr> opened = isAboutSheet(*file, options)
        ? linkedSheetIn(*file, arguments.file)
        : compareWithMap(file->encounter, arguments.file);
    if (!opened)
        return refuse({opened.error()}, arguments.file);
    const Counterpart& linked = **opened;
    const Differences judged = withTreatments(linked.differences(), SyncWay::WriteBack, options.winner());
    if (conflictsLeftIn(judged) > 0)
        return stopAtConflicts(arguments, linked);
    const Result<Settlement> settled = linked.settle(judged);
    const Result<void> done = settled.and_then([&](const Settlement& both) {
        return options.isDryRun ? Result<void>() : writeBoth(arguments, *file, linked, both);
    });
    if (!done)
        return refuse({done.error()}, linked.path());
    const bool isWritten = !options.isDryRun
        && (settled->bytes != linked.bytes()
            || (!arguments.output.empty() && !isSameFile(arguments.output, linked.path())));
    const std::string written = isWritten ? (arguments.output.empty() ? linked.path() : arguments.output) : "";
    if (arguments.json)
        std::cout << writeBackJson(linked, judged, written, settled->lines);
    else
        std::cout << toText(linked, judged) << toText(settled->lines)
                  << (isWritten ? "Wrote " + written : linked.path() + " is as it was") << '\n';
    if (const auto barred = std::ranges::count_if(judged,
                                                  [](const Difference& any) {
                                                      return any.changedIn != ChangedIn::There
                                                          && any.treatment != Treatment::Take && !any.obstacle.empty();
                                                  });
        barred > 0)
        complain({{Severity::Warning, linked.path(), {}, 0, 0, counted(barred, "change") + " could not be written"}});
    return ExitStatus::Done;
}

void addLinkOptions(CLI::App& command, Arguments& given, LinkOptions& options, const std::string& outputHelp)
{
    command.add_option("FILE", given.file, "An encounter that was imported, or a rulebook with a linked sheet")
        ->required();
    command.add_option("-o,--output", given.output, outputHelp)->type_name("OUT");
    command.add_flag("--sheet", options.isOfSheet, "The unit types and their linked sheet, in place of the map");
    command.add_option("--keep", options.keep, "Whose value wins where both have changed")
        ->check(CLI::IsMember({"mine", "theirs"}));
    command.add_flag("--dry-run", options.isDryRun, "Show the changes, and write nothing");
}

} // namespace

void addLinkCommands(CommandTable& table)
{
    const auto options = std::make_shared<LinkOptions>();
    CLI::App& reload =
        table.add("reload", "Take an encounter's terrain or units from its map again, or types from their sheet",
                  [options](const Arguments& arguments) { return reloadCommand(arguments, *options); });
    addLinkOptions(reload, table.given, *options, "The encounter to write (default FILE)");
    reload.add_flag("--units", options->takesUnits, "Also take the units that were changed in the map")
        ->excludes("--sheet");
    CLI::App& writeBack =
        table.add("write-back", "Write changed units into the linked Tiled map, or types into their CSV",
                  [options](const Arguments& arguments) { return writeBackCommand(arguments, *options); });
    addLinkOptions(writeBack, table.given, *options, "A changed copy of the linked file, which then stays as it is");
}

} // namespace sandtable::cli
