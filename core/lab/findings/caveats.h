#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/studies/quirk.h"
#include "core/wording/field_words.h"

// What a reader must know before trusting a figure.
namespace sandtable {

/// "With the party played by practised."
std::string lineupSentence(const Lineup& lineup);
/// Why a rate that is of one battle has no interval.
std::string_view oneBattleSentence();
/// For rates that each come of a practice of their own.
std::string_view luckOfPracticeSentence();
/// Names the player whose quirk it probably is, and a stronger one.
std::string quirkText(const Quirk& quirk, const Lineup& lineup, FieldNames names = FieldNames::Paths);
/// Empty unless the party's plan does worse than tactician, beyond both intervals.
std::string misfiredPlanText(const Scenario& scenario, const Rate& practised, const Rate& tactician);
/// Adds a warning, if there is a quirk.
void addQuirk(Findings& findings, const std::optional<Quirk>& quirk, const Lineup& lineup,
              FieldNames names = FieldNames::Paths);

} // namespace sandtable
