#include "core/model/field_path.h"

#include "core/base/strings.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

constexpr std::string_view rulebookPrefix = "rulebook.";

std::string keyAfter(std::string_view text, std::size_t ownerLength)
{
    return std::string(text.substr(std::min(text.size(), ownerLength + 1)));
}

// Names may hold dots, so the longest one that the text begins with is meant.
Result<FieldPath> parseNamed(const Encounter& encounter, const std::vector<Owner>& owners, std::string_view noun,
                             std::string_view text)
{
    std::vector<std::string> names;
    std::optional<std::size_t> best;
    for (const Owner& owner : owners) {
        const std::string& name =
            names.emplace_back(owner.kind == Owner::Kind::Unit ? encounter.units[owner.unitIndex].id : owner.name);
        const bool matches = text.starts_with(name) && (text.size() == name.size() || text[name.size()] == '.');
        if (matches && (!best || name.size() > names[*best].size()))
            best = names.size() - 1;
    }
    if (best)
        return FieldPath{owners[*best], keyAfter(text, names[*best].size())};
    const std::string_view wanted = text.substr(0, text.find('.'));
    return failure(fmt::format("there is no {} {}{}", noun, inQuotes(wanted), suggestion(wanted, names)));
}

Result<FieldPath> parseIndexed(const Encounter& encounter, std::string_view text)
{
    const std::size_t close = text.find(']');
    const auto index = parseWhole<std::size_t>(text.substr(0, close));
    if (close == std::string_view::npos || !index || *index >= encounter.units.size())
        return failure(fmt::format("there is no such unit; the {} are counted from 0",
                                   counted(std::ssize(encounter.units), "unit")));
    return FieldPath{Owner::ofUnit(*index), keyAfter(text, close + 1)};
}

tl::unexpected<Diagnostic> noSuchField(const Encounter& encounter, const FieldPath& path)
{
    std::vector<std::string> keys;
    std::vector<std::string> sameEnding;
    for (const FieldInfo* known : fieldsOf(encounter, path.owner))
        (known->key.ends_with('.' + path.key) ? sameEnding : keys).emplace_back(known->key);
    return failure(fmt::format("there is no field {} that can be set{}", inQuotes(path.key),
                               suggestion(path.key, sameEnding.empty() ? keys : sameEnding)));
}

// One entry of a table, as in story.values.badge.
Result<void> setTableEntry(Encounter& encounter, const FieldPath& path, std::string_view text)
{
    const std::size_t dot = path.key.rfind('.');
    const FieldInfo* table = fieldOf(encounter, path.owner, path.key.substr(0, dot));
    if (table == nullptr || table->kind != FieldKind::Table || !isUtf8(text))
        return noSuchField(encounter, path);
    const Value* inherited = path.owner.kind == Owner::Kind::Unit
        ? writtenValue(encounter, encounter.units[path.owner.unitIndex], table->key)
        : nullptr;
    FieldValues& values = settingsOf(encounter, path.owner).values;
    Value& entries =
        values.try_emplace(std::string(table->key), inherited != nullptr ? *inherited : table->initial).first->second;
    std::get<NamedValues>(entries).insert_or_assign(path.key.substr(dot + 1), parseScalar(text));
    return {};
}

Result<void> setAt(Encounter& encounter, const FieldPath& path, std::string_view text)
{
    if (path.owner.kind == Owner::Kind::Unit && path.key == "type") {
        encounter.units[path.owner.unitIndex].type = text;
        return {};
    }
    const FieldInfo* field = fieldOf(encounter, path.owner, path.key);
    if (field == nullptr)
        return setTableEntry(encounter, path, text);
    const std::optional<Value> value = parseValue(*field, text);
    if (!value || !isAllowed(*field, *value))
        return failure(foundButAllowed(inQuotes(text), allowedText(*field)));
    settingsOf(encounter, path.owner).values.insert_or_assign(path.key, *value);
    return {};
}

} // namespace

std::string pathTo(const Owner& owner, std::string_view key)
{
    std::string path(owner.inRulebook ? rulebookPrefix : "");
    if (owner.kind == Owner::Kind::Encounter)
        return path + std::string(key);
    if (owner.kind == Owner::Kind::Unit)
        path += fmt::format("units[{}]", owner.unitIndex);
    else
        path += fmt::format("{}.{}", owner.kind == Owner::Kind::Entry ? infoOf(owner.catalog).key : "unitTypes",
                            excerpt(owner.name));
    return key.empty() ? path : fmt::format("{}.{}", path, key);
}

Result<FieldPath> parsePath(const Encounter& encounter, std::string_view path)
{
    const auto take = [&](std::string_view start) {
        const bool isThere = path.starts_with(start);
        path.remove_prefix(isThere ? start.size() : 0);
        return isThere;
    };
    const bool inRulebook = encounter.rulebook && take(rulebookPrefix);
    const auto among = [&](Owner::Kind kind, Catalog catalog = {}) {
        std::vector<Owner> owners = allOwners(encounter);
        std::erase_if(owners, [&](const Owner& owner) {
            return owner.kind != kind || owner.catalog != catalog || (inRulebook && !owner.inRulebook);
        });
        return owners;
    };
    if (take("units["))
        return parseIndexed(encounter, path);
    if (take("units."))
        return parseNamed(encounter, among(Owner::Kind::Unit), "unit with the id", path);
    if (take("unitTypes."))
        return parseNamed(encounter, among(Owner::Kind::UnitType), "unit type", path);
    for (const CatalogInfo& info : catalogInfos)
        if (take(std::string(info.key) + '.'))
            return parseNamed(encounter, among(Owner::Kind::Entry, info.catalog), info.noun, path);
    return FieldPath{inRulebook ? Owner::ofRulebook() : Owner{}, std::string(path)};
}

Result<void> applyOverride(Encounter& encounter, std::string_view assignment)
{
    const std::size_t equals = assignment.find('=');
    const std::string_view path = trimmed(assignment.substr(0, equals));
    Result<void> done = failure(foundButAllowed(inQuotes(assignment), "PATH=VALUE, as in rules.turnLimit=200"));
    if (equals != std::string_view::npos) {
        const Result<FieldPath> field = parsePath(encounter, path);
        done = field ? setAt(encounter, *field, assignment.substr(equals + 1)) : tl::make_unexpected(field.error());
    }
    if (!done)
        done.error().path = "--set " + excerpt(path);
    return done;
}

} // namespace sandtable
