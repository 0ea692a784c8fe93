#pragma once

#include "widgets/models/playback/branches.h"
#include "widgets/models/playback/selection.h"

namespace sandtable {

/// The figures of an attack that the battle would accept.
QString attackText(const World& world, const Attack& order);

/// Playing by hand: turns a person's clicks and keys into commands for the unit whose turn it is.
class Hand : public QObject {
    Q_OBJECT

public:
    /// What choosing a tile would do.
    struct Intent {
        /// Empty when it would do nothing.
        std::optional<Command> command;
        /// The forecast, or why nothing would happen.
        QString text;
    };

    Hand(Branches& branches, Playback& playback, Selection& selection);

    /// The unit that waits for a person's order at the cursor.
    std::optional<UnitId> actor() const;
    /// Allies, and units that would talk, are struck only on purpose. There must be an actor.
    Intent intentAt(Tile tile, bool mayStrikeAlly) const;

    /// While people deploy: the selected unit, if it is theirs to place.
    std::optional<UnitId> unitToDeploy() const;
    /// Puts that unit on the tile; on an ally, only if it means to swap. False if the tile stands for no such order.
    bool deployAt(Tile tile, bool meansToSwap);

    /// Whether the actor could be given this kind of order now.
    template <typename Kind>
    bool can() const
    {
        const std::optional<UnitId> unit = actor();
        return unit && !m_playback.battle()->check(Kind{*unit});
    }
    template <typename Kind>
    void order()
    {
        if (can<Kind>())
            give(Kind{*actor()});
    }
    /// The turn ends by itself once the unit can pay for nothing more; where facing is chosen, that is offered instead.
    void give(const Command& command);
    /// Those of the opponents that the actor can strike.
    std::vector<Tile> targetTiles() const;

    /// Where facing is chosen, it first offers the headings, and the second time keeps the one that the unit has.
    void endTurn();
    /// While the actor is choosing its facing: the heading that it would take.
    std::optional<Tile> offeredHeading() const { return actor() ? m_heading : std::nullopt; }
    /// Offers the heading towards a tile, which may be off the map. With none, or its own, it offers the one it has.
    void turnTowards(std::optional<Tile> tile);
    /// Offers the next of the headings that lie the way of an arrow key.
    void turnByKey(Tile way);
    /// Ends the turn with the heading on offer.
    void takeHeading();
    /// Goes back to the turn, if anything is left of it.
    void withdrawOffer();

signals:
    void changed();
    /// Or the offer has ended.
    void headingOffered();
    void turnCame(sandtable::UnitId actor);
    /// The user has asked to play, so the keyboard belongs on the board.
    void tookOver();

private:
    void follow();
    void offer(std::optional<Tile> heading);
    bool mustChooseFacing() const;

    Branches& m_branches;
    Playback& m_playback;
    Selection& m_selection;
    std::optional<UnitId> m_lastActor;
    std::optional<Tile> m_heading;
};

} // namespace sandtable
