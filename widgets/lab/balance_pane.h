#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/lab/study_cards.h"
#include "widgets/models/workspace.h"

#include <QProgressBar>
#include <QScrollArea>
#include <QWidget>

class QComboBox;

namespace sandtable {

class ReportExport;
class SettingsShelf;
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
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Empty on the page of live odds.
    std::optional<StudyKind> kind() const;
    void makeActions();
    QLayout* makeTopRow();
    QWidget* makeOddsPage();
    void turnTo(std::optional<StudyKind> kind, const QString& path = {});
    /// False where its settings need the user first.
    bool startsUnasked(StudyKind kind, const QString& path) const;
    /// Whether the settings leave too little room for findings that there are.
    bool isCramped() const;
    void foldSettingsIfCramped();
    void start();
    void showFindings();
    void refresh();
    QString notice() const;
    void exportReport();
    void exportCsv();
    /// Empty if the user cancels.
    QString askForFile(const QString& title, const QString& suffix);
    void save(const QString& path, const Result<std::string>& text);

    Workspace& m_workspace;
    QComboBox* m_pages = new ChoiceBox("studyPages", tr("Study"));
    QPushButton* m_start = makePlainButton("startStudy", {});
    QProgressBar* m_progress = makeProgressBar(tr("Progress of the study"));
    QLabel* m_player = makeLabel({}, "muted", "studyPlayer");
    QAction* m_report = nullptr;
    QAction* m_csv = nullptr;
    QList<StudyGroup> m_groups;
    StudyForm* m_form;
    SettingsShelf* m_shelf;
    ReportExport* m_reportExport;
    QAction* m_showSettings = nullptr;
    QToolButton* m_settingsButton = nullptr;
    bool m_wasCramped = false;
    QLabel* m_notice = makeWrappingLabel({}, "shared", "studyNotice");
    /// Why the last study could not run.
    QString m_failure;
    QWidget* m_odds = nullptr;
    QScrollArea* m_findings = new QScrollArea;
};

} // namespace sandtable
