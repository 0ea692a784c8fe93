#include "core/lab/practice/review.h"

#include "core/base/lists.h"
#include "core/lab/practice/crew.h"
#include "core/play/expert.h"
#include "core/wording/event_text.h"
#include "core/wording/option_text.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

constexpr std::uint64_t curveSeed = 0x9AC7'15E0'5EED'0002U;
// What stands out among many is partly chance, so it is measured again on these.
constexpr std::uint64_t confirmingSeed = curveSeed + 1;
// In steps of the play loop, for the curve. With traits each step costs some tens of times as much.
constexpr std::int64_t plainBudget = 2'000'000;
constexpr std::int64_t budgetWithTraits = 100'000;
constexpr std::int64_t longestPlayout = 20'000;
constexpr std::size_t mostStretches = 100;
constexpr std::size_t mostNamed = 5;
constexpr double leastWorthNaming = 0.05;

// Turns, or some ticks.
struct Stretch {
    std::size_t step = 0;
    std::size_t endStep = 0;
};

bool isPersons(const Entry& entry)
{
    return !entry.origin.behavior && !std::holds_alternative<NextTurn>(entry.command);
}

// How much an event tells of why the chances moved.
int weightOf(const Happening& what)
{
    if (std::holds_alternative<KnockedOut>(what) || std::holds_alternative<Ended>(what))
        return 3;
    if (std::holds_alternative<Hit>(what) || std::holds_alternative<Missed>(what))
        return 2;
    return std::holds_alternative<TurnStarted>(what) || std::holds_alternative<TurnEnded>(what)
            || std::holds_alternative<Moved>(what) || std::holds_alternative<RoundStarted>(what)
        ? 0
        : 1;
}

class Reviewer {
public:
    Reviewer(const Timeline& timeline, const Labour& labour)
        : m_timeline(timeline)
        , m_progress(labour.progress)
        , m_crew(timeline.scenario(), labour)
    {
    }

    Result<Review> run()
    {
        const std::vector<Stretch> stretches = divide();
        chooseCount(stretches.size() + 1);
        Review review{.curve = {}, .swings = {}, .missteps = {}, .playouts = static_cast<int>(m_count)};
        if (m_progress != nullptr)
            m_progress->total += m_count * (stretches.size() + 1 + 9 * mostNamed + 2 * turnsByHand().size());
        for (const Stretch& stretch : stretches)
            review.curve.push_back({stretch.step, chanceAt(stretch.step, curveSeed, m_count)});
        review.curve.push_back({m_timeline.lastStep(), chanceAt(m_timeline.lastStep(), curveSeed, m_count)});
        review.swings = findSwings(review.curve);
        review.missteps = findMissteps();
        if (m_crew.isStopped())
            return failure("it was cancelled");
        return review;
    }

private:
    using Lead = std::function<void(Playout&)>;

    std::vector<Stretch> allTurns() const
    {
        std::vector<Stretch> turns;
        for (std::size_t step = 0, first = 0; step < m_timeline.lastStep(); ++step) {
            const auto isNext = [](const Entry& entry) { return std::holds_alternative<NextTurn>(entry.command); };
            if (step + 1 == m_timeline.lastStep() || std::ranges::any_of(m_timeline.entriesAfter(step), isNext))
                turns.push_back({std::exchange(first, step + 1), step + 1});
        }
        return turns;
    }

    std::vector<Stretch> divide() const
    {
        const std::vector<Stretch> turns = allTurns();
        const std::size_t each = std::max<std::size_t>(m_scenario.isRealTime() ? realTimeTicksPerSecond / 2 : 1,
                                                       turns.size() / mostStretches + 1);
        std::vector<Stretch> stretches;
        for (std::size_t first = 0; first < turns.size(); first += each)
            stretches.push_back({turns[first].step, turns[std::min(first + each, turns.size()) - 1].endStep});
        return stretches;
    }

    std::vector<Entry> entriesIn(Stretch stretch) const
    {
        std::vector<Entry> entries;
        for (std::size_t step = stretch.step; step < stretch.endStep; ++step)
            std::ranges::copy(m_timeline.entriesAfter(step), std::back_inserter(entries));
        return entries;
    }

    std::vector<Stretch> turnsByHand() const
    {
        std::vector<Stretch> turns = m_scenario.isRealTime() ? divide() : allTurns();
        std::erase_if(turns, [&](Stretch turn) {
            return std::ranges::none_of(
                entriesIn(turn), [](const Entry& entry) { return isPersons(entry) && orderedUnit(entry.command); });
        });
        return turns;
    }

    void chooseCount(std::size_t points)
    {
        constexpr std::size_t trials = 4;
        chanceAt(0, curveSeed, trials);
        // On average a playout is half a battle.
        const std::int64_t each = 1 + m_crew.effort() / static_cast<std::int64_t>(2 * trials);
        const std::int64_t budget = m_scenario.hasMechanics() ? budgetWithTraits : plainBudget;
        m_count = static_cast<std::size_t>(
            std::clamp<std::int64_t>(budget / each / static_cast<std::int64_t>(points), 16, 400));
    }

    // That side's, from that step, after whatever `lead` does first.
    double chanceAt(std::size_t step, std::uint64_t seed, std::size_t count, const Lead& lead = {},
                    std::optional<SideId> side = {})
    {
        State state = m_timeline.stateAt(step);
        state.forcedRolls.clear();
        const std::vector<Reckoning> results = m_crew.play(count, [&](Playout& playout, std::size_t run) {
            playout.resume(state, {seed, run});
            if (lead)
                lead(playout);
            return playout.finish(side.value_or(m_scenario.party()), longestPlayout);
        });
        if (m_progress != nullptr && m_count > 0)
            m_progress->done += count;
        return static_cast<double>(std::ranges::count(results, true, &Reckoning::isWon)) / static_cast<double>(count);
    }

    // The choices of that stretch again, on other dice, for as long as they are allowed. In real time only a person's
    // are repeated, since the AI's answer to what they see.
    Lead choicesIn(Stretch stretch) const
    {
        std::vector<Entry> entries = entriesIn(stretch);
        if (!m_scenario.isRealTime())
            return [entries](Playout& playout) {
                for (auto entry = entries.begin(); entry != entries.end()
                     && !std::holds_alternative<NextTurn>(entry->command) && playout.submit(entry->command);)
                    ++entry;
            };
        const auto first = std::ranges::find_if(entries, isPersons);
        const std::optional<UnitId> hero = first != entries.end() ? orderedUnit(first->command) : std::nullopt;
        return [entries, hero](Playout& playout) {
            for (const Entry& entry : entries) {
                if (isPersons(entry))
                    playout.submit(entry.command);
                else if (!entry.origin.behavior && !playout.battle().isOver())
                    playout.playTick(hero);
            }
        };
    }

    std::vector<Swing> findSwings(std::span<const ChancePoint> curve)
    {
        std::vector<Swing> swings;
        for (std::size_t point = 1; point < curve.size(); ++point)
            swings.push_back(
                {curve[point - 1].step, curve[point].step, curve[point].chance - curve[point - 1].chance, {}, {}});
        keepLargest(swings, mostNamed, [](const Swing& swing) { return std::abs(swing.change); });
        for (Swing& swing : swings) {
            const Stretch stretch{swing.step, swing.endStep};
            const double before = chanceAt(swing.step, confirmingSeed, 3 * m_count);
            const double chosen = chanceAt(swing.step, confirmingSeed, 3 * m_count, choicesIn(stretch));
            const double after = chanceAt(swing.endStep, confirmingSeed, 3 * m_count);
            // One that does not hold on other dice was only the curve's own noise.
            if ((after - before) * swing.change <= 0 || std::abs(after - before) < leastWorthNaming)
                swing.change = 0;
            swing.cause =
                std::abs(chosen - before) > std::abs(after - chosen) ? Swing::Cause::Choice : Swing::Cause::Luck;
            swing.text = swing.cause == Swing::Cause::Choice ? choicesText(stretch) : eventsText(stretch);
        }
        keepLargest(swings, mostNamed, [](const Swing& swing) { return std::abs(swing.change); });
        return swings;
    }

    template <typename Item, typename Size>
    static void keepLargest(std::vector<Item>& items, std::size_t most, Size sizeOf)
    {
        std::erase_if(items, [&](const Item& item) { return sizeOf(item) < leastWorthNaming; });
        std::ranges::sort(items, {}, [&](const Item& item) { return std::pair(-sizeOf(item), item.step); });
        items.resize(std::min(items.size(), most));
    }

    std::string eventsText(Stretch stretch) const
    {
        constexpr std::size_t mostLines = 3;
        const std::span<const Event> events = m_timeline.events()
                                                  .first(m_timeline.eventCountAt(stretch.endStep))
                                                  .subspan(m_timeline.eventCountAt(stretch.step));
        const auto countFrom = [&](int weight) {
            return static_cast<std::size_t>(
                std::ranges::count_if(events, [&](const Event& event) { return weightOf(event.what) >= weight; }));
        };
        int least = 0;
        while (least < 3 && countFrom(least + 1) > 0 && (least == 0 || countFrom(least) > mostLines))
            ++least;
        std::vector<std::string> lines;
        for (const Event& event : events)
            if (weightOf(event.what) >= least && lines.size() < mostLines
                && (least == 0 || !goesWithoutSaying(m_scenario, event.what)))
                lines.push_back(describe(m_scenario, event.what));
        return fmt::format("{}", fmt::join(lines, ". "));
    }

    // The first few orders of a turn or, in real time, of the person's.
    std::pair<std::optional<UnitId>, std::string> ordersIn(Stretch stretch) const
    {
        constexpr std::size_t mostOrders = 4;
        std::vector<Command> orders;
        std::optional<UnitId> unit;
        for (const Entry& entry : entriesIn(stretch)) {
            if (!m_scenario.isRealTime() && std::holds_alternative<NextTurn>(entry.command))
                break;
            if (orders.size() == mostOrders || (m_scenario.isRealTime() && !isPersons(entry)))
                continue;
            unit = unit ? unit : orderedUnit(entry.command);
            if (!std::holds_alternative<Activate>(entry.command))
                orders.push_back(entry.command);
        }
        const Battle battle(m_scenario, m_timeline.stateAt(stretch.step));
        return {unit, orders.empty() ? std::string() : ordersName(battle.world(), orders)};
    }

    std::string choicesText(Stretch stretch) const
    {
        const auto [unit, text] = ordersIn(stretch);
        if (text.empty())
            return eventsText(stretch);
        return unit ? fmt::format("{}: {}", m_scenario.label(*unit), text) : text;
    }

    struct Doubt : Misstep {
        Stretch stretch;
        /// Empty for whatever the AI would do.
        Lead lead;
    };

    // Against the expert's choice or, in real time, against leaving it to the AI.
    Doubt doubtAbout(Stretch turn, Expert& expert) const
    {
        const auto [unit, played] = ordersIn(turn);
        Doubt doubt{{turn.step, unit.value_or(UnitId{}), played, "Leave it to the AI"}, turn, {}};
        const Battle battle(m_scenario, m_timeline.stateAt(turn.step));
        const std::optional<UnitId> active = battle.activeUnit();
        if (m_scenario.isRealTime()) {
            doubt.better = urgeName(battle, doubt.unit);
        } else if (active && !unitToAnswer(battle.world())) {
            const Decision decision = expert.choose(battle, *active);
            doubt.better = (active != unit ? m_scenario.label(*active) + ": " : "")
                + decisionName(battle.world(), *active, decision);
            doubt.lead = [active, decision](Playout& playout) { playout.carryOut(*active, decision); };
        }
        return doubt;
    }

    void measure(Doubt& doubt, std::uint64_t seed, std::size_t count)
    {
        const SideId side = m_scenario.unit(doubt.unit).side;
        doubt.playedChance = chanceAt(doubt.step, seed, count, choicesIn(doubt.stretch), side);
        doubt.betterChance = chanceAt(doubt.step, seed, count, doubt.lead, side);
    }

    std::vector<Misstep> findMissteps()
    {
        const auto costOf = [](const Doubt& doubt) {
            return doubt.better == doubt.played ? 0 : doubt.betterChance - doubt.playedChance;
        };
        Expert expert(m_scenario);
        std::vector<Doubt> doubts;
        for (const Stretch turn : turnsByHand())
            if (!m_crew.isStopped())
                measure(doubts.emplace_back(doubtAbout(turn, expert)), curveSeed, m_count);
        keepLargest(doubts, mostNamed, costOf);
        for (Doubt& doubt : doubts)
            measure(doubt, confirmingSeed, 3 * m_count);
        keepLargest(doubts, mostNamed, costOf);
        return {doubts.begin(), doubts.end()};
    }

    const Timeline& m_timeline;
    const Scenario& m_scenario = m_timeline.scenario();
    Progress* m_progress;
    Crew m_crew;
    /// The playouts behind each point.
    std::size_t m_count = 0;
};

} // namespace

Result<Review> review(const Timeline& timeline, const Labour& labour)
{
    return Reviewer(timeline, labour).run();
}

} // namespace sandtable
