#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/models/workspace.h"

#include <QProgressBar>
#include <QScrollArea>
#include <QWidget>

class QComboBox;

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
    void exportReport();
    void exportCsv();
    void save(const QString& title, const QString& suffix, const std::string& text);

    Workspace& m_workspace;
    QComboBox* m_pages = new ChoiceBox("studyPages", tr("Study"));
    QPushButton* m_start = makePlainButton("startStudy", {});
    QProgressBar* m_progress = makeProgressBar(tr("Progress of the study"));
    QLabel* m_player = makeLabel({}, "muted", "studyPlayer");
    QAction* m_report = nullptr;
    QAction* m_csv = nullptr;
    StudyForm* m_form;
    QLabel* m_notice = makeWrappingLabel({}, "shared", "studyNotice");
    /// Why the last study could not run.
    QString m_failure;
    QWidget* m_odds = nullptr;
    QScrollArea* m_findings = new QScrollArea;
};

} // namespace sandtable
