#include "core/files/studies/chronicle_json.h"

#include "core/base/lists.h"
#include "core/lab/findings/contrasts.h"
#include "core/lab/findings/ending_findings.h"
#include "core/lab/findings/main_findings.h"
#include "core/lab/findings/worth_findings.h"

namespace sandtable {
namespace {

bool fitsIn(const Scenario& scenario, const Fact& fact)
{
    const Arsenal& arsenal = scenario.arsenal();
    const std::size_t units = scenario.unitIds().size();
    // In the order of the Kind enumerators.
    const std::array<std::size_t, 6> means{1,
                                           arsenal.actions.size(),
                                           arsenal.triggers.size(),
                                           arsenal.statuses.size(),
                                           arsenal.traits.size(),
                                           scenario.plot().aims.size()};
    if (indexOf(fact.means.kind) >= means.size() || fact.means.id >= means[indexOf(fact.means.kind)]
        || (fact.other != Fact::nobody && fact.other >= units))
        return false;
    const bool isNobodys = fact.subject == Fact::nobody;
    switch (fact.topic) {
    case Topic::Ending:
        return (isNobodys || fact.subject < scenario.sideIds().size())
            && fact.detail < enumeratorNames<EndReason>().size();
    case Topic::Felling:
        return (isNobodys || fact.subject < units) && fact.other < units;
    case Topic::Use:
        return isNobodys || fact.subject < units;
    case Topic::Toll:
        return fact.detail <= units;
    case Topic::Wave:
        return fact.subject < scenario.plot().waves.size();
    case Topic::Detection:
        return fact.subject < units && fact.detail < enumeratorNames<Cause>().size();
    default:
        return indexOf(fact.topic) < topicCount && fact.subject < units;
    }
}

OutJson unitIdJson(const Scenario& scenario, std::uint32_t unit)
{
    return unit == Fact::nobody ? OutJson() : OutJson(scenario.unit(static_cast<UnitId>(unit)).spec.id);
}

OutJson withMeans(OutJson json, const Scenario& scenario, Means means)
{
    const bool isKnown = means.kind != Means::Kind::None;
    json["kind"] = isKnown ? OutJson(kindName(scenario, means)) : OutJson();
    json["name"] = isKnown ? OutJson(writtenName(scenario, means)) : OutJson();
    if (means.kind == Means::Kind::Trigger)
        json["when"] = nameOf(scenario.arsenal().triggers[means.id].moment);
    return json;
}

OutJson endingJson(const Scenario& scenario, const Fact& ending, const Occurrences& sum)
{
    const std::optional<SideId> winner = idIn<SideId>(ending.subject);
    OutJson json{{"reason", nameOf(static_cast<EndReason>(ending.detail))},
                 {"winner", winner ? OutJson(scenario.sideName(*winner)) : OutJson()},
                 {"count", sum.times}};
    if (ending.means.kind == Means::Kind::Objective)
        json["objective"] = writtenName(scenario, ending.means);
    return json;
}

OutJson fellingJson(const Scenario& scenario, const Fact& felling, const Occurrences& sum)
{
    return withMeans({{"by", unitIdJson(scenario, felling.subject)},
                      {"unit", unitIdJson(scenario, felling.other)},
                      {"count", sum.times}},
                     scenario, felling.means);
}

OutJson useJson(const Scenario& scenario, const Fact& use, const Occurrences& sum)
{
    OutJson json = withMeans({{"unit", unitIdJson(scenario, use.subject)}}, scenario, use.means);
    json.update(OutJson{{"count", sum.times},
                        {"battles", sum.battles},
                        {"hits", sum.hits},
                        {"misses", sum.misses},
                        {"damage", sum.damage},
                        {"ownDamage", sum.ownDamage},
                        {"healing", sum.healing},
                        {"statuses", sum.statuses},
                        {"knockOuts", sum.knockOuts}});
    return json;
}

OutJson detectionJson(const Scenario& scenario, const Fact& detection, const Occurrences& sum)
{
    const auto cause = static_cast<Cause>(detection.detail);
    return {{"by", unitIdJson(scenario, detection.subject)},
            {"unit", unitIdJson(scenario, detection.other)},
            {"cause", nameOf(cause)},
            {"count", sum.battles},
            {"wins", sum.wins},
            {"meanRound", shareOf(sum.firstRounds, sum.battles)}};
}

} // namespace

Json sumsJson(const Chronicle& chronicle)
{
    Json facts = Json::array();
    for (const auto& [fact, occurrences] : chronicle.facts) {
        Json& row = facts.emplace_back(Json::array(
            {indexOf(fact.topic), fact.subject, fact.other, fact.detail, indexOf(fact.means.kind), fact.means.id}));
        for (const auto sum : occurrenceSums)
            row.push_back(occurrences.*sum);
    }
    return {{"facts", facts},
            {"heat", std::map(chronicle.heat.begin(), chronicle.heat.end())},
            {"health", chronicle.healthChanges}};
}

Chronicle chronicleFrom(const Json& json, const Scenario& scenario)
{
    Chronicle chronicle;
    for (const Json& row : json.at("facts")) {
        std::size_t place = 0;
        const auto next = [&] { return row.at(place++).get<std::uint32_t>(); };
        const Fact fact{static_cast<Topic>(next()), next(), next(), next(), {static_cast<Means::Kind>(next()), next()}};
        if (!fitsIn(scenario, fact))
            throw std::out_of_range("it counts something that its encounter does not have");
        for (const auto sum : occurrenceSums)
            row.at(place++).get_to(chronicle.facts[fact].*sum);
    }
    json.at("heat").get_to(chronicle.heat);
    json.at("health").get_to(chronicle.healthChanges);
    if (chronicle.healthChanges.size() != (chronicle.facts.empty() ? 0 : 2 * scenario.sideIds().size()))
        throw std::length_error("health has the wrong length");
    return chronicle;
}

void addChronicle(OutJson& json, const Scenario& scenario, const Tally& tally)
{
    const Chronicle& chronicle = chronicleOf(tally);
    const auto listOf = [&](Topic topic, const auto& jsonOf) {
        return collected(commonestAbout(chronicle, topic),
                         [&](const Fact& fact) { return jsonOf(scenario, fact, chronicle.of(fact)); });
    };
    json["findings"] = mainFindingsJson(mainFindings(scenario, tally));
    json["endings"] = listOf(Topic::Ending, endingJson);
    json["fellings"] = listOf(Topic::Felling, fellingJson);
    json["uses"] = listOf(Topic::Use, useJson);
    json["neverUsed"] = collected(neverUsed(scenario, chronicle), [&](const Unused& unused) {
        const auto ids = collected(unused.holders, [&](UnitId unit) { return scenario.unit(unit).spec.id; });
        return withMeans({{"units", ids}}, scenario, unused.means);
    });
    for (const SideId side : scenario.sideIds())
        json["healthOverTime"][scenario.sideName(side)] = {{"wins", healthCourse(scenario, tally, side, true)},
                                                           {"others", healthCourse(scenario, tally, side, false)}};
    json["goesWith"] = collected(contrastsOf(scenario, tally), [](const Contrast& contrast) {
        return OutJson{{"what", contrast.what}, {"inWins", contrast.inWins}, {"inOthers", contrast.inOthers}};
    });
    json["detections"] = listOf(Topic::Detection, detectionJson);
}

OutJson mainFindingsJson(const Findings& findings)
{
    OutJson list = OutJson::array();
    for (const Section& section : findings) {
        if (!section.isMainFinding)
            continue;
        OutJson& json = list.emplace_back(OutJson{{"text", section.title}, {"evidence", section.note}});
        json["battles"] = OutJson::array();
        for (const Link& link : section.links)
            if (const auto* run = std::get_if<std::uint64_t>(&link.which))
                json["battles"].push_back({{"title", link.title}, {"run", *run}, {"step", link.step}});
    }
    return list;
}

} // namespace sandtable
