#include "core/exchange/sheets/notes.h"

#include "core/files/text/json.h"
#include "core/model/fields.h"
#include "core/model/limits.h"

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

constexpr std::string_view notesKey = "notes";

bool isNamedNotes(const UnknownKey& unknown)
{
    return unknown.parent.empty() && unknown.key == notesKey;
}

Json valueOf(const UnknownKey& unknown)
{
    return parseJson(unknown.json, limits::nesting).value_or(Json());
}

// Notes that somebody wrote in another shape are an unknown key like any other.
bool holdsNotes(const UnknownKey& unknown)
{
    const Json json = isNamedNotes(unknown) ? valueOf(unknown) : Json();
    return json.is_object() && !json.empty() && std::ranges::all_of(json, &Json::is_string);
}

// Whether the encounter's reader would find it where it is written, and not take it for a field.
bool couldBeUnknown(const UnknownKey& unknown)
{
    const auto isGroup = [](const std::string& key) {
        return std::ranges::any_of(unitFields(),
                                   [&](const FieldInfo& field) { return field.key.starts_with(key + '.'); });
    };
    const std::string path = unknown.parent.empty() ? unknown.key : unknown.parent + '.' + unknown.key;
    return (unknown.parent.empty() || isGroup(unknown.parent))
        && (unknown.key.find('.') != std::string::npos || (findField(unitFields(), path) == nullptr && !isGroup(path)));
}

// As the reader meets them, so that a save and a load change nothing.
void putInOrder(std::vector<UnknownKey>& keys)
{
    std::ranges::sort(
        keys, {}, [](const UnknownKey& one) { return std::tie(one.parent.empty() ? one.key : one.parent, one.key); });
}

} // namespace

Notes notesOf(const Settings& type)
{
    const auto found = std::ranges::find_if(type.unknownKeys, holdsNotes);
    return found != type.unknownKeys.end() ? valueOf(*found).get<Notes>() : Notes();
}

void setNotes(Settings& type, const Notes& notes)
{
    if (notes == notesOf(type))
        return;
    Json json = notes;
    const auto old = std::ranges::find_if(type.unknownKeys, isNamedNotes);
    if (old != type.unknownKeys.end() && !holdsNotes(*old))
        json.emplace(notesKey, valueOf(*old).is_string() ? valueOf(*old).get<std::string>() : old->json);
    std::erase_if(type.unknownKeys, isNamedNotes);
    if (!json.empty())
        type.unknownKeys.push_back({{}, std::string(notesKey), dumped(json)});
    putInOrder(type.unknownKeys);
}

std::string otherKeysOf(const Settings& type)
{
    Json list = Json::array();
    for (const UnknownKey& unknown : type.unknownKeys)
        if (!holdsNotes(unknown))
            list.push_back(Json::array({unknown.parent, unknown.key, valueOf(unknown)}));
    return list.empty() ? std::string() : dumped(list);
}

bool setOtherKeys(Settings& type, std::string_view text)
{
    // In a file, a value lies deeper than it does in this list, and more so in a replay.
    constexpr std::size_t deepest = limits::nesting - 4;
    const Result<Json> list = parseJson(text.empty() ? "[]" : text, deepest);
    if (!list || !list->is_array())
        return false;
    Settings changed = type;
    std::erase_if(changed.unknownKeys, std::not_fn(holdsNotes));
    std::set<std::pair<std::string, std::string>> seen;
    for (const UnknownKey& notes : changed.unknownKeys)
        seen.emplace(notes.parent, notes.key);
    for (const Json& entry : *list) {
        if (!entry.is_array() || entry.size() != 3 || !entry[0].is_string() || !entry[1].is_string())
            return false;
        UnknownKey unknown{entry[0].get<std::string>(), entry[1].get<std::string>(), dumped(entry[2])};
        if (!couldBeUnknown(unknown) || !seen.emplace(unknown.parent, unknown.key).second)
            return false;
        changed.unknownKeys.push_back(std::move(unknown));
    }
    putInOrder(changed.unknownKeys);
    if (otherKeysOf(changed) != otherKeysOf(type))
        type = std::move(changed);
    return true;
}

} // namespace sandtable
