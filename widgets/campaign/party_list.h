#pragma once

#include "widgets/models/campaign/campaign_odds.h"

#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace sandtable {

/// The members who fight every battle, with the ways to add, rename and remove them.
class PartyList : public QWidget {
    Q_OBJECT

public:
    PartyList(CampaignDocument& document, const CampaignOdds& odds);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// As it looks in its first battle; none until the campaign has been opened.
    QIcon iconOf(const PartyMember& member);
    void takeFromFirstEncounter();
    void fillAddMenu(QMenu& menu);
    void add(const std::string& type);
    void refresh();
    void fitMembers();

    CampaignDocument& m_document;
    const CampaignOdds& m_odds;
    SpriteStore m_sprites;
    QListWidget* m_members = new QListWidget;
    QLabel* m_hint;
    QPushButton* m_take;
    QAction* m_remove;
    /// What the list was filled from.
    std::vector<PartyMember> m_shown;
    const Itinerary* m_shownIn = nullptr;
};

} // namespace sandtable
