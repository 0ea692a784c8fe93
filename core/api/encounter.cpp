#include "core/api/encounter_data.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/batches/batch.h"

namespace sandtable::api {

std::string version()
{
    return SANDTABLE_VERSION;
}

Error errorOf(const Diagnostics& diagnostics)
{
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics)
        lines += (lines.empty() ? "" : "\n") + toText(diagnostic);
    return Error(lines);
}

Encounter::Encounter(std::shared_ptr<const Data> data)
    : m_data(std::move(data))
{
}

Encounter Encounter::load(const std::string& path, const std::vector<std::string>& overrides)
{
    Diagnostics diagnostics;
    ScenarioPtr scenario = loadScenario(path, overrides, diagnostics);
    if (!scenario)
        throw errorOf(diagnostics);
    return Encounter(std::make_shared<Data>(Data{std::move(scenario), std::move(diagnostics)}));
}

std::string Encounter::name() const
{
    return m_data->scenario->spec().name;
}

std::vector<std::string> Encounter::rows() const
{
    return m_data->scenario->source().map.rows;
}

bool Encounter::isRealTime() const
{
    return m_data->scenario->isRealTime();
}

std::vector<std::string> Encounter::warnings() const
{
    return collected(m_data->warnings, [](const Diagnostic& warning) { return toText(warning); });
}

Odds Encounter::winRate(const std::string& side, std::uint64_t runs, std::uint64_t seed) const
{
    const std::optional<SideId> id = m_data->scenario->findSide(side);
    if (!id)
        throw Error("there is no side " + inQuotes(side));
    if (runs == 0)
        throw Error("odds need at least one battle");
    const Tally tally = runBatch(*m_data->scenario, {.seed = seed, .runs = runs});
    if (tally.fault)
        throw errorOf({tally.fault->second});
    const Rate rate = tally.winRate(*id);
    return {rate.rate, rate.low, rate.high};
}

} // namespace sandtable::api
