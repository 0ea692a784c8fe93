#include "core/model/parts.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

namespace {

// The place of the first of the signs that is in no quotes and no brackets; else the text's size.
std::size_t findOutermost(std::string_view text, char sign)
{
    int depth = 0;
    bool isQuoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isQuoted && text[at] == '\\')
            ++at;
        else if (text[at] == '"')
            isQuoted = !isQuoted;
        else if (!isQuoted && depth == 0 && text[at] == sign)
            return at;
        else if (!isQuoted)
            depth += (text[at] == '(' || text[at] == '[' ? 1 : 0) - (text[at] == ')' || text[at] == ']' ? 1 : 0);
    }
    return text.size();
}

std::string_view takeUpTo(std::string_view& text, char sign)
{
    const std::string_view taken = text.substr(0, findOutermost(text, sign));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return trimmed(taken);
}

std::string withoutQuotes(std::string_view text)
{
    return text.starts_with('"') ? std::get<std::string>(parseScalar(text)) : std::string(text);
}

// In quotes unless it would be read back as it is.
std::string asPartWord(const std::string& text)
{
    const bool isPlain = !text.empty() && text.find_first_of("\"()[],;=") == std::string::npos && trimmed(text) == text;
    return isPlain ? text : toText(NamedValues{{"", text}}).substr(3);
}

std::optional<Value> parseNested(const RecordShape& shape, std::string_view text, std::size_t depth)
{
    Records parts{&shape, {}};
    for (text = unwrapped(trimmed(text), '[', ']'); !trimmed(text).empty();) {
        std::string_view members = takeUpTo(text, ',');
        const bool hasMembers = findOutermost(members, '(') < members.size();
        Record& part = parts.rows.emplace_back(Record{withoutQuotes(takeUpTo(members, '('))});
        if (depth > limits::partNesting || (hasMembers && !members.ends_with(')')))
            return std::nullopt;
        for (members.remove_suffix(hasMembers ? 1 : 0); !trimmed(members).empty();) {
            std::string_view typed = takeUpTo(members, ';');
            const auto member = std::ranges::find(shape.members, takeUpTo(typed, '='), &FieldInfo::key);
            if (member == shape.members.end())
                return std::nullopt;
            typed = trimmed(typed);
            std::optional<Value> value = withoutQuotes(typed);
            if (member->shape != nullptr && member->shape->holdsParts)
                value = parseNested(*member->shape, typed, depth + 1);
            else if (member->kind != FieldKind::Text)
                value = parseValue(*member, unwrapped(typed, '[', ']'));
            if (!value)
                return std::nullopt;
            part.values[std::string(member->key)] = *value;
        }
    }
    return parts;
}

std::optional<Diagnostic> faultInPart(const RecordShape& shape, const Record& part, const std::string& key,
                                      std::size_t depth);

std::optional<Diagnostic> faultInRows(const Records& parts, const std::string& key, std::size_t depth)
{
    if (depth > limits::partNesting && !parts.rows.empty())
        return errorAt(key,
                       fmt::format("parts may lie within each other up to the limit of {} deep", limits::partNesting));
    for (std::size_t row = 0; row < parts.rows.size(); ++row)
        if (auto fault = faultInPart(*parts.shape, parts.rows[row], fmt::format("{}[{}]", key, row), depth))
            return fault;
    return std::nullopt;
}

std::optional<Diagnostic> faultInPart(const RecordShape& shape, const Record& part, const std::string& key,
                                      std::size_t depth)
{
    const auto at = [&](std::string_view member) { return fmt::format("{}.{}", key, member); };
    if (!shape.kinds.empty() && kindOfPart(shape, part) == nullptr) {
        const auto names = collected(shape.kinds, [](const RecordKind& kind) { return kind.usual.name; });
        return errorAt(
            at(shape.name.key),
            fmt::format("there is no {} {}{}", shape.noun, inQuotes(part.name), suggestion(part.name, names)));
    }
    if (shape.kinds.empty() && !isAllowed(shape.name, part.name))
        return errorAt(at(shape.name.key), foundButAllowed(inQuotes(part.name), allowedText(shape.name)));
    const std::vector<const FieldInfo*> members = membersOf(shape, part);
    for (const auto& [name, value] : part.values) {
        const auto member = std::ranges::find(members, name, &FieldInfo::key);
        if (member == members.end())
            return errorAt(at(name),
                           fmt::format("{} has no such member; it has {}", inQuotes(part.name),
                                       fmt::join(collected(members, &FieldInfo::key), ", ")));
        const auto* inner = std::get_if<Records>(&value);
        if (inner != nullptr && inner->shape->holdsParts && static_cast<double>(inner->rows.size()) <= (*member)->max) {
            if (auto fault = faultInRows(*inner, at(name), depth + 1))
                return fault;
        } else if (!isAllowed(**member, value)) {
            return errorAt(at(name), foundButAllowed(toExcerpt(value), allowedText(**member)));
        }
    }
    return std::nullopt;
}

} // namespace

const RecordKind* kindOfPart(const RecordShape& shape, const Record& part)
{
    const auto kind =
        std::ranges::find_if(shape.kinds, [&](const RecordKind& any) { return any.usual.name == part.name; });
    return kind != shape.kinds.end() ? &*kind : nullptr;
}

std::vector<const FieldInfo*> membersOf(const RecordShape& shape, const Record& part)
{
    const RecordKind* kind = kindOfPart(shape, part);
    std::vector<const FieldInfo*> members;
    for (const FieldInfo& member : shape.members)
        if (kind == nullptr || kind->keys.empty() || std::ranges::count(kind->keys, member.key) > 0)
            members.push_back(&member);
    return members;
}

const Value& valueIn(const Record& part, const FieldInfo& member)
{
    const auto written = part.values.find(member.key);
    return written != part.values.end() ? written->second : member.initial;
}

std::optional<Value> parseParts(const RecordShape& shape, std::string_view text)
{
    return parseNested(shape, text, 1);
}

std::string partsText(const Records& parts)
{
    const auto textOf = [&](const Record& part) {
        std::vector<std::string> members;
        for (const FieldInfo& member : parts.shape->members) {
            if (!part.values.contains(member.key))
                continue;
            const std::string text = toText(valueIn(part, member));
            const bool isList = member.kind == FieldKind::Records || member.kind == FieldKind::Table;
            members.push_back(
                fmt::format("{} = {}", member.key,
                            isList ? '[' + text + ']' : (member.kind == FieldKind::Text ? asPartWord(text) : text)));
        }
        return asPartWord(part.name) + (members.empty() ? "" : fmt::format("({})", fmt::join(members, "; ")));
    };
    return fmt::format("{}", fmt::join(collected(parts.rows, textOf), ", "));
}

std::optional<Diagnostic> faultInParts(const Records& parts, const std::string& key)
{
    return faultInRows(parts, key, 1);
}

void forEachValue(const std::string& key, const FieldInfo& field, Value& value, const ValueVisitor& visit)
{
    visit(key, field, value);
    auto* parts = std::get_if<Records>(&value);
    if (parts == nullptr || !parts->shape->holdsParts)
        return;
    for (std::size_t row = 0; row < parts->rows.size(); ++row)
        for (const FieldInfo& member : parts->shape->members)
            if (const auto written = parts->rows[row].values.find(member.key); written != parts->rows[row].values.end())
                forEachValue(fmt::format("{}[{}].{}", key, row, member.key), member, written->second, visit);
}

Result<InnerValue> findInner(const FieldInfo& field, Value& value, std::string_view rest)
{
    if (rest.empty())
        return InnerValue{&field, &value};
    if (field.kind == FieldKind::Table && rest.size() > 1 && rest.front() == '.' && isUtf8(rest))
        return InnerValue{&field, &value, std::string(rest.substr(1))};
    auto* parts = std::get_if<Records>(&value);
    const std::size_t close = rest.find("].");
    if (parts == nullptr || !parts->shape->holdsParts || rest.front() != '[' || close == std::string_view::npos)
        return failure(fmt::format("{} has nothing called {} within it", field.key, inQuotes(rest)));
    const std::optional<std::size_t> row = parseWhole<std::size_t>(rest.substr(1, close - 1));
    if (!row || *row >= parts->rows.size())
        return failure(fmt::format("there is no such {}; the {} are counted from 0", parts->shape->noun,
                                   counted(std::ssize(parts->rows), parts->shape->noun)));
    Record& part = parts->rows[*row];
    rest.remove_prefix(close + 2);
    const std::string key(rest.substr(0, rest.find_first_of(".[")));
    const std::vector<const FieldInfo*> members = membersOf(*parts->shape, part);
    const auto member = std::ranges::find(members, key, &FieldInfo::key);
    if (member == members.end())
        return failure(fmt::format(
            "{} has no member {}{}", inQuotes(part.name), inQuotes(key),
            suggestion(key, collected(members, [](const FieldInfo* any) { return std::string(any->key); }))));
    return findInner(**member, part.values.try_emplace(key, (*member)->initial).first->second, rest.substr(key.size()));
}

} // namespace sandtable
