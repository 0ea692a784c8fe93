#include "widgets/editor/terrain_presets.h"

#include "core/editing/preset_merge.h"
#include "core/files/encounters/rulebook_file.h"
#include "widgets/art/terrain_art.h"
#include "widgets/common/controls.h"
#include "widgets/forms/sentences.h"
#include "widgets/models/support/bundled.h"

#include <QListWidget>

namespace sandtable {
namespace {

const Encounter& stockTerrain()
{
    static const Encounter model = [] {
        Diagnostics unused;
        return modelOf(readRulebook(readResource(":/stock-terrain.json").value(), unused).value());
    }();
    return model;
}

std::optional<Terrain> terrainNamed(const Encounter& encounter, const std::string& name)
{
    const Legend legend = legendOf(encounter);
    const auto found = std::ranges::find(legend.usersOwn(), name, &Terrain::name);
    return found != legend.usersOwn().end() ? std::optional(*found) : std::nullopt;
}

QString effectsOfTerrain(const Terrain& terrain)
{
    QStringList effects;
    if (terrain.blocksMovement)
        effects << tr("cannot be entered");
    if (terrain.blocksSight)
        effects << tr("blocks sight");
    if (terrain.moveCost > 1)
        effects << tr("takes %1 steps").arg(terrain.moveCost);
    if (terrain.cover != 0)
        effects << (terrain.cover > 0 ? tr("gives cover") : tr("leaves a unit exposed"));
    if (terrain.shields != Cover::None)
        effects << tr("shields those beside it");
    if (terrain.damage > 0)
        effects << tr("deals %1 damage on entry").arg(terrain.damage);
    return effects.isEmpty() ? tr("Only for its look") : withCapital(effects.join(", "));
}

// Stock cover is in percent. A game whose own covers are all small counts it in pips, as a d20 does.
bool countsCoverInPips(const Encounter& encounter)
{
    const Legend legend = legendOf(encounter);
    double most = 0;
    for (const Terrain& terrain : legend.usersOwn())
        most = std::max(most, std::abs(terrain.cover));
    return most > 0 && most < 10 && !resolve(encounter).rules.formulas.hitChance.empty();
}

Rulebook presetOfTerrain(const Encounter& encounter, const std::string& name)
{
    Settings settings = settingsOf(stockTerrain(), Owner::ofEntry(Catalog::Terrain, name));
    if (const auto cover = settings.values.find("cover");
        cover != settings.values.end() && countsCoverInPips(encounter))
        cover->second = std::get<double>(cover->second) / 10;
    Rulebook preset;
    preset.catalogs[indexOf(Catalog::Terrain)].emplace(name, std::move(settings));
    return preset;
}

void takeUpStockTerrain(Workspace& workspace, std::string name)
{
    if (!terrainNamed(workspace.document.encounter(), name)) {
        Result<std::vector<MergedEntry>> merged;
        workspace.document.edit(tr("Add %1").arg(toQt(name)), [&](Encounter& edited) {
            merged = mergePreset(edited, presetOfTerrain(edited, name), {}, workspace.rulesOwner().inRulebook);
        });
        if (!merged) {
            emit workspace.noticed(tr("It cannot be added: %1.").arg(toQt(merged.error().message)));
            return;
        }
        name = merged->front().owner.name;
        emit workspace.editor.revealRequested({merged->front().owner, {}});
    }
    if (const std::optional<Terrain> terrain = terrainNamed(workspace.document.encounter(), name)) {
        workspace.editor.paintWith(terrain->glyph);
        emit workspace.noticed(tr("Drag on the map to paint %1. %2.").arg(toQt(name), effectsOfTerrain(*terrain)));
    }
}

} // namespace

QList<QAction*> makeTerrainPresets(Workspace& workspace, QObject* owner)
{
    QList<QAction*> presets;
    const Legend legend = legendOf(stockTerrain());
    for (const Terrain& terrain : legend.usersOwn()) {
        QAction* preset = makeAction(owner, {"", withCapital(toQt(terrain.name)), effectsOfTerrain(terrain)},
                                     [&workspace, name = terrain.name] { takeUpStockTerrain(workspace, name); });
        preset->setObjectName("terrainPreset:" + toQt(terrain.name));
        preset->setIcon(spriteIcon(terrainArt(terrain, {})));
        presets << preset;
    }
    return presets;
}

QWidget* makePresetGallery(const QList<QAction*>& presets)
{
    auto* gallery = new QListWidget;
    gallery->setObjectName("terrainGallery");
    gallery->setAccessibleName(tr("Ready-made terrain"));
    gallery->setViewMode(QListView::IconMode);
    gallery->setMovement(QListView::Static);
    gallery->setResizeMode(QListView::Adjust);
    gallery->setSelectionMode(QListView::NoSelection);
    gallery->setIconSize({2 * tilePixels, 2 * tilePixels});
    gallery->setVerticalScrollMode(QListView::ScrollPerPixel);
    gallery->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    gallery->setMinimumHeight(40);
    keepKeys(*gallery, {Qt::Key_Return, Qt::Key_Enter});
    QSize cell(0, 2 * tilePixels + gallery->fontMetrics().height() + 12);
    for (const QAction* preset : presets)
        cell.setWidth(std::max(cell.width(), gallery->fontMetrics().horizontalAdvance(preset->text()) + 12));
    gallery->setGridSize(cell + QSize(2, 2));
    for (const QAction* preset : presets) {
        auto* item = new QListWidgetItem(preset->icon(), preset->text(), gallery);
        item->setToolTip(preset->toolTip());
        item->setSizeHint(cell);
    }
    // Where one click activates, both signals come, and the second only takes up the brush again.
    for (const auto signal : {&QListView::clicked, &QListView::activated})
        QObject::connect(gallery, signal, gallery, [presets](const QModelIndex& at) { presets[at.row()]->trigger(); });
    return gallery;
}

} // namespace sandtable
