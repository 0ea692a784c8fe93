#include "core/editing/field_edits.h"
#include "widgets/editor/tool.h"

#include <algorithm>

namespace sandtable {
namespace {

// A drag adds a rectangle to the zone or, begun inside it, takes one away.
class ZoneTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::ZoneTool)

public:
    using Tool::Tool;

    void release(const Stroke& stroke) override
    {
        const Owner zone = Owner::ofEntry(Catalog::Zones, editor().zone());
        if (!exists(encounter(), zone))
            return;
        std::vector<Tile> tiles = resolveEntry(encounter(), zone, zoneFields()).tiles;
        const Region region = spanned(stroke);
        const bool removes = std::ranges::count(tiles, stroke.from.value_or(stroke.at)) > 0;
        std::erase_if(tiles, [&](Tile tile) { return region.contains(tile); });
        if (!removes)
            std::ranges::copy(filledTiles(region), std::back_inserter(tiles));
        std::ranges::sort(tiles);
        document().edit(tr("Paint a Zone"), [&](Encounter& edited) { setField(edited, zone, "tiles", tiles); });
    }

    Preview preview(const Stroke& stroke) const override
    {
        return {.frame = spanned(stroke),
                .isRefused = !exists(encounter(), Owner::ofEntry(Catalog::Zones, editor().zone()))};
    }
};

} // namespace

std::unique_ptr<Tool> makeZoneTool(Workspace& workspace)
{
    return std::make_unique<ZoneTool>(workspace);
}

} // namespace sandtable
