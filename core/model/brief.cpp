#include "core/model/brief.h"

#include "core/base/ids.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/encounter.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view leastKey = "atLeast";
constexpr std::string_view mostKey = "atMost";
constexpr std::string_view playerKey = "player";
constexpr auto studysPlayer = "usual";
constexpr double greatestBound = 100'000;

std::vector<RecordKind> measureKinds()
{
    const auto kind = [](Measure measure, std::string_view label, std::string_view help) {
        return RecordKind{{nameOf(measure)}, label, help};
    };
    using enum Measure;
    return {kind(Wins, "Wins", "The share of battles that the party wins."),
            kind(Flawless, "Flawless wins", "The share of battles that it wins with nobody fallen."),
            kind(Fallen, "Units fallen", "How many of the party's units are knocked out at the end, on average."),
            kind(HealthLeft, "Health left", "The share of its full health that the party ends with, on average."),
            kind(Length, "Length", "The mean length of a decided battle, in everyone's turns or in seconds."),
            kind(Rounds, "Rounds", "The round in which a decided battle ends, on average. In real time, the second."),
            kind(Draws, "Draws", "The share of battles that nobody wins.")};
}

std::vector<FieldInfo> criterionMembers()
{
    std::vector<std::string> players = collected(ladder, [](AiProfile player) { return toText(AiSpec{player}); });
    players.insert(players.begin(), studysPlayer);
    const auto bound = [](std::string_view key, std::string_view label, double initial, std::string_view help) {
        return FieldInfo{.key = key,
                         .label = label,
                         .max = greatestBound,
                         .help = help,
                         .kind = FieldKind::Number,
                         .initial = initial,
                         .version = 2};
    };
    return {{.key = playerKey,
             .label = "Player",
             .choices = players,
             .help = "Who plays the party. usual is whoever is picked, or else as the file says.",
             .kind = FieldKind::Choice,
             .initial = std::string(studysPlayer),
             .version = 2},
            bound(leastKey, "At least", 0, "The least that will do. A share is in percent."),
            bound(mostKey, "At most", greatestBound, "The most that will do. Leave it out for no limit.")};
}

Criterion criterionOf(const Record& part)
{
    const std::vector<std::string>& names = enumeratorNames<Measure>();
    Criterion criterion{static_cast<Measure>(std::ranges::find(names, part.name) - names.begin())};
    for (const auto& [key, value] : part.values) {
        if (key == playerKey && value != Value(studysPlayer))
            criterion.player = aiOf(value).profile;
        else if (const double* bound = std::get_if<double>(&value))
            (key == leastKey ? criterion.least : criterion.most) = *bound / writtenScaleOf(criterion.measure);
    }
    return criterion;
}

Record partOf(const Criterion& criterion)
{
    Record part{nameOf(criterion.measure)};
    if (criterion.player)
        part.values.emplace(playerKey, toText(AiSpec{*criterion.player}));
    for (const auto& [key, bound] : {std::pair(leastKey, criterion.least), {mostKey, criterion.most}})
        if (bound)
            part.values.emplace(key, boundAsWritten(criterion.measure, *bound));
    return part;
}

std::vector<Criterion> plainCriteriaOf(const Expectations& expected)
{
    std::vector<Criterion> criteria;
    const auto add = [&](Measure measure, double least, double most, double noLimit) {
        const double scale = writtenScaleOf(measure);
        if (least > 0 || most != noLimit)
            criteria.push_back({.measure = measure,
                                .least = least > 0 ? std::optional(least / scale) : std::nullopt,
                                .most = most != noLimit ? std::optional(most / scale) : std::nullopt});
    };
    add(Measure::Wins, expected.minWinPercent, expected.maxWinPercent, 100);
    add(Measure::Draws, 0, expected.maxDrawPercent, 100);
    add(Measure::Length, expected.minLength, expected.maxLength, 0);
    return criteria;
}

Expectations withPlainRange(Expectations expected, const Criterion& criterion)
{
    const auto write = [&](double& field, const std::optional<double>& bound) {
        field = bound ? boundAsWritten(criterion.measure, *bound) : field;
    };
    if (criterion.measure == Measure::Wins) {
        write(expected.minWinPercent, criterion.least);
        write(expected.maxWinPercent, criterion.most);
    } else if (criterion.measure == Measure::Length) {
        write(expected.minLength, criterion.least);
        write(expected.maxLength, criterion.most);
    } else if (criterion.measure == Measure::Draws) {
        write(expected.maxDrawPercent, criterion.most);
    }
    return expected;
}

} // namespace

double Criterion::excessOf(double value) const
{
    // A rate of exactly 55% must not fail on a rounding of 0.5500000000000001.
    constexpr double slack = 1e-11;
    if (least && value < *least - slack)
        return value - *least;
    return most && value > *most + slack ? value - *most : 0;
}

int goodnessOf(Measure measure)
{
    if (measure == Measure::Fallen)
        return -1;
    return isShare(measure) && measure != Measure::Draws ? 1 : 0;
}

double writtenScaleOf(Measure measure)
{
    return isShare(measure) ? 100 : 1;
}

double boundAsWritten(Measure measure, double bound)
{
    return parseNumber(fmt::format("{:.12g}", bound * writtenScaleOf(measure))).value_or(bound);
}

double usualTolerance(Measure measure, double target)
{
    if (isShare(measure))
        return 0.03;
    return measure == Measure::Fallen ? 0.1 : std::max(0.1, target / 20);
}

Criterion criterionAround(Measure measure, double target, double tolerance)
{
    return {.measure = measure,
            .least = std::max(0.0, target - tolerance),
            .most = isShare(measure) ? std::min(1.0, target + tolerance) : target + tolerance};
}

bool isOnlyANote(std::string_view key)
{
    return key == "name" || key == "description" || key == "variants" || key.starts_with("expected.")
        || key.starts_with("sheet.") || key == "map.tiled.synced";
}

Encounter withoutNotes(Encounter encounter)
{
    std::erase_if(encounter.settings.values, [](const auto& entry) { return isOnlyANote(entry.first); });
    return encounter;
}

const RecordShape& criterionShape()
{
    static const RecordShape shape{.noun = "requirement",
                                   .name = {.key = "measure", .label = "Measure"},
                                   .members = criterionMembers(),
                                   .kinds = measureKinds(),
                                   .holdsParts = true};
    return shape;
}

std::vector<Criterion> criteriaOf(const Expectations& expected)
{
    std::vector<Criterion> criteria = plainCriteriaOf(expected);
    std::ranges::transform(expected.brief, std::back_inserter(criteria), criterionOf);
    return criteria;
}

Expectations expectationsOf(std::span<const Criterion> criteria)
{
    Expectations expected;
    for (const Criterion& criterion : criteria) {
        // Only while they would be read back as they are, and in this order.
        std::vector<Criterion> plain = plainCriteriaOf(expected);
        plain.push_back(criterion);
        const Expectations tried = withPlainRange(expected, criterion);
        if (expected.brief.empty() && collected(plainCriteriaOf(tried), partOf) == collected(plain, partOf))
            expected = tried;
        else
            expected.brief.push_back(partOf(criterion));
    }
    return expected;
}

std::optional<Diagnostic> faultIn(const Criterion& criterion)
{
    const auto written = [&](double bound) { return toText(Value(boundAsWritten(criterion.measure, bound))); };
    if (!criterion.least && !criterion.most)
        return errorAt(std::string(leastKey), "it asks for nothing; give atLeast, atMost or both");
    for (const auto& [key, bound] : {std::pair(leastKey, criterion.least), {mostKey, criterion.most}})
        if (bound && *bound > 1 && isShare(criterion.measure))
            return errorAt(std::string(key), foundButAllowed(written(*bound), "a percentage from 0 to 100"));
    if (criterion.least && criterion.most && *criterion.least > *criterion.most)
        return errorAt(
            std::string(leastKey),
            foundButAllowed(written(*criterion.least), "at most the maximum, which is " + written(*criterion.most)));
    return std::nullopt;
}

Diagnostics faultsIn(const Expectations& expected)
{
    Diagnostics faults;
    for (const Criterion& criterion : plainCriteriaOf(expected))
        if (const std::optional<Diagnostic> fault = faultIn(criterion))
            faults.push_back(errorAt(
                criterion.measure == Measure::Wins ? "expected.minWinPercent" : "expected.minLength", fault->message));
    for (std::size_t row = 0; row < expected.brief.size(); ++row)
        if (const std::optional<Diagnostic> fault = faultIn(criterionOf(expected.brief[row])))
            faults.push_back(errorAt(fmt::format("{}[{}].{}", briefKey, row, fault->path), fault->message));
    return faults;
}

} // namespace sandtable
