#pragma once

#include <QMenu>
#include <QToolButton>

#include <functional>

namespace sandtable {

/// A button whose menu is filled afresh each time that it opens.
QToolButton* makeMenuButton(const char* name, const QString& text, const QString& tip,
                            const std::function<void(QMenu&)>& fill);

} // namespace sandtable
