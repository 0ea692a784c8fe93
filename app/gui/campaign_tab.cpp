#include "app/gui/campaign_tab.h"

#include "widgets/common/history_actions.h"

#include <QMenu>
#include <QToolBar>

namespace sandtable {

CampaignTab::CampaignTab(const QString& path, Project& project, const QList<QAction*>& fileTools)
    : m_project(project)
    , m_page(new CampaignPage(path, project))
{
    setCentralWidget(m_page);
    auto* edit = new QMenu(tr("&Edit"), this);
    auto* bar = new QToolBar;
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->setStyleSheet("QToolBar { padding: 2px; }");
    bar->addActions(fileTools);
    bar->addSeparator();
    bar->addActions(addHistoryActions(*edit, document().history()));
    setMenuWidget(bar);
    setOffers({.editMenu = edit});
    connect(m_page, &CampaignPage::openRequested, this, &CampaignTab::openRequested);
    connect(m_page, &CampaignPage::noticed, this, &Tab::noticed);
    connect(&document(), &CampaignDocument::changed, this, &Tab::stateChanged);
    connect(&document().history(), &QUndoStack::cleanChanged, this, &Tab::stateChanged);
    connect(this, &Tab::stateChanged, &project, [this] {
        const QString own = document().path();
        m_project.setUnsavedStages(
            own, isModified() ? std::optional(stagePathsOf(document().campaign(), own)) : std::nullopt);
    });
}

CampaignTab::~CampaignTab()
{
    document().disconnect(this);
    document().history().disconnect(this);
    m_project.setUnsavedStages(document().path(), {});
}

} // namespace sandtable
