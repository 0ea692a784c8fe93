#include "core/lab/studies/sweep.h"

#include "core/lab/practice/practice.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// One battle, so that a failing agent or formula is reported before the rest have practised.
Result<ScenarioPtr> readyAndTried(const ScenarioPtr& variant, const Study& study)
{
    Study trial = study;
    trial.runs = 1;
    trial.shard = {};
    trial.progress = nullptr;
    return study.ready(variant).and_then([&](const ScenarioPtr& ready) {
        return measure(*ready, trial).map([&](const Tally& /*tally*/) { return ready; });
    });
}

// Empty if nobody practises.
Result<std::vector<ScenarioPtr>> practisedPoints(const Scenario& scenario, const Sweep& sweep, const Study& study)
{
    std::vector<ScenarioPtr> points;
    if (!anyonePractises(scenario, study.player))
        return points;
    for (std::size_t point = 0; point < sweep.pointCount() && !study.stop.stop_requested(); ++point) {
        const Result<ScenarioPtr> variant = varied(scenario, sweep.assignmentsAt(point));
        if (!variant)
            return tl::make_unexpected(variant.error());
        points.push_back(*variant);
    }
    Result<void> readied;
    forEachPiece(points.size(), study.labour(), [&](std::size_t point) {
        readied = readyAndTried(points[point], study).map([&](const ScenarioPtr& ready) { points[point] = ready; });
        return readied.has_value();
    });
    return readied.and_then([&] { return evenedOut(std::move(points), sweep.lines(), study.labour()); });
}

} // namespace

std::size_t Sweep::pointCount() const
{
    std::size_t count = 1;
    for (const Dial& dial : dials)
        count *= std::min(dial.steps(), mostPoints) + 1;
    return count;
}

std::vector<double> Sweep::valuesAt(std::size_t point) const
{
    std::vector<double> values(dials.size());
    for (std::size_t index = dials.size(); index-- > 0; point /= dials[index].steps() + 1)
        values[index] = dials[index].valueAt(point % (dials[index].steps() + 1));
    return values;
}

Assignments Sweep::assignmentsAt(std::size_t point) const
{
    return assignmentsOf(dials, valuesAt(point));
}

std::vector<VariantLine> Sweep::lines() const
{
    std::vector<VariantLine> all;
    std::size_t stride = pointCount();
    for (const Dial& dial : dials) {
        const std::size_t length = dial.steps() + 1;
        stride /= length;
        for (std::size_t start = 0; start < pointCount(); ++start) {
            if (start / stride % length != 0)
                continue;
            VariantLine& line = all.emplace_back();
            for (std::size_t point = start; line.size() < length; point += stride)
                line.push_back(point);
        }
    }
    return all;
}

Result<void> checkSweep(const Sweep& sweep)
{
    if (sweep.dials.empty() || sweep.dials.size() > 2
        || (sweep.dials.size() == 2 && sweep.dials[0].path == sweep.dials[1].path))
        return failure("a sweep varies one field, or two different ones");
    if (sweep.pointCount() > Sweep::mostPoints)
        return failure(
            fmt::format("the sweep has more points than the limit of {}; take a longer step", Sweep::mostPoints));
    return {};
}

Result<Sweep> runSweep(const Scenario& scenario, std::vector<Dial> dials, const Study& study)
{
    Sweep sweep{.dials = std::move(dials), .measure = study.measure};
    if (const Result<void> checked = checkSweep(sweep); !checked)
        return tl::make_unexpected(checked.error());
    study.expect(sweep.pointCount());
    Result<std::vector<ScenarioPtr>> practised = practisedPoints(scenario, sweep, study);
    if (!practised)
        return tl::make_unexpected(practised.error());
    sweep.played = std::move(*practised);
    for (std::size_t point = 0; point < sweep.pointCount(); ++point) {
        const Result<ScenarioPtr> variant =
            sweep.played.empty() ? varied(scenario, sweep.assignmentsAt(point)) : sweep.played[point];
        const Result<Tally> tally =
            variant.and_then([&](const ScenarioPtr& played) { return measure(*played, study); });
        if (!tally)
            return tl::make_unexpected(tally.error());
        sweep.tallies.push_back(*tally);
    }
    return sweep;
}

std::optional<Quirk> quirkOf(const Scenario& scenario, const Sweep& sweep)
{
    for (const VariantLine& line : sweep.lines()) {
        std::vector<RatedVariant> rated;
        for (const std::size_t point : line)
            if (const std::optional<Rate> estimate = estimateOf(scenario, sweep.tallies[point], sweep.measure))
                rated.push_back({sweep.assignmentsAt(point), *estimate});
        if (std::optional<Quirk> quirk = quirkAlong(scenario, rated, sweep.measure))
            return quirk;
    }
    return std::nullopt;
}

} // namespace sandtable
