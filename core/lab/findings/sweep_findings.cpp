#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/study_findings.h"
#include "core/lab/findings/study_wording.h"
#include "core/lab/practice/practice.h"
#include "core/wording/capitals.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class SweepReport {
public:
    SweepReport(const Scenario& scenario, const Sweep& sweep, FieldNames names)
        : m_scenario(scenario)
        , m_sweep(sweep)
        , m_names(names)
        , m_readout{sweep.measure, scenario.isRealTime()}
        , m_range(rangeFor(criteriaOf(scenario.spec().expected), sweep.measure, sweep.tallies.front().lineup))
        , m_estimates(
              collected(sweep.tallies, [&](const Tally& tally) { return estimateOf(scenario, tally, sweep.measure); }))
    {
    }

    Section curve() const
    {
        const Dial& dial = m_sweep.dials.front();
        Chart chart = curveOver(m_scenario, dial, m_readout);
        Table table = outcomeTable("Value", m_readout.measure);
        if (m_range) {
            chart.expected = bandOf(*m_range);
            table.headings.emplace_back("Expected");
        }
        for (std::size_t point = 0; point < m_estimates.size(); ++point) {
            const Link link = battlesAt(point);
            if (const std::optional<Rate>& estimate = m_estimates[point]) {
                chart.places.push_back(dial.valueAt(point));
                chart.series.front().data.push_back(m_readout.datum(*estimate, link));
            }
            std::vector<TableCell>& row = table.rows.emplace_back(1, TableCell{stepText(dial, point)});
            addOutcomes(row, m_scenario, m_sweep.tallies[point], m_readout.measure, link);
            if (m_range)
                row.push_back({placeInRange(point)});
        }
        return {fmt::format("{} by {}", capitalised(m_readout.noun()), nameOf(dial)),
                fmt::format("{} battles a point, with 95% intervals. The encounter has {}.{}{}",
                            m_sweep.tallies.front().runs, dial.current, rangeText(""), caveats()),
                chart.places.empty() ? std::nullopt : std::optional(chart), table};
    }

    Section grid() const
    {
        const Dial& down = m_sweep.dials.front();
        const Dial& across = m_sweep.dials.back();
        const std::size_t width = across.steps() + 1;
        Table table{{""}};
        for (std::size_t step = 0; step < width; ++step)
            table.headings.push_back(stepText(across, step));
        double margin = 0;
        double greatest = 0;
        for (const std::optional<Rate>& estimate : m_estimates) {
            margin = std::max(margin, estimate ? (estimate->high - estimate->low) / 2 : 0);
            greatest = std::max(greatest, estimate ? estimate->rate : 0);
        }
        for (std::size_t point = 0; point < m_estimates.size(); ++point) {
            if (point % width == 0)
                table.rows.push_back({{stepText(down, point / width)}});
            table.rows.back().push_back(gridCell(point, greatest));
        }
        return {.title = capitalised(m_readout.noun()),
                .note = fmt::format(
                    "Down: {}, now {}. Across: {}, now {}. Each is within {:.{}f} {}, 19 times in 20.{}{}{}",
                    nameOf(down), down.current, nameOf(across), across.current,
                    writtenScaleOf(m_readout.measure) * margin, isShare(m_readout.measure) ? 1 : 2,
                    m_readout.unitOfChange(), rangeText("; figures in brackets meet that"), caveats(),
                    hasOneBattle() ? " A star marks those." : ""),
                .table = table};
    }

private:
    std::string nameOf(const Dial& dial) const { return pathText(m_scenario.source(), dial.path, m_names); }
    bool hasOneBattle() const { return std::ranges::any_of(m_sweep.tallies, &Tally::areAllAlike); }

    static std::string stepText(const Dial& dial, std::size_t step)
    {
        return fmt::format("{}{}", dial.valueAt(step), dial.valueAt(step) == dial.current ? " (now)" : "");
    }

    std::string rangeText(std::string_view marked) const
    {
        return m_range ? fmt::format(" The brief says that {}{}.", toText(*m_range, m_readout.isRealTime), marked) : "";
    }

    std::string caveats() const
    {
        const Lineup& lineup = m_sweep.tallies.front().lineup;
        return playedText(lineup, hasOneBattle())
            + (anyonePractises(m_scenario, lineup.player)
                   ? " Neighbouring values learn from each other's plans, so a rate can differ from a batch's."
                   : "");
    }

    std::optional<double> excessAt(std::size_t point) const
    {
        const std::optional<Rate>& estimate = m_estimates[point];
        return m_range && estimate ? std::optional(m_range->excessOf(estimate->rate)) : std::nullopt;
    }

    std::string placeInRange(std::size_t point) const
    {
        const std::optional<double> excess = excessAt(point);
        if (!excess || *excess == 0)
            return excess ? "within" : "-";
        return *excess > 0 ? "above" : "below";
    }

    Link battlesAt(std::size_t point) const
    {
        Link link = battlesWith(m_scenario, m_readout.measure, m_sweep.assignmentsAt(point), m_names);
        link.played = m_sweep.played.empty() ? nullptr : m_sweep.played[point];
        return link;
    }

    TableCell gridCell(std::size_t point, double greatest) const
    {
        const std::optional<Rate>& estimate = m_estimates[point];
        if (!estimate)
            return {"-"};
        const bool isOfAShare = isShare(m_readout.measure);
        const std::string text =
            isOfAShare ? percentText(estimate->rate, 0) : valueFigure(m_readout.measure, estimate->rate);
        const double share = isOfAShare || greatest == 0 ? estimate->rate : estimate->rate / greatest;
        return {(excessAt(point) == 0 ? '[' + text + ']' : text) + (estimate->isOfOneBattle ? "*" : ""),
                battlesAt(point), goodnessOf(m_readout.measure) > 0 ? share : 1 - share};
    }

    const Scenario& m_scenario;
    const Sweep& m_sweep;
    FieldNames m_names;
    Readout m_readout;
    std::optional<Criterion> m_range;
    /// By point.
    std::vector<std::optional<Rate>> m_estimates;
};

} // namespace

Findings findingsOf(const Scenario& scenario, const Sweep& sweep, FieldNames names)
{
    const SweepReport report(scenario, sweep, names);
    Findings findings{sweep.dials.size() > 1 ? report.grid() : report.curve()};
    addQuirk(findings, quirkOf(scenario, sweep), sweep.tallies.front().lineup, names);
    return findings;
}

} // namespace sandtable
