#include "app/cli/types_file.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/monsters/monster_import.h"
#include "core/exchange/sheets/import_report.h"
#include "core/exchange/sheets/sheet_link.h"
#include "core/exchange/sheets/type_export.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/model/owner.h"

#include <iostream>

namespace sandtable::cli {
namespace {

ImportOptions optionsOf(const SheetArguments& arguments, const TypesFile& into)
{
    ImportOptions options{.intoRulebook = into.isRulebook, .blankResets = arguments.blankResets};
    if (!arguments.decimalMark.empty())
        options.decimalMark = arguments.decimalMark == "comma" ? DecimalMark::Comma : DecimalMark::Point;
    return options;
}

ExitStatus importMonsters(const Arguments& arguments, const std::string& bytes, const TypesFile& into)
{
    Result<d20::Bestiary> bestiary = d20::readBestiary(bytes);
    if (!bestiary)
        return refuse({bestiary.error()}, arguments.file);
    std::vector<d20::StatBlock>& monsters = bestiary->monsters;
    const std::vector<std::string> known = collected(monsters, &d20::StatBlock::index);
    const std::vector<std::string>& wanted = arguments.sheet.only;
    for (const std::string& index : wanted)
        if (!isAmong(known, index))
            return refuse({errorAt("--only", "there is no monster " + inQuotes(index) + suggestion(index, known))},
                          arguments.file);
    std::erase_if(monsters,
                  [&](const d20::StatBlock& block) { return !wanted.empty() && !isAmong(wanted, block.index); });
    Result<d20::MonsterImport> done = d20::importMonsters(monsters, into.encounter, into.isRulebook);
    if (!done)
        return refuse({done.error()}, d20::hasD20Rules(into.encounter) ? arguments.file : arguments.sheet.into);
    append(done->warnings, bestiary->warnings);
    attributeTo(done->warnings, arguments.file);
    complain(done->warnings);
    if (const Result<void> written = writeChanged(done->encounter, into, arguments.sheet.into, arguments.output);
        !written)
        return refuse({written.error()}, arguments.output);
    std::cout << (arguments.json ? toJson(*done, arguments.output) : toText(*done, arguments.output));
    return ExitStatus::Done;
}

ExitStatus importSheet(const Arguments& arguments, const std::string& bytes, const TypesFile& file)
{
    const SheetArguments& asked = arguments.sheet;
    const SheetFormat format{asked.headerRow, asked.encoding, asked.tab};
    const Result<Sheet> sheet = readSheet(bytes, format);
    if (!sheet)
        return refuse({sheet.error()}, arguments.file);
    ColumnUses uses = guessColumns(*sheet, file.encounter);
    for (const std::string& mapping : asked.mappings)
        if (const Result<void> mapped = applyMapping(*sheet, file.encounter, mapping, uses); !mapped)
            return refuse({mapped.error()}, arguments.file);
    if (asked.makesStats)
        makeStatsOfNumbers(*sheet, uses);

    TypeImport done = importTypes(*sheet, uses, file.encounter, optionsOf(asked, file));
    attributeTo(done.diagnostics, arguments.file);
    complain(done.diagnostics);
    if (!done.encounter) {
        std::cerr << "Nothing was imported. Mend the sheet, or see --map, --decimal and --header-row in --help.\n";
        return ExitStatus::BadInput;
    }
    // One that is linked already must not go on with what it last agreed.
    if (const std::string linked = linkedSheetOf(file.encounter, file.isRulebook);
        asked.links || (!linked.empty() && isSameFile(pathBeside(asked.into, linked), arguments.file)))
        linkSheet(*done.encounter, *sheet, uses, {linkTo(arguments.file, asked.into), format, optionsOf(asked, file)});
    if (const Result<void> written = writeChanged(*done.encounter, file, asked.into, arguments.output); !written)
        return refuse({written.error()}, arguments.output);
    std::cout << (arguments.json ? toJson(*sheet, uses, done, arguments.output)
                                 : toText(*sheet, uses, done, arguments.output));
    return ExitStatus::Done;
}

} // namespace

ExitStatus importUnitsCommand(const Arguments& arguments)
{
    const Result<std::string> bytes = readFileBytes(arguments.file, mostSheetBytes);
    if (!bytes)
        return refuse({bytes.error()}, arguments.file);
    const std::optional<TypesFile> into = openTypesFile(arguments.sheet.into);
    if (!into)
        return ExitStatus::BadInput;
    InputFiles inputs = filesLinkedBy(into->encounter, arguments.sheet.into);
    inputs.push_back({arguments.file, "the sheet"});
    if (!checkOutputs(arguments, inputs))
        return ExitStatus::BadInput;
    const bool isOfMonsters = d20::looksLikeJson(arguments.file, *bytes);
    if (isOfMonsters ? arguments.sheet.links : !arguments.sheet.only.empty())
        return refuse({errorAt({},
                               isOfMonsters ? "--link is for a sheet, and this is JSON"
                                            : "--only is for monsters, and this is a sheet")},
                      arguments.file);
    return (isOfMonsters ? importMonsters : importSheet)(arguments, *bytes, *into);
}

ExitStatus exportUnitsCommand(const Arguments& arguments)
{
    const std::string& output = arguments.output;
    const std::optional<TypesFile> file = openTypesFile(arguments.file);
    if (!file)
        return ExitStatus::BadInput;
    InputFiles inputs = filesLinkedBy(file->encounter, arguments.file);
    inputs.push_back({arguments.file, "the file being exported"});
    if (!checkOutputs(arguments, inputs))
        return ExitStatus::BadInput;
    if (const Result<void> written = writeTextFile(output, exportTypesFor(file->encounter, output)); !written)
        return refuse({written.error()}, output);
    std::cout << (arguments.json ? exportJson(file->encounter, output)
                                 : output + ": " + counted(std::ssize(typesIn(file->encounter)), "unit type") + '\n');
    return ExitStatus::Done;
}

} // namespace sandtable::cli
