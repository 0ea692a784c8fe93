#pragma once

#include "core/lab/findings/troops.h"

// How battles end, and what leads up to that. The tally must have a chronicle. A section is empty where the battles
// have nothing of its kind.
namespace sandtable {

/// The commonest first.
std::vector<Fact> commonestAbout(const Chronicle& chronicle, Topic topic);
/// As it reads after "battles in which": "the party is wiped out".
std::string endingText(const Scenario& scenario, const Fact& ending);
/// "Sentry sees Ada first".
std::string detectionText(const Scenario& scenario, const Fact& detection);

/// Knock-outs of one troop by another, with one thing.
struct Felling {
    /// Places among the troops; `Fact::nobody` for terrain and the like.
    std::uint32_t by = Fact::nobody;
    std::uint32_t victim = 0;
    Means means = {};
    std::vector<Fact> facts = {};
    Occurrences sum = {};
};

/// The commonest first.
std::vector<Felling> fellingsOf(const Scenario& scenario, const Troops& troops, const Chronicle& chronicle);

/// By round, from the start, the side's mean health on the board in the party's wins or in the other battles. One that
/// is over stays as it ended. Empty if there are no such battles.
std::vector<double> healthCourse(const Scenario& scenario, const Tally& tally, SideId side, bool isWon);

Section endingSection(const Scenario& scenario, const Tally& tally);
std::optional<Section> fellingSection(const Scenario& scenario, const Tally& tally);
std::optional<Section> healthSection(const Scenario& scenario, const Tally& tally);
std::optional<Section> detectionSection(const Scenario& scenario, const Tally& tally);
std::optional<Section> stallSection(const Scenario& scenario, const Tally& tally);

} // namespace sandtable
