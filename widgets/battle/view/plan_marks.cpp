#include "widgets/battle/view/plan_marks.h"

#include "widgets/art/conversions.h"
#include "widgets/board/tints.h"

namespace sandtable {
namespace {

struct PlanLabel {
    Tile tile;
    QStringList lines;
    QColor color;
};

// An opponent's mark waits where it will arrive, goes with it, and ends when it falls.
std::optional<Tile> placeOfMark(const World& world, const PlanMark& mark)
{
    if (!mark.isOnAnOpponent())
        return mark.tile;
    for (const UnitId unit : world.scenario().rivalsOf(world.scenario().party())) {
        if (world.spec(unit).at != mark.tile || world.scenario().unit(unit).summonedBy || world.isKnockedOut(unit))
            continue;
        return world.isAway(unit) ? mark.tile : world.tileOf(unit);
    }
    return std::nullopt;
}

// As large as the unit that the mark is about.
Region placeFilledAt(const World& world, const PlanMark& mark, Tile tile)
{
    if (mark.isOnAnOpponent())
        return regionOf(tile, world.grid().contains(tile) ? world.footprintAt(world.grid().cellAt(tile)).size : 1);
    return regionOf(tile, mark.units.size() == 1 ? world.sizeOf(mark.units.front()) : 1);
}

QColor inkOfMark(PlanMark::Kind kind)
{
    if (kind == PlanMark::Kind::Target)
        return ink::impending;
    if (kind == PlanMark::Kind::Threat)
        return ink::blocked;
    return kind == PlanMark::Kind::Post ? ink::ability : ink::clear;
}

bool isPast(const World& world, const PlanMark& mark)
{
    const auto hasHadTheTurn = [&](UnitId unit) { return std::cmp_greater(world.unit(unit).turnsEnded, mark.turn); };
    if (mark.kind == PlanMark::Kind::OpeningMove)
        return std::ranges::all_of(mark.units, hasHadTheTurn);
    return mark.kind == PlanMark::Kind::Deploy && world.state().turnsBegun > 1;
}

} // namespace

bool showsPlanMarks(const Workspace& workspace)
{
    const PlanAccount* account = workspace.playbook.account();
    const Battle* battle = workspace.playback.battle();
    return workspace.playbook.isShown() && account != nullptr && !account->marks.empty() && battle != nullptr
        && !battle->isOver() && workspace.playbook.isFor(battle->scenario());
}

void drawPlanMarks(const World& world, const PlanAccount& account, MarksItem& under, MarksItem& over)
{
    std::vector<PlanLabel> labels;
    for (const PlanMark& mark : account.marks) {
        const std::optional<Tile> tile = placeOfMark(world, mark);
        if (!tile || isPast(world, mark))
            continue;
        const QColor color = inkOfMark(mark.kind);
        const Region place = placeFilledAt(world, mark, *tile);
        if (mark.kind == PlanMark::Kind::Target) {
            over.addCrosshair(place, color);
        } else if (mark.kind == PlanMark::Kind::Threat) {
            over.addFrame(place, color);
        } else {
            under.addFill(*tile, tint::washOf(color));
            over.addFrame(place, color);
            for (const UnitId unit : mark.units)
                if (world.isStanding(unit) && world.tileOf(unit) != *tile)
                    under.addDashes(regionOf(world, unit), place, color);
        }
        auto label = std::ranges::find(labels, *tile, &PlanLabel::tile);
        if (label == labels.end())
            label = labels.insert(label, {*tile, {}, color});
        if (!label->lines.contains(toQt(mark.label)))
            label->lines << toQt(mark.label);
    }
    for (const UnitId unit : world.scenario().unitIds())
        if (world.isStanding(unit))
            over.keepCaptionsOff(world.tileOf(unit));
    for (const PlanLabel& label : labels)
        over.addCaption(label.tile, label.lines.join('\n'), label.color);
}

} // namespace sandtable
