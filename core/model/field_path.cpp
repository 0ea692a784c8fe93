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

// The field that the key names, or lies within.
const FieldInfo* outerFieldOf(const Encounter& encounter, const FieldPath& path)
{
    const FieldInfo* field = fieldOf(encounter, path.owner, path.key);
    for (std::size_t end = path.key.find_first_of(".["); field == nullptr && end != std::string::npos;
         end = path.key.find_first_of(".[", end + 1))
        field = fieldOf(encounter, path.owner, path.key.substr(0, end));
    return field;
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

Result<InnerValue> findValue(const Encounter& encounter, const FieldPath& path, Value& whole)
{
    const FieldInfo* field = outerFieldOf(encounter, path);
    if (field == nullptr || (field->key != path.key && field->kind < FieldKind::Table))
        return noSuchField(encounter, path);
    const FieldValues& own = settingsOf(encounter, path.owner).values;
    const Value* written = own.contains(field->key) ? &own.find(field->key)->second : nullptr;
    if (path.owner.kind == Owner::Kind::Unit)
        written = writtenValue(encounter, encounter.units[path.owner.unitIndex], field->key);
    // The encounter's own stats are added to the rulebook's, but any other table of rules replaces it whole.
    else if (written == nullptr && field->key.starts_with("rules.") && field->key != "rules.stats" && encounter.rulebook
             && encounter.rulebook->settings.values.contains(field->key))
        written = &encounter.rulebook->settings.values.find(field->key)->second;
    whole = written != nullptr ? *written : field->initial;
    return findInner(*field, whole, std::string_view(path.key).substr(field->key.size()));
}

Result<void> setAt(Encounter& encounter, const FieldPath& path, std::string_view text)
{
    if (path.owner.kind == Owner::Kind::Unit && path.key == "type") {
        encounter.units[path.owner.unitIndex].type = text;
        return {};
    }
    Value whole;
    const Result<InnerValue> inner = findValue(encounter, path, whole);
    if (!inner)
        return tl::make_unexpected(inner.error());
    const std::optional<Value> value = parseValue(*inner->field, text);
    const auto* parts = value && inner->entry.empty() ? std::get_if<Records>(&*value) : nullptr;
    if (const auto fault = parts != nullptr ? faultIn(*inner->field, *parts) : std::nullopt)
        return failure(foundButAllowed(inQuotes(text), allowedText(*inner->field)) + "; " + *fault);
    if (!inner->entry.empty() && isUtf8(text))
        std::get<NamedValues>(*inner->value).insert_or_assign(inner->entry, parseScalar(text));
    else if (value && isAllowed(*inner->field, *value))
        *inner->value = *value;
    else
        return failure(foundButAllowed(inQuotes(text), allowedText(*inner->field)));
    settingsOf(encounter, path.owner).values.insert_or_assign(std::string(outerFieldOf(encounter, path)->key), whole);
    return {};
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
