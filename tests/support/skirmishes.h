#pragma once

#include "core/lab/batches/batch.h"

namespace sandtable::test {

/// A walled field with 3 to 6 units a side, melee and ranged mixed. The sides are dealt alike but not the same.
Encounter generatedSkirmish(std::uint64_t seed);
/// The party plays one AI and everybody else the other.
ScenarioPtr withAis(Encounter encounter, std::string_view party, std::string_view others);

struct MatchRecord {
    std::uint64_t battles = 0;
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;

    double winPercent() const { return 100.0 * static_cast<double>(wins) / static_cast<double>(battles); }
    double drawPercent() const { return 100.0 * static_cast<double>(draws) / static_cast<double>(battles); }
};

/// How one AI fares against another, playing each encounter from both sides.
MatchRecord matchUp(std::span<const Encounter> encounters, std::string_view one, std::string_view other,
                    std::uint64_t runs);

} // namespace sandtable::test
