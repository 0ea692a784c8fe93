#pragma once

#include "core/lab/findings/measure_findings.h"
#include "core/lab/studies/comparison.h"
#include "core/wording/field_words.h"

// What the findings of several studies share. Private to findings/.
namespace sandtable {

/// To end a note with, and so it begins with a space.
std::string playedText(const Lineup& lineup, bool hasOneBattle);
std::string playerText(const Lineup& lineup);
Readout readoutOf(const Comparison& comparison);
/// The change with its interval, or why it has none.
std::string changeText(const Comparison& comparison);

/// The party's wins or, where those are what is judged, the draws or the battles in which one of it falls. `with` ends
/// its title.
Link battlesWith(const Scenario& scenario, Measure measure, const std::string& with);
Link battlesWith(const Scenario& scenario, Measure measure, const Assignments& assignments, FieldNames names);

/// With a first column of that name, and then the measure's unless that is wins.
Table outcomeTable(std::string first, Measure measure);
/// The cells of the other columns. Wins, losses and draws lead to their battles.
void addOutcomes(std::vector<TableCell>& row, const Scenario& scenario, const Tally& tally, Measure measure,
                 const Link& battles);

/// An empty curve, with the dial's present value marked if that is within its range.
Chart curveOver(const Scenario& scenario, const Dial& dial, const Readout& readout);

} // namespace sandtable
