#pragma once

#include "widgets/common/question.h"
#include "widgets/models/document/project_files.h"
#include "widgets/models/document/save_plan.h"

namespace sandtable {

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
