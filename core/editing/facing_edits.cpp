#include "core/editing/facing_edits.h"

#include "core/base/lists.h"
#include "core/editing/field_edits.h"

namespace sandtable {
namespace {

constexpr std::array clockwise{Facing::Down, Facing::DownLeft, Facing::Left,  Facing::UpLeft,
                               Facing::Up,   Facing::UpRight,  Facing::Right, Facing::DownRight};

} // namespace

std::vector<Facing> facingsIn(const Encounter& encounter)
{
    const EncounterSpec spec = resolve(encounter);
    const Lattice lattice(spec.grid);
    const std::span<const Tile> steps = spec.rules.diagonals ? lattice.sidesAndCorners() : lattice.sides();
    std::vector<Facing> facings;
    std::ranges::copy_if(clockwise, std::back_inserter(facings),
                         [&](Facing facing) { return std::ranges::count(steps, directionOf(facing), signsOf) > 0; });
    return facings;
}

void turnUnits(Encounter& encounter, const UnitIds& ids)
{
    const std::vector<Facing> facings = facingsIn(encounter);
    const auto placeOf = [](Facing facing) { return std::ranges::find(clockwise, facing); };
    for (std::size_t index = 0; index < encounter.units.size(); ++index) {
        if (!isAmong(ids, encounter.units[index].id))
            continue;
        const auto next =
            std::ranges::upper_bound(facings, placeOf(resolve(encounter, encounter.units[index]).facing), {}, placeOf);
        setField(encounter, Owner::ofUnit(index), "facing",
                 std::string(nameOf(next != facings.end() ? *next : facings.front())));
    }
}

} // namespace sandtable
