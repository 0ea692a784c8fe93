#include "widgets/editor/edit_menu.h"

#include "core/editing/presets.h"
#include "widgets/common/controls.h"
#include "widgets/common/history_actions.h"
#include "widgets/editor/resize_dialog.h"
#include "widgets/editor/selection_commands.h"
#include "widgets/exchange/sheets/sheet_actions.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace sandtable {

EditMenu::EditMenu(Workspace& workspace, QWidget& window)
    : QMenu(tr("&Edit"), &window)
    , m_workspace(workspace)
{
    addHistoryActions(*this, workspace.document.history());
    addSeparator();
    m_needSelection = {
        makeAction(this,
                   {"cut", tr("Cu&t"), tr("Move the selected region or units to the clipboard"), {}, QKeySequence::Cut},
                   [this] { cutSelection(m_workspace); }),
        makeAction(this, {"copy", tr("&Copy"), tr("Copy the selected region or units"), {}, QKeySequence::Copy},
                   [this] { copySelection(m_workspace); }),
        makeAction(this,
                   {"duplicate", tr("&Duplicate"), tr("Put a copy of each selected unit beside it"), "duplicate",
                    tr("Ctrl+D")},
                   [this] { duplicateSelection(m_workspace); }),
        makeAction(this,
                   {"delete", tr("De&lete"), tr("Remove the selected region or units"), "delete", QKeySequence::Delete},
                   [this] { deleteSelection(m_workspace); }),
    };
    addActions(m_needSelection.mid(0, 2));
    addNewAction(
        this,
        {"paste", tr("&Paste"), tr("Take up what was copied; click the map to lay it down"), {}, QKeySequence::Paste},
        [this] { paste(); });
    addActions(m_needSelection.mid(2));
    addNewAction(this, {"selectAll", tr("Select &All Units"), tr("Select every unit"), {}, QKeySequence::SelectAll},
                 [this] { selectAll(); });
    addSeparator();
    addNewAction(
        this,
        {"resizeMap", tr("Resi&ze the Map…"), tr("Change the map's width and height"), "resize", tr("Ctrl+Shift+M")},
        [this] { resizeMap(); });

    addNewAction(this,
                 {"turnUnits",
                  tr("Turn the U&nits"),
                  tr("Turn the selected units clockwise, to the next way that the grid has"),
                  {},
                  Qt::Key_Q},
                 [this] { turnSelection(m_workspace); });
    addPresets();

    connect(&workspace.selection, &Selection::unitsChanged, this, &EditMenu::refresh);
    connect(&workspace.editor, &EditorState::changed, this, &EditMenu::refresh);
    connect(&workspace.document, &Document::checked, this, &EditMenu::refresh);
}

void EditMenu::refresh()
{
    for (QAction* action : m_needSelection)
        action->setEnabled(m_workspace.editor.region() || !selectedUnitIds(m_workspace).empty());
}

void EditMenu::paste()
{
    const QMimeData* mime = QApplication::clipboard()->mimeData();
    if (std::optional<Clip> clip = clipOnClipboard())
        m_workspace.editor.holdClip(std::move(*clip));
    else if (mime != nullptr && mime->text().contains('\t'))
        pasteUnitTypes(m_workspace, parentWidget());
    else
        emit m_workspace.noticed(tr("There is nothing to paste. Copy a region or some units first."));
}

void EditMenu::selectAll()
{
    UnitIds ids;
    for (const UnitSpec& unit : m_workspace.document.units())
        ids.push_back(unit.id);
    m_workspace.editor.setTool(ToolKind::Select);
    m_workspace.selection.select(ids);
}

void EditMenu::addPresets()
{
    QMenu* menu = addMenu(tr("Real-Time Pre&sets"));
    const auto add = [&](Difficulty difficulty, const ActionSpec& spec) {
        m_presets << addNewAction(menu, spec, [this, difficulty] {
            m_workspace.document.edit(tr("Apply a Preset"),
                                      [&](Encounter& edited) { applyPreset(edited, difficulty); });
        });
    };
    add(Difficulty::Easy, {"easyPreset", tr("&Easy"), tr("Foes wind up for longer, attack less often and run slower")});
    add(Difficulty::Normal,
        {"normalPreset", tr("&Normal"), tr("The foes' default wind-up, cooldown and running speed")});
    add(Difficulty::Hard, {"hardPreset", tr("&Hard"), tr("Foes wind up quickly, attack more often and run faster")});
}

void EditMenu::resizeMap()
{
    ResizeDialog dialog(m_workspace.document.encounter(), parentWidget());
    if (dialog.exec() == QDialog::Accepted)
        m_workspace.document.edit(tr("Resize the Map"), [&](Encounter& edited) { dialog.applyTo(edited); });
}

} // namespace sandtable
