#pragma once

#include "widgets/models/document/project_files.h"
#include "widgets/models/document/save_plan.h"

#include <QMessageBox>

namespace sandtable {

/// Returns the index of the chosen answer. The first is the default, and Escape gives the last.
qsizetype ask(QWidget& window, QMessageBox::Icon icon, const QString& text, const QStringList& answers);

/// Shows the errors, if there are any.
void report(QWidget& window, const QString& what, const Diagnostics& diagnostics);
/// For a file dialog: the project's, else that of the file last used.
QString startingFolder(const ProjectFiles& project);

struct LostWork {
    QString title;
    /// Empty if it was never saved.
    QString path;
    /// The autosave's own file.
    QString copy;
};
enum class RecoveryAnswer : std::uint8_t { Recover, Discard, Later };
RecoveryAnswer askAboutRecovery(QWidget& window, const std::vector<LostWork>& lost);

enum class SaveAnswer : std::uint8_t { SaveElsewhere, Overwrite, Reload, Cancel };

/// Names the file and what is at stake. The default answer loses nothing.
SaveAnswer askAbout(QWidget& window, const SaveObstacle& obstacle);

} // namespace sandtable
