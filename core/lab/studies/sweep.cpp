#include "core/lab/studies/sweep.h"

#include <fmt/format.h>

namespace sandtable {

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
    Assignments assignments;
    for (const double value : valuesAt(point))
        assignments.push_back(dials[assignments.size()].assign(value));
    return assignments;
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
    Sweep sweep{std::move(dials)};
    if (const Result<void> checked = checkSweep(sweep); !checked)
        return tl::make_unexpected(checked.error());
    study.expect(sweep.pointCount());
    for (std::size_t point = 0; point < sweep.pointCount(); ++point) {
        const Result<Tally> tally =
            varied(scenario, sweep.assignmentsAt(point)).and_then([&](const ScenarioPtr& played) {
                return measure(*played, study);
            });
        if (!tally)
            return tl::make_unexpected(tally.error());
        sweep.tallies.push_back(*tally);
    }
    return sweep;
}

std::optional<Quirk> quirkOf(const Scenario& scenario, const Sweep& sweep)
{
    std::size_t stride = sweep.tallies.size();
    for (const Dial& dial : sweep.dials) {
        const std::size_t length = dial.steps() + 1;
        stride /= length;
        for (std::size_t start = 0; start < sweep.tallies.size(); ++start) {
            if (start / stride % length != 0)
                continue;
            std::vector<RatedVariant> line;
            for (std::size_t point = start; line.size() < length; point += stride)
                line.push_back({sweep.assignmentsAt(point), sweep.tallies[point].winRate(scenario.party())});
            if (std::optional<Quirk> quirk = quirkAlong(scenario, line))
                return quirk;
        }
    }
    return std::nullopt;
}

} // namespace sandtable
