#include "core/model/field_binding.h"

namespace sandtable {

std::vector<Field<UnitSpec>> mobilityFields()
{
    constexpr FieldGroup moving = inVersion2({"Size and movement"});
    // clang-format off
    return {
        field<&Mobility::size>(moving, {.key = "size", .label = "Size", .unit = "tiles across", .min = 1,
            .max = limits::unitSize, .help = "At 2 it fills 2 x 2 squares, of which its position is the top left.",
            .usedBy = UsedBy::Turns}),
        field<&Mobility::type>(moving, {.key = "movementType", .label = "Movement type", .max = longestName,
            .help = "A word of your own, such as swimmer. Each terrain can have a cost for it."}),
        field<&Mobility::terrainCosts>(moving, {.key = "terrainCosts", .label = "Terrain costs", .max = limits::entries,
            .help = "Its own, as in forest = 1; swamp = 99. At 99 it cannot enter.", .refers = Refers::Terrain}),
        field<&Mobility::flies>(moving, {.key = "flies", .label = "Flies",
            .help = "Any ground but a wall costs it 1 and does it no harm. It ignores heights and low walls."}),
        field<&Mobility::climb>(moving, {.key = "climb", .label = "Climbs", .unit = "levels", .max = highestLevel,
            .help = "The most that one step can take it up.", .usedBy = UsedBy::Turns}),
        field<&Mobility::jump>(moving, {.key = "jump", .label = "Jumps down", .unit = "levels", .max = highestLevel,
            .help = "The most that one step can take it down. If it is pushed off more, it falls.",
            .usedBy = UsedBy::Turns}),
        field<&Mobility::holdsZone>(moving, {.key = "holdsZone", .label = "Zone of control",
            .help = "Where the rules have zones, an opponent that steps beside it must stop.", .usedBy = UsedBy::Turns}),
        field<&Mobility::ignoresZones>(moving, {.key = "ignoresZones", .label = "Ignores zones",
            .help = "No zone of control stops it.", .usedBy = UsedBy::Turns}),
    };
    // clang-format on
}

std::vector<Field<EncounterSpec>> boardFields()
{
    using Board = BoardRules;
    constexpr FieldGroup moving = inVersion2({"Moving", UsedBy::Turns});
    constexpr FieldGroup movingOnAnyClock = inVersion2({moving.name});
    constexpr FieldGroup sight = inVersion2({"Sight"});
    constexpr FieldGroup cover = inVersion2({"Cover"});
    constexpr FieldGroup height = inVersion2({"Height", UsedBy::Turns});
    // clang-format off
    return {
        field<&Board::zonesOfControl>(moving, {.key = "rules.zonesOfControl", .label = "Zones of control",
            .help = "A step beside a standing opponent ends the move."}),
        field<&Board::splitMoves>(moving, {.key = "rules.splitMoves", .label = "Split moves",
            .help = "What is left of a move can be used later in the turn."}),
        field<&Board::alliesBlock>(moving, {.key = "rules.alliesBlock", .label = "Allies block",
            .help = "A unit cannot pass through its standing allies."}),
        field<&Board::bodies>(movingOnAnyClock, {.key = "rules.bodies", .label = "Bodies",
            .help = "The knocked out can be passed but not stood on, are solid (in turns), or are ignored."}),
        field<&Board::facing>(moving, {.key = "rules.facing", .label = "Facing",
            .help = "A unit faces along its last step; or also whom it acts on; or also as it chooses when its turn ends."}),
        field<&Board::vaultCost>(moving, {.key = "rules.vaultCost", .label = "A low wall costs", .unit = "steps",
            .max = impassable, .help = "Added to the step that crosses it. At 99 only fliers can.", .usedBy = UsedBy::Turns}),
        field<&Board::needsSight>(sight, {.key = "rules.needsSight", .label = "Aiming needs sight",
            .help = "Without this, any weapon or ability reaches whatever is in its range."}),
        field<&Board::sightBlockers>(sight, {.key = "rules.sightBlockers", .label = "Units that block",
            .help = "Which standing units are in the way of a line. With opponents, allies are not."}),
        field<&Board::solidDiagonals>(sight, {.key = "rules.solidDiagonals", .label = "Solid diagonals",
            .help = "No line or blast passes between two walls that meet at a corner."}),
        field<&Board::halfCover>(cover, {.key = "rules.halfCover", .label = "Half cover", .max = 1000,
            .help = "Added to a unit's cover when a low wall, a window or low terrain is between it and the attacker."}),
        field<&Board::fullCover>(cover, {.key = "rules.fullCover", .label = "Full cover", .max = 1000,
            .help = "The same for a thin wall, or for terrain that shields fully."}),
        field<&Board::coverFromWalls>(cover, {.key = "rules.coverFromWalls", .label = "Walls give cover",
            .help = "So does a solid tile beside a unit, and higher ground: half for one level, and full for more."}),
        field<&Board::leanOut>(cover, {.key = "rules.leanOut", .label = "Lean out",
            .help = "On squares, a unit at the end of full cover sees round it, and is seen there."}),
        field<&Board::climbCost>(height, {.key = "rules.climbCost", .label = "A level up costs", .unit = "steps",
            .max = 20, .help = "Added to a step for each level that it climbs."}),
        field<&Board::meleeHeight>(height, {.key = "rules.meleeHeight", .label = "Melee reaches", .unit = "levels",
            .max = highestLevel, .help = "How far up or down a weapon or an ability with a range of 1 reaches."}),
        field<&Board::fallDamage>(height, {.key = "rules.fallDamage", .label = "Fall damage", .unit = "a level",
            .max = 10'000, .help = "For each level that a unit is pushed down beyond what it can jump."}),
        field<&Board::wallHeight>(height, {.key = "rules.wallHeight", .label = "Walls are", .unit = "levels tall",
            .min = 1, .max = 99, .help = "A line from high enough passes over them. A unit is 1 for each tile across."}),
    };
    // clang-format on
}

} // namespace sandtable
