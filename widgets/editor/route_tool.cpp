#include "core/editing/field_edits.h"
#include "widgets/editor/tool.h"

namespace sandtable {
namespace {

class RouteTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::RouteTool)

public:
    using Tool::Tool;

    void press(const Stroke& stroke) override
    {
        const std::vector<Owner> owners = workspace().selectedOwners();
        const UnitIds there = unitsIn(encounter(), {stroke.at, stroke.at});
        if (!there.empty() && (owners.size() != 1 || !workspace().selection.contains(there.front()))) {
            workspace().selection.select({there.front()});
            return;
        }
        if (!canTake(stroke.at))
            return;
        const UnitSpec& unit = document().units()[owners.front().unitIndex];
        std::vector<Tile> route = unit.patrol;
        // A route begins where its unit stands.
        if (route.empty() && stroke.at != unit.at)
            route.push_back(unit.at);
        if (std::erase(route, stroke.at) == 0)
            route.push_back(stroke.at);
        document().edit(tr("Change Patrol Route"),
                        [&](Encounter& edited) { setField(edited, owners.front(), "patrol", route); });
    }

    Preview preview(const Stroke& stroke) const override
    {
        return {.frame = Region{stroke.at, stroke.at},
                .isRefused = !canTake(stroke.at) && unitsIn(encounter(), {stroke.at, stroke.at}).empty()};
    }

private:
    bool canTake(Tile tile) const
    {
        const std::vector<Owner> owners = workspace().selectedOwners();
        const Legend legend = legendOf(encounter());
        return owners.size() == 1 && encounter().map.contains(tile)
            && !isClosedTo(document().units()[owners.front().unitIndex].mobility, legend,
                           legend.at(encounter().map, tile));
    }
};

} // namespace

std::unique_ptr<Tool> makeRouteTool(Workspace& workspace)
{
    return std::make_unique<RouteTool>(workspace);
}

} // namespace sandtable
