#include "widgets/editor/map_menu.h"

#include "core/base/lists.h"
#include "core/editing/edge_runs.h"
#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "widgets/board/terrain_item.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/editor/preset_dialog.h"
#include "widgets/editor/selection_commands.h"
#include "widgets/editor/type_choice.h"
#include "widgets/look/theme.h"
#include "widgets/models/support/bundled.h"

#include <QMenu>

namespace sandtable {
namespace {

// Each entry's handler is made to outlive this.
class MapMenuFiller {
    Q_DECLARE_TR_FUNCTIONS(sandtable::MapMenu)

public:
    MapMenuFiller(QMenu& menu, Workspace& workspace, Tile tile)
        : m_menu(menu)
        , m_workspace(workspace)
        , m_tile(tile)
    {
    }

    void addForUnit(std::size_t index) const
    {
        const UnitSpec& unit = m_workspace.document.units()[index];
        const std::optional<Owner> type = findType(encounter(), unit.type);
        const std::size_t count = m_workspace.selectedOwners().size();
        addReveal(count > 1 ? tr("&Edit These %1 Units").arg(count) : tr("&Edit %1").arg(caption(unit.name)),
                  Owner::ofUnit(index));
        if (type)
            addReveal(tr("Edit Its T&ype, %1").arg(caption(unit.type)), *type);
        add(tr("Add a Ready-Made Trait or &Ability…"), [parent = m_menu.parentWidget()](Workspace& workspace) {
            PresetDialog(workspace, workspace.selectedOwners(), parent).exec();
        });
        addSides(unit.side);
        add(tr("Tu&rn") + "\tQ", turnSelection);
        add(tr("&What If It Stood Elsewhere?"), [id = unit.id](Workspace& workspace) {
            workspace.selection.select({id});
            emit workspace.lab.requested(StudyKind::WhatIf, {});
        });
        m_menu.addSeparator();
        addForSelection();
        m_menu.addSeparator();
        add(tr("&Place More Like It"), [tile = m_tile](Workspace& workspace) { pickUp(workspace, tile); });
        if (type)
            add(tr("&Find Where Its Type Is Used"),
                [name = toQt(unit.type)](Workspace& workspace) { emit workspace.typeUsesWanted(name); });
    }

    void addForSelection() const
    {
        const auto keys = [](const QKeySequence& sequence) {
            return '\t' + sequence.toString(QKeySequence::NativeText);
        };
        add(tr("&Duplicate") + keys(tr("Ctrl+D")), duplicateSelection)->setIcon(themedIcon("duplicate"));
        add(tr("Cu&t") + keys(QKeySequence::Cut), cutSelection);
        add(tr("&Copy") + keys(QKeySequence::Copy), copySelection);
        add(tr("De&lete") + keys(Qt::Key_Delete), deleteSelection)->setIcon(themedIcon("delete"));
    }

    void addPlacing() const
    {
        const std::string& inHand = m_workspace.editor.unitType();
        if (paletteType(encounter(), inHand) != nullptr)
            addPlace(m_menu, tr("Place %1 &Here").arg(caption(inHand)), inHand, m_workspace.editor.side());
        QMenu* types = m_menu.addMenu(tr("Place a &Unit"));
        const auto list = [this](QMenu& menu, const std::vector<std::string>& names) {
            for (const std::string& name : names) {
                const std::string side = usualSideOf(m_workspace.document, name);
                addPlace(menu, caption(name), name, side.empty() ? m_workspace.editor.side() : side);
            }
        };
        list(*types, collected(typesIn(encounter()), &Owner::name));
        if (const std::vector<std::string> stock = stockTypesLeft(encounter()); !stock.empty())
            list(types->isEmpty() ? *types : *types->addMenu(tr("Stock Types")), stock);
        const std::optional<Clip> clip = clipOnClipboard();
        add(tr("&Paste Here"), [clip, tile = m_tile](Workspace& workspace) {
            pasteAt(workspace, *clip, tile);
        })->setEnabled(clip.has_value());
    }

    void addGround(const TerrainItem& art, Point point) const
    {
        const TileMap& map = encounter().map;
        const Legend legend = legendOf(encounter());
        const char here = map.glyphAt(m_tile);
        add(tr("Paint &with %1").arg(caption(legend.of(here).name)), [here](Workspace& workspace) {
            workspace.editor.paintWith(here);
        })->setIcon(art.sampleOf(here));
        QMenu* change = m_menu.addMenu(tr("Chan&ge the Tile To"));
        for (const Terrain& terrain : legend.all()) {
            const auto repaint = [tile = m_tile, glyph = terrain.glyph](Workspace& workspace) {
                workspace.document.edit(tr("Paint"), [&](Encounter& edited) { paint(edited, {tile}, glyph); });
            };
            add(*change, caption(terrain.name), repaint)->setIcon(art.sampleOf(terrain.glyph));
        }
        if (std::ranges::count(legend.usersOwn(), here, &Terrain::glyph) > 0)
            for (const Owner& owner : entriesIn(encounter(), Catalog::Terrain))
                if (owner.name == legend.of(here).name)
                    addReveal(tr("&Edit %1").arg(caption(owner.name)), owner);
        if (const int level = map.levelAt(m_tile); !map.heights.empty())
            add(tr("Paint Le&vel %1").arg(level),
                [level](Workspace& workspace) { workspace.editor.paintLevel(level); });
        if (const auto edge = map.edges.find(edgeNearest(latticeOf(encounter()), point)); edge != map.edges.end())
            add(tr("Draw Edges Like Thi&s One"),
                [kind = edge->second](Workspace& workspace) { workspace.editor.drawEdges(kind); });
    }

private:
    using Deed = std::function<void(Workspace&)>;

    static QString caption(const std::string& name) { return plainCaption(toQt(name).left(40)); }
    const Encounter& encounter() const { return m_workspace.document.encounter(); }

    QAction* add(const QString& text, const Deed& deed) const { return add(m_menu, text, deed); }
    QAction* add(QMenu& menu, const QString& text, const Deed& deed) const
    {
        return menu.addAction(text, &m_workspace, [&workspace = m_workspace, deed] { deed(workspace); });
    }

    void addReveal(const QString& text, const Owner& owner) const
    {
        add(text, [owner](Workspace& workspace) {
            emit workspace.editor.revealRequested({owner, owner.kind == Owner::Kind::Entry ? "" : "stats.health"});
        });
    }

    void addSides(const std::string& present) const
    {
        QMenu* sides = m_menu.addMenu(tr("&Side"));
        for (const QString& side : sideNames(m_workspace.document.units())) {
            QAction* entry = add(*sides, plainCaption(side), [side](Workspace& workspace) {
                workspace.document.edit(tr("Change Side"), [&](Encounter& edited) {
                    for (const Owner& owner : workspace.selectedOwners())
                        setField(edited, owner, "side", side.toStdString());
                });
            });
            entry->setCheckable(true);
            entry->setChecked(side == toQt(present));
        }
    }

    void addPlace(QMenu& menu, const QString& text, const std::string& type, const std::string& side) const
    {
        QAction* entry = add(menu, text, [type, side, tile = m_tile](Workspace& workspace) {
            workspace.editor.setUnitType(type, side);
            if (!placeUnitInHand(workspace, tile))
                emit workspace.noticed(tr("There is no room for it there."));
        });
        entry->setIcon(iconOfType(m_workspace.document, type));
    }

    QMenu& m_menu;
    Workspace& m_workspace;
    Tile m_tile;
};

} // namespace

void fillMapMenu(QMenu& menu, Workspace& workspace, const TerrainItem& terrain, const Stroke& pointer)
{
    const MapMenuFiller filler(menu, workspace, pointer.at);
    const std::optional<Region>& region = workspace.editor.region();
    if (region && region->contains(pointer.at)) {
        filler.addForSelection();
    } else if (const std::optional<std::size_t> index = unitOn(workspace.document, pointer.at)) {
        workspace.editor.setRegion({});
        if (const std::string& id = workspace.document.units()[*index].id; !workspace.selection.contains(id))
            workspace.selection.select({id});
        filler.addForUnit(*index);
    } else if (workspace.document.encounter().map.contains(pointer.at)) {
        filler.addPlacing();
        menu.addSeparator();
        filler.addGround(terrain, pointer.point);
    }
}

} // namespace sandtable
