#include "core/content/field_binding.h"
#include "core/content/limits.h"

namespace sandtable {
namespace {

constexpr double longestName = 200;
constexpr double mostTiles = limits::mapSide * limits::mapSide;

template <typename Owner, typename Member>
Owner ownerOfMember(Member Owner::*);

template <auto Member>
auto field(std::string_view group, FieldInfo info)
{
    info.group = group;
    return bind<decltype(ownerOfMember(Member)), Member>(std::move(info));
}

} // namespace

std::span<const Field<TerrainSpec>> terrainFields()
{
    // clang-format off
    static const std::vector fields{
        field<&TerrainSpec::glyph>("Look", {.key = "glyph", .label = "Glyph", .min = 1, .max = 1,
            .help = "The character that stands for it in the map's rows."}),
        field<&TerrainSpec::art>("Look", {.key = "art", .label = "Art", .max = 1000,
            .help = "Built-in art, or a PNG file relative to the encounter. Empty picks by name and properties."}),
        field<&TerrainSpec::moveCost>("Effects", {.key = "moveCost", .label = "Move cost", .unit = "steps", .min = 1,
            .max = 99, .help = "What entering it takes of a move. In real time it divides the speed."}),
        field<&TerrainSpec::blocksMovement>("Effects", {.key = "blocksMovement", .label = "Blocks movement",
            .help = "Nobody can enter it, as with deep water."}),
        field<&TerrainSpec::blocksSight>("Effects", {.key = "blocksSight", .label = "Blocks sight",
            .help = "No line of sight passes through it, as with smoke. A unit in it can still be seen."}),
        field<&TerrainSpec::cover>("Effects", {.key = "cover", .label = "Cover", .min = -1000, .max = 1000,
            .help = "Taken off the percent chance to hit a unit on it. Your own formulas read it as target.cover."}),
        field<&TerrainSpec::damage>("Effects", {.key = "damage", .label = "Damage on entry", .max = limits::points,
            .help = "Taken for each such tile that a unit walks into."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<ZoneSpec>> zoneFields()
{
    // clang-format off
    static const std::vector fields{
        field<&ZoneSpec::startFor>("Zone", {.key = "startFor", .label = "Start zone of", .max = longestName,
            .help = "A person who plays this side may deploy it here first. The AI keeps the placed positions."}),
        field<&ZoneSpec::tiles>("Zone", {.key = "tiles", .label = "Tiles", .max = mostTiles,
            .help = "The tiles that it covers. Paint them on the map, or type them."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<ObjectiveSpec>> objectiveFields()
{
    // clang-format off
    static const std::vector fields{
        field<&ObjectiveSpec::kind>("Objective", {.key = "kind", .label = "Kind",
            .choices = {"defeatAll", "defeat", "protect", "survive", "reach", "hold", "all", "any"},
            .help = "What the party must do. all and any combine the objectives that are part of this one."}),
        field<&ObjectiveSpec::unit>("Objective", {.key = "unit", .label = "Unit", .max = longestName,
            .help = "Whom to defeat or protect. To reach or hold, the one that must; empty means any of the party."}),
        field<&ObjectiveSpec::zone>("Objective", {.key = "zone", .label = "Zone", .max = longestName,
            .help = "What to reach or hold."}),
        field<&ObjectiveSpec::rounds>("Objective", {.key = "rounds", .label = "For", .unit = "rounds", .min = 1,
            .max = 10'000, .help = "How long to survive, or to hold without a break.", .usedBy = UsedBy::Turns}),
        field<&ObjectiveSpec::seconds>("Objective", {.key = "seconds", .label = "For", .unit = "s", .min = 1,
            .max = 3600, .help = "How long to survive, or to hold without a break.", .usedBy = UsedBy::RealTime}),
        field<&ObjectiveSpec::partOf>("Objective", {.key = "partOf", .label = "Part of", .max = longestName,
            .help = "An all or any objective that this one counts towards."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<WaveSpec>> waveFields()
{
    // clang-format off
    static const std::vector fields{
        field<&WaveSpec::after>("Wave", {.key = "after", .label = "After",
            .choices = {"start", "knockedOut", "zoneEntered", "sideDown"},
            .help = "The start, a unit's KO, the party entering a zone, or its own side having nobody left."}),
        field<&WaveSpec::unit>("Wave", {.key = "unit", .label = "Unit", .max = longestName,
            .help = "Whose knock-out calls the wave."}),
        field<&WaveSpec::zone>("Wave", {.key = "zone", .label = "Zone", .max = longestName,
            .help = "The zone that calls the wave when one of the party stops in it."}),
        field<&WaveSpec::rounds>("Wave", {.key = "rounds", .label = "Then wait", .unit = "rounds", .max = 10'000,
            .help = "From the call to the arrival. A unit joins a wave in its own form.", .usedBy = UsedBy::Turns}),
        field<&WaveSpec::seconds>("Wave", {.key = "seconds", .label = "Then wait", .unit = "s", .max = 3600,
            .help = "From the call to the arrival. A unit joins a wave in its own form.", .usedBy = UsedBy::RealTime}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<KnownAttackSpec>> knownAttackFields()
{
    using Known = KnownAttackSpec;
    constexpr std::string_view expected = "Expected; -1 is not checked";
    // clang-format off
    static const std::vector fields{
        field<&Known::attacker>("Attack", {.key = "attacker", .label = "Attacker", .max = longestName,
            .help = "A unit type."}),
        field<&Known::target>("Attack", {.key = "target", .label = "Target", .max = longestName,
            .help = "A unit type."}),
        field<&Known::distance>("Attack", {.key = "distance", .label = "Distance", .unit = "tiles", .min = 1,
            .max = 2 * limits::mapSide, .help = "Between the two."}),
        field<&Known::attackerTerrain>("Attack", {.key = "attackerTerrain", .label = "Attacker is on",
            .max = longestName, .help = "A terrain's name."}),
        field<&Known::targetTerrain>("Attack", {.key = "targetTerrain", .label = "Target is on", .max = longestName,
            .help = "A terrain's name."}),
        field<&Known::attackerWounds>("Attack", {.key = "attackerWounds", .label = "Attacker's wounds",
            .max = limits::points, .help = "Taken before this attack."}),
        field<&Known::targetWounds>("Attack", {.key = "targetWounds", .label = "Target's wounds",
            .max = limits::points, .help = "Taken before this attack."}),
        field<&Known::hitChance>(expected, {.key = "hitChance", .label = "Hit chance", .unit = "%", .min = -1,
            .max = 100, .help = "What the game shows, to two decimals."}),
        field<&Known::trueChance>(expected, {.key = "trueChance", .label = "True chance", .unit = "%", .min = -1,
            .max = 100, .help = "How often it really lands, given the hit roll."}),
        field<&Known::criticalChance>(expected, {.key = "criticalChance", .label = "Critical chance", .unit = "%",
            .min = -1, .max = 100, .help = "The share of hits that are critical."}),
        field<&Known::minDamage>(expected, {.key = "minDamage", .label = "Least damage", .min = -1, .max = 1e9,
            .help = "Of one ordinary hit. Without dice, the least and the most are the same."}),
        field<&Known::maxDamage>(expected, {.key = "maxDamage", .label = "Most damage", .min = -1, .max = 1e9,
            .help = "Of one ordinary hit."}),
    };
    // clang-format on
    return fields;
}

} // namespace sandtable
