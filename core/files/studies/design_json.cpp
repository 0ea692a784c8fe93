#include "core/files/studies/design_json.h"

#include "core/editing/changes.h"
#include "core/files/studies/brief_json.h"
#include "core/files/studies/outcome_json.h"
#include "core/lab/design/design_findings.h"

namespace sandtable {
namespace {

OutJson editsJson(const Encounter& before, const Encounter& after)
{
    const Changes changes = changesBetween(before, after);
    OutJson json{
        {"add", changes.added}, {"remove", changes.removed}, {"set", OutJson::object()}, {"tiles", OutJson::object()}};
    for (const auto& [path, value] : changes.values)
        json["set"][path] = std::holds_alternative<double>(value) ? numberJson(std::get<double>(value))
                                                                  : OutJson(std::get<std::string>(value));
    for (const auto& [tile, terrain] : changes.tiles)
        json["tiles"][toText(tile)] = terrain;
    return json;
}

OutJson answerJson(const Design& design, const DesignAnswer& answer)
{
    return withTally({{"reached", answer.meetsTheBrief},
                      {"sure", answer.isSure},
                      {"size", answer.size.changes},
                      {"changes", changesIn(design, answer)},
                      {"edits", editsJson(design.before.scenario->source(), answer.scenario->source())},
                      {"brief", assessmentJson(answer.assessment)}},
                     *answer.scenario, answer.tally);
}

} // namespace

std::string toJson(const Design& design, std::uint64_t seed)
{
    OutJson json{{"reached", design.isReached()},
                 {"end", nameOf(design.end)},
                 {"seed", seed},
                 {"freshSeed", design.freshSeed},
                 {"budget", design.budget},
                 {"battles", design.battles},
                 {"practices", design.practices},
                 {"drafts", design.draftsPlayed},
                 {"stalledDrafts", design.draftsStalled},
                 {"before",
                  withTally({{"brief", assessmentJson(design.before.assessment)}}, *design.before.scenario,
                            design.before.tally)},
                 {"answers", OutJson::array()}};
    for (const DesignAnswer& answer : design.answers)
        json["answers"].push_back(answerJson(design, answer));
    return printed(json);
}

} // namespace sandtable
