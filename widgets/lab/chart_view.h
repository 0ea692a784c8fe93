#pragma once

#include "core/lab/findings/findings.h"

#include <QWidget>

namespace sandtable {

using LinkHandler = std::function<void(const Link&)>;

/// Draws a chart in the theme's colours. The pointer or the arrow keys pick a bar or a point, whose figures become the
/// accessible description, and a click or Enter follows its link. Its height depends on its width.
QWidget* makeChartView(const Chart& chart, const LinkHandler& follow);

} // namespace sandtable
