#include "tests/fuzz/promises.h"

#include "core/files/battles/json_output.h"
#include "core/files/encounters/encounter_file.h"

#include <stdexcept>

namespace sandtable::fuzz {

void require(bool holds, const std::string& promise)
{
    if (!holds)
        throw std::logic_error(promise);
}

Encounter reopened(const std::string& saved)
{
    Diagnostics diagnostics;
    std::optional<Encounter> encounter = readEncounter(saved, diagnostics);
    require(encounter.has_value(), "a saved encounter opens: " + toJson(diagnostics));
    return std::move(*encounter);
}

void requireSaveKeepsIt(const Encounter& encounter)
{
    const std::string saved = writeEncounter(encounter);
    require(writeEncounter(reopened(saved)) == saved, "saving again changes nothing");
}

} // namespace sandtable::fuzz
