#pragma once

#include "widgets/models/workspace.h"

#include <QTabWidget>

namespace sandtable {

class BalancePane;

/// The log, the tables, the odds, the plan, the chances, the problems and the console.
class BottomTabs : public QTabWidget {
    Q_OBJECT

public:
    /// In the order of the tabs.
    enum class Page : std::uint8_t { Log, Units, Matchups, Formulas, Balance, Plan, Chances, Problems, Console };

    explicit BottomTabs(Workspace& workspace);

    /// Also brings back the dock, if it is closed.
    void showPage(Page page);
    const BalancePane& balance() const { return *m_balance; }

private:
    void countProblems();

    Workspace& m_workspace;
    BalancePane* m_balance;
    bool m_hasJustOpened = false;
};

} // namespace sandtable
