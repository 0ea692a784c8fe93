#pragma once

#include "core/battle/battle.h"
#include "widgets/board/tile_set_item.h"
#include "widgets/models/support/background_job.h"

class QGraphicsScene;

namespace sandtable {

/// Tints for what a unit can reach, strike and see. Each is cleared by passing no unit.
class UnitOverlays {
public:
    /// The scene takes the items.
    explicit UnitOverlays(QGraphicsScene& scene);

    void showReach(const Battle* battle, std::optional<UnitId> unit);
    /// Of the weapons that it can pay for.
    void showRange(const Battle* battle, std::optional<UnitId> unit);
    /// Shades the floor that the unit cannot see. Given the battle's scenario to hold on to, it leaves a shade that
    /// would be slow to find to the background.
    void showSight(const Battle* battle, std::optional<UnitId> unit, const ScenarioPtr& scenario = {});
    /// What every unit that looks out can see: yellow while calm, red while hostile. Null clears it.
    void showCones(const Battle* battle);

    const TileSetItem& calmCones() const { return *m_calmCones; }
    const TileSetItem& hostileCones() const { return *m_hostileCones; }
    const TileSetItem& reach() const { return *m_reach; }
    /// The part of the reach where a zone of control ends the move.
    const TileSetItem& zoned() const { return *m_zoned; }
    const TileSetItem& range() const { return *m_range; }
    const TileSetItem& unseen() const { return *m_unseen; }

private:
    /// What a shade is found from.
    struct Look {
        ScenarioPtr scenario;
        State state;
        UnitId unit{};

        bool operator==(const Look&) const = default;
    };

    void findSightLater(Look look);

    TileSetItem* m_reach;
    TileSetItem* m_zoned;
    TileSetItem* m_range;
    TileSetItem* m_unseen;
    TileSetItem* m_calmCones;
    TileSetItem* m_hostileCones;
    /// That of the background, whether or not it is done.
    std::optional<Look> m_look;
    BackgroundJob m_sightJob;
};

} // namespace sandtable
