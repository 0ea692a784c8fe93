#include "core/lab/findings/contrasts.h"

#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/lab/findings/ending_findings.h"
#include "core/wording/capitals.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

constexpr std::uint64_t fewestToContrast = 20;
// In standard errors. Chance gives one so wide about once in 16,000 comparisons.
constexpr double beyondChance = 4;
constexpr double leastContrast = 0.1;

double widthOf(const Contrast& contrast)
{
    return std::abs(contrast.inWins - contrast.inOthers);
}

class ContrastFinder {
public:
    ContrastFinder(const Scenario& scenario, const Tally& tally)
        : m_scenario(scenario)
        , m_chronicle(chronicleOf(tally))
        , m_wins(tally.wins[indexOf(scenario.party())])
        , m_others(tally.runs - m_wins)
    {
    }

    bool hasEnough() const { return std::min(m_wins, m_others) >= fewestToContrast; }

    std::vector<Contrast> find() const
    {
        std::vector<Contrast> found;
        const auto keep = [&](std::optional<Contrast> contrast) {
            if (contrast)
                found.push_back(std::move(*contrast));
        };
        for (const Topic topic : {Topic::FirstFall, Topic::Use, Topic::Wave, Topic::Detection, Topic::Rousing})
            for (const Fact& fact : m_chronicle.about(topic))
                keep(isTelling(fact) ? weigh(textOf(fact), {fact}) : std::nullopt);
        const std::vector<Fact> falls = m_chronicle.about(Topic::Fall);
        for (const UnitId unit : m_scenario.unitIds()) {
            const auto own = std::ranges::equal_range(falls, numberOf(unit), {}, &Fact::subject);
            keep(isDecisive(unit) ? std::nullopt : earlyFall(unit, own));
        }
        std::ranges::sort(found, {}, [](const Contrast& one) { return std::pair(-widthOf(one), one.facts.front()); });
        return found;
    }

private:
    std::optional<Contrast> weigh(std::string what, std::vector<Fact> facts) const
    {
        const Occurrences sum = m_chronicle.of(facts);
        Contrast contrast{std::move(what), std::move(facts), shareOf(sum.wins, m_wins),
                          shareOf(sum.battles - sum.wins, m_others)};
        const double pooled = shareOf(sum.battles, m_wins + m_others);
        const double error = std::sqrt(pooled * (1 - pooled) * (shareOf(1, m_wins) + shareOf(1, m_others)));
        if (widthOf(contrast) < std::max(leastContrast, beyondChance * error))
            return std::nullopt;
        return contrast;
    }

    // Late falls are only the result itself, told again.
    std::optional<Contrast> earlyFall(UnitId unit, std::span<const Fact> falls) const
    {
        const Occurrences endings = m_chronicle.of(m_chronicle.about(Topic::Ending));
        std::optional<Contrast> widest;
        for (const double share : {1.0 / 3, 0.5, 2.0 / 3}) {
            const double round = std::floor(share * shareOf(endings.firstRounds, endings.battles));
            std::optional<Contrast> contrast = weigh(
                fmt::format("{} is down by {}", m_scenario.label(unit), roundText(m_scenario, round)),
                {falls.begin(), std::ranges::upper_bound(falls, static_cast<std::uint32_t>(round), {}, &Fact::detail)});
            if (contrast && (!widest || widthOf(*contrast) > widthOf(*widest)))
                widest = std::move(contrast);
        }
        return widest;
    }

    // Its fall is the result itself: it is all of its side, or an objective turns on it.
    bool isDecisive(UnitId id) const
    {
        const auto isAlly = [&](UnitId other) {
            const ScenarioUnit& unit = m_scenario.unit(other);
            return other != id && unit.side == m_scenario.unit(id).side && !unit.spec.isProp && !unit.summonedBy;
        };
        return std::ranges::none_of(m_scenario.unitIds(), isAlly)
            || std::ranges::count(m_scenario.plot().aims, std::optional(id), &Aim::unit) > 0;
    }

    bool isTelling(const Fact& fact) const
    {
        if (fact.topic == Topic::FirstFall)
            return !isDecisive(static_cast<UnitId>(fact.subject));
        // A status comes with whatever gives it.
        return fact.topic != Topic::Use || (fact.subject != Fact::nobody && fact.means.kind != Means::Kind::Status);
    }

    std::string textOf(const Fact& fact) const
    {
        if (fact.topic == Topic::Wave)
            return fmt::format("the wave {} arrives", inQuotes(m_scenario.plot().waves[fact.subject].spec.name));
        if (fact.topic == Topic::Detection)
            return detectionText(m_scenario, fact) + " first";
        const ScenarioUnit& unit = m_scenario.unit(static_cast<UnitId>(fact.subject));
        if (fact.topic == Topic::FirstFall)
            return fmt::format("{} is the first of {} to fall", unit.label,
                               unit.side == m_scenario.party() ? "the party" : "its side");
        if (fact.topic == Topic::Rousing)
            return unit.label + " gives chase";
        const std::string means = meansText(m_scenario, fact.means);
        if (fact.means.kind == Means::Kind::Trigger)
            return fmt::format("{}'s {} goes off", unit.label, means);
        return fmt::format("{} {} {}", unit.label, fact.means.kind == Means::Kind::Terrain ? "is hurt by" : "uses",
                           means);
    }

    const Scenario& m_scenario;
    const Chronicle& m_chronicle;
    std::uint64_t m_wins;
    std::uint64_t m_others;
};

} // namespace

std::vector<Contrast> contrastsOf(const Scenario& scenario, const Tally& tally)
{
    const ContrastFinder finder(scenario, tally);
    return finder.hasEnough() ? finder.find() : std::vector<Contrast>();
}

std::optional<Section> contrastSection(const Scenario& scenario, const Tally& tally)
{
    constexpr std::size_t mostRows = 8;
    if (!ContrastFinder(scenario, tally).hasEnough())
        return std::nullopt;
    const std::string others(othersWord(tally, scenario.party()));
    Section section{"What goes with winning and losing", "Nothing that is counted differs by more than chance."};
    Table table{{"What happens", "In wins", "In " + others}};
    for (const auto& [what, facts, inWins, inOthers] : contrastsOf(scenario, tally))
        table.rows.push_back({{capitalised(what)},
                              {percentText(inWins, 0), battlesInWhich(what, facts, Among::Wins)},
                              {percentText(inOthers, 0), battlesInWhich(what, facts, Among::Others)}});
    if (table.rows.empty())
        return section;
    section.note = "Each differs by more than chance. That does not make it a cause: it may only be a sign.";
    section.table = table;
    cutTo(section, mostRows);
    return section;
}

} // namespace sandtable
