#pragma once

#include "widgets/models/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QScrollArea;

namespace sandtable {

class StudyForm;

/// The live odds, and the studies with their settings, progress and findings. Its `actions()` belong in a menu too.
class BalancePane : public QWidget {
    Q_OBJECT

public:
    explicit BalancePane(Workspace& workspace);

signals:
    /// It should be brought into view; with room for charts, if they are coming.
    void wanted(bool needsRoom);

protected:
    void changeEvent(QEvent* event) override;

private:
    /// Empty on the page of live odds.
    std::optional<StudyKind> kind() const;
    void makeActions();
    QLayout* makeTopRow();
    QWidget* makeOddsPage();
    void turnTo(std::optional<StudyKind> kind, const QString& path = {});
    void start();
    void showFindings();
    void refresh();
    void apply();
    void exportReport();
    void exportCsv();
    void save(const QString& title, const QString& suffix, const std::string& text);

    Workspace& m_workspace;
    QComboBox* m_pages;
    QPushButton* m_start;
    QPushButton* m_apply;
    QProgressBar* m_progress;
    QAction* m_report = nullptr;
    QAction* m_csv = nullptr;
    StudyForm* m_form;
    QLabel* m_notice;
    /// Why the last study could not run.
    QString m_failure;
    QWidget* m_odds;
    QScrollArea* m_findings;
};

} // namespace sandtable
