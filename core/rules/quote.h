#pragma once

#include "core/base/digest.h"
#include "core/rules/agenda.h"
#include "core/rules/event.h"
#include "core/rules/position.h"
#include "core/scenario/strike_odds.h"

// Strikes and their figures. A strike is slow to make, so play asks for a quote, which is remembered.
namespace sandtable {

/// The scene's action, with every modifier. A target that is out of range is taken to be at the nearest distance that
/// is in it.
Strike strikeIn(const World& world, const Scene& scene, const Placing& placing);
/// Of one bout, with modifiers.
int hitsOf(const Strike& strike);
/// The modifiers that have a part in a strike: those of its figures, and of any stats that `calculator` reads.
std::vector<Modified> modifiersIn(const World& world, const Scene& scene, const Strike& strike,
                                  const StrikeCalculator* calculator);

struct ModifierList {
    std::vector<Modified> all;
    /// Equal for two lists that the log need not tell apart.
    std::uint64_t mark = 0;
};

/// All that play needs of a strike. What it points to lasts until the next battle.
struct Quote {
    const Forecast* odds = nullptr;
    /// Null where the rules have no traits.
    const ModifierList* modifiers = nullptr;
    double precedence = 0;
    std::int16_t hits = 0;
    std::int16_t bouts = 0;
    /// A formula gives no number; the strike itself says which.
    bool hasFault = false;
};

Quote quoteOf(const World& world, const Scene& scene, const Placing& placing);
/// Were the target on plain floor, with its modifiers as they are.
const Forecast& forecastOnFloor(const World& world, const Scene& scene, const Placing& placing);
/// Whether quotes of the action can differ, as one of the two units moves about, only by the terrain under it.
bool variesOnlyByTerrain(const World& world, ActionId action);

/// Equal while the attacker's weapons would do the same to the target from equal positions, distances and kinds of
/// ground. Empty if more of where the two are counts.
std::optional<Digest> likenessOfPair(const World& world, UnitId attacker, UnitId target);

/// What modifiers make of the damage or the healing of an effect.
struct Alteration {
    Adjustment adjustment;
    const ModifierList* modifiers = nullptr;
    std::optional<Diagnostic> fault;
};

/// `figure` is Damage or Healing. Valid until the next is asked for.
const Alteration& alterationOf(const World& world, const Scene& scene, StrikeFigure figure);

} // namespace sandtable
