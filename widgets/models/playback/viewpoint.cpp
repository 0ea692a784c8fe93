#include "widgets/models/playback/viewpoint.h"

#include "widgets/art/conversions.h"

#include <algorithm>

namespace sandtable {

std::optional<SideId> Viewpoint::sideIn(const Scenario& scenario) const
{
    return m_side ? scenario.findSide(*m_side) : std::nullopt;
}

Observation Viewpoint::on(const World& world) const
{
    // A side that this battle does not have is shown nobody's cards.
    const auto outsider = static_cast<SideId>(world.scenario().sideIds().size());
    return m_side ? Observation(world, sideIn(world.scenario()).value_or(outsider)) : Observation(world);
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
    return std::ranges::any_of(
        units, [this](const UnitSpec& unit) { return unit.faceDown && m_side && unit.side != *m_side; });
}

QString Viewpoint::nameOf(const World& world, UnitId unit) const
{
    return on(world).hides(unit) ? tr("A face-down unit") : toQt(world.scenario().label(unit));
}

} // namespace sandtable
