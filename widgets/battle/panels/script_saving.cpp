#include "widgets/battle/panels/script_saving.h"

#include "core/files/battles/test_script.h"
#include "widgets/common/controls.h"
#include "widgets/models/document/document_file.h"

#include <QDir>
#include <QMessageBox>

namespace sandtable {
namespace {

// Empty if the script should pass on the encounter's file as it is now.
QString doubtAboutScript(const Workspace& workspace)
{
    if (workspace.branches.isOutdated())
        return tr("This branch is not of the encounter as it is now, so the script may fail on that.");
    if (workspace.document.path().isEmpty())
        return tr("The encounter has no file yet: save it beside the script as encounter.json.");
    return workspace.document.isModified() ? tr("Save the encounter too, or the script may fail on its file.")
                                           : QString();
}

} // namespace

void saveTestScript(Workspace& workspace, QWidget& parent)
{
    workspace.playback.pause();
    const Document& document = workspace.document;
    const Branch branch = workspace.branches.current();
    const QString doubt = doubtAboutScript(workspace);
    const QString stem = document.path().isEmpty() ? "encounter" : QFileInfo(document.path()).completeBaseName();
    const QString path = askWhereToSave(parent.window(), tr("Save as a Test Script"), document.folder(),
                                        tr("Scripts (*.txt)"), "txt", stem + ".test.txt");
    if (path.isEmpty())
        return;
    const QFileInfo file(path);
    const QString encounter =
        document.path().isEmpty() ? "encounter.json" : file.dir().relativeFilePath(document.path());
    const std::string text =
        writeTestScript(*branch.timeline, branch.bookmarks, {encounter.toStdString(), file.fileName().toStdString()});
    const Result<void> saved = writeExport(document, path, text);
    if (saved && doubt.isEmpty()) {
        emit workspace.noticed(
            tr("Saved %1. Its first line is the command that runs it.").arg(QDir::toNativeSeparators(path)));
        return;
    }
    QMessageBox box(saved ? QMessageBox::Information : QMessageBox::Warning, tr("Save as a Test Script"),
                    saved ? tr("Saved %1.\n\n%2").arg(file.fileName(), doubt)
                          : tr("The script could not be saved.\n\n%1").arg(toQt(toText(saved.error()))),
                    QMessageBox::Ok, parent.window());
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

} // namespace sandtable
