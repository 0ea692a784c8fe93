#include "widgets/editor/edit_menu.h"

#include "core/editing/facing_edits.h"
#include "core/editing/map_edits.h"
#include "core/editing/presets.h"
#include "core/files/encounters/encounter_file.h"
#include "widgets/common/controls.h"
#include "widgets/editor/resize_dialog.h"
#include "widgets/exchange/sheets/sheet_actions.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QToolBar>

namespace sandtable {
namespace {

constexpr auto regionType = "application/x-sandtable-region";
constexpr auto unitsType = "application/x-sandtable-units";

} // namespace

EditMenu::EditMenu(Workspace& workspace, QWidget& window)
    : QMenu(tr("&Edit"), &window)
    , m_workspace(workspace)
{
    addHistory();
    addSeparator();
    m_needSelection = {
        makeAction(this,
                   {"cut", tr("Cu&t"), tr("Move the selected region or units to the clipboard"), {}, QKeySequence::Cut},
                   [this] {
                       copy();
                       removeSelected(tr("Cut"));
                   }),
        makeAction(this, {"copy", tr("&Copy"), tr("Copy the selected region or units"), {}, QKeySequence::Copy},
                   [this] { copy(); }),
        makeAction(this,
                   {"duplicate", tr("&Duplicate"), tr("Put a copy of each selected unit beside it"), "duplicate",
                    tr("Ctrl+D")},
                   [this] { duplicate(); }),
        makeAction(this,
                   {"delete", tr("De&lete"), tr("Remove the selected region or units"), "delete", QKeySequence::Delete},
                   [this] { removeSelected(tr("Delete")); }),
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
                 [this] { turnUnits(); });
    addPresets();

    connect(&workspace.selection, &Selection::unitsChanged, this, &EditMenu::refresh);
    connect(&workspace.editor, &EditorState::changed, this, &EditMenu::refresh);
    connect(&workspace.document, &Document::checked, this, &EditMenu::refresh);
}

void EditMenu::addTo(QToolBar& toolBar) const
{
    toolBar.addActions(m_history);
}

void EditMenu::addHistory()
{
    QUndoStack* history = &m_workspace.document.history();
    QAction* undo = addNewAction(this, {"undo", tr("&Undo"), tr("Undo the last edit"), "undo", QKeySequence::Undo},
                                 [=] { history->undo(); });
    QAction* redo =
        addNewAction(this, {"redo", tr("&Redo"), tr("Do the undone edit again"), "redo", tr("Ctrl+Shift+Z")},
                     [=] { history->redo(); });
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    const auto describe = [=] {
        undo->setEnabled(history->canUndo());
        redo->setEnabled(history->canRedo());
        undo->setText(tr("&Undo %1").arg(plainCaption(history->undoText())).trimmed());
        redo->setText(tr("&Redo %1").arg(plainCaption(history->redoText())).trimmed());
    };
    connect(history, &QUndoStack::indexChanged, this, describe);
    describe();
    m_history = {undo, redo};
}

void EditMenu::refresh()
{
    for (QAction* action : m_needSelection)
        action->setEnabled(m_workspace.editor.region() || !selectedUnits().empty());
}

UnitIds EditMenu::selectedUnits() const
{
    UnitIds ids = m_workspace.selection.units();
    std::erase_if(ids, [this](const std::string& id) { return !findUnit(m_workspace.document.encounter(), id); });
    return ids;
}

void EditMenu::copy() const
{
    const Encounter& encounter = m_workspace.document.encounter();
    const std::optional<Region>& region = m_workspace.editor.region();
    const Clip clip = region ? copyRegion(encounter, *region) : copyUnits(encounter, selectedUnits());
    auto* mime = new QMimeData;
    mime->setData(clip.hasTerrain ? regionType : unitsType, QByteArray::fromStdString(writeEncounter(clip.piece)));
    QApplication::clipboard()->setMimeData(mime);
}

void EditMenu::paste()
{
    const QMimeData* mime = QApplication::clipboard()->mimeData();
    const bool hasTerrain = mime != nullptr && mime->hasFormat(regionType);
    Diagnostics unused;
    std::optional<Encounter> piece = mime != nullptr
        ? readEncounter(mime->data(hasTerrain ? regionType : unitsType).toStdString(), unused)
        : std::nullopt;
    if (piece)
        m_workspace.editor.holdClip({std::move(*piece), hasTerrain});
    else if (mime != nullptr && mime->text().contains('\t'))
        pasteUnitTypes(m_workspace, parentWidget());
    else
        emit m_workspace.noticed(tr("There is nothing to paste. Copy a region or some units first."));
}

void EditMenu::removeSelected(const QString& stepName)
{
    const std::optional<Region> region = m_workspace.editor.region();
    m_workspace.document.edit(stepName, [&](Encounter& edited) {
        if (region)
            clearRegion(edited, *region);
        else
            removeUnits(edited, selectedUnits());
    });
    emit m_workspace.noticed(region ? tr("The region was cleared. Undo brings it back.")
                                    : tr("The selected units were removed. Undo brings them back."));
}

void EditMenu::duplicate()
{
    if (const std::optional<Region>& region = m_workspace.editor.region()) {
        m_workspace.editor.holdClip(copyRegion(m_workspace.document.encounter(), *region));
        return;
    }
    UnitIds copies;
    m_workspace.document.edit(tr("Duplicate"),
                              [&](Encounter& edited) { copies = duplicateUnits(edited, selectedUnits()); });
    if (copies.size() < selectedUnits().size())
        emit m_workspace.noticed(tr("Not every unit could be copied: the map or the list of units is full."));
    if (!copies.empty())
        m_workspace.selection.select(copies);
}

void EditMenu::selectAll()
{
    UnitIds ids;
    for (const UnitSpec& unit : m_workspace.document.units())
        ids.push_back(unit.id);
    m_workspace.editor.setTool(ToolKind::Select);
    m_workspace.selection.select(ids);
}

void EditMenu::turnUnits()
{
    m_workspace.document.edit(tr("Turn Units"),
                              [&](Encounter& edited) { sandtable::turnUnits(edited, selectedUnits()); });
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
