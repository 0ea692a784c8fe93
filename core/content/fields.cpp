#include "core/content/fields.h"

#include "core/base/ids.h"
#include "core/content/limits.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace sandtable {
namespace {

// Binds a description to the member that a chain of member pointers leads to.
template <typename Spec, auto... Path>
Field<Spec> bind(FieldInfo info)
{
    using Member = std::remove_cvref_t<decltype((std::declval<Spec&>().*....*Path))>;
    Field<Spec> field{std::move(info), {}, {}};
    if constexpr (std::is_enum_v<Member>) {
        field.kind = FieldKind::Choice;
        field.get = [names = field.choices](const Spec& spec) { return names[indexOf((spec.*....*Path))]; };
        field.set = [names = field.choices](Spec& spec, const Value& value) {
            const auto chosen = std::ranges::find(names, std::get<std::string>(value));
            (spec.*....*Path) = static_cast<Member>(chosen - names.begin());
        };
    } else {
        using Stored = std::conditional_t<std::is_same_v<Member, int>, std::int64_t, Member>;
        if constexpr (std::is_same_v<Member, int>)
            field.kind = FieldKind::Whole;
        else if constexpr (std::is_same_v<Member, double>)
            field.kind = FieldKind::Number;
        else if constexpr (std::is_same_v<Member, Tile>)
            field.kind = FieldKind::Position;
        field.get = [](const Spec& spec) { return Value(Stored{(spec.*....*Path)}); };
        field.set = [](Spec& spec, const Value& value) {
            (spec.*....*Path) = static_cast<Member>(std::get<Stored>(value));
        };
    }
    return field;
}

template <auto Member>
Field<UnitSpec> unit(FieldInfo info)
{
    info.group = "Unit";
    return bind<UnitSpec, Member>(std::move(info));
}

template <auto Member>
Field<UnitSpec> start(FieldInfo info)
{
    info.group = "At the start";
    return bind<UnitSpec, Member>(std::move(info));
}

template <auto Member>
Field<UnitSpec> stat(FieldInfo info)
{
    info.group = "Stats";
    return bind<UnitSpec, &UnitSpec::stats, Member>(std::move(info));
}

template <auto Member>
Field<UnitSpec> weapon(FieldInfo info)
{
    info.group = "Weapon";
    return bind<UnitSpec, &UnitSpec::weapon, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> general(FieldInfo info)
{
    info.group = "Encounter";
    return bind<EncounterSpec, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> rule(std::string_view group, FieldInfo info)
{
    info.group = group;
    return bind<EncounterSpec, &EncounterSpec::rules, Member>(std::move(info));
}

constexpr double longestName = 200;
// With the largest multipliers, the damage of one hit still fits an int.
constexpr double largestStat = 100'000;
constexpr double longestRange = 2 * limits::mapSide;

} // namespace

std::span<const Field<UnitSpec>> unitFields()
{
    // clang-format off
    static const std::vector fields{
        unit<&UnitSpec::name>({.key = "name", .label = "Name", .max = longestName,
            .help = "Shown in the window and the log, and breaks ties in the turn order. Empty means the id."}),
        unit<&UnitSpec::side>({.key = "side", .label = "Side", .min = 1, .max = longestName,
            .help = "party, foes or any other name. Each side fights all the others."}),
        start<&UnitSpec::at>({.key = "at", .label = "Position",
            .help = "The starting tile, counted from 0 at the top left."}),
        unit<&UnitSpec::sprite>({.key = "sprite", .label = "Sprite", .max = 1000,
            .help = "A built-in sprite, or a PNG file relative to the encounter. Empty picks one by name and weapon."}),
        unit<&UnitSpec::ai>({.key = "ai", .label = "AI", .choices = {"classic", "idle"},
            .help = "classic finishes, attacks and closes in. idle does nothing."}),
        start<&UnitSpec::wounds>({.key = "wounds", .label = "Wounds", .max = limits::points,
            .help = "Damage taken before the battle. A unit is knocked out when wounds reach its health."}),
        start<&UnitSpec::actionTimer>({.key = "actionTimer", .label = "Action timer", .max = limits::points,
            .help = "A head start towards the first turn."}),
        stat<&Stats::health>({.key = "stats.health", .label = "Health", .min = 1, .max = limits::points,
            .help = "The wounds that knock the unit out."}),
        stat<&Stats::speed>({.key = "stats.speed", .label = "Speed", .unit = "per tick", .max = largestStat,
            .help = "Added to the action timer every tick."}),
        stat<&Stats::movement>({.key = "stats.movement", .label = "Movement", .unit = "tiles", .max = 1000,
            .help = "Steps in one move."}),
        stat<&Stats::physicalPower>({.key = "stats.physicalPower", .label = "Physical power", .max = largestStat,
            .help = "Added to the damage of physical strikes."}),
        stat<&Stats::magicPower>({.key = "stats.magicPower", .label = "Magic power", .max = largestStat,
            .help = "Added to the damage of magical strikes."}),
        stat<&Stats::physicalEvade>({.key = "stats.physicalEvade", .label = "Physical evade", .unit = "%",
            .max = largestStat, .help = "Taken off the chance that a physical strike hits this unit."}),
        stat<&Stats::magicEvade>({.key = "stats.magicEvade", .label = "Magic evade", .unit = "%",
            .max = largestStat, .help = "Taken off the chance that a magical strike hits this unit."}),
        stat<&Stats::courage>({.key = "stats.courage", .label = "Courage", .max = largestStat,
            .help = "In physical strikes, a lead in courage adds to the attacker's chance or softens the blow."}),
        stat<&Stats::attunement>({.key = "stats.attunement", .label = "Attunement", .max = largestStat,
            .help = "In magical strikes, a lead in attunement adds to the attacker's chance or softens the blow."}),
        weapon<&Weapon::name>({.key = "weapon.name", .label = "Weapon", .max = longestName,
            .help = "The weapon's name. It changes no rule."}),
        weapon<&Weapon::minRange>({.key = "weapon.minRange", .label = "Shortest range", .unit = "tiles", .min = 1,
            .max = longestRange, .help = "Nearer units cannot be struck."}),
        weapon<&Weapon::maxRange>({.key = "weapon.maxRange", .label = "Longest range", .unit = "tiles", .min = 1,
            .max = longestRange, .help = "Farther units cannot be struck."}),
        weapon<&Weapon::power>({.key = "weapon.power", .label = "Power", .min = -largestStat, .max = largestStat,
            .help = "Added to the wielder's power."}),
        weapon<&Weapon::multiplier>({.key = "weapon.multiplier", .label = "Multiplier", .unit = "x", .max = 100,
            .help = "Scales the sum of the wielder's and the weapon's power."}),
        weapon<&Weapon::hits>({.key = "weapon.hits", .label = "Hits", .unit = "per attack", .min = 1, .max = 100,
            .help = "Each is rolled separately, and the rest still land after a knock-out."}),
        weapon<&Weapon::damageType>({.key = "weapon.damageType", .label = "Damage type",
            .choices = {"physical", "magical"}, .help = "Which power, evade and mind stats a strike uses."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<EncounterSpec>> encounterFields()
{
    // clang-format off
    static const std::vector fields{
        general<&EncounterSpec::name>({.key = "name", .label = "Name", .max = longestName,
            .help = "The encounter's title."}),
        general<&EncounterSpec::description>({.key = "description", .label = "Description", .max = 4000,
            .help = "A note for whoever opens the encounter."}),
        rule<&Rules::clock>("Turns", {.key = "rules.clock", .label = "Clock", .choices = {"turns"},
            .help = "What decides when units act."}),
        rule<&Rules::readyTies>("Turns", {.key = "rules.readyTies", .label = "Ready ties",
            .choices = {"name", "highestTimer"}, .help = "Who goes first when several units are ready."}),
        rule<&Rules::turnLimit>("Turns", {.key = "rules.turnLimit", .label = "Turn limit", .unit = "turns", .min = 1,
            .max = 100'000, .help = "The battle is a draw after this many turns."}),
        rule<&Rules::readyTimer>("Turns", {.key = "rules.readyTimer", .label = "Ready at", .min = 1,
            .max = limits::points, .help = "The action timer at which a unit may take its turn."}),
        rule<&Rules::delayTimer>("Turns", {.key = "rules.delayTimer", .label = "Timer after Delay",
            .max = limits::points, .help = "Delay sets the action timer to this; End Turn sets it to 0."}),
        rule<&Rules::sight>("Strikes", {.key = "rules.sight", .label = "Sight", .choices = {"oneWay", "mutual"},
            .help = "Some lines are clear one way only. mutual counts a line as clear when either direction is."}),
        rule<&Rules::baseHitChance>("Strikes", {.key = "rules.baseHitChance", .label = "Base hit chance", .unit = "%",
            .max = 1000, .help = "The chance to hit before evade and mind."}),
        rule<&Rules::minHitChance>("Strikes", {.key = "rules.minHitChance", .label = "Lowest hit chance", .unit = "%",
            .max = 100, .help = "No strike is less likely than this."}),
        rule<&Rules::maxHitChance>("Strikes", {.key = "rules.maxHitChance", .label = "Highest hit chance",
            .unit = "%", .max = 100, .help = "No strike is more likely than this."}),
        rule<&Rules::mindDivisor>("Strikes", {.key = "rules.mindDivisor", .label = "Mind divisor", .min = 1,
            .max = largestStat, .help = "The lead in courage or attunement that is worth 1% to hit or 1 damage."}),
        rule<&Rules::criticalChance>("Strikes", {.key = "rules.criticalChance", .label = "Critical chance",
            .unit = "%", .max = 100, .help = "The chance that a hit is critical."}),
        rule<&Rules::criticalMultiplier>("Strikes", {.key = "rules.criticalMultiplier", .label = "Critical damage",
            .unit = "x", .min = 1, .max = 100, .help = "Scales the damage of a critical hit."}),
        general<&EncounterSpec::theme>({.key = "map.theme", .label = "Terrain art",
            .choices = {"dungeon", "forest", "ruins"}, .help = "How floor and walls are drawn. It changes no rule."}),
    };
    // clang-format on
    return fields;
}

} // namespace sandtable
