#include "app/gui/bottom_tabs.h"

#include "widgets/battle/cards/curtain.h"
#include "widgets/battle/panels/console_panel.h"
#include "widgets/battle/panels/hindsight_panel.h"
#include "widgets/battle/panels/log_view.h"
#include "widgets/editor/problems_panel.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/formula_panel.h"
#include "widgets/forms/matchup_table.h"
#include "widgets/forms/unit_table.h"
#include "widgets/lab/balance_pane.h"
#include "widgets/lab/plan_panel.h"
#include "widgets/look/theme.h"

#include <QTabBar>

namespace sandtable {
namespace {

// The others are about the battle, which only Test has room for.
bool suits(BottomTabs::Page page, Mode mode)
{
    using enum BottomTabs::Page;
    return mode == Mode::Test || page == Units || page == Matchups || page == Formulas || page == Problems;
}

} // namespace

BottomTabs::BottomTabs(Workspace& workspace)
    : m_workspace(workspace)
    , m_log(new LogView(workspace))
    , m_balance(new BalancePane(workspace))
{
    setObjectName("bottomTabs");
    // Every tab stays in view on a laptop. In a narrower window they scroll.
    tabBar()->setStyleSheet("QTabBar::tab { padding: 6px 7px; }");
    addTab(m_log, tr("Log"));
    addTab(behindCurtain(workspace, new UnitTable(workspace)), tr("Units"));
    addTab(behindCurtain(workspace, new MatchupTable(workspace)), tr("Matchups"));
    addTab(behindCurtain(workspace, new FormulaPanel(workspace)), tr("Formulas"));
    makeColumn(m_balancePage, noGaps, {m_balance});
    addTab(m_balancePage, tr("Balance"));
    setTabToolTip(addTab(behindCurtain(workspace, new PlanPanel(workspace)), tr("Plan")), tr("How to beat it"));
    setTabToolTip(addTab(behindCurtain(workspace, new HindsightPanel(workspace)), tr("Chances")),
                  tr("Where it turned"));
    addTab(behindCurtain(workspace, new ProblemsPanel(workspace)), tr("Problems"));
    addTab(behindCurtain(workspace, new ConsolePanel(workspace)), tr("Console"));
    connect(&workspace.document, &Document::opened, this, [this] { m_hasJustOpened = true; });
    connect(&workspace, &Workspace::problemsChanged, this, &BottomTabs::countProblems);
    connect(&workspace.hand, &Hand::tookOver, this, [this] {
        if (currentIndex() == static_cast<int>(Page::Problems))
            setCurrentIndex(static_cast<int>(Page::Log));
    });
}

void BottomTabs::showPage(Page page)
{
    Preferences& preferences = m_workspace.preferences;
    if (page == Page::Balance && preferences.mode() != Mode::Test) {
        preferences.setMode(Mode::Balance);
        return;
    }
    if (!suits(page, preferences.mode()))
        preferences.setMode(Mode::Test);
    if (parentWidget() != nullptr)
        parentWidget()->show();
    setCurrentIndex(static_cast<int>(page));
    if (page == Page::Console)
        currentWidget()->setFocus();
}

void BottomTabs::turnTo(Mode mode)
{
    if (mode != Mode::Balance) {
        m_balancePage->layout()->addWidget(m_balance);
        m_balance->show();
    }
    const auto shown = static_cast<Page>(currentIndex());
    const bool wasTesting = isTabVisible(static_cast<int>(Page::Log));
    // Qt 6.4 forgets to lay the bar out again if the last of these changes nothing.
    for (int index = 0; index < count(); ++index)
        if (const bool isWanted = suits(static_cast<Page>(index), mode); isWanted != isTabVisible(index))
            setTabVisible(index, isWanted);
    setCurrentIndex(static_cast<int>(suits(shown, mode) ? shown : Page::Units));
    if (mode == Mode::Test && !wasTesting && shown != Page::Problems)
        setCurrentIndex(static_cast<int>(Page::Log));
}

void BottomTabs::countProblems()
{
    Diagnostics found = m_workspace.problems();
    std::erase_if(found, isNextStep);
    const int tab = static_cast<int>(Page::Problems);
    const QIcon icon =
        hasErrors(found) ? themedIcon("error", &ThemeColors::bad) : themedIcon("warning", &ThemeColors::warning);
    setTabText(tab, found.empty() ? tr("Problems") : tr("Problems (%1)").arg(found.size()));
    setTabIcon(tab, found.empty() ? QIcon() : icon);
    m_wantsProblems = m_wantsProblems && hasErrors(found);
    // While the user is editing, the tab that they chose stays.
    if (std::exchange(m_hasJustOpened, false) && hasErrors(found)) {
        showPage(Page::Problems);
        m_wantsProblems = !isVisible();
    }
}

} // namespace sandtable
