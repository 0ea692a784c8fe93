#include "widgets/editor/rulebook_actions.h"

#include "core/editing/entry_edits.h"
#include "core/files/encounters/rulebook_file.h"
#include "widgets/common/controls.h"
#include "widgets/models/document/document_file.h"
#include "widgets/models/support/bundled.h"

#include <QDir>
#include <QMenu>

namespace sandtable {
namespace {

// `adopt` gives an encounter the rulebook under that name.
void createRulebook(Workspace& workspace, QWidget* parent,
                    const std::function<void(Encounter&, const std::string&)>& adopt)
{
    const QString folder = workspace.document.folder();
    const QString path =
        askWhereToSave(parent, tr("Save the New Rulebook"), folder.isEmpty() ? QDir::homePath() : folder,
                       tr("JSON files (*.json)"), "json", "rulebook.json");
    if (path.isEmpty())
        return;

    Encounter changed = workspace.document.encounter();
    adopt(changed, (folder.isEmpty() ? path : QDir(folder).relativeFilePath(path)).toStdString());
    const Result<void> written = writeExport(workspace.document, path, writeRulebook(changed.rulebook.value()));
    if (!written) {
        emit workspace.noticed(tr("The rulebook was not made: %1").arg(toQt(toText(written.error()))));
        return;
    }
    workspace.document.edit(tr("New Rulebook"), [&](Encounter& edited) { edited = changed; });
    emit workspace.editor.revealRequested({Owner::ofRulebook(), {}});
    emit workspace.noticed(
        tr("Made %1. Saving the encounter saves changes to its rulebook too.").arg(QDir::toNativeSeparators(path)));
}

} // namespace

void addRulebookActions(Workspace& workspace, QMenu& menu)
{
    QWidget* parent = menu.parentWidget();
    menu.addSeparator();
    addNewAction(&menu,
                 {"newRulebook", tr("New Rulebook from This Encounter…"),
                  tr("Move its rules, terrain and types into a file that others can share")},
                 [=, &workspace] { createRulebook(workspace, parent, extractRulebook); });
    for (const Rulebook& shipped : rulebooks()) {
        const QString name = toQt(toText(shipped.settings.values.at("name")));
        addNewAction(&menu,
                     {"copyRulebook", tr("New Rulebook from \"%1\"…").arg(name),
                      toQt(toText(shipped.settings.values.at("description")))},
                     [=, &workspace, &shipped] {
                         createRulebook(workspace, parent, [&](Encounter& encounter, const std::string& file) {
                             encounter.rulebook = shipped;
                             encounter.settings.values["rulebook"] = file;
                         });
                     });
    }
}

} // namespace sandtable
