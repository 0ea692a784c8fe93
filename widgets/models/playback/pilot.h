#pragma once

#include "widgets/models/playback/branches.h"

#include <set>

namespace sandtable {

/// Playing in real time: turns a person's keys and clicks into orders for the hero, at the start of each tick.
class Pilot : public QObject {
    Q_OBJECT

public:
    Pilot(Branches& branches, Playback& playback);

    /// The unit that takes input now: standing, in a live fight, with the cursor at its newest moment.
    std::optional<UnitId> hero() const { return heroWithin(0); }
    /// The same, but also while the newest ticks, this many, are still being shown.
    std::optional<UnitId> heroWithin(std::int64_t ticks) const;

    /// False for a key that means nothing here.
    static bool isMovementKey(int key);
    void press(int key);
    void release(int key);
    void releaseAll();
    /// Punches the marked opponent.
    void punch();
    /// Gives the order as the next tick begins.
    void order(const Command& command) { m_order = command; }
    /// Walks to the tile or, if an opponent is on it, attacks or closes on that one. It goes and talks to a
    /// unit that would talk, unless it means to strike.
    void click(Tile tile, bool meansToStrike);

private:
    void giveOrders(Timeline& timeline, UnitId unit);
    void approach(Timeline& timeline, const Talk& talk);

    Branches& m_branches;
    Playback& m_playback;
    std::set<int> m_held;
    /// Pressed since the last step was ordered, so that a tap between two ticks is not lost.
    std::set<int> m_tapped;
    std::optional<Tile> m_clicked;
    std::optional<Command> m_order;
    std::optional<UnitId> m_wantsToTalkTo;
    bool m_punches = false;
    bool m_wasAsked = false;
};

} // namespace sandtable
