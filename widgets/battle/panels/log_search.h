#pragma once

#include "widgets/battle/panels/log_table.h"
#include "widgets/common/controls.h"

class QLineEdit;
class QMenu;

namespace sandtable {

/// One row that narrows the log by words, units and kinds of event. Closing it lets every line back.
class LogSearch : public QWidget {
    Q_OBJECT

public:
    LogSearch(Workspace& workspace, LogTable& table);

    void open();
    /// Opens it, with only this unit's lines.
    void showOnly(const std::string& unit);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QToolButton* makeMenuButton(const char* name, const QString& tip, void (LogSearch::*fill)(QMenu&));
    void fillUnits(QMenu& menu);
    void fillKinds(QMenu& menu);
    template <typename Item>
    void addTick(QMenu& menu, const QString& text, std::set<Item>& ticked, const Item& item);
    void apply();
    void dismiss();

    Workspace& m_workspace;
    LogTable& m_table;
    LogFilter m_filter;
    QLineEdit* m_words;
    QToolButton* m_units;
    QToolButton* m_kinds;
    QLabel* m_count = makeLabel({}, "muted", "logCount");
};

} // namespace sandtable
