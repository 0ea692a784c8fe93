#include "core/model/variant_fields.h"

#include "core/model/field_binding.h"

namespace sandtable {
namespace {

FieldInfo tableOfChanges(FieldInfo info)
{
    info.kind = FieldKind::Table;
    info.max = limits::variantChanges;
    info.initial = NamedValues{};
    return info;
}

FieldInfo listOfChanges(FieldInfo info)
{
    constexpr double mostBytes = 65'536;
    info.shape = &pathShape();
    info.kind = FieldKind::Records;
    info.max = mostBytes;
    info.initial = Records{info.shape, {}};
    return info;
}

} // namespace

const RecordShape& pathShape()
{
    static const RecordShape shape{.noun = "path"};
    return shape;
}

const RecordShape& variantShape()
{
    // clang-format off
    static const RecordShape shape{
        .noun = "variant",
        .name = {.key = "name", .label = "Name", .min = 1, .max = limits::variantName, .help = "Such as easy or hard."},
        .members = {
            listOfChanges({.key = "remove", .label = "Removes",
                .help = "Units, types and entries, as in units.archer; or a field, which then inherits its value."}),
            listOfChanges({.key = "add", .label = "Adds",
                .help = "Units, types and entries, as in units.goblin-3. Give their fields under set."}),
            tableOfChanges({.key = "set", .label = "Sets",
                .help = "Values by their paths, as --set takes them: \"units.grum.stats.health\": 260."}),
            listOfChanges({.key = "order", .label = "Order of units", .help = "The ids of those that come first."}),
            {.key = "size", .label = "Map size", .help = "Width and height. The top left corner stays.",
                .kind = FieldKind::Position, .initial = Tile{}},
            tableOfChanges({.key = "tiles", .label = "Tiles", .help = "Terrain by tile, as in \"5,3\": \"wall\"."}),
            tableOfChanges({.key = "heights", .label = "Heights", .help = "Levels by tile, as in \"5,3\": 2."}),
            tableOfChanges({.key = "edges", .label = "Edges",
                .help = "What is between two tiles, as in \"5,3 5,4\": \"window\", or \"none\"."})},
        .holdsParts = true};
    // clang-format on
    return shape;
}

Field<EncounterSpec> variantsField()
{
    return field<&EncounterSpec::variants>(
        inVersion2({"Variants"}),
        asParts(variantShape(),
                {.key = variantsKey,
                 .label = "Variants",
                 .help = "Named versions of the encounter, each kept as its differences from it."}));
}

bool holdsAnyValues(const FieldInfo& table)
{
    return table.key == "set";
}

std::span<const Record> variantsOf(const Encounter& encounter)
{
    const auto written = encounter.settings.values.find(variantsKey);
    const auto* records = written != encounter.settings.values.end() ? std::get_if<Records>(&written->second) : nullptr;
    return records != nullptr ? records->rows : std::span<const Record>();
}

void setVariants(Encounter& encounter, std::vector<Record> variants)
{
    if (variants.empty())
        encounter.settings.values.erase(std::string(variantsKey));
    else
        encounter.settings.values[std::string(variantsKey)] = Records{&variantShape(), std::move(variants)};
}

Encounter withoutVariants(Encounter encounter)
{
    setVariants(encounter, {});
    return encounter;
}

bool areAlikeButForVariants(const Encounter& one, const Encounter& other)
{
    if (std::ranges::equal(variantsOf(one), variantsOf(other)))
        return one == other;
    return withoutVariants(one) == withoutVariants(other);
}

} // namespace sandtable
