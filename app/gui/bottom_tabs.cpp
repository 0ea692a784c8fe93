#include "app/gui/bottom_tabs.h"

#include "widgets/battle/cards/curtain.h"
#include "widgets/battle/panels/console_panel.h"
#include "widgets/battle/panels/hindsight_panel.h"
#include "widgets/battle/panels/log_view.h"
#include "widgets/editor/problems_panel.h"
#include "widgets/forms/formula_panel.h"
#include "widgets/forms/matchup_table.h"
#include "widgets/forms/unit_table.h"
#include "widgets/lab/balance_pane.h"
#include "widgets/lab/plan_panel.h"
#include "widgets/look/theme.h"

#include <QTabBar>

namespace sandtable {

BottomTabs::BottomTabs(Workspace& workspace)
    : m_workspace(workspace)
    , m_balance(new BalancePane(workspace))
{
    setObjectName("bottomTabs");
    // Every tab stays in view beside a wide map.
    tabBar()->setStyleSheet("QTabBar::tab { padding: 6px 7px; }");
    setElideMode(Qt::ElideRight);
    addTab(new LogView(workspace), tr("Log"));
    addTab(behindCurtain(workspace, new UnitTable(workspace)), tr("Units"));
    addTab(behindCurtain(workspace, new MatchupTable(workspace)), tr("Matchups"));
    addTab(behindCurtain(workspace, new FormulaPanel(workspace)), tr("Formulas"));
    addTab(m_balance, tr("Balance"));
    setTabToolTip(addTab(behindCurtain(workspace, new PlanPanel(workspace)), tr("Plan")), tr("How to beat it"));
    setTabToolTip(addTab(behindCurtain(workspace, new HindsightPanel(workspace)), tr("Chances")),
                  tr("Where it turned"));
    addTab(behindCurtain(workspace, new ProblemsPanel(workspace)), tr("Problems"));
    addTab(behindCurtain(workspace, new ConsolePanel(workspace)), tr("Console"));
    connect(&workspace.document, &Document::opened, this, [this] { m_hasJustOpened = true; });
    connect(m_balance, &BalancePane::wanted, this, [this] { showPage(Page::Balance); });
    connect(&workspace, &Workspace::problemsChanged, this, &BottomTabs::countProblems);
    connect(&workspace.hand, &Hand::tookOver, this, [this] {
        if (currentIndex() == static_cast<int>(Page::Problems))
            setCurrentIndex(static_cast<int>(Page::Log));
    });
}

void BottomTabs::showPage(Page page)
{
    if (parentWidget() != nullptr)
        parentWidget()->show();
    setCurrentIndex(static_cast<int>(page));
    if (page == Page::Console)
        currentWidget()->setFocus();
}

void BottomTabs::countProblems()
{
    const Diagnostics found = m_workspace.problems();
    const int tab = static_cast<int>(Page::Problems);
    const QIcon icon =
        hasErrors(found) ? themedIcon("error", &ThemeColors::bad) : themedIcon("warning", &ThemeColors::warning);
    setTabText(tab, found.empty() ? tr("Problems") : tr("Problems (%1)").arg(found.size()));
    setTabIcon(tab, found.empty() ? QIcon() : icon);
    // While the user is editing, the tab that they chose stays.
    if (std::exchange(m_hasJustOpened, false) && hasErrors(found))
        showPage(Page::Problems);
}

} // namespace sandtable
