#pragma once

#include "app/gui/tab.h"
#include "widgets/campaign/campaign_page.h"

namespace sandtable {

/// A project file's page, with its own undo.
class CampaignTab : public Tab {
    Q_OBJECT

public:
    CampaignTab(const QString& path, ProjectFiles& files, const QList<QAction*>& fileTools);

    CampaignDocument& document() const { return m_page->document(); }

    QString title() const override { return document().title(); }
    QString path() const override { return document().path(); }
    bool isModified() const override { return document().isModified(); }
    bool isCounting() const override { return m_page->odds().isBusy(); }
    bool save() override { return m_page->save(); }
    void giveUp() override { document().discardAutosave(); }

signals:
    void openRequested(const QString& path);

private:
    CampaignPage* m_page;
};

} // namespace sandtable
