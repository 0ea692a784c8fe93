#pragma once

#include "core/exchange/sync/counterpart.h"
#include "widgets/common/controls.h"

#include <QDialog>
#include <QPlainTextEdit>
#include <QTableWidget>

namespace sandtable {

/// Lists how an encounter and its linked file differ, asks about each conflict, and shows the lines that would be
/// written. It changes nothing itself.
class SyncDialog : public QDialog {
    Q_OBJECT

public:
    /// The file must outlive it.
    SyncDialog(const Counterpart& linked, SyncWay way, QWidget* parent);

    const Differences& judged() const { return m_judged; }
    /// Once the dialog has been accepted.
    const Settlement& settlement() const { return *m_settlement; }

private:
    void addRow(std::size_t index);
    QWidget* makeChoice(std::size_t index);
    void refresh();
    void showLines();
    QString summary() const;

    const Counterpart& m_linked;
    SyncWay m_way;
    QString m_file;
    Differences m_judged;
    Result<Settlement> m_settlement;
    QLabel* m_summary = makeWrappingLabel({}, "headline", "syncSummary");
    QTableWidget* m_table = new QTableWidget;
    QPlainTextEdit* m_lines = new QPlainTextEdit;
    QPushButton* m_accept = nullptr;
};

} // namespace sandtable
