#pragma once

#include "core/lab/findings/findings.h"

#include <QWidget>

namespace sandtable {

using LinkHandler = std::function<void(const Link&)>;

/// Draws a chart in the theme's colours. A click on a bar or a point follows its link.
QWidget* makeChartView(const Chart& chart, const LinkHandler& follow);

} // namespace sandtable
