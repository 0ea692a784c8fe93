#include "core/lab/findings/main_findings.h"

#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/lab/findings/contrasts.h"
#include "core/lab/findings/ending_findings.h"
#include "core/lab/findings/tally_text.h"
#include "core/lab/findings/worth_findings.h"
#include "core/wording/capitals.h"
#include "core/wording/stall_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr double nearlyAlways = 0.9;

Section mainFinding(std::string sentence, std::string evidence, std::vector<Link> links = {})
{
    return {.title = std::move(sentence) + '.',
            .note = std::move(evidence),
            .isMainFinding = true,
            .links = std::move(links)};
}

std::string numberWord(std::size_t number)
{
    constexpr std::array words{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"};
    return number < words.size() ? words[number] : std::to_string(number);
}

// The party's falls to one opponent, or to one status, trigger or terrain.
struct Bane {
    std::string name;
    std::vector<Felling> fellings = {};
    std::uint64_t times = 0;
};

class Summariser {
public:
    Summariser(const Scenario& scenario, const Tally& tally)
        : m_scenario(scenario)
        , m_tally(tally)
        , m_chronicle(chronicleOf(tally))
        , m_troops(scenario)
        , m_wins(tally.wins[indexOf(scenario.party())])
    {
        for (const Fact& ending : commonestAbout(m_chronicle, Topic::Ending))
            if (idIn<SideId>(ending.subject) != scenario.party())
                m_defeats.push_back(ending);
    }

    Findings summary() const
    {
        // That the whole party falls says little until it is known to whom.
        const bool isPlainDefeat = !hardlyEverLoses(m_scenario, m_tally)
            && static_cast<EndReason>(m_defeats.front().detail) == EndReason::LastSideStanding;
        Findings found;
        for (const std::optional<Section>& finding :
             {isPlainDefeat ? bane() : verdict(), isPlainDefeat ? verdict() : bane(), price(), stalls(), alarm(),
              contrast(), unused()})
            if (finding && found.size() < mostMainFindings)
                found.push_back(*finding);
        return found;
    }

private:
    std::string shareOfRuns(std::uint64_t count) const { return percentText(shareOf(count, m_tally.runs), 0); }

    std::optional<Section> verdict() const
    {
        const std::string odds =
            fmt::format("The party wins {} of {}.", m_wins, counted(static_cast<std::int64_t>(m_tally.runs), "battle"));
        std::vector<Link> links;
        if (!m_defeats.empty())
            links.push_back(battlesInWhich(endingText(m_scenario, m_defeats.front()), {m_defeats.front()}));
        if (hardlyEverLoses(m_scenario, m_tally)) {
            if (const std::optional<BestRun>& closest = m_tally.details.value().closestWin)
                links.push_back({"The closest win", closest->run});
            return mainFinding(fmt::format("The party {} loses, and a battle costs it {} of its health",
                                           m_defeats.empty() ? "never" : "hardly ever", percentText(healthSpent(), 0)),
                               odds + ' ' + priceSentence(m_tally), links);
        }
        const Fact& usual = m_defeats.front();
        const Occurrences sum = m_chronicle.of(usual);
        const bool isStall = isAtTheLimit({{}, static_cast<EndReason>(usual.detail)});
        std::string evidence = odds;
        if (!isStall)
            evidence += fmt::format(" That ending comes in {} on average.",
                                    roundText(m_scenario, shareOf(sum.firstRounds, sum.battles)));
        if (m_defeats.size() > 1)
            evidence += fmt::format(" In another {}, {}.", shareOfRuns(m_chronicle.of(m_defeats[1]).times),
                                    endingText(m_scenario, m_defeats[1]));
        if (m_tally.firstStall && isStall)
            evidence += fmt::format(" Of run {}: {}", m_tally.firstStall->run, m_tally.firstStall->why);
        return mainFinding(
            fmt::format("{} in {}: {}",
                        sum.times == m_tally.runs ? "Every battle ends" : shareOfRuns(sum.times) + " of battles end",
                        usual.subject == Fact::nobody ? "a draw" : "defeat", endingText(m_scenario, usual)),
            evidence, links);
    }

    // Of what it has on the board, so that wounds which it began with are no cost.
    double healthSpent() const
    {
        const std::vector<double> course = healthCourse(m_scenario, m_tally, m_scenario.party(), true);
        const double most = course.empty() ? 0 : std::ranges::max(course);
        return most > 0 ? 1 - course.back() / most : 0;
    }

    std::optional<Section> price() const
    {
        const auto shareOfWins = [&](const Fact& fact) { return shareOf(m_chronicle.of(fact).wins, m_wins); };
        std::optional<Fact> toll;
        for (const double often : {0.5, nearlyAlways})
            for (const Fact& fact : m_chronicle.about(Topic::Toll))
                if (shareOfWins(fact) >= often)
                    toll = fact;
        if (!toll)
            return std::nullopt;
        std::vector<std::uint64_t> falls(m_scenario.unitIds().size());
        for (const Fact& fall : m_chronicle.about(Topic::Fall))
            if (m_scenario.unit(static_cast<UnitId>(fall.subject)).side == m_scenario.party())
                falls[fall.subject] += m_chronicle.of(fall).wins;
        std::vector<UnitId> likeliest(m_scenario.unitIds().begin(), m_scenario.unitIds().end());
        std::ranges::sort(likeliest, {}, [&](UnitId unit) { return std::pair(~falls[indexOf(unit)], unit); });
        likeliest.resize(std::min<std::size_t>(toll->detail, 3));
        const auto who = collected(likeliest, [&](UnitId unit) {
            return fmt::format("{} in {}", m_scenario.label(unit),
                               percentText(shareOf(falls[indexOf(unit)], m_wins), 0));
        });
        const std::string count = numberWord(toll->detail);
        const std::string_view verb = toll->detail == 1 ? "falls" : "fall";
        return mainFinding(fmt::format("{} of the party {} {}, even in wins", capitalised(count),
                                       shareOfWins(*toll) >= nearlyAlways ? "nearly always" : "usually", verb),
                           fmt::format("At least {} {} in {} of its wins: {}.", count, verb,
                                       percentText(shareOfWins(*toll), 0), listed(who)),
                           {battlesInWhich(fmt::format("{} of the party {}", count, verb), {*toll}, Among::Wins)});
    }

    std::vector<Bane> banes() const
    {
        std::vector<Bane> found;
        for (const Felling& felling : fellingsOf(m_scenario, m_troops, m_chronicle)) {
            if (m_troops[felling.victim].side != m_scenario.party()
                || m_scenario.unit(m_troops[felling.victim].units.front()).spec.isProp)
                continue;
            const bool isByHand = felling.by != Fact::nobody
                && (felling.means.kind == Means::Kind::Action || felling.means.kind == Means::Kind::None);
            const std::string name = isByHand ? m_troops[felling.by].name : meansText(m_scenario, felling.means);
            const auto known = std::ranges::find(found, name, &Bane::name);
            Bane& bane = known != found.end() ? *known : found.emplace_back(Bane{name});
            bane.fellings.push_back(felling);
            bane.times += felling.sum.times;
        }
        std::ranges::sort(found, {}, [](const Bane& one) { return std::pair(~one.times, std::string_view(one.name)); });
        return found;
    }

    std::optional<Section> bane() const
    {
        constexpr double fewestFalls = 0.05;
        const std::vector<Bane> all = banes();
        std::uint64_t falls = 0;
        for (const Bane& one : all)
            falls += one.times;
        if (shareOf(falls, m_tally.runs) < fewestFalls)
            return std::nullopt;
        const Bane& worst = all.front();
        const Felling& usual = worst.fellings.front();
        std::vector<Fact> facts;
        for (const Felling& felling : worst.fellings)
            facts.insert(facts.end(), felling.facts.begin(), felling.facts.end());
        const std::string with = meansText(m_scenario, usual.means);
        std::string evidence = fmt::format("That is {:.2f} a battle, and most often it is {} who falls{}.",
                                           shareOf(worst.times, m_tally.runs), m_troops[usual.victim].name,
                                           with == worst.name ? "" : ", to " + with);
        if (all.size() > 1)
            evidence += fmt::format(" Next is {}, with {}.", all[1].name, percentText(shareOf(all[1].times, falls), 0));
        return mainFinding(fmt::format("{} deals {} of the knock-outs that the party suffers", capitalised(worst.name),
                                       worst.times == falls ? "all" : percentText(shareOf(worst.times, falls), 0)),
                           evidence, {battlesInWhich(worst.name + " fells one of the party", facts)});
    }

    std::optional<Section> stalls() const
    {
        constexpr double fewestStalls = 0.01;
        const auto stall = std::ranges::find_if(
            m_defeats, [](const Fact& ending) { return isAtTheLimit({{}, static_cast<EndReason>(ending.detail)}); });
        const bool isTold = stall == m_defeats.begin() && !hardlyEverLoses(m_scenario, m_tally);
        if (!m_tally.firstStall || stall == m_defeats.end() || isTold
            || shareOf(m_tally.stalemates, m_tally.runs) < fewestStalls)
            return std::nullopt;
        return mainFinding(fmt::format("{} of battles stall", shareOfRuns(m_tally.stalemates)),
                           fmt::format("Of run {}: {}", m_tally.firstStall->run, m_tally.firstStall->why),
                           {battlesInWhich(endingText(m_scenario, *stall), {*stall})});
    }

    std::optional<Section> alarm() const
    {
        std::vector<Fact> sightings = commonestAbout(m_chronicle, Topic::Detection);
        std::erase_if(sightings, [](const Fact& fact) { return static_cast<Cause>(fact.detail) != Cause::Sight; });
        if (sightings.empty())
            return std::nullopt;
        const Occurrences all = m_chronicle.of(sightings);
        const Occurrences usual = m_chronicle.of(sightings.front());
        const std::string what = detectionText(m_scenario, sightings.front());
        return mainFinding(
            fmt::format("A sighting raises the alarm in {} of battles", shareOfRuns(all.battles)),
            fmt::format("Most often {}, in {} on average. The party wins {} of the battles that begin so.", what,
                        roundText(m_scenario, shareOf(usual.firstRounds, usual.battles)),
                        percentText(shareOf(usual.wins, usual.battles), 0)),
            {battlesInWhich(what + " first", {sightings.front()})});
    }

    std::optional<Section> contrast() const
    {
        const std::vector<Contrast> contrasts = contrastsOf(m_scenario, m_tally);
        if (contrasts.empty())
            return std::nullopt;
        const auto& [what, facts, inWins, inOthers] = contrasts.front();
        return mainFinding(
            fmt::format("{} goes with battles in which {}", inWins > inOthers ? "Winning" : "Losing", what),
            fmt::format("That happens in {} of wins and {} of {}. It may be a sign, and not a cause.",
                        percentText(inWins, 0), percentText(inOthers, 0), othersWord(m_tally, m_scenario.party())),
            {battlesInWhich(what, facts, inWins > inOthers ? Among::Wins : Among::Others)});
    }

    std::optional<Section> unused() const
    {
        std::vector<Unused> idle = neverUsed(m_scenario, m_chronicle);
        std::erase_if(idle, [&](const Unused& one) { return kindName(m_scenario, one.means) != "ability"; });
        if (idle.empty())
            return std::nullopt;
        const auto names = collected(idle, [&](const Unused& one) {
            return fmt::format("{} ({})", meansText(m_scenario, one.means), holdersText(m_scenario, one));
        });
        return mainFinding(fmt::format("{} {} never used", capitalised(numberWord(idle.size())),
                                       idle.size() == 1 ? "ability is" : "abilities are"),
                           fmt::format("Not once in {}: {}.",
                                       counted(static_cast<std::int64_t>(m_tally.runs), "battle"), someOf(names)));
    }

    const Scenario& m_scenario;
    const Tally& m_tally;
    const Chronicle& m_chronicle;
    Troops m_troops;
    std::uint64_t m_wins;
    /// The endings that are not wins, the commonest first.
    std::vector<Fact> m_defeats;
};

} // namespace

bool hardlyEverLoses(const Scenario& scenario, const Tally& tally)
{
    constexpr double hardlyEver = 0.03;
    return shareOf(tally.runs - tally.wins[indexOf(scenario.party())], tally.runs) <= hardlyEver;
}

Findings mainFindings(const Scenario& scenario, const Tally& tally)
{
    if (tally.runs == 0 || !tally.details || !tally.details->chronicle)
        return {};
    return Summariser(scenario, tally).summary();
}

} // namespace sandtable
