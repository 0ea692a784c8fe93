#include "widgets/battle/panels/hindsight_panel.h"

#include "core/base/percent.h"
#include "widgets/battle/panels/chance_curve.h"

namespace sandtable {
namespace {

QString pointsOfChance(double change)
{
    return (change < 0 ? "−" : "+") + QString::number(std::max(1, qRound(std::abs(change) * 100)));
}

} // namespace

HindsightPanel::HindsightPanel(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("hindsightPanel");
    Hindsight* hindsight = &workspace.hindsight;
    m_start = makeButton(makeAction(this, {"review", {}, tr("Start or cancel the review of this battle")},
                                    [hindsight] { hindsight->isBusy() ? hindsight->cancel() : hindsight->start(); }),
                         Qt::ToolButtonTextOnly);
    m_progress->setFixedWidth(70);
    QBoxLayout* top = makeRow(nullptr, {QMargins(0, 0, 6, 0), 6}, {{m_headline, 1}, m_progress, m_start});
    makeRow(this, noGaps, {{makeColumn(nullptr, noGaps, {top, {new ChanceCurve(workspace), 1}}), 11}, {m_list, 9}});
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);

    connect(hindsight, &Hindsight::progressed, this, &HindsightPanel::showProgress);
    connect(hindsight, &Hindsight::changed, this, &HindsightPanel::listMoments);
    connect(&workspace.playback, &Playback::moved, this, &HindsightPanel::listMoments);
    connect(m_list, &NoteList::chosen, this, [this](std::size_t row) {
        if (const std::optional<std::size_t> step = m_steps[row])
            m_workspace.playback.seek(*step);
    });
}

void HindsightPanel::showEvent(QShowEvent* /*event*/)
{
    m_workspace.hindsight.setWanted(true);
    listMoments();
}

void HindsightPanel::hideEvent(QHideEvent* /*event*/)
{
    m_workspace.hindsight.setWanted(false);
}

void HindsightPanel::showProgress()
{
    const Hindsight& hindsight = m_workspace.hindsight;
    m_headline->setText(headlineText());
    m_progress->setVisible(hindsight.isBusy());
    showShare(*m_progress, hindsight.progress());
    m_start->setVisible(m_workspace.playback.timeline() && !hindsight.isComplete());
    m_start->defaultAction()->setText(hindsight.isBusy() ? tr("Cancel") : tr("Review"));
}

QString HindsightPanel::headlineText() const
{
    const Playback& playback = m_workspace.playback;
    const Review* review = m_workspace.hindsight.review();
    if (playback.battle() == nullptr)
        return tr("There is no battle to review");
    if (review == nullptr || review->curve.empty() || playback.step() > review->curve.back().step) {
        if (playback.isPlaying() && playback.isAtEnd())
            return tr("Pause for the chances");
        return m_workspace.hindsight.isBusy() ? tr("Reviewing the battle…") : tr("Not reviewed");
    }
    const double chance = chanceAt(*review, playback.step());
    if (playback.battle()->isOver())
        return tr("The party's chance here: %1").arg(toQt(percentText(chance, 0)));
    return tr("The party's chance here: %1, by %2 tries").arg(estimateText(chance)).arg(review->playouts);
}

void HindsightPanel::listMoments()
{
    if (!isVisible())
        return;
    showProgress();
    m_steps.clear();
    std::vector<Note> notes;
    if (const Review* review = m_workspace.hindsight.review()) {
        addMissteps(*review, notes);
        addSwings(*review, notes);
    }
    m_list->setNotes(std::move(notes));
}

void HindsightPanel::addMoment(std::vector<Note>& notes, Note note, std::optional<std::size_t> step)
{
    notes.push_back(std::move(note));
    m_steps.push_back(step);
}

void HindsightPanel::addMissteps(const Review& review, std::vector<Note>& notes)
{
    if (!review.missteps.empty())
        addMoment(notes, {.title = tr("Your costliest choices"), .titleColor = &ThemeColors::accent});
    const Scenario& scenario = m_workspace.playback.timeline()->scenario();
    for (const Misstep& misstep : review.missteps)
        addMoment(notes,
                  {.title = tr("%1: %2").arg(toQt(scenario.label(misstep.unit)), toQt(misstep.played)),
                   .aside = pointsOfChance(misstep.playedChance - misstep.betterChance),
                   .detail = tr("Better: %1 (%2, not %3)")
                                 .arg(toQt(misstep.better), estimateText(misstep.betterChance),
                                      estimateText(misstep.playedChance)),
                   .asideColor = &ThemeColors::bad,
                   .isStrong = misstep.step == m_workspace.playback.step()},
                  misstep.step);
}

void HindsightPanel::addSwings(const Review& review, std::vector<Note>& notes)
{
    addMoment(notes,
              {.title = tr("Where it turned"),
               .detail = review.swings.empty() ? tr("No one moment moved the chances much.") : QString(),
               .titleColor = &ThemeColors::accent});
    const std::size_t cursor = m_workspace.playback.step();
    for (int number = 1; const Swing& swing : review.swings)
        addMoment(notes,
                  {.title = tr("%1. %2").arg(QString::number(number++), toQt(swing.text)),
                   .aside = (swing.cause == Swing::Cause::Luck ? tr("luck %1") : tr("choice %1"))
                                .arg(pointsOfChance(swing.change)),
                   .asideColor = swing.change < 0 ? &ThemeColors::bad : &ThemeColors::good,
                   .isStrong = cursor >= swing.step && cursor < swing.endStep},
                  swing.step);
}

} // namespace sandtable
