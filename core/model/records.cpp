#include "core/model/records.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace sandtable {
namespace {

Record parseRecord(const RecordShape& shape, std::string_view text)
{
    if (shape.members.empty())
        return {std::string(trimmed(unwrapped(text, '"', '"')))};
    const std::vector<std::string> words = splitAt(text, ' ');
    Record record{words.front()};
    auto next = shape.members.begin();
    for (const std::string& word : std::span(words).subspan(1)) {
        auto member = std::ranges::find_if(
            shape.members, [&](const FieldInfo& any) { return !any.unit.empty() && word.starts_with(any.unit); });
        if (member == shape.members.end()) {
            next = std::find_if(next, member, [](const FieldInfo& any) { return any.unit.empty(); });
            member = next != member ? next++ : shape.members.begin();
        }
        const std::optional<Value> value = parseValue(*member, word.substr(member->unit.size()));
        if (!value || words.size() > shape.members.size() + 1)
            return {record.name, {}, std::string(trimmed(text.substr(record.name.size())))};
        record.values[std::string(member->key)] = *value;
    }
    return record;
}

const RecordKind* kindOf(const RecordShape& shape, const Record& record)
{
    const auto kind = std::ranges::find(shape.kinds, asciiLower(record.name),
                                        [](const RecordKind& any) { return asciiLower(any.usual.name); });
    return kind != shape.kinds.end() ? &*kind : nullptr;
}

std::optional<std::string> faultIn(const FieldInfo& field, const Record& record)
{
    const RecordShape& shape = *field.shape;
    if (!shape.kinds.empty() && kindOf(shape, record) == nullptr) {
        auto names = collected(shape.kinds, [](const RecordKind& kind) { return kind.usual.name; });
        names.insert(names.end(), field.choices.begin(), field.choices.end());
        return fmt::format("there is no {}{} {}{}", field.choices.empty() ? "" : "profile or ", shape.noun,
                           inQuotes(record.name), suggestion(record.name, names));
    }
    const auto fits = [&](const FieldInfo& member) {
        const auto found = record.values.find(member.key);
        return found == record.values.end() || isAllowed(member, found->second);
    };
    if (record.garbled.empty() && std::ranges::all_of(shape.members, fits))
        return std::nullopt;
    const auto limits = collected(shape.members, [](const FieldInfo& member) {
        return member.kind <= FieldKind::Number ? fmt::format("a {} from {} to {}", member.key, member.min, member.max)
                                                : fmt::format("a {} of {}", member.key, allowedText(member));
    });
    return foundButAllowed(inQuotes(toText(Records{&shape, {record}})),
                           fmt::format("{}, as in {}", fmt::join(limits, " and "), shape.example));
}

} // namespace

std::vector<Record> parseRecords(const RecordShape& shape, std::string_view text)
{
    auto rows = collected(splitAt(text, ','), [&](const std::string& part) { return parseRecord(shape, part); });
    std::erase(rows, Record{});
    return rows;
}

std::string toText(const Records& records)
{
    if (records.shape->holdsParts)
        return partsText(records);
    std::string text;
    for (const Record& record : records.rows) {
        text += (text.empty() ? "" : ", ") + record.name + (record.garbled.empty() ? "" : " ") + record.garbled;
        // A member without a unit is known by its place, so one that is passed over is filled in.
        std::string passedOver;
        for (const FieldInfo& member : records.shape->members) {
            if (const auto found = record.values.find(member.key); found != record.values.end())
                text += fmt::format("{} {}{}", member.unit.empty() ? std::exchange(passedOver, {}) : "", member.unit,
                                    toText(found->second));
            else if (member.unit.empty())
                passedOver += ' ' + toText(member.initial);
        }
    }
    return text;
}

std::optional<std::string> faultIn(const FieldInfo& field, const Records& records)
{
    if (field.shape->holdsParts) {
        const std::optional<Diagnostic> fault = faultInParts(records, {});
        return fault ? std::optional(fault->path + ": " + fault->message) : std::nullopt;
    }
    std::set<const RecordKind*> listed;
    for (const Record& record : records.rows) {
        if (auto fault = faultIn(field, record))
            return fault;
        if (const RecordKind* kind = kindOf(*field.shape, record); kind != nullptr && !listed.insert(kind).second)
            return kind->usual.name + " is in the list twice";
    }
    return records.rows.empty() && !field.shape->ifEmpty.empty() ? std::optional(std::string(field.shape->ifEmpty))
                                                                 : std::nullopt;
}

Value tidied(const FieldInfo& field, std::vector<Record> rows)
{
    Records records{field.shape, std::move(rows)};
    if (std::string text = toText(records); std::ranges::count(field.choices, text) > 0)
        return text;
    if (faultIn(field, records))
        return records;
    for (Record& record : records.rows) {
        if (const RecordKind* kind = kindOf(*field.shape, record)) {
            record.name = kind->usual.name;
            record.values.insert(kind->usual.values.begin(), kind->usual.values.end());
        }
        for (const FieldInfo& member : field.shape->members)
            std::erase_if(record.values,
                          [&](const auto& set) { return set.first == member.key && set.second == member.initial; });
    }
    return records;
}

std::vector<std::string> namesIn(const Value& records)
{
    return collected(std::get<Records>(records).rows, &Record::name);
}

} // namespace sandtable
