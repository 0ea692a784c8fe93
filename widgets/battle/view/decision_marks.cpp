#include "widgets/battle/view/decision_marks.h"

#include "widgets/battle/view/cast_marks.h"
#include "widgets/board/tints.h"

#include <set>

namespace sandtable {
namespace {

void drawCandidates(const World& world, const Playback::Reasons& reasons, MarksItem& under, MarksItem& over)
{
    const Explanation& explanation = reasons.explanation;
    const Decision& decision = explanation.decision;
    const Trial& trial = explanation.chosenTrial();
    const Candidate& best = trial.candidates.front();
    std::set<Cell> figured;
    for (const Candidate& candidate : trial.candidates)
        if (decision.moveTo && !reasons.isHalfDone && figured.insert(candidate.cell).second)
            under.addFigure(world.grid().tileAt(candidate.cell), QString::number(candidate.figures.front()),
                            candidate.cell == best.cell ? ink::choice : ink::figure);
    for (const Candidate& candidate : decision.target ? std::span(trial.candidates) : std::span(&best, 1))
        if (candidate.opponent != explanation.unit && candidate.opponent != decision.target)
            over.addFrame(regionOf(world, candidate.opponent), ink::choice, Qt::DotLine);
}

void drawScores(const World& world, std::span<const Plan> plans, MarksItem& marks)
{
    const double best = plans.front().parts.total();
    // A deadly tile would otherwise make all the rest look alike.
    const double worst = std::max(best - 60, plans.back().parts.total());
    std::set<Cell> scored;
    for (const Plan& plan : plans) {
        if (!scored.insert(plan.cell).second)
            continue;
        const double score = plan.parts.total();
        const double share = best - worst > 0.05 ? std::clamp((score - worst) / (best - worst), 0.0, 1.0) : 0.5;
        const Tile tile = world.grid().tileAt(plan.cell);
        marks.addFill(tile, tint::ofScore(share));
        if (!world.occupant(plan.cell))
            marks.addFigure(tile, QString::number(qRound(score)), &plan == &plans.front() ? ink::choice : ink::figure);
    }
}

void drawOrder(const World& world, UnitId unit, Tile from, const Command& order, MarksItem& under, MarksItem& over)
{
    const auto drawAbility = [&](ActionId ability, Tile aim) {
        const Footprint aimed = world.footprintAt(world.grid().cellAt(aim), unit);
        const Region own = regionOf(from, world.sizeOf(unit));
        const Region mark = aim == from ? own : regionOf(world.grid().tileAt(aimed.at), aimed.size);
        under.addDashes(own, mark, ink::ability);
        for (const Tile tile :
             tilesCovered(world, {unit, ability, world.grid().cellAt(from), world.grid().cellAt(aim)}))
            over.addFrame(tile, ink::ability);
        over.addCrosshair(mark, ink::ability);
    };
    if (const auto* use = std::get_if<Use>(&order)) {
        drawAbility(use->ability, use->target == unit ? from : world.tileOf(use->target));
    } else if (const auto* useAt = std::get_if<UseAt>(&order)) {
        drawAbility(useAt->ability, useAt->to);
    } else if (const auto* deploy = std::get_if<Deploy>(&order)) {
        const Region place = regionOf(deploy->to, world.sizeOf(deploy->unit));
        under.addDashes(regionOf(world, deploy->unit), place, ink::choice);
        under.addFrame(place, ink::choice);
    } else if (const auto* activate = std::get_if<Activate>(&order)) {
        over.addFrame(regionOf(world, activate->unit), ink::choice);
    }
}

} // namespace

void drawDecisionMarks(const Playback::Reasons& reasons, MarksItem& under, MarksItem& over)
{
    const World& world = reasons.battle->world();
    const Grid& grid = world.grid();
    const Explanation& explanation = reasons.explanation;
    const Decision& decision = reasons.decision;
    // The figures would speak for another choice than the one that is made.
    const bool isExplained = !reasons.departs && reasons.isByBehaviors();
    if (isExplained && !explanation.plans.empty() && !reasons.isHalfDone
        && turns::allowanceOf(world, explanation.unit).move)
        drawScores(world, explanation.plans, under);
    if (isExplained && !explanation.chosenTrial().candidates.empty())
        drawCandidates(world, reasons, under, over);
    const int size = world.sizeOf(explanation.unit);
    if (decision.moveTo && !reasons.isHalfDone) {
        under.addArrow(tilesOf(grid, reasons.battle->reach(explanation.unit).pathTo(*decision.moveTo)), ink::choice,
                       size);
        under.addFrame(regionOf(grid.tileAt(*decision.moveTo), size), ink::choice);
    }
    const Tile from = grid.tileAt(decision.moveTo.value_or(world.cellOf(explanation.unit)));
    if (decision.target) {
        under.addDashes(regionOf(from, size), regionOf(world, *decision.target), ink::choice);
        over.addCrosshair(regionOf(world, *decision.target), ink::choice);
    }
    if (decision.order)
        drawOrder(world, explanation.unit, from, *decision.order, under, over);
    else if (const std::optional<Deed> deed =
                 isExplained && !explanation.plans.empty() ? explanation.plans.front().deed : std::nullopt)
        drawOrder(world, explanation.unit, from, deed->orderFor(explanation.unit, grid), under, over);
}

} // namespace sandtable
