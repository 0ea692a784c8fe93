#include "widgets/battle/view/decision_marks.h"

#include "widgets/battle/view/cast_marks.h"

#include <set>

namespace sandtable {
namespace {

constexpr QColor figureInk(0xd8, 0xe8, 0xff);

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
                            candidate.cell == best.cell ? ink::choice : figureInk);
    for (const Candidate& candidate : decision.target ? std::span(trial.candidates) : std::span(&best, 1))
        if (candidate.opponent != explanation.unit && candidate.opponent != decision.target)
            over.addFrame(rectOf(world.tileOf(candidate.opponent)), ink::choice, Qt::DotLine);
}

// From red for the worst tile, through amber, to green for the best. Each also has its figure.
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
        marks.addFill(tile, QColor::fromHsv(static_cast<int>(share * 125), 220, 235, 125));
        if (!world.occupant(plan.cell))
            marks.addFigure(tile, QString::number(qRound(score)), &plan == &plans.front() ? ink::choice : figureInk);
    }
}

} // namespace

void drawDecisionMarks(const Playback::Reasons& reasons, MarksItem& under, MarksItem& over)
{
    const World& world = reasons.battle->world();
    const Grid& grid = world.grid();
    const Explanation& explanation = reasons.explanation;
    const Decision& decision = explanation.decision;
    if (!explanation.plans.empty() && !reasons.isHalfDone && turns::allowanceOf(world, explanation.unit).move)
        drawScores(world, explanation.plans, under);
    if (!explanation.chosenTrial().candidates.empty())
        drawCandidates(world, reasons, under, over);
    if (decision.moveTo && !reasons.isHalfDone) {
        under.addArrow(tilesOf(grid, reasons.battle->reach(explanation.unit).pathTo(*decision.moveTo)), ink::choice);
        under.addFrame(grid.tileAt(*decision.moveTo), ink::choice);
    }
    const Tile from = grid.tileAt(decision.moveTo.value_or(world.cellOf(explanation.unit)));
    if (decision.target) {
        under.addDashes(from, world.tileOf(*decision.target), ink::choice);
        over.addCrosshair(world.tileOf(*decision.target), ink::choice);
    }
    if (const std::optional<Deed> deed = explanation.plans.empty() ? std::nullopt : explanation.plans.front().deed;
        deed && deed->ability) {
        const Tile aim = deed->aim ? grid.tileAt(*deed->aim)
                                   : (deed->target == explanation.unit ? from : world.tileOf(deed->target));
        under.addDashes(from, aim, ink::ability);
        for (const Tile tile :
             tilesCovered(world, {explanation.unit, *deed->ability, grid.cellAt(from), grid.cellAt(aim)}))
            over.addFrame(tile, ink::ability);
        over.addCrosshair(aim, ink::ability);
    }
}

} // namespace sandtable
