#include "core/model/ai_spec.h"

#include "core/base/ids.h"
#include "core/base/strings.h"
#include "core/model/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace sandtable {
namespace {

// clang-format off
constexpr auto behaviors = [] { using enum Behavior; return std::array<BehaviorInfo, behaviorCount>{{
    {Attack, "Attack", "Attack", 50, "Strikes for the most expected damage, less what a counter would cost."},
    {FocusFire, "FocusFire", "Focus fire", 50, "Prefers targets that are nearly down, or that hit hard."},
    {UseAbility, "UseAbility", "Use abilities", 50, "Uses abilities that do damage or give a status."},
    {Heal, "Heal", "Heal", 50, "Heals wounded allies, and goes to them."},
    {Revive, "Revive", "Revive", 50, "Revives knocked-out allies, and goes to them."},
    {Advance, "Advance", "Advance", 50, "Closes on the nearest opponent until it is in range."},
    {KeepRange, "KeepRange", "Keep range", 50, "With a ranged weapon, stays far off and outside its shortest range."},
    {AvoidDanger, "AvoidDanger", "Avoid danger", 50, "Shuns harmful terrain and tiles that opponents can strike next."},
    {TakeCover, "TakeCover", "Take cover", 50, "Prefers terrain with cover, and tiles that shooters cannot see."},
    {Guard, "Guard", "Guard a spot", 50, "Stays within the guard radius of its starting tile."},
    {Flee, "Flee", "Flee", 120, "Runs from opponents once its health is low."},
    {PursueObjective, "PursueObjective", "Pursue objective", 50, "Goes for the zones and units that decide the battle."},
    {DefeatNearbyOpponent, "DefeatNearbyOpponent", "Defeat nearby", 100, "Finishes a target with one hit, moving if need be."},
    {AttackNearestOpponent, "AttackNearestOpponent", "Attack nearest", 80, "Strikes the nearest target from where it is."},
    {MoveTowardNearestOpponent, "MoveTowardNearestOpponent", "Move toward nearest", 10, "Moves as near to an opponent as it can."},
    {DefaultBehavior, "DefaultBehavior", "End the turn", 0},
    {Patrol, "Patrol", "Patrol", 5},
    {Search, "Search", "Search", 5},
    {WatchDoor, "WatchDoor", "Watch the door", 5},
    {SeekExit, "SeekExit", "Head for the exit", 5},
    {Converse, "Converse", "Talk first", 120},
    {KnockEarly, "KnockEarly", "Knock early", 110},
    {FlipReserve, "FlipReserve", "Flip a reserve", 90},
    {Dodge, "Dodge", "Dodge", 100},
    {Strike, "Strike", "Strike", 80},
    {Chase, "Chase", "Chase", 10},
    {BackOff, "BackOff", "Back off", 10},
    {Mistake, "Mistake", "Mistake", 50},
}}; }();
// clang-format on

std::vector<Behavior> behaviorsIn(AiProfile profile)
{
    using enum Behavior;
    if (profile == AiProfile::Classic)
        return {DefeatNearbyOpponent, AttackNearestOpponent, MoveTowardNearestOpponent};
    if (profile == AiProfile::Careless)
        return {Attack, UseAbility, Heal, Revive, Advance, PursueObjective};
    if (profile == AiProfile::Tactician)
        return {Attack,  FocusFire, UseAbility,  Heal,      Revive,
                Advance, KeepRange, AvoidDanger, TakeCover, PursueObjective};
    return {};
}

Result<BehaviorEntry> parseEntry(std::string_view text)
{
    const std::vector<std::string> words = splitAt(text, ' ');
    std::vector<std::string> names;
    for (const BehaviorInfo& info : behaviors)
        if (canBeListed(info.behavior))
            names.emplace_back(info.name);
    const auto known = std::ranges::find(names, asciiLower(words.front()), asciiLower);
    if (known == names.end()) {
        names.insert(names.end(), profileNames().begin(), profileNames().end());
        return failure(fmt::format("there is no profile or behaviour {}{}", inQuotes(words.front()),
                                   suggestion(words.front(), names)));
    }
    BehaviorEntry entry = entryFor(static_cast<Behavior>(known - names.begin()));
    for (const std::string& word : std::span(words).subspan(1)) {
        if (word.starts_with('x'))
            entry.weight = parseNumber(word.substr(1)).value_or(-1);
        else
            entry.priority = parseWhole<int>(word).value_or(-1);
    }
    if (words.size() > 3 || entry.priority < 1 || entry.priority > BehaviorEntry::highestPriority || entry.weight < 0
        || entry.weight > BehaviorEntry::heaviest)
        return failure(
            foundButAllowed(inQuotes(text),
                            fmt::format("a priority from 1 to {} and a weight from 0 to {}, as in Heal 90 x2",
                                        BehaviorEntry::highestPriority, BehaviorEntry::heaviest)));
    return entry;
}

} // namespace

std::span<const BehaviorInfo> allBehaviors()
{
    return behaviors;
}

const BehaviorInfo& infoOf(Behavior behavior)
{
    return sandtable::behaviors[indexOf(behavior)];
}

std::span<const std::string> profileNames()
{
    static const std::vector<std::string> names{"classic", "idle", "careless", "tactician"};
    return names;
}

std::vector<BehaviorEntry> AiSpec::behaviors() const
{
    // A multimap keeps equal priorities in the order written.
    std::multimap<int, BehaviorEntry, std::greater<>> ranked;
    for (const Behavior behavior : behaviorsIn(profile))
        ranked.emplace(infoOf(behavior).priority, entryFor(behavior));
    for (const BehaviorEntry& entry : list)
        ranked.emplace(entry.priority, entry);
    std::vector<BehaviorEntry> entries;
    entries.reserve(ranked.size());
    for (const auto& [priority, entry] : ranked)
        entries.push_back(entry);
    return entries;
}

Result<AiSpec> parseAi(std::string_view text)
{
    if (const auto named = std::ranges::find(profileNames(), trimmed(text)); named != profileNames().end())
        return AiSpec{static_cast<AiProfile>(named - profileNames().begin())};
    AiSpec ai{AiProfile::OwnList};
    for (const std::string& part : splitAt(text, ',')) {
        const Result<BehaviorEntry> entry = parseEntry(part);
        if (!entry)
            return tl::make_unexpected(entry.error());
        if (std::ranges::count(ai.list, entry->behavior, &BehaviorEntry::behavior) > 0)
            return failure(fmt::format("{} is in the list twice", infoOf(entry->behavior).name));
        ai.list.push_back(*entry);
    }
    return ai.list.empty() ? failure("the list has no behaviours; \"idle\" does nothing") : Result<AiSpec>(ai);
}

std::string toText(const AiSpec& ai)
{
    if (ai.profile != AiProfile::OwnList)
        return profileNames()[indexOf(ai.profile)];
    std::vector<std::string> parts;
    parts.reserve(ai.list.size());
    for (const BehaviorEntry& entry : ai.list)
        parts.push_back(fmt::format("{} {}{}", infoOf(entry.behavior).name, entry.priority,
                                    entry.weight == 1 ? "" : fmt::format(" x{}", entry.weight)));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace sandtable
