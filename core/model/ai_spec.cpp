#include "core/model/ai_spec.h"

#include "core/base/ids.h"
#include "core/base/lists.h"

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
    if (profile == AiProfile::Tactician || followsAPlan(profile))
        return {Attack,  FocusFire, UseAbility,  Heal,      Revive,
                Advance, KeepRange, AvoidDanger, TakeCover, PursueObjective};
    return {};
}

std::vector<Record> recordsOf(std::span<const BehaviorEntry> entries)
{
    std::vector<Record> rows;
    for (const BehaviorEntry& entry : entries) {
        rows.push_back({std::string(infoOf(entry.behavior).name), {{"priority", std::int64_t{entry.priority}}}});
        if (entry.weight != 1)
            rows.back().values["weight"] = entry.weight;
    }
    return rows;
}

RecordShape makeBehaviorShape()
{
    RecordShape shape{
        .noun = "behaviour",
        .name = {.key = "behavior", .label = "Behaviour"},
        .members =
            {{.key = "priority",
              .label = "Priority",
              .min = 1,
              .max = 1000,
              .kind = FieldKind::Whole,
              .initial = std::int64_t{0}},
             {.key = "weight", .label = "Weight", .unit = "x", .max = 100, .kind = FieldKind::Number, .initial = 1.0}},
        .starts = {"tactician", "classic"},
        .rankedBy = "priority",
        .title = "AI Behaviours",
        .help = "The highest priority that finds something worth doing decides. Behaviours that share a priority are "
                "weighed together, each by its weight.",
        .example = "Heal 90 x2",
        .ifEmpty = R"(the list has no behaviours; "idle" does nothing)"};
    for (const BehaviorInfo& info : std::span(behaviors).first(indexOf(Behavior::DefaultBehavior))) {
        shape.kinds.push_back({recordsOf(std::array{entryFor(info.behavior)}).front(), info.label, info.help});
        if (isWeighed(info.behavior))
            shape.kinds.back().usual.values["weight"] = 1.0;
    }
    for (std::size_t profile = 0; const std::string& name : profileNames())
        shape.presets[name] = recordsOf(AiSpec{static_cast<AiProfile>(profile++)}.behaviors());
    return shape;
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
    static const std::vector<std::string> names{"classic", "idle", "careless", "tactician", "practised", "expert"};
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
    return collected(ranked, [](const auto& entry) { return entry.second; });
}

const RecordShape& behaviorShape()
{
    static const RecordShape shape = makeBehaviorShape();
    return shape;
}

AiSpec aiOf(const Value& value)
{
    if (const auto* name = std::get_if<std::string>(&value))
        return {static_cast<AiProfile>(std::ranges::find(profileNames(), *name) - profileNames().begin())};
    AiSpec ai{AiProfile::OwnList};
    for (const Record& record : std::get<Records>(value).rows) {
        const auto weight = record.values.find("weight");
        ai.list.push_back({std::ranges::find(behaviors, record.name, &BehaviorInfo::name)->behavior,
                           static_cast<int>(std::get<std::int64_t>(record.values.at("priority"))),
                           weight != record.values.end() ? std::get<double>(weight->second) : 1});
    }
    return ai;
}

Value valueOf(const AiSpec& ai)
{
    if (ai.profile != AiProfile::OwnList)
        return profileNames()[indexOf(ai.profile)];
    return Records{&behaviorShape(), recordsOf(ai.list)};
}

} // namespace sandtable
