#include "widgets/models/playback/viewpoint.h"

#include "widgets/art/conversions.h"

#include <algorithm>

namespace sandtable {

std::optional<SideId> Viewpoint::sideIn(const Scenario& scenario) const
{
    return m_side ? scenario.findSide(*m_side) : std::nullopt;
}

void Viewpoint::set(std::optional<std::string> side)
{
    if (side == m_side)
        return;
    m_side = std::move(side);
    emit changed();
}

bool Viewpoint::hidesAny(std::span<const UnitSpec> units) const
{
    return std::ranges::any_of(units, [this](const UnitSpec& unit) { return hides(unit, unit.faceDown); });
}

QString Viewpoint::nameOf(const World& world, UnitId unit) const
{
    return hides(world, unit) ? tr("A face-down unit") : toQt(world.scenario().label(unit));
}

} // namespace sandtable
