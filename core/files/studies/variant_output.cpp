#include "core/files/studies/variant_output.h"

#include "core/base/lists.h"
#include "core/files/studies/brief_json.h"
#include "core/files/studies/outcome_json.h"
#include "core/files/text/csv.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

OutJson versionJson(const PlayedVersion& one)
{
    OutJson json{{"name", one.version.name.empty() ? OutJson() : OutJson(one.version.name)},
                 {"fits", one.played != nullptr}};
    if (!one.played) {
        json["problem"] = one.version.whyUnfit;
        return json;
    }
    if (one.comparison) {
        json["changes"] = one.changes;
        json["difference"] = meanJson(one.comparison->change);
        json["detectable"] = one.comparison->isDetectable();
    }
    json["brief"] = assessmentJson(one.assessment);
    return withTally(std::move(json), *one.played, one.tally);
}

OutJson tileOddsJson(const WhatIf& found, const TileOdds& odds)
{
    OutJson json{{"at", {odds.tile.x, odds.tile.y}}};
    json.update(meanJson(odds.estimate));
    json["stalemates"] = odds.stalemates;
    json["stalls"] = found.stalls(odds);
    if (odds.secondLook) {
        json["fresh"] = meanJson(odds.secondLook->estimate);
        if (odds.rank > 0)
            json["difference"] = meanJson(odds.secondLook->change);
    }
    return json;
}

void addMeanCells(const std::optional<Rate>& mean, std::vector<std::string>& cells)
{
    for (const auto part : {&Rate::rate, &Rate::low, &Rate::high})
        cells.push_back(mean ? fmt::format("{:.6g}", (*mean).*part) : "");
}

} // namespace

std::string toJson(const VariantStudy& study)
{
    return printed({{"seed", study.seed},
                    {"measure", nameOf(study.measure)},
                    {"base", versionJson(study.versions.front())},
                    {"variants", collected(std::span(study.versions).subspan(1), versionJson)}});
}

std::string toCsv(const VariantStudy& study)
{
    std::vector<std::string> cells{"variant", "runs"};
    std::ranges::copy(enumeratorNames<Measure>(), std::back_inserter(cells));
    cells.insert(cells.end(), {"difference", "differenceLow", "differenceHigh", "briefMet"});
    std::string csv = csvLine(cells);
    for (const PlayedVersion& one : study.versions) {
        if (!one.played)
            continue;
        cells = {csvText(one.version.name), std::to_string(one.tally.runs)};
        for (std::size_t measure = 0; measure < measureCount; ++measure) {
            const std::optional<Rate> mean = estimateOf(*one.played, one.tally, static_cast<Measure>(measure));
            cells.push_back(mean ? fmt::format("{:.6g}", mean->rate) : "");
        }
        addMeanCells(one.comparison ? one.comparison->change : std::nullopt, cells);
        cells.push_back(one.assessment.rulings.empty() ? "" : fmt::format("{}", one.assessment.isMet()));
        csv += csvLine(cells);
    }
    return csv;
}

std::string keptVariantJson(const std::string& name, const std::string& file, const std::vector<std::string>& changes)
{
    return printed({{"kept", name}, {"file", file}, {"changes", changes}});
}

std::string toJson(const WhatIf& found)
{
    const auto pointedAt = [&](const TileOdds* odds) { return tileOddsJson(found, *odds); };
    OutJson json{{"unit", found.scenario->unit(found.unit).spec.id},
                 {"measure", nameOf(found.measure)},
                 {"seed", found.seed},
                 {"runs", found.runs},
                 {"freshSeed", found.seed + 1},
                 {"freshRuns", found.runs * WhatIf::secondLookFactor}};
    addLineup(json, found.lineup);
    json["tilesWithRoom"] = found.tilesWithRoom;
    json["tilesLeftOut"] = found.tilesLeftOut;
    json["present"] = tileOddsJson(found, found.present());
    json["best"] = collected(found.best(), pointedAt);
    json["worst"] = collected(found.worst(), pointedAt);
    json["tiles"] = collected(found.tiles, [&](const TileOdds& odds) { return tileOddsJson(found, odds); });
    return printed(json);
}

std::string toCsv(const WhatIf& found)
{
    std::string csv = csvLine(std::vector<std::string>{"x", "y", "runs", std::string(nameOf(found.measure)), "low",
                                                       "high", "stalemates", "fresh", "freshLow", "freshHigh"});
    for (const TileOdds& odds : found.tiles) {
        std::vector cells{std::to_string(odds.tile.x), std::to_string(odds.tile.y), std::to_string(found.runs)};
        addMeanCells(odds.estimate, cells);
        cells.push_back(std::to_string(odds.stalemates));
        addMeanCells(odds.secondLook ? odds.secondLook->estimate : std::nullopt, cells);
        csv += csvLine(cells);
    }
    return csv;
}

} // namespace sandtable
