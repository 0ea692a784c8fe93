#include "core/model/field_binding.h"
#include "core/model/limits.h"

namespace sandtable {
namespace {

constexpr double mostTiles = limits::mapSide * limits::mapSide;

} // namespace

std::span<const Field<TerrainSpec>> terrainFields()
{
    // clang-format off
    static const std::vector fields = withBorneFields<TerrainSpec>({
        field<&TerrainSpec::glyph>({"Look"}, {.key = "glyph", .label = "Glyph", .min = 1, .max = 1,
            .help = "The character that stands for it in the map's rows."}),
        field<&TerrainSpec::art>({"Look"}, {.key = "art", .label = "Art", .max = 1000,
            .help = "Built-in art, or a PNG file relative to the encounter. Empty picks by name and properties."}),
        field<&TerrainSpec::moveCost>({"Effects"}, {.key = "moveCost", .label = "Move cost", .unit = "steps", .min = 1,
            .max = 99, .help = "What entering it takes of a move. In real time it divides the speed."}),
        field<&TerrainSpec::blocksMovement>({"Effects"}, {.key = "blocksMovement", .label = "Blocks movement",
            .help = "Nobody can enter it, as with deep water."}),
        field<&TerrainSpec::blocksSight>({"Effects"}, {.key = "blocksSight", .label = "Blocks sight",
            .help = "No line of sight passes through it, as with smoke. A unit in it can still be seen."}),
        field<&TerrainSpec::cover>({"Effects"}, {.key = "cover", .label = "Cover", .min = -1000, .max = 1000,
            .help = "Taken off the percent chance to hit a unit on it. Your own formulas read it as target.cover."}),
        field<&TerrainSpec::damage>({"Effects"}, {.key = "damage", .label = "Damage on entry", .max = limits::points,
            .help = "Taken for each such tile that a unit walks into."}),
        field<&TerrainSpec::shields>(inVersion2({"Effects"}), {.key = "shields", .label = "Shields neighbours",
            .help = "The cover that a unit beside it has from that side, as behind a crate."}),
        field<&TerrainSpec::tall>(inVersion2({"Effects"}), {.key = "tall", .label = "Tall", .unit = "levels", .max = 99,
            .help = "If it blocks sight, a line from higher up can pass over it. 0 is as tall as a wall.",
            .usedBy = UsedBy::Turns}),
        field<&TerrainSpec::costs>(inVersion2({"Effects"}), {.key = "costs", .label = "Costs by type", .max = limits::gaits,
            .help = "For units of those movement types, as in swimmer = 1; rider = 99. At 99 they cannot enter."}),
    });
    // clang-format on
    return fields;
}

std::span<const Field<ZoneSpec>> zoneFields()
{
    // clang-format off
    static const std::vector fields{
        field<&ZoneSpec::startFor>({"Zone"}, {.key = "startFor", .label = "Start zone of", .max = longestName,
            .help = "A person who plays this side may deploy it here first. The AI keeps the placed positions."}),
        field<&ZoneSpec::tiles>({"Zone"}, {.key = "tiles", .label = "Tiles", .max = mostTiles,
            .help = "The tiles that it covers. Paint them on the map, or type them."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<ObjectiveSpec>> objectiveFields()
{
    // clang-format off
    static const std::vector fields{
        field<&ObjectiveSpec::kind>({"Objective"}, {.key = "kind", .label = "Kind",
            .help = "What the party must do. all and any combine the objectives that are part of this one."}),
        field<&ObjectiveSpec::unit>({"Objective"}, {.key = "unit", .label = "Unit", .max = longestName,
            .help = "Whom to defeat or protect. To reach or hold, the one that must; empty means any of the party."}),
        field<&ObjectiveSpec::zone>({"Objective"}, {.key = "zone", .label = "Zone", .max = longestName,
            .help = "What to reach or hold."}),
        field<&ObjectiveSpec::rounds>({"Objective"}, {.key = "rounds", .label = "For", .unit = "rounds", .min = 1,
            .max = 10'000, .help = "How long to survive, or to hold without a break.", .usedBy = UsedBy::Turns}),
        field<&ObjectiveSpec::seconds>({"Objective"}, {.key = "seconds", .label = "For", .unit = "s", .min = 1,
            .max = 3600, .help = "How long to survive, or to hold without a break.", .usedBy = UsedBy::RealTime}),
        field<&ObjectiveSpec::partOf>({"Objective"}, {.key = "partOf", .label = "Part of", .max = longestName,
            .help = "An all or any objective that this one counts towards."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<WaveSpec>> waveFields()
{
    // clang-format off
    static const std::vector fields{
        field<&WaveSpec::after>({"Wave"}, {.key = "after", .label = "After",
            .help = "The start, a unit's KO, the party entering a zone, or its own side having nobody left."}),
        field<&WaveSpec::unit>({"Wave"}, {.key = "unit", .label = "Unit", .max = longestName,
            .help = "Whose knock-out calls the wave."}),
        field<&WaveSpec::zone>({"Wave"}, {.key = "zone", .label = "Zone", .max = longestName,
            .help = "The zone that calls the wave when one of the party stops in it."}),
        field<&WaveSpec::rounds>({"Wave"}, {.key = "rounds", .label = "Then wait", .unit = "rounds", .max = 10'000,
            .help = "From the call to the arrival. A unit joins a wave in its own form.", .usedBy = UsedBy::Turns}),
        field<&WaveSpec::seconds>({"Wave"}, {.key = "seconds", .label = "Then wait", .unit = "s", .max = 3600,
            .help = "From the call to the arrival. A unit joins a wave in its own form.", .usedBy = UsedBy::RealTime}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<KnownAttackSpec>> knownAttackFields()
{
    using Known = KnownAttackSpec;
    constexpr FieldGroup figures{"Expected; -1 is not checked"};
    // clang-format off
    static const std::vector fields{
        field<&Known::attacker>({"Attack"}, {.key = "attacker", .label = "Attacker", .max = longestName,
            .help = "A unit type."}),
        field<&Known::target>({"Attack"}, {.key = "target", .label = "Target", .max = longestName,
            .help = "A unit type."}),
        field<&Known::distance>({"Attack"}, {.key = "distance", .label = "Distance", .unit = "tiles", .min = 1,
            .max = 2 * limits::mapSide, .help = "Between the two."}),
        field<&Known::attackerTerrain>({"Attack"}, {.key = "attackerTerrain", .label = "Attacker is on",
            .max = longestName, .help = "A terrain's name."}),
        field<&Known::targetTerrain>({"Attack"}, {.key = "targetTerrain", .label = "Target is on", .max = longestName,
            .help = "A terrain's name."}),
        field<&Known::attackerWounds>({"Attack"}, {.key = "attackerWounds", .label = "Attacker's wounds",
            .max = limits::points, .help = "Taken before this attack."}),
        field<&Known::targetWounds>({"Attack"}, {.key = "targetWounds", .label = "Target's wounds",
            .max = limits::points, .help = "Taken before this attack."}),
        field<&Known::above>(inVersion2({"Attack"}), {.key = "above", .label = "Attacker is above", .unit = "levels",
            .min = -highestLevel, .max = highestLevel, .help = "Below 0 where it is lower than the target."}),
        field<&Known::shield>(inVersion2({"Attack"}), {.key = "shield", .label = "Target's shield",
            .help = "The cover that lies between the target and the attacker."}),
        field<&Known::from>(inVersion2({"Attack"}), {.key = "from", .label = "Struck from",
            .help = "Where the attacker is, as the target is facing."}),
        field<&Known::hitChance>(figures, {.key = "hitChance", .label = "Hit chance", .unit = "%", .min = -1,
            .max = 100, .help = "What the game shows, to two decimals."}),
        field<&Known::trueChance>(figures, {.key = "trueChance", .label = "True chance", .unit = "%", .min = -1,
            .max = 100, .help = "How often it really lands, given the hit roll."}),
        field<&Known::criticalChance>(figures, {.key = "criticalChance", .label = "Critical chance", .unit = "%",
            .min = -1, .max = 100, .help = "The share of hits that are critical."}),
        field<&Known::minDamage>(figures, {.key = "minDamage", .label = "Least damage", .min = -1, .max = 1e9,
            .help = "Of one ordinary hit. Without dice, the least and the most are the same."}),
        field<&Known::maxDamage>(figures, {.key = "maxDamage", .label = "Most damage", .min = -1, .max = 1e9,
            .help = "Of one ordinary hit."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<AbilitySpec>> abilityFields()
{
    // clang-format off
    static const std::vector fields{
        field<&AbilitySpec::effect>({"Effect"}, {.key = "effect", .label = "Effect",
            .help = "Only revive can be used on a knocked-out unit. status gives the status and nothing else."}),
        field<&AbilitySpec::amount>({"Effect"}, {.key = "amount", .label = "Amount", .max = 2000,
            .help = "Damage, healing or the health to stand up with. A formula, such as 2d6 + user.magicPower.", .isFormula = true}),
        field<&AbilitySpec::hitChance>({"Effect"}, {.key = "hitChance", .label = "Hit chance", .max = 2000,
            .help = "A formula giving a percentage, rolled for each unit. Empty never misses.", .isFormula = true}),
        field<&AbilitySpec::status>({"Effect"}, {.key = "status", .label = "Gives status", .max = longestName,
            .help = "Given to each unit that it lands on and leaves standing.", .refers = Refers::Status}),
        field<&AbilitySpec::effects>(withTraits({"Effect"}), asParts(effectShape(), {.key = "effects", .label = "Effects",
            .help = "On each unit that it lands on, in order. With any, the effect, amount and status are not used."})),
        field<&AbilitySpec::onMiss>(withTraits({"Effect"}), asParts(effectShape(), {.key = "onMiss", .label = "On a miss",
            .help = "On each unit that it misses, such as half the damage."})),
        field<&AbilitySpec::sharedRoll>(withTraits({"Effect"}), asFormula({.key = "sharedRoll", .label = "Shared roll",
            .help = "Such as 8d6: rolled once for all whom it affects. Its formulas read it as rolled."})),
        field<&AbilitySpec::traits>(withTraits({"Effect"}), asNames(Refers::Trait, {.key = "traits", .label = "Traits",
            .help = "Its user has these while it is used, and others read them as action.has.NAME."})),
        field<&AbilitySpec::numbers>(withTraits({"Effect"}), numbersField()),
        field<&AbilitySpec::affects>({"Effect"}, {.key = "affects", .label = "Affects",
            .help = "auto is allies for what helps, and opponents for what harms. The user is its own ally."}),
        field<&AbilitySpec::minRange>({"Aim"}, {.key = "minRange", .label = "Shortest range", .unit = "tiles",
            .max = longestRange, .help = "At 0 the user can aim at its own tile."}),
        field<&AbilitySpec::maxRange>({"Aim"}, {.key = "maxRange", .label = "Longest range", .unit = "tiles",
            .max = longestRange, .help = "To the tile aimed at."}),
        field<&AbilitySpec::area>({"Aim"}, {.key = "area", .label = "Area", .unit = "tiles", .max = 20,
            .help = "The radius round the tile aimed at; walls give shelter. 0 is that tile alone."}),
        field<&AbilitySpec::shape>(withTraits({"Aim"}), {.key = "shape", .label = "Shape",
            .help = "A line or a cone goes from the user towards the tile aimed at, as far as the longest range."}),
        field<&AbilitySpec::needsSight>({"Aim"}, {.key = "needsSight", .label = "Needs sight",
            .help = "Whether the line to the tile aimed at must be clear."}),
        field<&AbilitySpec::delay>(withTraits({"Aim"}), {.key = "delay", .label = "Lands after", .unit = "ticks",
            .max = 10'000, .help = "It is lost if its user falls first. With rounds, it lands as one starts.",
            .usedBy = UsedBy::Turns}),
        field<&AbilitySpec::delayMs>(withTraits({"Aim"}), {.key = "delayMs", .label = "Lands after", .unit = "ms",
            .max = 600'000, .help = "From the end of the swing. It is lost if its user falls first.",
            .usedBy = UsedBy::RealTime}),
        field<&AbilitySpec::costs>(withTraits({"Limits"}), costsField("costs",
            "As in mana = 3. It costs 1 action unless this says otherwise: action = 0 is free, and all takes what is left.")),
        field<&AbilitySpec::condition>(withTraits({"Limits"}), asFormula({.key = "if", .label = "Only if",
            .help = "It passes over any unit for which this is 0, as in other.has.undead."})),
        field<&AbilitySpec::cooldown>({"Limits"}, {.key = "cooldown", .label = "Cooldown", .unit = "turns", .max = 1000,
            .help = "How many of its own turns the user must then go without it.", .usedBy = UsedBy::Turns}),
        field<&AbilitySpec::cooldownMs>({"Limits"}, {.key = "cooldownMs", .label = "Cooldown", .unit = "ms",
            .max = 600'000, .help = "From one wind-up to the next, at the least.", .usedBy = UsedBy::RealTime}),
        field<&AbilitySpec::uses>({"Limits"}, {.key = "uses", .label = "Uses", .unit = "a battle", .max = 1000,
            .help = "For each unit that has it. 0 is no limit."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<StatusSpec>> statusFields()
{
    // clang-format off
    static const std::vector fields = withBorneFields<StatusSpec>({
        field<&StatusSpec::icon>({"Status"}, {.key = "icon", .label = "Icon",
            .help = "Shown on its bearer. auto picks one by what it does."}),
        field<&StatusSpec::turns>({"Status"}, {.key = "turns", .label = "Lasts", .unit = "turns", .min = 1, .max = 1000,
            .help = "Of its bearer's own turns. A knock-out ends it.", .usedBy = UsedBy::Turns}),
        field<&StatusSpec::seconds>({"Status"}, {.key = "seconds", .label = "Lasts", .unit = "s", .min = 1, .max = 3600,
            .help = "A knock-out ends it.", .usedBy = UsedBy::RealTime}),
        field<&StatusSpec::endsAt>(withTraits({"Status", UsedBy::Turns}), {.key = "endsAt", .label = "Counted at",
            .help = "Whether a turn is counted off as its bearer's turn ends, or as it starts."}),
        field<&StatusSpec::stacks>({"Status"}, {.key = "stacks", .label = "Stacks",
            .help = "Whether a second dose is added to the first. Otherwise it only starts the time over."}),
        field<&StatusSpec::stuns>({"Effects"}, {.key = "stuns", .label = "Stuns",
            .help = "Its bearer loses its turns, and does not strike back."}),
        field<&StatusSpec::damage>({"Effects"}, {.key = "damage", .label = "Damage", .max = limits::points,
            .help = "As each of its bearer's turns begins; in real time, each second."}),
        field<&StatusSpec::healing>({"Effects"}, {.key = "healing", .label = "Healing", .max = limits::points,
            .help = "As each of its bearer's turns begins; in real time, each second."}),
        // Room for the 9 built-in stats and the 100 that a game may declare.
        field<&StatusSpec::changes>({"Effects"}, {.key = "changes", .label = "Stat changes", .max = 109,
            .help = "Added while it lasts, as in speed = -3; physicalEvade = 20. Any stat but health."}),
    });
    // clang-format on
    return fields;
}

} // namespace sandtable
