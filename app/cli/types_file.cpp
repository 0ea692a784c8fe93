#include "app/cli/types_file.h"

#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

namespace sandtable::cli {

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

std::optional<Encounter> readUnchecked(const std::string& path)
{
    Diagnostics found;
    const Result<std::string> text = readOrdinaryFile(path, &found);
    std::optional<Encounter> encounter = text ? readEncounter(*text, found) : std::nullopt;
    if (!text)
        found.push_back(text.error());
    else if (encounter && !encounter->rulebook)
        attachRulebook(*encounter, path, found);
    attributeTo(found, path);
    complain(found);
    return hasErrors(found) ? std::nullopt : encounter;
}

std::string textOfCopy(Encounter changed, const TypesFile& file, const std::string& source, const std::string& output)
{
    if (!isSameFile(source, output))
        moveLinks(changed, source, output);
    if (!file.isRulebook)
        return writeEncounter(changed);
    FieldValues& values = changed.rulebook.value().settings.values;
    if (const auto sheet = values.find("sheet.file"); sheet != values.end() && !isSameFile(source, output))
        sheet->second = linkTo(pathBeside(source, toText(sheet->second)), output);
    return writeRulebook(changed.rulebook.value());
}

Result<void> writeChanged(const Encounter& changed, const TypesFile& file, const std::string& source,
                          const std::string& output)
{
    const std::string text = textOfCopy(changed, file, source, output);
    if (text.size() > limits::encounterBytes)
        return tl::make_unexpected(tooLarge(limits::encounterBytes));
    return writeCopy(source, output, text, textOfCopy(file.encounter, file, source, source));
}

} // namespace sandtable::cli
