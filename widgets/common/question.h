#pragma once

#include <QMessageBox>

namespace sandtable {

/// Returns the index of the chosen answer. `usual` is the default, and Escape gives the last.
qsizetype ask(QWidget& window, QMessageBox::Icon icon, const QString& text, const QStringList& answers,
              qsizetype usual = 0);

} // namespace sandtable
