#include "core/model/fields.h"

#include "core/base/strings.h"
#include "core/model/brief.h"
#include "core/model/field_binding.h"
#include "core/model/limits.h"
#include "core/model/variant_fields.h"

#include <map>
#include <mutex>
#include <utility>

namespace sandtable {
namespace {

constexpr FieldGroup general{"Encounter"};
constexpr FieldGroup ofUnit{"Unit"};
constexpr FieldGroup atStart{"At the start"};
constexpr FieldGroup ofStats{"Stats"};
constexpr FieldGroup weaponry{"Weapon"};
constexpr FieldGroup habits{"AI habits"};
constexpr FieldGroup realTime{"Real time", UsedBy::RealTime};
constexpr FieldGroup temper{"Hostility and sight"};
constexpr FieldGroup ofStory{"Conversation"};
constexpr FieldGroup formulas{"Stats and formulas"};
constexpr FieldGroup ofTurns{"Turns", UsedBy::Turns};
constexpr FieldGroup strikes{"Strikes"};
constexpr FieldGroup knocking{"Knock Early", UsedBy::Turns};
constexpr FieldGroup talking{"Conversations"};
constexpr FieldGroup expected{"Expected results"};

Field<UnitSpec> listed(const RecordShape& shape, FieldInfo info, decltype(Field<UnitSpec>::get) get,
                       decltype(Field<UnitSpec>::set) set)
{
    info.group = ofUnit.name;
    info.kind = FieldKind::Records;
    info.shape = &shape;
    info.initial = get({});
    return {std::move(info), std::move(get), std::move(set)};
}

Field<UnitSpec> withDiceRead(Field<UnitSpec> field)
{
    field.set = [setText = field.set](UnitSpec& spec, const Value& value) {
        setText(spec, value);
        spec.weapon.diceTerm = parseDice(trimmed(spec.weapon.dice)).value_or(DiceTerm{});
    };
    return field;
}

template <typename Spec>
std::vector<Field<Spec>> withBefore(std::string_view key, const auto& more, std::vector<Field<Spec>> fields)
{
    fields.insert(std::ranges::find(fields, key, &FieldInfo::key), more.begin(), more.end());
    return fields;
}

std::vector<Field<UnitSpec>> withOtherFields(std::vector<Field<UnitSpec>> fields)
{
    return withBefore("mistakeChance", mobilityFields(), withBefore("weapons", weaponFields(), std::move(fields)));
}

std::vector<Field<EncounterSpec>> withOtherFields(std::vector<Field<EncounterSpec>> fields)
{
    return withBefore(variantsKey, linkFields(),
                      withBefore("rules.timeLimitSeconds", boardFields(), std::move(fields)));
}

// With the largest multipliers, the damage of one hit still fits an int.
constexpr double largestStat = 100'000;
constexpr double longestMs = 600'000;
constexpr double longestSeconds = 3600;

} // namespace

std::span<const Field<UnitSpec>> weaponFields()
{
    // clang-format off
    static const std::vector fields{
        field<&Weapon::name>(weaponry, {.key = "weapon.name", .label = "Weapon", .max = longestName,
            .help = "What orders and the log call it."}),
        field<&Weapon::minRange>(weaponry, {.key = "weapon.minRange", .label = "Shortest range", .unit = "tiles",
            .min = 1, .max = longestRange, .help = "Nearer units cannot be struck."}),
        field<&Weapon::maxRange>(weaponry, {.key = "weapon.maxRange", .label = "Longest range", .unit = "tiles",
            .min = 1, .max = longestRange, .help = "Farther units cannot be struck."}),
        field<&Weapon::power>(weaponry, {.key = "weapon.power", .label = "Power", .min = -largestStat,
            .max = largestStat, .help = "Added to the wielder's power."}),
        field<&Weapon::multiplier>(weaponry, {.key = "weapon.multiplier", .label = "Multiplier", .unit = "x",
            .max = 100, .help = "Scales the sum of the wielder's and the weapon's power."}),
        field<&Weapon::hits>(weaponry, {.key = "weapon.hits", .label = "Hits", .unit = "per attack", .min = 1,
            .max = 100, .help = "Each is rolled separately, and the rest still land after a knock-out."}),
        field<&Weapon::damageType>(weaponry, {.key = "weapon.damageType", .label = "Damage type",
            .help = "Which power, evade and mind stats a strike uses."}),
        withDiceRead(field<&Weapon::dice>(weaponry, {.key = "weapon.dice", .label = "Dice", .max = 20,
            .help = "Such as 1d8: rolled for each hit and added to the power. Formulas read it as weapon.dice."})),
        field<&Weapon::deals>(withTraits(weaponry), asName(Refers::Trait, {.key = "weapon.deals", .label = "Deals",
            .help = "A trait that is its type of damage, such as fire."})),
        field<&Weapon::traits>(withTraits(weaponry), asNames(Refers::Trait, {.key = "weapon.traits", .label = "Weapon traits",
            .help = "Its wielder has these while it attacks or strikes back with it."})),
        field<&Weapon::costs>(withTraits(weaponry), costsField("weapon.costs",
            "Of an attack, as in ammo = 1; action = all. It costs 1 action unless this says otherwise.")),
        field<&Weapon::effects>(withTraits(weaponry), asParts(effectShape(), {.key = "weapon.effects", .label = "On a hit",
            .help = "What follows the damage of each hit."})),
        field<&Weapon::needsSight>(inVersion2(weaponry), {.key = "weapon.needsSight", .label = "Needs sight",
            .help = "Whether the line to its target must be clear. A mortar's need not be."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<UnitSpec>> unitFields()
{
    // clang-format off
    static const std::vector fields = withOtherFields({
        field<&UnitSpec::name>(ofUnit, {.key = "name", .label = "Name", .max = longestName,
            .help = "Shown in the window and the log, and breaks ties in the turn order. Empty means the id."}),
        field<&UnitSpec::side>(ofUnit, {.key = "side", .label = "Side", .min = 1, .max = longestName,
            .help = "party, foes or any other name. Each side fights all the others."}),
        field<&UnitSpec::at>(atStart, {.key = "at", .label = "Position",
            .help = "The starting tile, counted from 0 at the top left."}),
        field<&UnitSpec::sprite>(ofUnit, {.key = "sprite", .label = "Sprite", .max = 1000,
            .help = "A built-in sprite, or a PNG file relative to the encounter. Empty picks one by name and weapon."}),
        listed(behaviorShape(), {.key = "ai", .label = "AI", .max = 2000,
            .choices = {profileNames().begin(), profileNames().end()},
            .help = "tactician plays fairly and careless badly; practised learns a plan, and expert also thinks ahead."},
            [](const UnitSpec& spec) { return valueOf(spec.ai); },
            [](UnitSpec& spec, const Value& value) { spec.ai = aiOf(value); }),
        field<&UnitSpec::plan>(inVersion2(ofUnit), {.key = "plan", .label = "Kept plan", .max = 60,
            .help = "Its part in the plan that practice starts from. Keep Plan writes it."}),
        field<&UnitSpec::abilities>(ofUnit, asNames(Refers::Ability, {.key = "abilities", .label = "Abilities",
            .help = "What it can use in place of a strike. Make them under Abilities."})),
        field<&UnitSpec::traits>(withTraits(ofUnit), asNames(Refers::Trait, {.key = "traits", .label = "Traits",
            .help = "Its tags, modifiers and triggers. Make them under Abilities."})),
        field<&UnitSpec::items>(withTraits(ofUnit), asNames(Refers::Trait, {.key = "items", .label = "Items",
            .help = "More traits, kept apart so that a unit can carry its own and still have its type's."})),
        field<&UnitSpec::resources>(withTraits(ofUnit), {.key = "resources", .label = "Resources", .max = limits::resources,
            .help = "Its own maxima, as in mana = 20; action = 2.", .refers = Refers::Resource}),
        field<&UnitSpec::isProp>(withTraits(ofUnit), {.key = "prop", .label = "Prop",
            .help = "A thing, such as a barrel: it can be struck, but takes no turns and keeps no side in the fight."}),
        field<&UnitSpec::faceDown>(ofUnit, {.key = "faceDown", .label = "Face down",
            .help = "A hidden reserve. It does nothing, and cannot be struck, until an ally turns it up.",
            .usedBy = UsedBy::Turns}),
        field<&UnitSpec::boldness>(ofUnit, {.key = "boldness", .label = "Boldness", .unit = "%", .max = 100,
            .help = "The risk of losing that its AI accepts when it knocks early. At 0 it never knocks.",
            .usedBy = UsedBy::Turns}),
        field<&UnitSpec::wounds>(atStart, {.key = "wounds", .label = "Wounds", .max = limits::points,
            .help = "Damage taken before the battle. A unit is knocked out when wounds reach its health."}),
        field<&UnitSpec::actionTimer>(atStart, {.key = "actionTimer", .label = "Action timer", .max = limits::points,
            .help = "A head start towards the first turn.", .usedBy = UsedBy::Turns}),
        field<&UnitSpec::wave>(atStart, {.key = "wave", .label = "Wave", .max = longestName,
            .help = "The wave that it arrives with, on its tile or the nearest free one. Empty means from the start."}),
        field<&Stats::health>(ofStats, {.key = "stats.health", .label = "Health", .min = 1, .max = limits::points,
            .help = "The wounds that knock the unit out."}),
        field<&Stats::speed>(ofStats, {.key = "stats.speed", .label = "Speed", .unit = "per tick", .max = largestStat,
            .help = "Added to the action timer every tick.", .usedBy = UsedBy::Turns}),
        field<&Stats::movement>(ofStats, {.key = "stats.movement", .label = "Movement", .unit = "tiles", .max = 1000,
            .help = "Steps in one move.", .usedBy = UsedBy::Turns}),
        field<&Stats::physicalPower>(ofStats, {.key = "stats.physicalPower", .label = "Physical power",
            .max = largestStat, .help = "Added to the damage of physical strikes."}),
        field<&Stats::magicPower>(ofStats, {.key = "stats.magicPower", .label = "Magic power", .max = largestStat,
            .help = "Added to the damage of magical strikes."}),
        field<&Stats::physicalEvade>(ofStats, {.key = "stats.physicalEvade", .label = "Physical evade", .unit = "%",
            .max = largestStat, .help = "Taken off the chance that a physical strike hits this unit."}),
        field<&Stats::magicEvade>(ofStats, {.key = "stats.magicEvade", .label = "Magic evade", .unit = "%",
            .max = largestStat, .help = "Taken off the chance that a magical strike hits this unit."}),
        field<&Stats::courage>(ofStats, {.key = "stats.courage", .label = "Courage", .max = largestStat,
            .help = "In physical strikes, a lead in courage adds to the attacker's chance or softens the blow."}),
        field<&Stats::attunement>(ofStats, {.key = "stats.attunement", .label = "Attunement", .max = largestStat,
            .help = "In magical strikes, a lead in attunement adds to the attacker's chance or softens the blow."}),
        field<&UnitSpec::statFormulas>(withTraits(ofStats), {.key = "statFormulas", .label = "Stat formulas", .max = 100,
            .help = "Worked out once a battle, as in health = 8 + 5 * self.level + 1d8; max.mana = 3 * self.level."}),
        field<&UnitSpec::weapons>(withTraits(weaponry), asParts(weaponShape(), {.key = "weapons", .label = "More weapons",
            .help = "It chooses one for each attack. If nothing is set above, these are all that it has."})),
        field<&UnitSpec::counters>(weaponry, {.key = "counters", .label = "Counters",
            .help = "Whether it strikes back when attacked, if the rules have counter-attacks."}),
        field<&UnitSpec::mistakeChance>(habits, {.key = "mistakeChance", .label = "Mistakes", .unit = "%", .max = 100,
            .help = "The share of its turns, or seconds, in which the careless AI acts without thinking."}),
        field<&UnitSpec::guardRadius>(habits, {.key = "guardRadius", .label = "Guard radius", .unit = "tiles",
            .max = longestRange, .help = "How far the Guard behaviour lets it go from its starting tile."}),
        field<&UnitSpec::fleeBelow>(habits, {.key = "fleeBelow", .label = "Flees below", .unit = "%", .max = 100,
            .help = "The share of its health under which the Flee behaviour runs."}),
        field<&Pace::windUpMs>(realTime, {.key = "windUpMs", .label = "Wind-up", .unit = "ms", .max = longestMs,
            .help = "The telegraph before a swing. With none, the target has no warning to dodge by."}),
        field<&Pace::swingMs>(realTime, {.key = "swingMs", .label = "Swing", .unit = "ms", .max = longestMs,
            .help = "From the end of the wind-up to the landing, when range and sight are checked again."}),
        field<&Pace::cooldownMs>(realTime, {.key = "cooldownMs", .label = "Cooldown", .unit = "ms", .max = longestMs,
            .help = "From the landing until the next attack may begin."}),
        field<&Pace::lunge>(realTime, {.key = "lunge", .label = "Lunge", .unit = "tiles", .max = 100,
            .help = "Added to the weapon's longest range."}),
        field<&Pace::chaseStop>(realTime, {.key = "chaseStop", .label = "Chase stops at", .unit = "tiles", .max = 100,
            .help = "How far beyond the weapon's longest range a chase stops. At most the lunge."}),
        field<&Pace::tilesPerSecond>(realTime, {.key = "tilesPerSecond", .label = "Running speed", .unit = "tiles/s",
            .max = 100, .help = "When chasing, searching, dodging or under orders."}),
        field<&Pace::patrolTilesPerSecond>(realTime, {.key = "patrolTilesPerSecond", .label = "Patrol speed",
            .unit = "tiles/s", .max = 100, .help = "On patrol, and on the way back to its post."}),
        field<&Pace::repathMs>(realTime, {.key = "repathMs", .label = "New path every", .unit = "ms", .min = 50,
            .max = longestMs, .help = "A chase looks for a new path at most this often."}),
        field<&Pace::dodgeChance>(realTime, {.key = "dodgeChance", .label = "Dodge chance", .unit = "%", .max = 100,
            .help = "The chance that the AI notices a wind-up aimed at it, and tries to step out of range."}),
        field<&Pace::reactionMs>(realTime, {.key = "reactionMs", .label = "Reaction", .unit = "ms", .max = 60'000,
            .help = "The mean time from a wind-up's start to the dodge."}),
        field<&Pace::reactionSpreadMs>(realTime, {.key = "reactionSpreadMs", .label = "Reaction spread", .unit = "ms",
            .max = 60'000, .help = "Each reaction is up to this much quicker or slower."}),
        field<&UnitSpec::hostile>(temper, {.key = "hostile", .label = "Starts hostile",
            .help = "A calm unit stands or patrols, and never attacks until it is roused."}),
        field<&UnitSpec::hostileOnSight>(temper, {.key = "hostileOnSight", .label = "Hostile on sight",
            .help = "A calm unit turns hostile when an opponent enters its cone."}),
        field<&UnitSpec::staysInRoom>(temper, {.key = "staysInRoom", .label = "Stays in room",
            .help = "It never passes a door: it watches there for a while and goes back."}),
        field<&UnitSpec::facing>(temper, {.key = "facing", .label = "Facing",
            .help = "Which way it looks at first, and at its post: for its cone, and for strikes from behind."}),
        field<&UnitSpec::patrol>(temper, {.key = "patrol", .label = "Patrol route", .max = 256,
            .help = "The tiles it walks between, in a loop, while it has nobody to chase."}),
        field<&Senses::awareness>(temper, {.key = "awareness", .label = "Awareness",
            .help = "Whether, when hostile, it knows only what it sees. auto is sight if it starts calm or patrols."}),
        field<&Senses::sightRange>(temper, {.key = "sightRange", .label = "Calm sight", .unit = "tiles",
            .max = longestRange, .help = "The length of its cone while calm."}),
        field<&Senses::sightAngle>(temper, {.key = "sightAngle", .label = "Calm angle", .unit = "degrees", .max = 360,
            .help = "The width of its cone while calm."}),
        field<&Senses::chaseSightRange>(temper, {.key = "chaseSightRange", .label = "Chase sight", .unit = "tiles",
            .max = longestRange, .help = "The length of its cone while hostile."}),
        field<&Senses::chaseSightAngle>(temper, {.key = "chaseSightAngle", .label = "Chase angle", .unit = "degrees",
            .max = 360, .help = "The width of its cone while hostile."}),

        field<&StorySpec::file>(ofStory, {.key = "story.file", .label = "Story", .max = 1000,
            .help = "An .ink file or compiled .json, relative to the encounter. A foe talks only while calm."}),
        field<&StorySpec::knot>(ofStory, {.key = "story.knot", .label = "First knot", .max = longestName,
            .help = "Where the conversation begins. Empty means the top of the story, or else the knot start."}),
        field<&StorySpec::values>(ofStory, {.key = "story.values", .label = "Story values", .max = 1000,
            .help = "For the story's variables and EXTERNAL functions, as in badge = true; name = \"Sam\"."}),
        field<&StorySpec::choices>(ofStory, {.key = "story.choices", .label = "Hero's choices", .max = 200,
            .help = "What the AI hero answers, counted from 1, as in 2, 1. With a list it talks first; 0 only talks."}),
        field<&UnitSpec::notModelled>(inVersion2(ofUnit), {.key = "notModelled", .label = "Not modelled", .max = 4000,
            .help = "What it has in its own game and lacks here. Placing it gives a warning until this is empty."}),
        field<&UnitSpec::mapObject>(inVersion2(atStart), {.key = "mapObject", .label = "Map object", .max = longestName,
            .help = "The id of its object in the linked map.", .isBookkeeping = true}),
    });
    // clang-format on
    return fields;
}

std::span<const Field<EncounterSpec>> encounterFields()
{
    // clang-format off
    static const std::vector fields = withOtherFields({
        field<&EncounterSpec::name>(general, {.key = "name", .label = "Name", .max = longestName,
            .help = "The title."}),
        field<&EncounterSpec::description>(general, {.key = "description", .label = "Description", .max = 4000,
            .help = "A note for whoever opens the file."}),
        field<&EncounterSpec::rulebook>(general, {.key = "rulebook", .label = "Rulebook", .max = 1000,
            .help = "A file of rules, terrain and unit types that encounters share. What is set here overrides it."}),
        field<&Rules::clock>(general, {.key = "rules.clock", .label = "Clock",
            .help = "Whether units take turns by their action timers, or all act at once."}),
        field<&Rules::objective>(general, {.key = "rules.objective", .label = "Objective",
            .help = "With reachExit the party also wins on an exit tile."}),
        field<&Rules::objectivesNeeded>(general, {.key = "rules.objectivesNeeded", .label = "Goals needed",
            .help = "Whether the party must meet all of its objectives, or any one."}),
        field<&Rules::stats>(formulas, {.key = "rules.stats", .label = "Own stats", .max = 100,
            .help = "Stats that every unit gains, with their defaults, as in armour = 0; luck = 5."}),
        field<&Formulas::hitChance>(formulas, {.key = "rules.formulas.hitChance", .label = "Hit chance", .max = 2000,
            .help = "A percentage, held within 0 to 100. Empty uses the numbers under Strikes."}),
        field<&Formulas::damage>(formulas, {.key = "rules.formulas.damage", .label = "Damage", .max = 2000,
            .help = "Of one hit, rounded down and at least 0. It may roll dice, as in 2d6 + 3."}),
        field<&Formulas::criticalChance>(formulas, {.key = "rules.formulas.criticalChance", .label = "Critical chance",
            .max = 2000, .help = "The percentage of hits that are critical."}),
        field<&Formulas::initiative>(formulas, {.key = "rules.formulas.initiative", .label = "Initiative", .max = 2000,
            .help = "Rolled once for each unit, as in 1d20 + unit.speed. The highest acts first.",
            .usedBy = UsedBy::Turns}),
        field<&Rules::statFormulas>(withTraits(formulas), {.key = "rules.statFormulas", .label = "Stat formulas", .max = 100,
            .help = "For every unit that has no formula of its own for that stat, as in health = 10 * self.level."}),
        field<&Rules::traits>(withTraits(formulas), asNames(Refers::Trait, {.key = "rules.traits", .label = "Everybody's traits",
            .help = "Traits that every unit but a prop has, which makes them rules of the game."})),
        field<&Rules::moveCosts>(withTraits(ofTurns), {.key = "rules.moveCosts", .label = "A move costs", .max = limits::resources,
            .help = "Empty is move = 1. With action = 1, a unit that has two actions can move twice.", .refers = Refers::Resource}),
        field<&Rules::turnOrder>(ofTurns, {.key = "rules.turnOrder", .label = "Turn order",
            .help = "By action timers, a whole side at a time, or by rolled initiative."}),
        field<&Rules::ticksPerRound>(ofTurns, {.key = "rules.ticksPerRound", .label = "A round is", .unit = "ticks",
            .min = 1, .max = 10'000, .help = "With timers, how long a round lasts for objectives and waves."}),
        field<&Rules::diagonals>(ofTurns, {.key = "rules.diagonals", .label = "Diagonal steps",
            .help = "A move may go diagonally at no extra cost, but never round a corner."}),
        field<&Rules::distance>(ofTurns, {.key = "rules.distance", .label = "Distance",
            .help = "For ranges: across plus down, the greater of the two, or the straight line rounded."}),
        field<&Rules::readyTies>(ofTurns, {.key = "rules.readyTies", .label = "Ready ties",
            .help = "Who goes first when several units are ready."}),
        field<&Rules::turnLimit>(ofTurns, {.key = "rules.turnLimit", .label = "Turn limit", .unit = "turns", .min = 1,
            .max = 100'000, .help = "The battle is a draw after this many turns."}),
        field<&Rules::readyTimer>(ofTurns, {.key = "rules.readyTimer", .label = "Ready at", .min = 1,
            .max = limits::points, .help = "The action timer at which a unit may take its turn."}),
        field<&Rules::delayTimer>(ofTurns, {.key = "rules.delayTimer", .label = "Timer after Delay",
            .max = limits::points, .help = "Delay sets the action timer to this; End Turn sets it to 0."}),
        field<&Rules::sight>(strikes, {.key = "rules.sight", .label = "Sight",
            .help = "Some lines are clear one way only. mutual counts a line as clear when either direction is."}),
        field<&Rules::baseHitChance>(strikes, {.key = "rules.baseHitChance", .label = "Base hit chance", .unit = "%",
            .max = 1000, .help = "The chance to hit before evade and mind."}),
        field<&Rules::minHitChance>(strikes, {.key = "rules.minHitChance", .label = "Lowest hit chance", .unit = "%",
            .max = 100, .help = "No strike is less likely than this."}),
        field<&Rules::maxHitChance>(strikes, {.key = "rules.maxHitChance", .label = "Highest hit chance", .unit = "%",
            .max = 100, .help = "No strike is more likely than this."}),
        field<&Rules::mindDivisor>(strikes, {.key = "rules.mindDivisor", .label = "Mind divisor", .min = 1,
            .max = largestStat, .help = "The lead in courage or attunement that is worth 1% to hit or 1 damage."}),
        field<&Rules::criticalChance>(strikes, {.key = "rules.criticalChance", .label = "Critical chance", .unit = "%",
            .max = 100, .help = "The chance that a hit is critical."}),
        field<&Rules::criticalMultiplier>(strikes, {.key = "rules.criticalMultiplier", .label = "Critical damage",
            .unit = "x", .min = 1, .max = 100, .help = "Scales the damage of a critical hit."}),
        field<&Rules::hitRoll>(strikes, {.key = "rules.hitRoll", .label = "Hit roll",
            .help = "auto is one roll in turns, and a sure hit in real time. Two rolls favour high chances."}),
        field<&Rules::counterAttacks>(strikes, {.key = "rules.counterAttacks", .label = "Counter-attacks",
            .help = "An opponent that is still standing strikes back at once, if it can from where it is."}),
        field<&Rules::timeLimitSeconds>(realTime, {.key = "rules.timeLimitSeconds", .label = "Time limit", .unit = "s",
            .min = 1, .max = longestSeconds, .help = "The fight is a draw after this long."}),
        field<&Rules::hearts>(general, {.key = "rules.hearts", .label = "Hearts", .min = 1, .max = 20,
            .help = "How many hearts show the hero's health."}),
        field<&Rules::searchSeconds>(realTime, {.key = "rules.searchSeconds", .label = "Search for", .unit = "s",
            .max = longestSeconds, .help = "How long a unit searches once it loses sight."}),
        field<&Rules::watchSeconds>(realTime, {.key = "rules.watchSeconds", .label = "Watch a door for", .unit = "s",
            .max = longestSeconds, .help = "How long a unit that stays in its room watches after an opponent."}),
        field<&Rules::calmSeconds>(realTime, {.key = "rules.calmSeconds", .label = "Calm after", .unit = "s",
            .max = longestSeconds, .help = "A unit that started calm calms after this long without a sighting."}),
        field<&Rules::searchTurns>(ofTurns, {.key = "rules.searchTurns", .label = "Search for", .unit = "turns",
            .max = 1000, .help = "How many of its turns a unit searches once it loses sight."}),
        field<&Rules::watchTurns>(ofTurns, {.key = "rules.watchTurns", .label = "Watch a door for", .unit = "turns",
            .max = 1000, .help = "How many of its turns a unit that stays in its room watches after an opponent."}),
        field<&Rules::calmTurns>(ofTurns, {.key = "rules.calmTurns", .label = "Calm after", .unit = "turns",
            .max = 1000, .help = "A unit that started calm calms after this many of its turns without a sighting."}),
        field<&KnockRule::enabled>(knocking, {.key = "rules.knockEarly.enabled", .label = "Knock Early",
            .help = "A side's last face-down unit, or a knock, begins a final turn. The least hurt side then wins."}),
        field<&KnockRule::penalty>(knocking, {.key = "rules.knockEarly.penalty", .label = "Penalty", .unit = "points",
            .max = 100,
            .help = "Added to the finisher's score if another side's is lower. It can only cancel a bonus."}),
        field<&KnockRule::bonus>(knocking, {.key = "rules.knockEarly.bonus", .label = "Bonus", .unit = "points",
            .max = 100, .help = "Taken off the finisher's score, after any penalty."}),
        field<&Rules::talkRange>(talking, {.key = "rules.talkRange", .label = "Talking range", .unit = "tiles",
            .min = 1, .max = longestRange, .help = "How near a unit must be, in a straight line, to begin talking."}),
        field<&Rules::choiceMs>(talking, {.key = "rules.choiceMs", .label = "Time to answer", .unit = "ms",
            .max = 10'000, .help = "How long the AI hero takes over each choice.", .usedBy = UsedBy::RealTime}),
        field<&Expectations::minWinPercent>(expected, {.key = "expected.minWinPercent", .label = "Wins at least",
            .unit = "%", .max = 100,
            .help = "The party's win rate. Check fails outside these ranges, and Tune keeps to them."}),
        field<&Expectations::maxWinPercent>(expected, {.key = "expected.maxWinPercent", .label = "Wins at most",
            .unit = "%", .max = 100,
            .help = "The party's win rate. Check fails outside these ranges, and Tune keeps to them."}),
        field<&Expectations::maxDrawPercent>(expected, {.key = "expected.maxDrawPercent", .label = "Draws at most",
            .unit = "%", .max = 100, .help = "The share of battles that nobody wins."}),
        field<&Expectations::minLength>(expected, {.key = "expected.minLength", .label = "Lasts at least",
            .max = 100'000, .help = "The mean length of a decided battle, in turns or, in real time, seconds."}),
        field<&Expectations::maxLength>(expected, {.key = "expected.maxLength", .label = "Lasts at most",
            .max = 100'000,
            .help = "The mean length of a decided battle, in turns or, in real time, seconds. 0 is no limit."}),
        field<&Expectations::brief>(inVersion2(expected), asParts(criterionShape(), {.key = briefKey, .label = "Brief",
            .help = "Further ranges, each for any measure and any player."})),
        field<&EncounterSpec::grid>(inVersion2(general), {.key = "map.grid", .label = "Grid",
            .help = "Squares, or hexes with those columns shifted down or those rows shifted right."}),
        field<&EncounterSpec::theme>(general, {.key = "map.theme", .label = "Terrain art",
            .help = "How floor and walls are drawn. It changes no rule."}),
        variantsField(),
    });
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
