#pragma once

#include "core/rules/world.h"

namespace sandtable {

/// What one side may know of a battle. With no viewer it is the designer's view, and hides no unit.
class Observation {
public:
    explicit Observation(const World& world, std::optional<SideId> viewer = {})
        : m_world(world)
        , m_viewer(viewer)
    {
    }

    const World& world() const { return m_world; }

    /// Who it is: another side's face-down unit, or one that will arrive face down.
    bool hides(UnitId unit) const
    {
        return isOthers(unit) && (m_world.isFaceDown(unit) || (m_world.isAway(unit) && m_world.spec(unit).faceDown));
    }
    /// Whether it names a hidden unit.
    bool hides(const Happening& happening) const;
    /// Another side's face-down unit looks unhurt.
    std::int64_t woundsOf(UnitId unit) const
    {
        return isOthers(unit) && m_world.isFaceDown(unit) ? 0 : m_world.unit(unit).wounds;
    }
    /// Without hidden wounds or any coming luck, for a player to think ahead from with Battle::resume.
    State state() const;

private:
    bool isOthers(UnitId unit) const { return m_viewer && m_world.sideOf(unit) != m_viewer; }

    const World& m_world;
    std::optional<SideId> m_viewer;
};

} // namespace sandtable
