#include "core/model/fields.h"

#include "core/base/ids.h"
#include "core/model/field_binding.h"
#include "core/model/limits.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <type_traits>
#include <utility>

namespace sandtable {
namespace {

template <auto Member>
Field<UnitSpec> unit(FieldInfo info)
{
    info.group = "Unit";
    return bind<UnitSpec, Member>(std::move(info));
}

Field<UnitSpec> listed(const RecordShape& shape, FieldInfo info, decltype(Field<UnitSpec>::get) get,
                       decltype(Field<UnitSpec>::set) set)
{
    info.group = "Unit";
    info.kind = FieldKind::Records;
    info.shape = &shape;
    info.initial = get({});
    return {std::move(info), std::move(get), std::move(set)};
}

template <auto Member>
Field<UnitSpec> habit(FieldInfo info)
{
    info.group = "AI habits";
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
    if constexpr (std::is_invocable_v<decltype(Member), UnitSpec>)
        return bind<UnitSpec, Member>(std::move(info));
    else
        return bind<UnitSpec, &UnitSpec::weapon, Member>(std::move(info));
}

template <auto Member>
Field<UnitSpec> pace(FieldInfo info)
{
    info.group = "Real time";
    info.usedBy = UsedBy::RealTime;
    return bind<UnitSpec, &UnitSpec::pace, Member>(std::move(info));
}

template <auto... Path>
Field<UnitSpec> temper(FieldInfo info)
{
    info.group = "Hostility and sight";
    return bind<UnitSpec, Path...>(std::move(info));
}

template <auto Member>
Field<UnitSpec> story(FieldInfo info)
{
    info.group = "Conversation";
    return bind<UnitSpec, &UnitSpec::story, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> general(FieldInfo info)
{
    info.group = "Encounter";
    return bind<EncounterSpec, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> tiledLink(FieldInfo info)
{
    info.group = "Tiled map";
    return bind<EncounterSpec, &EncounterSpec::tiled, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> rule(std::string_view group, FieldInfo info)
{
    info.group = group;
    return bind<EncounterSpec, &EncounterSpec::rules, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> expected(FieldInfo info)
{
    info.group = "Expected results";
    return bind<EncounterSpec, &EncounterSpec::expected, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> knockRule(FieldInfo info)
{
    info.group = "Knock Early";
    info.usedBy = UsedBy::Turns;
    return bind<EncounterSpec, &EncounterSpec::rules, &Rules::knockEarly, Member>(std::move(info));
}

template <auto Member>
Field<EncounterSpec> formula(FieldInfo info)
{
    info.group = "Stats and formulas";
    info.max = 2000;
    return bind<EncounterSpec, &EncounterSpec::rules, &Rules::formulas, Member>(std::move(info));
}

// With the largest multipliers, the damage of one hit still fits an int.
constexpr double largestStat = 100'000;
constexpr double longestMs = 600'000;
constexpr double longestSeconds = 3600;

} // namespace

std::span<const Field<UnitSpec>> unitFields()
{
    static const RecordShape names{.noun = "name"};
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
        listed(behaviorShape(), {.key = "ai", .label = "AI", .max = 2000, .choices = {profileNames().begin(), profileNames().end()},
            .help = "tactician plays well and careless badly; classic closes in and strikes. Or make your own list."},
            [](const UnitSpec& spec) { return valueOf(spec.ai); },
            [](UnitSpec& spec, const Value& value) { spec.ai = aiOf(value); }),
        listed(names, {.key = "abilities", .label = "Abilities", .max = 4000,
            .help = "What it can use in place of a strike. Make them under Abilities."},
            [](const UnitSpec& spec) { return Records{&names, spec.abilities}; },
            [](UnitSpec& spec, const Value& value) { spec.abilities = std::get<Records>(value).rows; }),
        unit<&UnitSpec::faceDown>({.key = "faceDown", .label = "Face down",
            .help = "A hidden reserve. It does nothing, and cannot be struck, until an ally turns it up.",
            .usedBy = UsedBy::Turns}),
        unit<&UnitSpec::boldness>({.key = "boldness", .label = "Boldness", .unit = "%", .max = 100,
            .help = "The risk of losing that its AI accepts when it knocks early. At 0 it never knocks.",
            .usedBy = UsedBy::Turns}),
        start<&UnitSpec::wounds>({.key = "wounds", .label = "Wounds", .max = limits::points,
            .help = "Damage taken before the battle. A unit is knocked out when wounds reach its health."}),
        start<&UnitSpec::actionTimer>({.key = "actionTimer", .label = "Action timer", .max = limits::points,
            .help = "A head start towards the first turn.", .usedBy = UsedBy::Turns}),
        start<&UnitSpec::wave>({.key = "wave", .label = "Wave", .max = longestName,
            .help = "The wave that it arrives with, on its tile or the nearest free one. Empty means from the start."}),
        stat<&Stats::health>({.key = "stats.health", .label = "Health", .min = 1, .max = limits::points,
            .help = "The wounds that knock the unit out."}),
        stat<&Stats::speed>({.key = "stats.speed", .label = "Speed", .unit = "per tick", .max = largestStat,
            .help = "Added to the action timer every tick.", .usedBy = UsedBy::Turns}),
        stat<&Stats::movement>({.key = "stats.movement", .label = "Movement", .unit = "tiles", .max = 1000,
            .help = "Steps in one move.", .usedBy = UsedBy::Turns}),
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
        weapon<&Weapon::dice>({.key = "weapon.dice", .label = "Dice", .max = 20,
            .help = "Such as 1d8: rolled for each hit and added to the power. Formulas read it as weapon.dice."}),
        weapon<&UnitSpec::counters>({.key = "counters", .label = "Counters",
            .help = "Whether it strikes back when attacked, if the rules have counter-attacks."}),
        habit<&UnitSpec::mistakeChance>({.key = "mistakeChance", .label = "Mistakes", .unit = "%", .max = 100,
            .help = "The share of its turns, or seconds, in which the careless AI acts without thinking."}),
        habit<&UnitSpec::guardRadius>({.key = "guardRadius", .label = "Guard radius", .unit = "tiles",
            .max = longestRange, .help = "How far the Guard behaviour lets it go from its starting tile."}),
        habit<&UnitSpec::fleeBelow>({.key = "fleeBelow", .label = "Flees below", .unit = "%", .max = 100,
            .help = "The share of its health under which the Flee behaviour runs."}),
        pace<&Pace::windUpMs>({.key = "windUpMs", .label = "Wind-up", .unit = "ms", .max = longestMs,
            .help = "The telegraph before a swing. With none, the target has no warning to dodge by."}),
        pace<&Pace::swingMs>({.key = "swingMs", .label = "Swing", .unit = "ms", .max = longestMs,
            .help = "From the end of the wind-up to the landing, when range and sight are checked again."}),
        pace<&Pace::cooldownMs>({.key = "cooldownMs", .label = "Cooldown", .unit = "ms", .max = longestMs,
            .help = "From the landing until the next attack may begin."}),
        pace<&Pace::lunge>({.key = "lunge", .label = "Lunge", .unit = "tiles", .max = 100,
            .help = "Added to the weapon's longest range."}),
        pace<&Pace::chaseStop>({.key = "chaseStop", .label = "Chase stops at", .unit = "tiles", .max = 100,
            .help = "How far beyond the weapon's longest range a chase stops. At most the lunge."}),
        pace<&Pace::tilesPerSecond>({.key = "tilesPerSecond", .label = "Running speed", .unit = "tiles/s", .max = 100,
            .help = "When chasing, searching, dodging or under orders."}),
        pace<&Pace::patrolTilesPerSecond>({.key = "patrolTilesPerSecond", .label = "Patrol speed", .unit = "tiles/s",
            .max = 100, .help = "On patrol, and on the way back to its post."}),
        pace<&Pace::repathMs>({.key = "repathMs", .label = "New path every", .unit = "ms", .min = 50, .max = longestMs,
            .help = "A chase looks for a new path at most this often."}),
        pace<&Pace::dodgeChance>({.key = "dodgeChance", .label = "Dodge chance", .unit = "%", .max = 100,
            .help = "The chance that the AI notices a wind-up aimed at it, and tries to step out of range."}),
        pace<&Pace::reactionMs>({.key = "reactionMs", .label = "Reaction", .unit = "ms", .max = 60'000,
            .help = "The mean time from a wind-up's start to the dodge."}),
        pace<&Pace::reactionSpreadMs>({.key = "reactionSpreadMs", .label = "Reaction spread", .unit = "ms",
            .max = 60'000, .help = "Each reaction is up to this much quicker or slower."}),
        temper<&UnitSpec::hostile>({.key = "hostile", .label = "Starts hostile",
            .help = "A calm unit stands or patrols, and never attacks until it is roused."}),
        temper<&UnitSpec::hostileOnSight>({.key = "hostileOnSight", .label = "Hostile on sight",
            .help = "A calm unit turns hostile when an opponent enters its cone."}),
        temper<&UnitSpec::staysInRoom>({.key = "staysInRoom", .label = "Stays in room",
            .help = "It never passes a door: it watches there for a while and goes back."}),
        temper<&UnitSpec::facing>({.key = "facing", .label = "Facing", .choices = {"down", "left", "up", "right"},
            .help = "Where its cone points at its post. Afterwards it follows the last step."}),
        temper<&UnitSpec::patrol>({.key = "patrol", .label = "Patrol route", .max = 256,
            .help = "The tiles it walks between, in a loop, while it has nobody to chase."}),
        temper<&UnitSpec::senses, &Senses::awareness>({.key = "awareness", .label = "Awareness",
            .choices = {"auto", "sight", "all"},
            .help = "Whether, when hostile, it knows only what it sees. auto is sight if it starts calm or patrols."}),
        temper<&UnitSpec::senses, &Senses::sightRange>({.key = "sightRange", .label = "Calm sight", .unit = "tiles",
            .max = longestRange, .help = "The length of its cone while calm."}),
        temper<&UnitSpec::senses, &Senses::sightAngle>({.key = "sightAngle", .label = "Calm angle", .unit = "degrees",
            .max = 360, .help = "The width of its cone while calm."}),
        temper<&UnitSpec::senses, &Senses::chaseSightRange>({.key = "chaseSightRange", .label = "Chase sight",
            .unit = "tiles", .max = longestRange, .help = "The length of its cone while hostile."}),
        temper<&UnitSpec::senses, &Senses::chaseSightAngle>({.key = "chaseSightAngle", .label = "Chase angle",
            .unit = "degrees", .max = 360, .help = "The width of its cone while hostile."}),

        story<&StorySpec::file>({.key = "story.file", .label = "Story", .max = 1000,
            .help = "An .ink file or compiled .json, relative to the encounter. A foe talks only while calm."}),
        story<&StorySpec::knot>({.key = "story.knot", .label = "First knot", .max = longestName,
            .help = "Where the conversation begins. Empty means the top of the story, or else the knot start."}),
        story<&StorySpec::values>({.key = "story.values", .label = "Story values", .max = 1000,
            .help = "For the story's variables and EXTERNAL functions, as in badge = true; name = \"Sam\"."}),
        story<&StorySpec::choices>({.key = "story.choices", .label = "Hero's choices", .max = 200,
            .help = "What the AI hero answers, counted from 1, as in 2, 1. With a list it talks first; 0 only talks."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<EncounterSpec>> encounterFields()
{
    // clang-format off
    static const std::vector fields{
        general<&EncounterSpec::name>({.key = "name", .label = "Name", .max = longestName,
            .help = "The title."}),
        general<&EncounterSpec::description>({.key = "description", .label = "Description", .max = 4000,
            .help = "A note for whoever opens the file."}),
        general<&EncounterSpec::rulebook>({.key = "rulebook", .label = "Rulebook", .max = 1000,
            .help = "A file of rules, terrain and unit types that encounters share. What is set here overrides it."}),
        rule<&Rules::clock>("Encounter", {.key = "rules.clock", .label = "Clock", .choices = {"turns", "realTime"},
            .help = "Whether units take turns by their action timers, or all act at once."}),
        rule<&Rules::objective>("Encounter", {.key = "rules.objective", .label = "Objective",
            .choices = {"defeatAll", "reachExit"}, .help = "With reachExit the party also wins on an exit tile."}),
        rule<&Rules::objectivesNeeded>("Encounter", {.key = "rules.objectivesNeeded", .label = "Goals needed",
            .choices = {"all", "any"}, .help = "Whether the party must meet all of its objectives, or any one."}),
        rule<&Rules::stats>("Stats and formulas", {.key = "rules.stats", .label = "Own stats", .max = 100,
            .help = "Stats that every unit gains, with their defaults, as in armour = 0; luck = 5."}),
        formula<&Formulas::hitChance>({.key = "rules.formulas.hitChance", .label = "Hit chance",
            .help = "A percentage, held within 0 to 100. Empty uses the numbers under Strikes."}),
        formula<&Formulas::damage>({.key = "rules.formulas.damage", .label = "Damage",
            .help = "Of one hit, rounded down and at least 0. It may roll dice, as in 2d6 + 3."}),
        formula<&Formulas::criticalChance>({.key = "rules.formulas.criticalChance", .label = "Critical chance",
            .help = "The percentage of hits that are critical."}),
        formula<&Formulas::initiative>({.key = "rules.formulas.initiative", .label = "Initiative",
            .help = "Rolled once for each unit, as in 1d20 + unit.speed. The highest acts first.",
            .usedBy = UsedBy::Turns}),
        rule<&Rules::turnOrder>("Turns", {.key = "rules.turnOrder", .label = "Turn order",
            .choices = {"timer", "sides", "initiative"},
            .help = "By action timers, a whole side at a time, or by rolled initiative.", .usedBy = UsedBy::Turns}),
        rule<&Rules::ticksPerRound>("Turns", {.key = "rules.ticksPerRound", .label = "A round is", .unit = "ticks",
            .min = 1, .max = 10'000, .help = "With timers, how long a round lasts for objectives and waves.",
            .usedBy = UsedBy::Turns}),
        rule<&Rules::diagonals>("Turns", {.key = "rules.diagonals", .label = "Diagonal steps",
            .help = "A move may go diagonally at no extra cost, but never round a corner.", .usedBy = UsedBy::Turns}),
        rule<&Rules::distance>("Turns", {.key = "rules.distance", .label = "Distance",
            .choices = {"manhattan", "chebyshev", "euclidean"},
            .help = "For ranges: across plus down, the greater of the two, or the straight line rounded.",
            .usedBy = UsedBy::Turns}),
        rule<&Rules::readyTies>("Turns", {.key = "rules.readyTies", .label = "Ready ties",
            .choices = {"name", "highestTimer"}, .help = "Who goes first when several units are ready.", .usedBy = UsedBy::Turns}),
        rule<&Rules::turnLimit>("Turns", {.key = "rules.turnLimit", .label = "Turn limit", .unit = "turns", .min = 1,
            .max = 100'000, .help = "The battle is a draw after this many turns.", .usedBy = UsedBy::Turns}),
        rule<&Rules::readyTimer>("Turns", {.key = "rules.readyTimer", .label = "Ready at", .min = 1,
            .max = limits::points, .help = "The action timer at which a unit may take its turn.", .usedBy = UsedBy::Turns}),
        rule<&Rules::delayTimer>("Turns", {.key = "rules.delayTimer", .label = "Timer after Delay",
            .max = limits::points, .help = "Delay sets the action timer to this; End Turn sets it to 0.", .usedBy = UsedBy::Turns}),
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
        rule<&Rules::hitRoll>("Strikes", {.key = "rules.hitRoll", .label = "Hit roll",
            .choices = {"auto", "single", "always", "averageOfTwo"},
            .help = "auto is one roll in turns, and a sure hit in real time. Two rolls favour high chances."}),
        rule<&Rules::counterAttacks>("Strikes", {.key = "rules.counterAttacks", .label = "Counter-attacks",
            .help = "An opponent that is still standing strikes back at once, if it can from where it is."}),
        rule<&Rules::timeLimitSeconds>("Real time", {.key = "rules.timeLimitSeconds", .label = "Time limit",
            .unit = "s", .min = 1, .max = longestSeconds, .help = "The fight is a draw after this long.",
            .usedBy = UsedBy::RealTime}),
        rule<&Rules::hearts>("Encounter", {.key = "rules.hearts", .label = "Hearts", .min = 1, .max = 20,
            .help = "How many hearts show the hero's health."}),
        rule<&Rules::searchSeconds>("Real time", {.key = "rules.searchSeconds", .label = "Search for", .unit = "s",
            .max = longestSeconds, .help = "How long a unit searches once it loses sight.", .usedBy = UsedBy::RealTime}),
        rule<&Rules::watchSeconds>("Real time", {.key = "rules.watchSeconds", .label = "Watch a door for", .unit = "s",
            .max = longestSeconds, .help = "How long a unit that stays in its room watches after an opponent.",
            .usedBy = UsedBy::RealTime}),
        rule<&Rules::calmSeconds>("Real time", {.key = "rules.calmSeconds", .label = "Calm after", .unit = "s",
            .max = longestSeconds, .help = "A unit that started calm calms after this long without a sighting.",
            .usedBy = UsedBy::RealTime}),
        rule<&Rules::searchTurns>("Turns", {.key = "rules.searchTurns", .label = "Search for", .unit = "turns",
            .max = 1000, .help = "How many of its turns a unit searches once it loses sight.", .usedBy = UsedBy::Turns}),
        rule<&Rules::watchTurns>("Turns", {.key = "rules.watchTurns", .label = "Watch a door for", .unit = "turns",
            .max = 1000, .help = "How many of its turns a unit that stays in its room watches after an opponent.",
            .usedBy = UsedBy::Turns}),
        rule<&Rules::calmTurns>("Turns", {.key = "rules.calmTurns", .label = "Calm after", .unit = "turns", .max = 1000,
            .help = "A unit that started calm calms after this many of its turns without a sighting.",
            .usedBy = UsedBy::Turns}),
        knockRule<&KnockRule::enabled>({.key = "rules.knockEarly.enabled", .label = "Knock Early",
            .help = "A side's last face-down unit, or a knock, begins a final turn. The least hurt side then wins."}),
        knockRule<&KnockRule::penalty>({.key = "rules.knockEarly.penalty", .label = "Penalty", .unit = "points",
            .max = 100, .help = "Added to the finisher's score if another side's is lower. It can only cancel a bonus."}),
        knockRule<&KnockRule::bonus>({.key = "rules.knockEarly.bonus", .label = "Bonus", .unit = "points", .max = 100,
            .help = "Taken off the finisher's score, after any penalty."}),
        rule<&Rules::talkRange>("Conversations", {.key = "rules.talkRange", .label = "Talking range", .unit = "tiles",
            .min = 1, .max = longestRange, .help = "How near a unit must be, in a straight line, to begin talking."}),
        rule<&Rules::choiceMs>("Conversations", {.key = "rules.choiceMs", .label = "Time to answer", .unit = "ms",
            .max = 10'000, .help = "How long the AI hero takes over each choice.", .usedBy = UsedBy::RealTime}),
        expected<&Expectations::minWinPercent>({.key = "expected.minWinPercent", .label = "Wins at least", .unit = "%",
            .max = 100, .help = "The party's win rate. Check fails outside these ranges, and Tune keeps to them."}),
        expected<&Expectations::maxWinPercent>({.key = "expected.maxWinPercent", .label = "Wins at most", .unit = "%",
            .max = 100, .help = "The party's win rate. Check fails outside these ranges, and Tune keeps to them."}),
        expected<&Expectations::maxDrawPercent>({.key = "expected.maxDrawPercent", .label = "Draws at most",
            .unit = "%", .max = 100, .help = "The share of battles that nobody wins."}),
        expected<&Expectations::minLength>({.key = "expected.minLength", .label = "Lasts at least", .max = 100'000,
            .help = "The mean length of a decided battle, in turns or, in real time, seconds."}),
        expected<&Expectations::maxLength>({.key = "expected.maxLength", .label = "Lasts at most", .max = 100'000,
            .help = "The mean length of a decided battle, in turns or, in real time, seconds. 0 is no limit."}),
        general<&EncounterSpec::theme>({.key = "map.theme", .label = "Terrain art",
            .choices = {"dungeon", "forest", "ruins"}, .help = "How floor and walls are drawn. It changes no rule."}),
        tiledLink<&TiledLink::file>({.key = "map.tiled.file", .label = "Map file", .max = 1000,
            .help = "The Tiled map that the terrain is reloaded from, relative to the encounter."}),
        tiledLink<&TiledLink::art>({.key = "map.tiled.art", .label = "Use its art",
            .help = "Draw an orthogonal map with its own tiles, where the images are there."}),
        tiledLink<&TiledLink::origin>({.key = "map.tiled.origin", .label = "Origin",
            .help = "The cell of the Tiled map that is tile 0,0 here."}),
        tiledLink<&TiledLink::layers>({.key = "map.tiled.layers", .label = "Layers", .max = 1024,
            .help = "The terrain that each layer stands for, as in obstacles = wall."}),
        tiledLink<&TiledLink::tiles>({.key = "map.tiled.tiles", .label = "Tile classes", .max = 1024,
            .help = "The terrain of each class of tile, whatever its layer. With none, the tile counts as empty."}),
        tiledLink<&TiledLink::objects>({.key = "map.tiled.objects", .label = "Object classes", .max = 1024,
            .help = "What each class of object is: unit:SIDE, unit:SIDE:TYPE, start:SIDE, zone or terrain:NAME."}),
    };
    // clang-format on
    return fields;
}

const FieldInfo& extraStatField(std::string_view name)
{
    static std::mutex mutex;
    static std::map<std::string, FieldInfo> made;
    const std::scoped_lock lock(mutex);
    auto& [key, field] = *made.try_emplace("stats." + std::string(name)).first;
    if (field.key.empty())
        field = {.key = key,
                 .group = "Stats",
                 .label = std::string_view(key).substr(key.size() - name.size()),
                 .min = -1e9,
                 .max = 1e9,
                 .help = "One of your own stats, for formulas to read.",
                 .kind = FieldKind::Number,
                 .initial = 0.0};
    return field;
}

std::string_view extraStatNameIn(std::string_view key)
{
    constexpr std::string_view prefix = "stats.";
    return key.starts_with(prefix) && findField(unitFields(), key) == nullptr ? key.substr(prefix.size()) : "";
}

} // namespace sandtable
