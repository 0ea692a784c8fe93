#include "core/lab/verify/strike_check.h"

#include "core/base/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

// In the order in which they are asked.
enum class Claim : std::uint8_t { Made, Striker, Hit, Critical, Damage, TargetLeft, AttackerLeft };
constexpr std::array claims{Claim::Made,   Claim::Striker,    Claim::Hit,         Claim::Critical,
                            Claim::Damage, Claim::TargetLeft, Claim::AttackerLeft};

// Among a way's healths.
std::size_t placeOfTarget(const LoggedStrike& line)
{
    return line.isAnswer ? 0 : 1;
}

// A game may log a last blow in full, or only as much as there was to lose.
bool damageAgrees(const LoggedStrike& line, int damage, const StrikeWay& way, bool hasRiders)
{
    const std::size_t target = placeOfTarget(line);
    return damage == way.damage
        || (way.healthLeft[target] == 0 && (damage == way.healthBefore[target] || (hasRiders && damage > way.damage)));
}

bool holds(Claim claim, const LoggedStrike& line, const StrikeWay& way, bool hasRiders)
{
    const std::size_t target = placeOfTarget(line);
    switch (claim) {
    case Claim::Made:
        return way.isMade;
    case Claim::Striker:
        return isWholeAttack(line) || way.isAnswer == line.isAnswer;
    case Claim::Hit:
        return line.hits.value_or(way.hits) == way.hits;
    case Claim::Critical:
        return isWholeAttack(line) || line.isCritical.value_or(way.isCritical) == way.isCritical;
    case Claim::Damage:
        return !line.damage || damageAgrees(line, *line.damage, way, hasRiders);
    case Claim::TargetLeft:
        return std::max(0, line.target.healthLeft.value_or(way.healthLeft[target])) == way.healthLeft[target];
    case Claim::AttackerLeft:
        return std::max(0, line.attacker.healthLeft.value_or(way.healthLeft[1 - target])) == way.healthLeft[1 - target];
    }
    return true;
}

// "3 to 8 or 12".
std::string choicesText(const std::set<int>& values)
{
    constexpr std::size_t mostRuns = 8;
    std::vector<std::string> runs;
    for (auto next = values.begin(); next != values.end();) {
        const int first = *next;
        int last = first;
        for (++next; next != values.end() && *next == last + 1; ++next)
            ++last;
        runs.push_back(first == last ? std::to_string(first) : fmt::format("{} to {}", first, last));
    }
    if (runs.size() > mostRuns)
        return fmt::format("only some numbers from {} to {}", *values.begin(), *values.rbegin());
    const std::string last = runs.back();
    runs.pop_back();
    return runs.empty() ? last : fmt::format("{} or {}", fmt::join(runs, ", "), last);
}

std::string complaintOf(Claim claim, const LoggedStrike& line, const std::vector<StrikeWay>& left)
{
    const auto allowed = [&](auto valueOf) {
        std::set<int> values;
        for (const StrikeWay& way : left)
            values.insert(valueOf(way));
        return choicesText(values);
    };
    const auto healthOf = [&](const LoggedUnit& unit, std::size_t place) {
        return fmt::format("{} is left with {} health; the rules give {}", excerpt(unit.name),
                           unit.healthLeft.value_or(0),
                           allowed([&](const StrikeWay& way) { return way.healthLeft[place]; }));
    };
    switch (claim) {
    case Claim::Made:
        return "the rules have no such strike, since the attack is over";
    case Claim::Striker:
        return fmt::format("the rules give this strike to {}", excerpt(line.target.name));
    case Claim::Hit:
        return line.hits == true ? "it hit, which the rules give no chance"
                                 : "it missed, which the rules give no chance";
    case Claim::Critical:
        return line.isCritical == true ? "it was critical, which the rules give no chance"
                                       : "it was not critical, as the rules say that it must be";
    case Claim::Damage:
        return fmt::format("it did {} damage; the rules give {}", line.damage.value_or(0),
                           allowed([](const StrikeWay& way) { return way.damage; }));
    case Claim::TargetLeft:
        return healthOf(line.target, placeOfTarget(line));
    case Claim::AttackerLeft:
        return healthOf(line.attacker, 1 - placeOfTarget(line));
    }
    return {};
}

// Of the ways in which every claim before that one holds.
template <typename ValueOf>
Distribution distributionBefore(Claim claim, const LoggedStrike& line, const StrikeWays& ways, ValueOf valueOf)
{
    Distribution chances;
    double total = 0;
    for (const auto& [way, chance] : ways) {
        if (std::ranges::all_of(std::span(claims).first(indexOf(claim)),
                                [&, &one = way](Claim earlier) { return holds(earlier, line, one, false); })) {
            chances[valueOf(way)] += chance;
            total += chance;
        }
    }
    for (auto& [value, chance] : chances)
        chance /= total;
    return chances;
}

} // namespace

bool agrees(const LoggedStrike& line, const StrikeWay& way, bool hasRiders)
{
    return std::ranges::all_of(claims, [&](Claim claim) { return holds(claim, line, way, hasRiders); });
}

std::string disagreementOf(const LoggedStrike& line, const StrikeWays& ways, bool hasRiders)
{
    std::vector<StrikeWay> left;
    for (const auto& [way, chance] : ways)
        left.push_back(way);
    for (const Claim claim : claims) {
        const auto fails = [&](const StrikeWay& way) { return !holds(claim, line, way, hasRiders); };
        if (std::ranges::all_of(left, fails))
            return complaintOf(claim, line, left);
        std::erase_if(left, fails);
    }
    return {};
}

std::vector<LoggedDraw> drawsIn(const LoggedStrike& line, const StrikeWays& ways)
{
    std::vector<LoggedDraw> draws;
    const auto add = [&](Tested figure, Claim claim, int seen, auto valueOf) {
        draws.push_back({figure, distributionBefore(claim, line, ways, valueOf), seen});
    };
    const std::size_t target = placeOfTarget(line);
    const int before = ways.begin()->first.healthBefore[target];
    if (line.hits)
        add(Tested::Hits, Claim::Hit, *line.hits ? 1 : 0, [](const StrikeWay& way) { return way.hits ? 1 : 0; });
    if (line.isCritical && !isWholeAttack(line))
        add(Tested::Criticals, Claim::Critical, *line.isCritical ? 1 : 0,
            [](const StrikeWay& way) { return way.isCritical ? 1 : 0; });
    // Where the health is known, only what was lost counts, and so it is no matter how the game logs a last blow.
    const int most = line.target.health || !line.exchange.empty() ? before : std::numeric_limits<int>::max();
    if (line.damage)
        add(Tested::Damage, Claim::Damage, std::min(most, *line.damage),
            [&](const StrikeWay& way) { return std::min(most, way.damage); });
    else if (line.target.healthLeft)
        add(Tested::Damage, Claim::Damage, before - std::max(0, *line.target.healthLeft),
            [&](const StrikeWay& way) { return before - way.healthLeft[target]; });
    return draws;
}

} // namespace sandtable
