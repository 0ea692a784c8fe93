#pragma once

#include "widgets/models/studies/lab.h"

#include <QWidget>

namespace sandtable {

/// The battles behind the figure that was clicked, each to be watched with a click. Hidden while there is none.
QWidget* makeRunList(Lab& lab);

} // namespace sandtable
