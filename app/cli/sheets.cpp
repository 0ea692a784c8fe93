#include "app/cli/commands.h"
#include "core/base/strings.h"
#include "core/content/limits.h"
#include "core/content/owner.h"
#include "core/io/encounter_file.h"
#include "core/io/file_links.h"
#include "core/io/rulebook_file.h"
#include "core/io/sheets/import_report.h"
#include "core/io/sheets/type_export.h"
#include "core/io/text_file.h"

#include <iostream>

namespace sandtable::cli {
namespace {

// A rulebook is held as that of an otherwise empty encounter.
struct TypesFile {
    Encounter encounter;
    bool isRulebook = false;
    bool hasComments = false;
};

ExitStatus refuse(Diagnostics diagnostics, const std::string& file)
{
    attributeTo(diagnostics, file);
    complain(diagnostics);
    return ExitStatus::BadInput;
}

// It need not be playable yet. Complains of what keeps it from being read.
std::optional<TypesFile> openTypesFile(const std::string& path)
{
    const Result<std::string> text = readTextFile(path, limits::encounterBytes);
    Diagnostics found;
    TypesFile file{.encounter = {}, .isRulebook = text && isRulebook(*text), .hasComments = text && hasComments(*text)};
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
    if (!hasErrors(found))
        return file;
    refuse(found, path);
    return std::nullopt;
}

ImportOptions optionsOf(const SheetArguments& arguments, const TypesFile& into)
{
    ImportOptions options{.intoRulebook = into.isRulebook, .blankResets = arguments.blankResets};
    if (!arguments.decimalMark.empty())
        options.decimalMark = arguments.decimalMark == "comma" ? DecimalMark::Comma : DecimalMark::Point;
    return options;
}

Result<void> refuseToReplace(const std::string& output, const std::string& input, const std::string& what)
{
    if (isSameFile(output, input))
        return failure("this is " + what + ", which would be lost; give -o another file");
    return {};
}

Result<void> writeImported(Encounter encounter, const TypesFile& into, const Arguments& arguments)
{
    const std::string& output = arguments.sheet.output;
    if (Result<void> spared = refuseToReplace(output, arguments.file, "the sheet"); !spared)
        return spared;
    if (into.isRulebook)
        return writeTextFile(output, writeRulebook(encounter.rulebook.value()));
    if (Result<void> spared = refuseToReplace(output, rulebookPathOf(encounter, arguments.sheet.into), "the rulebook");
        !spared)
        return spared;
    moveLinks(encounter, arguments.sheet.into, output);
    const std::string text = writeEncounter(encounter);
    if (text.size() > limits::encounterBytes)
        return tl::make_unexpected(tooLarge(limits::encounterBytes));
    return writeTextFile(output, text);
}

} // namespace

ExitStatus importUnitsCommand(const Arguments& arguments)
{
    const SheetArguments& asked = arguments.sheet;
    const Result<Sheet> sheet = readFileBytes(arguments.file, mostSheetBytes).and_then([&](std::string bytes) {
        return readSheet(std::move(bytes), asked.headerRow);
    });
    if (!sheet)
        return refuse({sheet.error()}, arguments.file);
    const std::optional<TypesFile> into = openTypesFile(asked.into);
    if (!into)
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
        return refuse({written.error()}, asked.output);
    if (into->hasComments)
        std::cerr << asked.output << ": warning: the comments of " << asked.into << " are not kept\n";
    std::cout << (arguments.json ? toJson(*sheet, uses, done, asked.output) : toText(*sheet, uses, done, asked.output));
    return ExitStatus::Done;
}

ExitStatus exportUnitsCommand(const Arguments& arguments)
{
    const std::string& output = arguments.sheet.output;
    const std::optional<TypesFile> file = openTypesFile(arguments.file);
    if (!file)
        return ExitStatus::BadInput;
    const Result<void> written = refuseToReplace(output, arguments.file, "the file being exported").and_then([&] {
        return writeTextFile(output, exportTypesFor(file->encounter, output));
    });
    if (!written)
        return refuse({written.error()}, output);
    std::cout << (arguments.json ? exportJson(file->encounter, output)
                                 : output + ": " + counted(std::ssize(typesIn(file->encounter)), "unit type") + '\n');
    return ExitStatus::Done;
}

} // namespace sandtable::cli
