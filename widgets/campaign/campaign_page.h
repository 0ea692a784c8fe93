#pragma once

#include "widgets/models/campaign/campaign_odds.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedWidget;

namespace sandtable {

class StageList;

/// Edits a project file, and shows how hard its campaign is. It counts only while it is shown.
class CampaignPage : public QWidget {
    Q_OBJECT

public:
    /// The files must outlive it.
    CampaignPage(const QString& path, ProjectFiles& files);
    ~CampaignPage() override;
    Q_DISABLE_COPY_MOVE(CampaignPage)

    CampaignDocument& document() { return m_document; }
    const CampaignOdds& odds() const { return m_odds; }
    /// Asks before it loses anything. False if the changes are still unsaved.
    bool save();

signals:
    void openRequested(const QString& path);
    /// News that needs no answer, the document's included.
    void noticed(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeNameBox();
    QWidget* makeCarryRow();
    QWidget* makeInvitation();
    void showInvitationIfEmpty();

    CampaignDocument m_document;
    CampaignOdds m_odds;
    StageList* m_stages;
    QStackedWidget* m_results;
    QLabel* m_advice;
    QPushButton* m_addAll;
};

} // namespace sandtable
