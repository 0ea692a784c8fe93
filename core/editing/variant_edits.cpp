#include "core/editing/variant_edits.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/own_copies.h"
#include "core/model/limits.h"
#include "core/model/parts.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr auto noEdge = "none";

Record recordOfChanges(const std::string& name, const Changes& changes)
{
    Record record{name};
    const auto addList = [&](const char* key, const std::vector<std::string>& paths) {
        if (!paths.empty())
            record.values[key] =
                Records{&pathShape(), collected(paths, [](const std::string& path) { return Record{path}; })};
    };
    const auto addTable = [&](const char* key, const auto& items, const auto& entryOf) {
        NamedValues table;
        for (const auto& [place, what] : items)
            table.insert(entryOf(place, what));
        if (!table.empty())
            record.values[key] = std::move(table);
    };
    using Entry = NamedValues::value_type;
    addList("remove", changes.removed);
    addList("add", changes.added);
    addList("order", changes.order);
    addTable("set", changes.values, [](const std::string& path, const Scalar& value) { return Entry(path, value); });
    addTable("tiles", changes.tiles,
             [](Tile tile, const std::string& terrain) { return Entry(toText(tile), terrain); });
    addTable("heights", changes.heights,
             [](Tile tile, int level) { return Entry(toText(tile), static_cast<double>(level)); });
    addTable("edges", changes.edges, [](Edge edge, std::optional<EdgeKind> kind) {
        return Entry(toText(edge.first) + ' ' + toText(edge.second), std::string(kind ? nameOf(*kind) : noEdge));
    });
    if (changes.size)
        record.values["size"] = *changes.size;
    return record;
}

// Reads a variant as a person may have typed it, and notes what makes no sense.
class VariantReader {
public:
    VariantReader(const Record& record, std::vector<std::string>& misfits)
        : m_record(record)
        , m_misfits(misfits)
    {
    }

    Changes read()
    {
        Changes changes{list("add"), list("remove"), table("set"), list("order"), size()};
        for (const auto& [place, terrain] : table("tiles")) {
            const std::vector<Tile> tiles = tilesIn(place);
            const auto* name = std::get_if<std::string>(&terrain);
            if (accepts(tiles.size() == 1 && name != nullptr, "tiles", place, terrain, R"("5,3": "wall")"))
                changes.tiles[tiles.front()] = std::get<std::string>(terrain);
        }
        for (const auto& [place, height] : table("heights")) {
            const std::vector<Tile> tiles = tilesIn(place);
            const auto* number = std::get_if<double>(&height);
            const std::int64_t level = number != nullptr ? asWhole(*number).value_or(-1) : -1;
            if (accepts(tiles.size() == 1 && level >= 0 && level <= highestLevel, "heights", place, height,
                        fmt::format(R"("5,3": 2, with a level up to {})", highestLevel)))
                changes.heights[tiles.front()] = static_cast<int>(level);
        }
        for (const auto& [place, kind] : table("edges"))
            readEdge(place, kind, changes);
        return changes;
    }

private:
    template <typename Kind>
    const Kind* member(std::string_view key) const
    {
        const auto found = m_record.values.find(key);
        return found != m_record.values.end() ? std::get_if<Kind>(&found->second) : nullptr;
    }

    std::vector<std::string> list(std::string_view key) const
    {
        const auto* paths = member<Records>(key);
        return paths != nullptr ? collected(paths->rows, &Record::name) : std::vector<std::string>();
    }

    NamedValues table(std::string_view key) const
    {
        const auto* entries = member<NamedValues>(key);
        return entries != nullptr ? *entries : NamedValues();
    }

    std::optional<Tile> size()
    {
        const auto* given = member<Tile>("size");
        if (given == nullptr)
            return std::nullopt;
        if (std::min(given->x, given->y) >= 1 && std::max(given->x, given->y) <= limits::mapSide)
            return *given;
        m_misfits.push_back("size: "
                            + foundButAllowed(toText(*given), fmt::format("each from 1 to {}", limits::mapSide)));
        return std::nullopt;
    }

    // None unless all could be on a map.
    static std::vector<Tile> tilesIn(const std::string& place)
    {
        const std::optional<Value> route = parseValue({.kind = FieldKind::Route}, place);
        std::vector<Tile> tiles = route ? std::get<std::vector<Tile>>(*route) : std::vector<Tile>();
        const auto isAnywhere = [](Tile tile) { return std::min(tile.x, tile.y) >= 0; };
        return std::ranges::all_of(tiles, isAnywhere) ? tiles : std::vector<Tile>();
    }

    bool accepts(bool isSound, std::string_view key, const std::string& place, const Scalar& what,
                 std::string_view example)
    {
        if (!isSound)
            m_misfits.push_back(fmt::format("{}: found {}; allowed: entries such as {}", key,
                                            excerpt(toText(NamedValues{{place, what}})), example));
        return isSound;
    }

    void readEdge(const std::string& place, const Scalar& kind, Changes& changes)
    {
        const std::vector<std::string>& kinds = enumeratorNames<EdgeKind>();
        const auto known = std::ranges::find(kinds, kind, [](const std::string& name) { return Scalar(name); });
        const std::vector<Tile> ends = tilesIn(place);
        const Tile way = ends.size() == 2 ? ends[1] - ends[0] : Tile{};
        const bool isSound = way != Tile{} && way == signsOf(way) && (known != kinds.end() || kind == Scalar(noEdge));
        if (accepts(isSound, "edges", place, kind,
                    fmt::format(R"("5,3 5,4": "wall", of tiles side by side, with {} or {})", fmt::join(kinds, ", "),
                                noEdge)))
            changes.edges[Edge::between(ends[0], ends[1])] =
                known != kinds.end() ? std::optional(static_cast<EdgeKind>(known - kinds.begin())) : std::nullopt;
    }

    const Record& m_record;
    std::vector<std::string>& m_misfits;
};

AppliedVariant withRecord(const Encounter& base, const Record& record)
{
    AppliedVariant applied{withoutVariants(base), {}};
    Changes changes = VariantReader(record, applied.misfits).read();
    std::ranges::move(applyChanges(applied.encounter, std::move(changes)), std::back_inserter(applied.misfits));
    return applied;
}

// Why the record does not make `wanted` of the base.
std::optional<std::string> shortfallOf(const Encounter& base, const Record& record, const Encounter& wanted)
{
    if (const std::optional<Diagnostic> fault = faultInParts({&variantShape(), {record}}, {}))
        return fmt::format("it has more changes than a variant can hold, which is {} of each kind",
                           limits::variantChanges);
    const AppliedVariant applied = withRecord(base, record);
    if (!applied.misfits.empty())
        return applied.misfits.front();
    const Changes left = changesBetween(applied.encounter, wanted);
    if (left == Changes{})
        return std::nullopt;
    return left.values.empty() ? "its differences cannot all be written down"
                               : excerpt(left.values.begin()->first) + " cannot be written down as it is";
}

std::vector<Record> recordsOfVariants(const Encounter& encounter)
{
    const std::span<const Record> variants = variantsOf(encounter);
    return {variants.begin(), variants.end()};
}

// What a person wrote is left as it is wherever it still means the same.
void rebaseVariants(Encounter& encounter, Encounter base, const std::function<void(Encounter&)>& edit)
{
    std::vector<Record> variants = recordsOfVariants(encounter);
    for (Record& record : variants) {
        AppliedVariant meant = withRecord(encounter, record);
        if (!meant.misfits.empty())
            continue;
        edit(meant.encounter);
        if (!shortfallOf(base, record, meant.encounter))
            continue;
        if (Record anew = recordOfChanges(record.name, changesBetween(base, meant.encounter));
            !shortfallOf(base, anew, meant.encounter))
            record = std::move(anew);
    }
    encounter = std::move(base);
    setVariants(encounter, std::move(variants));
}

} // namespace

std::vector<std::string> variantNames(const Encounter& encounter)
{
    return collected(variantsOf(encounter), &Record::name);
}

Result<std::size_t> findVariant(const Encounter& encounter, std::string_view name)
{
    const std::vector<std::string> names = variantNames(encounter);
    if (const auto found = std::ranges::find(names, name); found != names.end())
        return static_cast<std::size_t>(found - names.begin());
    return failure(fmt::format("there is no variant {}{}", inQuotes(name),
                               names.empty() ? "; the encounter has none" : suggestion(name, names)));
}

AppliedVariant applyVariant(const Encounter& base, std::size_t variant)
{
    return withRecord(base, variantsOf(base)[variant]);
}

Result<void> checkVariantName(const Encounter& base, const std::string& name)
{
    if (!isUtf8(name) || !isAllowed(variantShape().name, name))
        return failure("a variant's name must be " + allowedText(variantShape().name));
    if (!findVariant(base, name) && variantsOf(base).size() >= limits::parts)
        return failure(fmt::format("an encounter can have up to {} variants", limits::parts));
    return {};
}

Result<void> keepVariant(Encounter& base, const std::string& name, const Encounter& wanted)
{
    if (const Result<void> named = checkVariantName(base, name); !named)
        return named;
    if (base.rulebook.has_value() != wanted.rulebook.has_value())
        return failure("a variant shares its encounter's rulebook, and only one of these two has any");
    Record record = recordOfChanges(name, changesBetween(base, wanted));
    if (const std::optional<std::string> why = shortfallOf(base, record, wanted))
        return failure("it cannot be kept as a variant: " + *why);
    std::vector<Record> variants = recordsOfVariants(base);
    const Result<std::size_t> old = findVariant(base, name);
    (old ? variants[*old] : variants.emplace_back()) = std::move(record);
    setVariants(base, std::move(variants));
    return {};
}

void renameVariant(Encounter& base, std::size_t variant, const std::string& name)
{
    std::vector<Record> variants = recordsOfVariants(base);
    variants.at(variant).name = name;
    setVariants(base, std::move(variants));
}

void removeVariant(Encounter& base, std::size_t variant)
{
    std::vector<Record> variants = recordsOfVariants(base);
    variants.erase(variants.begin() + static_cast<std::ptrdiff_t>(variant));
    setVariants(base, std::move(variants));
}

void adoptKeepingVariants(Encounter& encounter, Encounter wanted)
{
    setVariants(wanted, recordsOfVariants(encounter));
    encounter = std::move(wanted);
}

void adoptHoldingVariants(Encounter& encounter, Encounter wanted)
{
    rebaseVariants(encounter, std::move(wanted), [](Encounter&) { });
}

void adoptVariant(Encounter& encounter, std::size_t variant)
{
    Encounter wanted = applyVariant(encounter, variant).encounter;
    if (encounter.rulebook)
        keepRulebookChangesLocal(wanted, *encounter.rulebook);
    adoptHoldingVariants(encounter, std::move(wanted));
    std::vector<Record> variants = recordsOfVariants(encounter);
    variants.at(variant).values.clear();
    setVariants(encounter, std::move(variants));
}

void editWithVariants(Encounter& encounter, const std::function<void(Encounter&)>& edit)
{
    if (variantsOf(encounter).empty()) {
        edit(encounter);
        return;
    }
    Encounter edited = withoutVariants(encounter);
    edit(edited);
    rebaseVariants(encounter, std::move(edited), edit);
}

} // namespace sandtable
