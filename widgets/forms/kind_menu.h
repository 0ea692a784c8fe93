#pragma once

#include "core/model/records.h"

#include <QPoint>

#include <functional>

class QWidget;

namespace sandtable {

/// Pops up the shape's kinds, each beside its help, and gives `take` the name of any that is chosen.
void offerKindsOf(const RecordShape& shape, QWidget* parent, QPoint at, std::function<void(const std::string&)> take);

} // namespace sandtable
