#pragma once

#include "widgets/models/campaign/campaign_odds.h"

#include <QWidget>

namespace sandtable {

/// A button for each player, with its chance of finishing. They are the chart's key, and pick whose figures lead.
class PlayerTiles : public QWidget {
    Q_OBJECT

public:
    explicit PlayerTiles(CampaignOdds& odds);

private:
    class Tile;

    void refresh();

    CampaignOdds& m_odds;
    std::vector<Tile*> m_tiles;
};

} // namespace sandtable
