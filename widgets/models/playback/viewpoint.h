#pragma once

#include "core/rules/perception/observation.h"

#include <QObject>

#include <span>

namespace sandtable {

/// Whose eyes the window shows the battle through: the designer's, or those of one side.
class Viewpoint : public QObject {
    Q_OBJECT

public:
    /// Empty for the designer.
    const std::optional<std::string>& sideName() const { return m_side; }
    std::optional<SideId> sideIn(const Scenario& scenario) const;
    void set(std::optional<std::string> side);

    Observation on(const World& world) const;
    /// Whether the encounter, as it is written, holds anything that the viewer may not see.
    bool hidesAny(std::span<const UnitSpec> units) const;
    /// The unit's label, unless it is hidden.
    QString nameOf(const World& world, UnitId unit) const;

signals:
    void changed();

private:
    std::optional<std::string> m_side;
};

} // namespace sandtable
