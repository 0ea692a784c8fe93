#pragma once

#include "core/model/ability_specs.h"
#include "widgets/art/art.h"

#include <optional>

namespace sandtable {

/// All that one card of the turn order shows.
struct TurnCardLook {
    UnitArt art;
    QString name;
    QString wait;
    int healthLeft = 1;
    int health = 1;
    bool isActive = false;
    bool isSelected = false;
    bool isFaceDown = false;
    /// Only the back of its card may be seen.
    bool isSecret = false;
    /// The share of the portrait that is shaded.
    double cooldown = 0;
    std::optional<StatusIcon> status = {};
    /// Set for a unit that is knocked out.
    std::optional<KnockOutLook> knockOut = {};
};

inline constexpr int tallTurnCard = 74;
/// With a portrait of half the size, and the name beside it if there is room.
inline constexpr int lowTurnCard = 40;

/// Where the parts of a card of either height go.
struct TurnCardLayout {
    explicit TurnCardLayout(const QRect& card);

    /// Empty where there is no room for it.
    QRect name;
    QRect portrait;
    QRect health;
    QRect wait;
};

/// A name that is too wide keeps the start of its last word, and its number: "Goblin Archer 2" becomes "Arch 2".
QString shortenedName(const QString& name, const QFontMetrics& metrics, int width);
void paintTurnCard(QPainter& painter, const QRect& card, const TurnCardLook& look);

} // namespace sandtable
