#pragma once

#include <QPainter>

#include <map>

namespace sandtable {

/// The chance of each amount of health that a unit may be left with.
struct HealthChart {
    std::map<int, double> chances;
    int now = 0;
    int most = 1;

    /// In pixels. One bar needs less than a spread does, and none needs nothing.
    int height() const { return chances.size() > 1 ? 56 : (chances.empty() ? 0 : 28); }
    /// A knock-out is at the left, and full health at the right. Labels go to the likeliest bars that have room.
    void draw(QPainter& painter, const QRect& bounds) const;
};

} // namespace sandtable
