#pragma once

#include "widgets/models/playback/hand.h"
#include "widgets/models/playback/pilot.h"

namespace sandtable {

/// A person's use of an ability, under either clock: first the ability is picked, and then a tile.
class Aiming : public QObject {
    Q_OBJECT

public:
    Aiming(Playback& playback, Hand& hand, Pilot& pilot);

    /// The unit that a person plays at this moment.
    std::optional<UnitId> user() const;
    std::optional<ActionId> ability() const { return m_ability; }
    bool canPick(ActionId ability) const;
    /// Empty puts it away.
    void pick(std::optional<ActionId> ability);

    // These need an ability to have been picked.

    /// The order that the tile stands for, whether or not the battle would take it.
    Command orderAt(Tile tile) const;
    Hand::Intent intentAt(Tile tile) const;
    std::vector<Cell> cellsInRange() const;
    /// False if the battle would refuse.
    bool useAt(Tile tile);

signals:
    void changed();

private:
    void follow();

    Playback& m_playback;
    Hand& m_hand;
    Pilot& m_pilot;
    std::optional<ActionId> m_ability;
    std::optional<UnitId> m_pickedFor;
};

} // namespace sandtable
