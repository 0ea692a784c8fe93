#pragma once

#include "widgets/common/controls.h"
#include "widgets/project/project_rows.h"

#include <QListView>

namespace sandtable {

/// The open project's files, with their pictures, odds and problems.
class ProjectPanel : public QWidget {
    Q_OBJECT

public:
    ProjectPanel(const Project& project, const ProjectOdds& odds);

    /// Marks the file that is in front; none for a path that the project lacks.
    void markCurrent(const QString& path);
    /// Puts a button beside the project's name.
    void offer(QAction* action);

signals:
    void openRequested(const QString& path);
    void newEncounterRequested();
    void newCampaignRequested();
    /// The path is empty where there is no file.
    void menuRequested(const QString& path, QPoint globalPoint);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void choose(const QModelIndex& index);
    void refreshProgress();

    const Project& m_project;
    const ProjectOdds& m_odds;
    ProjectRows* m_rows;
    QListView* m_list = new QListView;
    QLabel* m_name = makeLabel({}, "headline", "projectName");
    QBoxLayout* m_top = nullptr;
    QLabel* m_progress = makeWrappingLabel({}, "help", "projectProgress");
    QString m_current;
};

} // namespace sandtable
