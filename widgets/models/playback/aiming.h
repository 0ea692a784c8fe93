#pragma once

#include "core/rules/actions/abilities.h"
#include "widgets/models/playback/hand.h"
#include "widgets/models/playback/pilot.h"

namespace sandtable {

/// A person's use of an ability, or of one of several weapons, under either clock: first it is picked, and then a tile.
class Aiming : public QObject {
    Q_OBJECT

public:
    Aiming(Playback& playback, Hand& hand, Pilot& pilot);

    /// The unit that a person plays at this moment.
    std::optional<UnitId> user() const;
    /// The user's weapons, if it has several, and then the abilities that it has now.
    std::vector<ActionId> choices() const;
    std::optional<ActionId> picked() const { return m_picked; }
    /// For one of the choices: why it cannot be picked; empty if it can.
    QString obstacleTo(ActionId action) const;
    /// Picks it, or puts it away if it is in hand. One that needs no aim is used then instead, and in a running fight
    /// at once.
    void toggle(ActionId action);
    void putAway() { pick({}); }

    // These need something to have been picked.

    /// The user's own tile, for an ability that can be aimed nowhere else.
    std::optional<Tile> fixedAim() const;
    /// The tile must be on the map. A line or a cone that cannot be aimed at it is aimed so as to cover it, if it can
    /// be.
    Cast castAt(Tile tile) const;
    Hand::Intent intentAt(Tile tile) const;
    std::vector<Cell> cellsInRange() const;
    /// Those with a unit on them that it could be used on.
    std::vector<Tile> targetTiles() const;
    /// False if the battle would refuse.
    bool useAt(Tile tile);

signals:
    void changed();

private:
    const World& world() const { return m_playback.battle()->world(); }
    bool canPick(ActionId action) const;
    void pick(std::optional<ActionId> action);
    /// Empty for a weapon with nobody to strike.
    std::optional<Command> orderAt(Tile tile) const;
    void follow();

    Playback& m_playback;
    Hand& m_hand;
    Pilot& m_pilot;
    std::optional<ActionId> m_picked;
    std::optional<UnitId> m_pickedFor;
};

} // namespace sandtable
