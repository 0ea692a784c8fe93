#pragma once

#include "widgets/models/document/save_plan.h"

#include <QMessageBox>

namespace sandtable {

/// Returns the index of the chosen answer. The first is the default, and Escape gives the last.
qsizetype ask(QWidget& window, QMessageBox::Icon icon, const QString& text, const QStringList& answers);

enum class SaveAnswer : std::uint8_t { SaveElsewhere, Overwrite, Reload, Cancel };

/// Names the file and what is at stake. The default answer loses nothing.
SaveAnswer askAbout(QWidget& window, const SaveObstacle& obstacle);

} // namespace sandtable
