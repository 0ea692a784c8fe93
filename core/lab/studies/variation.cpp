#include "core/lab/studies/variation.h"

#include "core/base/portable_math.h"
#include "core/base/strings.h"
#include "core/editing/field_edits.h"
#include "core/model/field_path.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

struct Number {
    double value = 0;
    double min = -1e9;
    double max = 1e9;
    bool isWhole = false;
    bool isInRulebook = false;
};

// 0.1 + 0.2 is to be written 0.3.
double tidied(double value)
{
    return parseNumber(fmt::format("{:.12g}", value)).value_or(value) + 0.0;
}

double magnitudeOf(double value)
{
    return portable::powerOfTenBelow(std::max(value, 1e-9));
}

std::optional<double> numberIn(const FieldInfo& field, const Value& value)
{
    return field.isFormula ? parseNumber(trimmed(std::get<std::string>(value))) : std::nullopt;
}

// An entry that a table lacks stands at what the rules take it for.
Number entryOf(const NamedValues& table, const std::string& key, const FieldInfo& field, bool isInRulebook)
{
    const auto entry = table.find(key);
    const double* number = entry != table.end() ? std::get_if<double>(&entry->second) : nullptr;
    if (field.refers == Refers::Resource)
        return Number{number != nullptr ? *number : 0, 0, limits::points, true, isInRulebook};
    if (field.key == "costs" || field.key == "terrainCosts")
        return Number{number != nullptr ? *number : 1, 1, impassable, true, isInRulebook};
    return Number{.value = number != nullptr ? *number : 0, .isInRulebook = isInRulebook};
}

Result<Number> numberAt(const Encounter& encounter, std::string_view text)
{
    const Result<FieldPath> path = parsePath(encounter, text);
    if (!path)
        return tl::make_unexpected(path.error());
    const auto& [owner, key] = *path;
    Value whole;
    const Result<InnerValue> inner = findValue(encounter, *path, whole);
    if (!inner)
        return key == "type" ? failure("a type is not a number, so it cannot be varied")
                             : tl::make_unexpected(inner.error());
    const FieldInfo& field = *inner->field;
    const Value value = field.key == key ? shownValue(encounter, owner, key) : *inner->value;
    if (!inner->entry.empty()) {
        const auto table =
            std::get<NamedValues>(field.key.starts_with("rules.") ? shownValue(encounter, owner, field.key) : value);
        return entryOf(table, std::string(inner->entry), field, owner.inRulebook);
    }
    if (field.kind == FieldKind::Whole)
        return Number{static_cast<double>(std::get<std::int64_t>(value)), field.min, field.max, true, owner.inRulebook};
    if (field.kind == FieldKind::Number)
        return Number{std::get<double>(value), field.min, field.max, false, owner.inRulebook};
    // An effect's amount is rounded down, but a modifier's is not.
    const bool isRounded = &field != &*std::ranges::find(modifierShape().members, "amount", &FieldInfo::key);
    if (const std::optional<double> number = numberIn(field, value))
        return Number{.value = *number,
                      .isWhole = field.key == "amount" && isRounded && asWhole(*number),
                      .isInRulebook = owner.inRulebook};
    return failure(fmt::format("{} is not a number, so it cannot be varied{}", inQuotes(key),
                               field.isFormula ? "; give the formula a named number, and vary that" : ""));
}

// The numbers that lie within a field: in its parts, as a formula that is only a number, or in a table of amounts.
void addInnerPaths(const std::string& path, const FieldInfo& outer, Value whole, std::vector<std::string>& paths)
{
    forEachValue(path, outer, whole, [&](const std::string& key, const FieldInfo& field, Value& value) {
        // A part's main number is a dial even where it is left at its default.
        if (auto* parts = std::get_if<Records>(&value); parts != nullptr && parts->shape->holdsParts)
            for (Record& part : parts->rows)
                for (const FieldInfo* member : membersOf(*parts->shape, part))
                    if (numberIn(*member, member->initial))
                        part.values.try_emplace(std::string(member->key), member->initial);
        if (numberIn(field, value) || (&field != &outer && field.kind <= FieldKind::Number))
            paths.push_back(key);
        if (field.kind == FieldKind::Table && field.version > 1)
            for (const auto& [name, entry] : std::get<NamedValues>(value))
                if (std::holds_alternative<double>(entry))
                    paths.push_back(fmt::format("{}.{}", key, name));
    });
}

Result<Dial> readDial(const Encounter& encounter, std::string_view text)
{
    const std::size_t equals = text.rfind('=');
    std::vector<double> range;
    const std::vector<std::string> words = splitAt(text.substr(equals + 1), ':');
    for (const std::string& word : words)
        if (const std::optional<double> number = parseNumber(word))
            range.push_back(*number);
    if (equals == std::string_view::npos || range.size() != words.size() || range.size() < 2 || range.size() > 3)
        return failure(foundButAllowed(inQuotes(text),
                                       "PATH=FROM:TO or PATH=FROM:TO:STEP, as in units.ogre.stats.health=40:90:10"));
    const std::string path(trimmed(text.substr(0, equals)));
    const Result<Number> number = numberAt(encounter, path);
    if (!number)
        return tl::make_unexpected(number.error());
    const double finest = number->isWhole ? 1 : magnitudeOf(std::abs(range[1] - range[0]) / 100);
    Dial dial{path,
              range[0],
              range[1],
              range.size() > 2 ? std::abs(range[2]) : finest,
              number->value,
              number->isWhole,
              number->isInRulebook};
    for (const double end : {dial.from, dial.to})
        if (end < number->min || end > number->max || (dial.isWhole && !asWhole(end)))
            return failure(foundButAllowed(
                fmt::format("{}", end),
                fmt::format("a {}number from {} to {}", dial.isWhole ? "whole " : "", number->min, number->max)));
    if (dial.step < 1e-9 || (dial.isWhole && !asWhole(dial.step)))
        return failure(foundButAllowed(fmt::format("a step of {}", dial.step),
                                       dial.isWhole ? "a whole number above 0" : "a number above 0"));
    return dial;
}

bool isInUse(const Encounter& encounter, const Owner& owner)
{
    if (owner.kind == Owner::Kind::UnitType)
        return findType(encounter, owner.name) == owner
            && std::ranges::count(encounter.units, owner.name, &UnitEntry::type) > 0;
    if (owner.kind == Owner::Kind::Entry)
        return owner.catalog != Catalog::KnownAttacks
            && std::ranges::count(entriesIn(encounter, owner.catalog), owner) > 0;
    return owner.kind == Owner::Kind::Unit;
}

} // namespace

std::size_t Dial::steps() const
{
    return static_cast<std::size_t>(std::floor(std::abs(to - from) / step + 1e-9));
}

double Dial::valueAt(std::size_t steps) const
{
    const double value = from + std::copysign(step * static_cast<double>(steps), to - from);
    return std::abs(value) < step * 1e-9 ? 0 : std::clamp(tidied(value), std::min(from, to), std::max(from, to));
}

std::string Dial::assign(double value) const
{
    return fmt::format("{}={}", path, value);
}

Assignments assignmentsOf(std::span<const Dial> dials, std::span<const double> values)
{
    Assignments assignments(dials.size());
    std::ranges::transform(dials, values, assignments.begin(), &Dial::assign);
    return assignments;
}

Result<Dial> dialFor(const Encounter& encounter, std::string_view path)
{
    return numberAt(encounter, path).map([&](const Number& number) {
        const double reach = std::max(std::abs(number.value) / 2, number.isWhole || number.value == 0 ? 5.0 : 0.0);
        const double unit = std::max(magnitudeOf(reach / 5), number.isWhole ? 1.0 : 0.0);
        const double step = tidied(unit * std::max(1.0, std::round(reach / 5 / unit)));
        const auto stepsTo = [&](double limit) { return std::clamp(std::floor(limit / step + 1e-9), 0.0, 5.0); };
        return Dial{std::string(path),
                    tidied(number.value - step * stepsTo(number.value - number.min)),
                    tidied(number.value + step * stepsTo(number.max - number.value)),
                    step,
                    number.value,
                    number.isWhole,
                    number.isInRulebook};
    });
}

Result<Dial> parseDial(const Encounter& encounter, std::string_view text)
{
    Result<Dial> dial = readDial(encounter, text);
    if (!dial)
        dial.error().path = "--vary " + excerpt(text.substr(0, text.rfind('=')));
    return dial;
}

std::vector<std::string> pathsWorthVarying(const Encounter& encounter)
{
    const UsedBy unused = resolve(encounter).rules.clock == ClockKind::RealTime ? UsedBy::Turns : UsedBy::RealTime;
    std::vector<std::string> paths;
    for (const Owner& owner : allOwners(encounter)) {
        if (!isInUse(encounter, owner))
            continue;
        const bool inherits = owner.kind == Owner::Kind::Unit && !encounter.units[owner.unitIndex].type.empty();
        for (const FieldInfo* field : fieldsOf(encounter, owner)) {
            const bool isBasic = field->key == "stats.health" || field->key == "stats.speed"
                || field->key == "stats.movement" || field->key == "windUpMs" || field->key == "cooldownMs";
            const auto written = settingsOf(encounter, owner).values.find(field->key);
            const bool isSet =
                written != settingsOf(encounter, owner).values.end() && (inherits || written->second != field->initial);
            // A type's units may be on any side, and so have no one default.
            const bool hasDefault = !inherits && (owner.kind != Owner::Kind::UnitType || !dependsOnSide(field->key));
            if ((field->kind == FieldKind::Whole || field->kind == FieldKind::Number) && field->usedBy != unused
                && (isSet || (isBasic && hasDefault && owner.kind != Owner::Kind::Entry)))
                paths.push_back(readablePath(encounter, owner, field->key));
            else if (isSet && field->version > 1)
                addInnerPaths(readablePath(encounter, owner, field->key), *field, written->second, paths);
        }
    }
    return paths;
}

std::string readablePath(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (owner.kind == Owner::Kind::Unit)
        return fmt::format("units.{}.{}", encounter.units[owner.unitIndex].id, key);
    if (owner.kind == Owner::Kind::Encounter)
        return pathTo(owner, key);
    return fmt::format("{}.{}.{}", owner.kind == Owner::Kind::Entry ? infoOf(owner.catalog).key : "unitTypes",
                       owner.name, key);
}

Result<ScenarioPtr> recompiled(const Scenario& scenario, Encounter changed)
{
    Dialogues dialogues;
    for (const UnitId unit : scenario.unitIds())
        if (scenario.unit(unit).dialogue)
            dialogues.emplace(scenario.unit(unit).spec.id, scenario.unit(unit).dialogue);
    return Scenario::compile(std::move(changed), dialogues).map_error([](const Diagnostics& errors) {
        return errors.front();
    });
}

Result<ScenarioPtr> varied(const Scenario& scenario, const Assignments& assignments)
{
    Encounter changed = scenario.source();
    for (const std::string& assignment : assignments)
        if (const Result<void> applied = applyOverride(changed, assignment); !applied)
            return tl::make_unexpected(applied.error());
    Result<ScenarioPtr> made = recompiled(scenario, std::move(changed));
    if (!made)
        made.error().message += fmt::format(" (with {})", fmt::join(assignments, ", "));
    return made;
}

} // namespace sandtable
