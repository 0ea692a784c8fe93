#pragma once

#include <QPixmap>

#include <vector>

namespace sandtable {

struct LegendEntry {
    QString name;
    QString meaning;
    QPixmap picture;
    /// The object name of the action that shows and hides it, if there is one.
    QString toggle = {};
};

struct LegendGroup {
    QString title;
    std::vector<LegendEntry> entries;
};

/// Every mark of the boards, the turn cards and the timeline, in the current theme.
std::vector<LegendGroup> drawLegend(qreal pixelRatio);

} // namespace sandtable
