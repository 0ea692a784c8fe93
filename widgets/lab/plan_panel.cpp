#include "widgets/lab/plan_panel.h"

#include "core/base/percent.h"
#include "core/lab/findings/caveats.h"
#include "widgets/lab/player_text.h"

namespace sandtable {

PlanPanel::PlanPanel(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("planPanel");
    m_progress->setFixedWidth(110);
    m_figures->setFixedWidth(235);
    makeColumn(this, noGaps,
               {makeRow(nullptr, {QMargins(0, 3, 8, 3), 6}, {{m_headline, 1}, m_progress, m_watch, m_keep, m_forget}),
                {makeRow(nullptr, {}, {{m_lines, 1}, m_figures}), 1}});

    Playbook* playbook = &workspace.playbook;
    connect(m_watch, &QPushButton::clicked, playbook, &Playbook::watchAWin);
    connect(m_keep, &QPushButton::clicked, playbook, &Playbook::keep);
    connect(m_forget, &QPushButton::clicked, playbook, &Playbook::forget);
    connect(playbook, &Playbook::changed, this, &PlanPanel::showPlan);
    connect(&workspace.odds, &OddsLadder::changed, this, &PlanPanel::showFigures);
    // Otherwise a click would leave the space bar pressing the button, and not playing the battle.
    for (QPushButton* button : {m_watch, m_keep, m_forget})
        button->setFocusPolicy(Qt::TabFocus);
}

void PlanPanel::showEvent(QShowEvent* /*event*/)
{
    m_workspace.playbook.setShown(true);
    showFigures();
}

void PlanPanel::hideEvent(QHideEvent* /*event*/)
{
    m_workspace.playbook.setShown(false);
}

void PlanPanel::showPlan()
{
    std::vector<Note> notes;
    const std::vector<KeyPart>& keyParts = m_workspace.playbook.keyParts();
    if (!keyParts.empty()) {
        notes.push_back({.title = tr("What it rests on"), .titleColor = &ThemeColors::accent});
        for (const KeyPart& part : keyParts)
            notes.push_back(
                {.title = toQt(part.text), .aside = tr("%1 without").arg(toQt(percentText(part.oddsWithout, 0)))});
        notes.push_back({.title = tr("The whole plan"), .titleColor = &ThemeColors::accent});
    }
    if (const PlanAccount* account = m_workspace.playbook.account())
        for (const std::string& line : account->lines)
            notes.push_back({.title = toQt(line)});
    m_lines->setNotes(std::move(notes));
}

void PlanPanel::showFigures()
{
    if (!isVisible())
        return;
    const Playbook& playbook = m_workspace.playbook;
    const OddsLadder& odds = m_workspace.odds;
    const Odds& practised = odds.rung(AiProfile::Practised);
    const bool isComing = practised.lacks(1) || m_workspace.document.isCheckPending();
    if (playbook.account() == nullptr)
        m_headline->setText(isComing ? tr("Practising…") : tr("There is a plan once Problems lists no errors."));
    else
        m_headline->setText(playbook.canWatch() ? tr("How to beat it") : tr("Practice found no way to win"));
    m_progress->setVisible(isComing);
    showShare(*m_progress, odds.practice().value_or(0));
    m_watch->setEnabled(playbook.canWatch());
    m_keep->setEnabled(playbook.canKeep());
    m_forget->setVisible(playbook.canForget());

    std::vector<Note> notes;
    for (const AiProfile player : {AiProfile::Practised, AiProfile::Tactician}) {
        const Odds::Figures* figures = odds.rung(player).freshFigures();
        if (figures == nullptr)
            continue;
        const bool hasPlan = player == AiProfile::Practised;
        notes.push_back(
            {.title = hasPlan ? tr("With the plan") : tr("As tactician"),
             .aside = tr("wins %1").arg(toQt(percentText(figures->partyWins().rate))),
             .detail = tr("%1 fallen, %2 of health left").arg(fallenText(*figures), healthLeftText(*figures)),
             .asideColor = hasPlan ? &ThemeColors::accent : &ThemeColors::text});
    }
    const Odds::Figures* planned = practised.freshFigures();
    const Odds::Figures* usual = odds.rung(AiProfile::Tactician).freshFigures();
    if (planned != nullptr && usual != nullptr)
        if (const std::string text = misfiredPlanText(*planned->scenario, planned->partyWins(), usual->partyWins());
            !text.empty())
            notes.push_back({.title = toQt(text), .titleColor = &ThemeColors::warning});
    m_figures->setNotes(std::move(notes));
}

} // namespace sandtable
