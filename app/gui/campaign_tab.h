#pragma once

#include "app/gui/tab.h"
#include "widgets/campaign/campaign_page.h"
#include "widgets/models/project/project.h"

namespace sandtable {

/// A project file's page, with its own undo.
class CampaignTab : public Tab {
    Q_OBJECT

public:
    CampaignTab(const QString& path, Project& project, const QList<QAction*>& fileTools);

    ~CampaignTab() override;
    Q_DISABLE_COPY_MOVE(CampaignTab)

    CampaignDocument& document() const { return m_page->document(); }

    QString title() const override { return document().title(); }
    QString path() const override { return document().path(); }
    QUndoStack* history() const override { return &document().history(); }
    bool isCounting() const override { return m_page->odds().isBusy(); }
    bool save() override { return m_page->save(); }
    void giveUp() override { document().discardAutosave(); }

signals:
    void openRequested(const QString& path);

private:
    Project& m_project;
    CampaignPage* m_page;
};

} // namespace sandtable
