#pragma once

#include "core/model/measure.h"
#include "core/model/specs.h"

#include <optional>

namespace sandtable {

struct Encounter;

inline constexpr std::string_view briefKey = "expected.brief";

/// One line of a brief: the range that a measure is to lie in. A share is from 0 to 1.
struct Criterion {
    Measure measure = Measure::Wins;
    /// Who plays the party; empty for the study's own player.
    std::optional<AiProfile> player = {};
    std::optional<double> least = {};
    std::optional<double> most = {};

    /// How far the value is above the range or, as a negative number, below it. 0 within it.
    double excessOf(double value) const;

    bool operator==(const Criterion&) const = default;
};

/// 1 where more is better for the party, -1 where it is worse, and 0 where it is neither.
int goodnessOf(Measure measure);
/// What a measure is multiplied by to be written: 100 for a share, and otherwise 1.
double writtenScaleOf(Measure measure);
/// 55 for a share of 0.55, and not 55.00000000000001.
double boundAsWritten(Measure measure, double bound);
/// How near to a target will do, unless the user says: 3 points of a share, a tenth of a unit fallen, and a twentieth
/// of a length.
double usualTolerance(Measure measure, double target);
/// The target, give or take the tolerance.
Criterion criterionAround(Measure measure, double target, double tolerance);

/// Whether a field of the encounter only says what it is or should be, and so changes no battle.
bool isOnlyANote(std::string_view key);
/// Two that are equal without those play alike.
Encounter withoutNotes(Encounter encounter);

/// Of the parts of `expected.brief`, whose shares are percentages. Its kinds are in the order of the measures.
const RecordShape& criterionShape();
/// All that the author expects: the plain ranges, and then the brief's own lines.
std::vector<Criterion> criteriaOf(const Expectations& expected);
/// The other way. Whatever the plain ranges can say goes there, since release 0.1 reads those.
Expectations expectationsOf(std::span<const Criterion> criteria);

/// Why nothing could meet the criterion or miss it, with the member at fault as its path.
std::optional<Diagnostic> faultIn(const Criterion& criterion);
/// The same for each range that is written, by its whole path.
Diagnostics faultsIn(const Expectations& expected);

} // namespace sandtable
