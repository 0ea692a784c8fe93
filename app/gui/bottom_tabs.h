#pragma once

#include "widgets/models/workspace.h"

#include <QTabWidget>

namespace sandtable {

class BalancePane;
class LogView;

/// The log, the tables, the odds, the plan, the chances, the problems and the console.
class BottomTabs : public QTabWidget {
    Q_OBJECT

public:
    /// In the order of the tabs.
    enum class Page : std::uint8_t { Log, Units, Matchups, Formulas, Balance, Plan, Chances, Problems, Console };

    explicit BottomTabs(Workspace& workspace);

    /// Also brings back the dock, if it is closed.
    void showPage(Page page);
    /// Keeps the pages that suit the mode. Outside Balance, it takes the lab back into its own page.
    void turnTo(Mode mode);
    /// Whether an encounter with errors was opened while the tab was out of view. It says so once.
    bool takeWishForProblems() { return std::exchange(m_wantsProblems, false); }
    BalancePane& balance() const { return *m_balance; }
    LogView& log() const { return *m_log; }

private:
    void countProblems();

    Workspace& m_workspace;
    LogView* m_log;
    BalancePane* m_balance;
    QWidget* m_balancePage = new QWidget;
    bool m_hasJustOpened = false;
    bool m_wantsProblems = false;
};

} // namespace sandtable
