#include "app/cli/commands.h"
#include "core/base/strings.h"
#include "core/exchange/sheets/import_report.h"
#include "core/exchange/sheets/type_export.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <iostream>

namespace sandtable::cli {
namespace {

// A rulebook is held as that of an otherwise empty encounter.
struct TypesFile {
    Encounter encounter;
    bool isRulebook = false;
};

// It need not be playable yet. Complains of what keeps it from being read.
std::optional<TypesFile> openTypesFile(const std::string& path)
{
    Diagnostics found;
    const Result<std::string> text = readTextFile(path, limits::encounterBytes, &found);
    TypesFile file{.encounter = {}, .isRulebook = text && isRulebook(*text)};
    if (!text) {
        found.push_back(text.error());
    } else if (file.isRulebook) {
        file.encounter.rulebook = readRulebook(*text, found);
        attributeToRulebook(found, path);
    } else if (std::optional<Encounter> encounter = readEncounter(*text, found)) {
        file.encounter = std::move(*encounter);
        if (!file.encounter.rulebook)
            attachRulebook(file.encounter, path, found);
    }
    attributeTo(found, path);
    complain(found);
    return hasErrors(found) ? std::nullopt : std::optional(file);
}

ImportOptions optionsOf(const SheetArguments& arguments, const TypesFile& into)
{
    ImportOptions options{.intoRulebook = into.isRulebook, .blankResets = arguments.blankResets};
    if (!arguments.decimalMark.empty())
        options.decimalMark = arguments.decimalMark == "comma" ? DecimalMark::Comma : DecimalMark::Point;
    return options;
}

Result<void> writeImported(Encounter encounter, const TypesFile& into, const Arguments& arguments)
{
    const auto textOf = [&](const Encounter& types) {
        return into.isRulebook ? writeRulebook(types.rulebook.value()) : writeEncounter(types);
    };
    if (!isSameFile(arguments.sheet.into, arguments.output))
        moveLinks(encounter, arguments.sheet.into, arguments.output);
    const std::string text = textOf(encounter);
    if (text.size() > limits::encounterBytes)
        return tl::make_unexpected(tooLarge(limits::encounterBytes));
    return writeCopy(arguments.sheet.into, arguments.output, text, textOf(into.encounter));
}

} // namespace

ExitStatus importUnitsCommand(const Arguments& arguments)
{
    const SheetArguments& asked = arguments.sheet;
    const Result<Sheet> sheet = readFileBytes(arguments.file, mostSheetBytes).and_then([&](const std::string& bytes) {
        return readSheet(bytes, {.headerRow = asked.headerRow, .encoding = asked.encoding});
    });
    if (!sheet)
        return refuse({sheet.error()}, arguments.file);
    const std::optional<TypesFile> into = openTypesFile(asked.into);
    if (!into)
        return ExitStatus::BadInput;
    InputFiles inputs = filesLinkedBy(into->encounter, asked.into);
    inputs.push_back({arguments.file, "the sheet"});
    if (!checkOutputs(arguments, inputs))
        return ExitStatus::BadInput;

    ColumnUses uses = guessColumns(*sheet, into->encounter);
    for (const std::string& mapping : asked.mappings)
        if (const Result<void> mapped = applyMapping(*sheet, into->encounter, mapping, uses); !mapped)
            return refuse({mapped.error()}, arguments.file);
    if (asked.makesStats)
        makeStatsOfNumbers(*sheet, uses);

    TypeImport done = importTypes(*sheet, uses, into->encounter, optionsOf(asked, *into));
    attributeTo(done.diagnostics, arguments.file);
    complain(done.diagnostics);
    if (!done.encounter) {
        std::cerr << "Nothing was imported. Mend the sheet, or see --map, --decimal and --header-row in --help.\n";
        return ExitStatus::BadInput;
    }
    if (const Result<void> written = writeImported(*done.encounter, *into, arguments); !written)
        return refuse({written.error()}, arguments.output);
    std::cout << (arguments.json ? toJson(*sheet, uses, done, arguments.output)
                                 : toText(*sheet, uses, done, arguments.output));
    return ExitStatus::Done;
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
