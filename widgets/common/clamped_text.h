#pragma once

#include <QFont>
#include <QSize>

namespace sandtable {

/// The text wrapped into as many lines as fit that room, with the last cut short if need be.
QStringList linesWithin(const QString& text, const QFont& font, QSize room);

} // namespace sandtable
