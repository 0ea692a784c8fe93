#include "widgets/editor/selection_commands.h"

#include "core/editing/facing_edits.h"
#include "core/editing/map_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "widgets/art/conversions.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace sandtable {
namespace {

constexpr auto regionType = "application/x-sandtable-region";
constexpr auto unitsType = "application/x-sandtable-units";

void removeSelection(Workspace& workspace, const QString& stepName)
{
    const std::optional<Region> region = workspace.editor.region();
    workspace.document.edit(stepName, [&](Encounter& edited) {
        if (region)
            clearRegion(edited, *region);
        else
            removeUnits(edited, selectedUnitIds(workspace));
    });
    emit workspace.noticed(region ? tr("The region was cleared. Undo brings it back.")
                                  : tr("The selected units were removed. Undo brings them back."));
}

} // namespace

UnitIds selectedUnitIds(const Workspace& workspace)
{
    UnitIds ids = workspace.selection.units();
    std::erase_if(ids, [&](const std::string& id) { return !findUnit(workspace.document.encounter(), id); });
    return ids;
}

void copySelection(const Workspace& workspace)
{
    const Encounter& encounter = workspace.document.encounter();
    const std::optional<Region>& region = workspace.editor.region();
    const Clip clip = region ? copyRegion(encounter, *region) : copyUnits(encounter, selectedUnitIds(workspace));
    auto* mime = new QMimeData;
    mime->setData(clip.hasTerrain ? regionType : unitsType, QByteArray::fromStdString(writeEncounter(clip.piece)));
    QApplication::clipboard()->setMimeData(mime);
}

void cutSelection(Workspace& workspace)
{
    copySelection(workspace);
    removeSelection(workspace, tr("Cut"));
}

void deleteSelection(Workspace& workspace)
{
    removeSelection(workspace, tr("Delete"));
}

void duplicateSelection(Workspace& workspace)
{
    if (const std::optional<Region>& region = workspace.editor.region()) {
        workspace.editor.holdClip(copyRegion(workspace.document.encounter(), *region));
        return;
    }
    const UnitIds originals = selectedUnitIds(workspace);
    UnitIds copies;
    workspace.document.edit(tr("Duplicate"), [&](Encounter& edited) { copies = duplicateUnits(edited, originals); });
    if (copies.size() < originals.size())
        emit workspace.noticed(tr("Not every unit could be copied: the map or the list of units is full."));
    if (!copies.empty())
        workspace.selection.select(copies);
}

void turnSelection(Workspace& workspace)
{
    workspace.document.edit(tr("Turn Units"),
                            [&](Encounter& edited) { turnUnits(edited, selectedUnitIds(workspace)); });
}

std::optional<Clip> clipOnClipboard()
{
    const QMimeData* mime = QApplication::clipboard()->mimeData();
    if (mime == nullptr)
        return std::nullopt;
    const bool hasTerrain = mime->hasFormat(regionType);
    Diagnostics unused;
    std::optional<Encounter> piece =
        readEncounter(mime->data(hasTerrain ? regionType : unitsType).toStdString(), unused);
    return piece ? std::optional(Clip{std::move(*piece), hasTerrain}) : std::nullopt;
}

} // namespace sandtable
