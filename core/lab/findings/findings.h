#pragma once

#include "core/lab/studies/figure.h"
#include "core/lab/studies/variation.h"

namespace sandtable {

// What a study found, as charts and tables. The window, the report and the command line all show these.

/// The battles behind a bar, a point or a cell.
struct Link {
    /// What to call them.
    std::string title;
    /// Those that add to this, or one run, from that step.
    std::variant<Figure, std::uint64_t> which;
    std::size_t step = 0;
    /// Make the study's encounter the one that was played.
    Assignments assignments = {};
    /// In a comparison: they are of the first encounter, and not the second.
    bool isOfTheFirst = false;
    /// Who played the party, in place of the study's own player.
    std::optional<AiProfile> player = {};
    /// The very scenario that was played, where readying the encounter afresh would give another. Otherwise null.
    ScenarioPtr played = {};
};

enum class Hue : std::uint8_t { Party, Foes, Neutral, Accent };

struct Datum {
    double value = 0;
    /// The 95% interval, if it has one.
    std::optional<std::pair<double, double>> interval = {};
    std::optional<Link> link = {};
};

struct Series {
    std::string name;
    Hue hue = Hue::Accent;
    /// One for each of the chart's labels or places.
    std::vector<Datum> data = {};
};

struct Chart {
    /// Columns stand and Bars lie, both with their series stacked. A Curve is one series with a band round it, and
    /// Lines are several, each in a colour of its own where they share a hue.
    enum class Kind : std::uint8_t { Columns, Bars, Curve, Lines };

    Kind kind = Kind::Bars;
    std::string placeTitle = {};
    std::string valueTitle = {};
    /// Whether the values' axis is 0 to 100.
    bool isPercentage = false;
    std::vector<std::string> labels = {};
    /// For a Curve, or Lines.
    std::vector<double> places = {};
    std::vector<Series> series = {};
    /// A value to draw a line at.
    std::optional<double> target = {};
    /// The values that the brief expects, to shade. An end that is open is infinite.
    std::optional<std::pair<double, double>> expected = {};
    /// The place at which the encounter is now, to mark.
    std::optional<double> present = {};
};

struct TableCell {
    std::string text;
    std::optional<Link> link = {};
    /// A win rate from 0 to 1, to colour it by.
    std::optional<double> shade = {};
};

struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<TableCell>> rows = {};
};

/// An encounter that a study offers in place of the one that it was given.
struct Proposal {
    /// As it reads after "Apply".
    std::string name;
    ScenarioPtr scenario;
};

/// All its text is plain.
struct Section {
    std::string title;
    std::string note = {};
    std::optional<Chart> chart = {};
    std::optional<Table> table = {};
    bool isWarning = false;
    /// One of the few that open the page: its title is a sentence, and its note the evidence.
    bool isMainFinding = false;
    /// Battles to offer under the note, by their titles.
    std::vector<Link> links = {};
    std::optional<Proposal> proposal = {};
};

using Findings = std::vector<Section>;

std::vector<Proposal> proposalsIn(const Findings& findings);

/// As percentages.
Datum datumOf(const Rate& rate, std::optional<Link> link = {});
/// From red at 0, through amber, to blue at 1, as 0xRRGGBB. Dark text reads on all of them.
std::uint32_t colorOfShade(double shade);
/// "+4.2 (+1.0 to +7.4)", in percentage points.
std::string differenceText(const Rate& difference);
/// "A typical loss: run 12, step 40". Empty for a link to more than one battle.
std::string linkedRunText(const Link& link);
/// Tables in columns. A chart with no table is drawn with characters or, if it is of lines, sampled.
std::string toText(const Findings& findings);

} // namespace sandtable
