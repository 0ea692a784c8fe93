#pragma once

#include "widgets/models/campaign/campaign_odds.h"

#include <QColor>
#include <QPainterPath>

// Players' curves differ in the shape of their marks as well as in colour.
namespace sandtable {

QString captionOf(CampaignOdds::Player player);
/// For the current theme.
QColor colorOf(CampaignOdds::Player player);
QPainterPath markOf(CampaignOdds::Player player, QPointF centre, double radius);

} // namespace sandtable
