#include "core/wording/variant_text.h"

#include "core/base/strings.h"
#include "core/scenario/validation.h"
#include "core/wording/field_words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string unfitText(std::string_view name, const std::string& why)
{
    return fmt::format("the variant {} does not fit the encounter: {}", inQuotes(name), why);
}

} // namespace

std::string whyUnfit(const AppliedVariant& variant)
{
    if (!variant.misfits.empty())
        return variant.misfits.front();
    for (const Diagnostic& problem : validate(variant.encounter))
        if (problem.severity == Severity::Error)
            return fmt::format("{}: {}", pathWords(variant.encounter, problem.path), problem.message);
    return {};
}

Diagnostics variantWarnings(const Encounter& encounter)
{
    Diagnostics warnings;
    const std::span<const Record> variants = variantsOf(encounter);
    for (std::size_t index = 0; index < variants.size(); ++index) {
        const std::string& name = variants[index].name;
        const std::string path = fmt::format("{}[{}]", variantsKey, index);
        if (findVariant(encounter, name) != index)
            warnings.push_back(warningAt(path, fmt::format("an earlier variant is also called {}", inQuotes(name))));
        if (const std::string why = whyUnfit(applyVariant(encounter, index)); !why.empty())
            warnings.push_back(warningAt(path, unfitText(name, why)));
    }
    return warnings;
}

Result<void> turnIntoVariant(Encounter& encounter, std::string_view name)
{
    return findVariant(encounter, name).and_then([&](std::size_t index) -> Result<void> {
        AppliedVariant applied = applyVariant(encounter, index);
        if (const std::string why = whyUnfit(applied); !why.empty())
            return failure(unfitText(name, why));
        encounter = std::move(applied.encounter);
        return {};
    });
}

} // namespace sandtable
