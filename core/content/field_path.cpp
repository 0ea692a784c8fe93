#include "core/content/field_path.h"

#include "core/base/strings.h"
#include "core/content/fields.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Names may hold dots, so the longest one that the text begins with is meant.
std::optional<std::size_t> longestNameAtStart(std::string_view text, const std::vector<std::string>& names)
{
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::size_t length = names[i].size();
        const bool matches = text.starts_with(names[i]) && (text.size() == length || text[length] == '.');
        if (matches && (!best || length > names[*best].size()))
            best = i;
    }
    return best;
}

std::string keyAfter(std::string_view text, std::size_t ownerLength)
{
    return std::string(text.substr(std::min(text.size(), ownerLength + 1)));
}

Result<FieldPath> parseNamedOwner(const Encounter& encounter, Owner::Kind kind, std::string_view text)
{
    const bool isUnit = kind == Owner::Kind::Unit;
    std::vector<std::string> names;
    if (isUnit) {
        for (const UnitEntry& unit : encounter.units)
            names.push_back(unit.id);
    } else {
        for (const auto& [name, type] : encounter.unitTypes)
            names.push_back(name);
    }
    const auto match = longestNameAtStart(text, names);
    if (!match) {
        const std::string_view wanted = text.substr(0, text.find('.'));
        return failure(fmt::format("there is no {} {}{}", isUnit ? "unit with the id" : "unit type", inQuotes(wanted),
                                   suggestion(wanted, names)));
    }
    return FieldPath{isUnit ? Owner::ofUnit(*match) : Owner::ofType(names[*match]),
                     keyAfter(text, names[*match].size())};
}

template <typename Spec, typename Inherited>
Result<void> setField(std::span<const Field<Spec>> fields, Settings& settings, const std::string& key,
                      std::string_view text, Inherited inherited)
{
    const Field<Spec>* field = findField(fields, key);
    // One entry of a table, as in story.values.badge.
    const std::size_t dot = key.rfind('.');
    if (const FieldInfo* table = findField(fields, key.substr(0, dot));
        field == nullptr && table != nullptr && table->kind == FieldKind::Table && !findBadUtf8(text)) {
        Value& entries = settings.values.try_emplace(std::string(table->key), inherited(table->key)).first->second;
        std::get<NamedValues>(entries).insert_or_assign(key.substr(dot + 1), parseScalar(text));
        return {};
    }
    if (field == nullptr) {
        std::vector<std::string> keys;
        std::vector<std::string> sameEnding;
        for (const FieldInfo& known : fields)
            (known.key.ends_with('.' + key) ? sameEnding : keys).emplace_back(known.key);
        return failure(fmt::format("there is no field {} that can be set{}", inQuotes(key),
                                   suggestion(key, sameEnding.empty() ? keys : sameEnding)));
    }
    const std::optional<Value> value = parseValue(*field, text);
    if (!value || !isAllowed(*field, *value))
        return failure(foundButAllowed(inQuotes(text), allowedText(*field)));
    settings.values.insert_or_assign(key, *value);
    return {};
}

Result<void> setAt(Encounter& encounter, const FieldPath& path, std::string_view text)
{
    Settings& settings = settingsOf(encounter, path.owner);
    const auto inheritedTable = [&](std::string_view key) {
        const Value* written = path.owner.kind == Owner::Kind::Unit
            ? writtenValue(encounter, encounter.units[path.owner.unitIndex], key)
            : nullptr;
        return written != nullptr ? *written : Value(NamedValues());
    };
    if (path.owner.kind == Owner::Kind::Encounter)
        return setField(encounterFields(), settings, path.key, text, inheritedTable);
    if (path.owner.kind == Owner::Kind::Unit && path.key == "type") {
        encounter.units[path.owner.unitIndex].type = text;
        return {};
    }
    return setField(unitFields(), settings, path.key, text, inheritedTable);
}

template <typename AnyEncounter>
auto& findSettings(AnyEncounter& encounter, const Owner& owner)
{
    if (owner.kind == Owner::Kind::Unit)
        return encounter.units.at(owner.unitIndex).settings;
    return owner.kind == Owner::Kind::UnitType ? encounter.unitTypes.at(owner.typeName) : encounter.settings;
}

} // namespace

std::string pathTo(const Owner& owner, std::string_view key)
{
    if (owner.kind == Owner::Kind::Encounter)
        return std::string(key);
    const std::string start = owner.kind == Owner::Kind::Unit ? fmt::format("units[{}]", owner.unitIndex)
                                                              : "unitTypes." + excerpt(owner.typeName);
    return key.empty() ? start : fmt::format("{}.{}", start, key);
}

Result<FieldPath> parsePath(const Encounter& encounter, std::string_view path)
{
    constexpr std::string_view byId = "units.";
    constexpr std::string_view byIndex = "units[";
    constexpr std::string_view byType = "unitTypes.";
    if (path.starts_with(byId))
        return parseNamedOwner(encounter, Owner::Kind::Unit, path.substr(byId.size()));
    if (path.starts_with(byType))
        return parseNamedOwner(encounter, Owner::Kind::UnitType, path.substr(byType.size()));
    if (!path.starts_with(byIndex))
        return FieldPath{{}, std::string(path)};
    const std::size_t close = path.find(']');
    const auto index = parseWhole<std::size_t>(path.substr(byIndex.size(), close - byIndex.size()));
    if (close == std::string_view::npos || !index || *index >= encounter.units.size())
        return failure(fmt::format("there is no such unit; the {} are counted from 0",
                                   counted(std::ssize(encounter.units), "unit")));
    return FieldPath{Owner::ofUnit(*index), keyAfter(path, close + 1)};
}

const Settings& settingsOf(const Encounter& encounter, const Owner& owner)
{
    return findSettings(encounter, owner);
}

Settings& settingsOf(Encounter& encounter, const Owner& owner)
{
    return findSettings(encounter, owner);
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
