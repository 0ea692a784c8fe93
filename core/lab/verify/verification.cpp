#include "core/lab/verify/verification.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/lab/verify/strike_check.h"
#include "core/rules/actions/hits.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/circumstances.h"
#include "core/wording/event_text.h"
#include "core/wording/forecast_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr auto allStrikes = "all strikes";

Scene sceneOfStrike(const Staged& staged, bool isAnswer)
{
    if (!isAnswer)
        return {.self = staged.opener, .other = staged.opposer, .action = staged.action, .opposed = staged.answer};
    const ActionId answer = staged.answer.value_or(
        weaponAt(staged.world, staged.opposer, staged.world.distance(staged.opposer, staged.opener)));
    return {.self = staged.opposer,
            .other = staged.opener,
            .action = answer,
            .opposed = staged.action,
            .isAnswer = true,
            .doerOpened = false};
}

std::string workingOfStrike(const World& world, const Scene& scene)
{
    const Action& action = world.arsenal()[scene.action.value()];
    const Strike strike = action.weapon ? strikeIn(world, scene, placingOf(world, scene))
                                        : strikeOf(world, scene.self, *scene.action, scene.other.value());
    StrikeCalculator& calculator = world.calculator(scene.action);
    std::string text;
    for (const auto& [caption, kind] : {std::pair{"Hit", FormulaKind::HitChance}, {"Damage", FormulaKind::Damage}})
        text += fmt::format("{}: {}\n", caption,
                            action.weapon ? workingText(world, kind, strike) : calculator.filledIn(kind, strike));
    if (action.weapon && calculator.forecast(strike).criticalChance.percent > 0)
        text += fmt::format("Critical: {}\n", workingText(world, FormulaKind::CriticalChance, strike));
    if (!action.spec.sharedRoll.empty())
        text += fmt::format("Rolled once: {}, shown at its mean\n", action.spec.sharedRoll);
    for (const Modified& modifier : modifiersIn(world, scene, strike, &calculator))
        text += describe(world.scenario(), modifier) + '\n';
    text.pop_back();
    return text;
}

bool hasDamageRiders(const World& world, const Scene& scene)
{
    bool hasAny = false;
    world.arsenal().forEachEffect(world.arsenal()[scene.action.value()],
                                  [&](const Effect& effect) { hasAny = hasAny || effect.kind == EffectKind::Damage; });
    return hasAny;
}

// The lines that begin `rest` and are of one attack. Where the two have different names, those tell an answer.
std::vector<LoggedStrike> exchangeAtFrontOf(std::span<const LoggedStrike> rest)
{
    const LoggedStrike& first = rest.front();
    const std::string& opener = (first.isAnswer ? first.target : first.attacker).name;
    std::vector<LoggedStrike> lines{first};
    for (const LoggedStrike& line : rest.subspan(1)) {
        if (first.exchange.empty() || line.exchange != first.exchange
            || std::minmax(line.attacker.name, line.target.name) != std::minmax(first.attacker.name, first.target.name))
            break;
        lines.push_back(line);
        if (line.attacker.name != line.target.name)
            lines.back().isAnswer = line.attacker.name != opener;
    }
    return lines;
}

class Verifier {
public:
    Verifier(const Encounter& encounter, const GameLog& log)
        : m_stage(encounter, log)
        , m_log(log)
    {
        m_result.lines = std::ssize(log.strikes);
    }

    Result<Verification> run(const std::stop_token& stop)
    {
        for (std::span<const LoggedStrike> rest = m_log.strikes; !rest.empty() && !stop.stop_requested();) {
            std::vector<LoggedStrike> lines = exchangeAtFrontOf(rest);
            if (Result<void> done = checkInAnyFacing(lines); !done) {
                done.error().line = rest.front().line;
                return tl::make_unexpected(done.error());
            }
            rest = rest.subspan(lines.size());
        }
        if (m_result.checked == 0)
            return failure("no line of the log is a strike that can be checked");
        testForBias();
        addCaveats();
        return std::move(m_result);
    }

private:
    struct Group {
        Draws draws;
        std::string working;
    };

    static std::string captionOf(const LoggedStrike& line, const Staged& staged, bool namesTarget)
    {
        const std::string& weapon =
            staged.world.arsenal()[sceneOfStrike(staged, line.isAnswer).action.value()].spec.name;
        return excerpt(line.attacker.name) + (namesTarget ? " on " + excerpt(line.target.name) : "")
            + (weapon.empty() ? "" : ", with " + excerpt(weapon));
    }

    void addMismatch(const LoggedStrike& line, const Staged& staged, std::string cause, bool showsBoth)
    {
        constexpr std::size_t mostListed = 1000;
        if (++m_result.mismatchCount > std::int64_t{mostListed})
            return;
        std::string working;
        for (const bool isAnswer : {line.isAnswer, !line.isAnswer}) {
            if (isAnswer == line.isAnswer && !showsBoth)
                working = staged.opener != staged.opposer
                    ? workingOfStrike(staged.world, sceneOfStrike(staged, isAnswer))
                    : "";
            else if (showsBoth)
                working += fmt::format("{}By {}:\n{}", working.empty() ? "" : "\n",
                                       excerpt(isAnswer == line.isAnswer ? line.attacker.name : line.target.name),
                                       workingOfStrike(staged.world, sceneOfStrike(staged, isAnswer)));
        }
        m_result.mismatches.push_back({line.line, captionOf(line, staged, true), std::move(cause), std::move(working)});
    }

    // Where facing counts and was not logged, any will do, and the odds are not known.
    Result<void> checkInAnyFacing(std::vector<LoggedStrike>& lines)
    {
        std::optional<Facing>& facing = lines.front().target.facing;
        const auto [checked, count, listed] =
            std::tuple(m_result.checked, m_result.mismatchCount, m_result.mismatches.size());
        const bool isLogged = facing.has_value();
        for (std::size_t next = 0;; facing = static_cast<Facing>(next++)) {
            Result<Staged> staged = m_stage.set(lines);
            if (!staged)
                return tl::make_unexpected(staged.error());
            m_knowsOdds = isLogged || !staged->world.arsenal().readsFacing;
            m_lacksFacing = m_lacksFacing || !m_knowsOdds;
            check(*staged, lines);
            if (m_knowsOdds || m_result.mismatchCount == count || next == enumeratorNames<Facing>().size())
                return {};
            m_result.checked = checked;
            m_result.mismatchCount = count;
            m_result.mismatches.resize(listed);
        }
    }

    void check(Staged& staged, std::span<const LoggedStrike> lines)
    {
        const LoggedStrike& first = lines.front();
        // What a unit does to itself, or to heal, is no strike.
        if (staged.opener == staged.opposer || staged.world.arsenal()[staged.action].affects == Affects::Allies)
            return;
        // A later blow of an attack may fall on one who is down, and in real time anyone may step away.
        if (first.target.health.value_or(1) <= 0 || (m_stage.isRealTime() && first.hits == false))
            return;
        if (!staged.impossibility.empty()) {
            ++m_result.checked;
            addMismatch(first, staged, staged.impossibility, false);
            return;
        }
        const Scene scene = sceneOfStrike(staged, first.isAnswer);
        const bool isLone =
            first.exchange.empty() && !isWholeAttack(first) && staged.world.arsenal()[*scene.action].weapon;
        const bool isAnswered = staged.answer || std::ranges::any_of(lines, &LoggedStrike::isAnswer);
        Reenactment attack(staged, isLone ? std::optional(scene) : std::nullopt);
        for (const LoggedStrike& line : lines)
            if (!checkLine(staged, attack, line, isAnswered && !isLone))
                return;
        if (first.exchange.empty() || isWholeAttack(lines.back()))
            return;
        const std::optional<StrikeWays> after = attack.nextStrike();
        attack.rewind();
        if (after && std::ranges::all_of(*after, [](const auto& way) { return way.first.isMade; }))
            addMismatch(lines.back(), staged, "the attack ends here, but the rules have another strike in it", false);
    }

    // False if the rest of the exchange cannot be followed.
    bool checkLine(Staged& staged, Reenactment& attack, const LoggedStrike& line, bool isAnswered)
    {
        const std::optional<StrikeWays> ways = isWholeAttack(line) ? attack.toTheEnd() : attack.nextStrike();
        if (!ways)
            return false;
        ++m_result.checked;
        attack.rewind();
        const bool hasRiders = hasDamageRiders(staged.world, sceneOfStrike(staged, line.isAnswer));
        const std::string cause = disagreementOf(line, *ways, hasRiders);
        for (const LoggedDraw& draw : drawsIn(line, *ways))
            if (m_knowsOdds && draw.chances.size() > 1
                && (draw.figure == Tested::Hits ? !m_stage.isRealTime() : cause.empty()))
                addDraw(staged, line, draw);
        if (!cause.empty()) {
            addMismatch(line, staged, cause, isAnswered && (line.attacker.healthLeft || line.target.healthLeft));
            return false;
        }
        if (!isWholeAttack(line))
            attack.keepOnly([&](const StrikeWay& way) { return agrees(line, way, hasRiders); });
        return true;
    }

    void addDraw(const Staged& staged, const LoggedStrike& line, const LoggedDraw& draw)
    {
        std::vector<std::string> groups{allStrikes, captionOf(line, staged, false),
                                        "strikes on " + excerpt(line.target.name)};
        // A game that averages two rolls is right on the whole, and wrong on both sides.
        if (draw.figure == Tested::Hits)
            groups.emplace_back(draw.chances.at(1) < 0.5 ? "strikes that should mostly miss"
                                                         : "strikes that should mostly hit");
        for (const std::string& name : groups) {
            Group& group = m_groups[{draw.figure, name}];
            if (group.draws.count() == 0 && name != allStrikes)
                group.working = fmt::format("Line {}, {}:\n{}", line.line, captionOf(line, staged, true),
                                            workingOfStrike(staged.world, sceneOfStrike(staged, line.isAnswer)));
            group.draws.add(draw.chances, draw.seen);
        }
    }

    // The tests of all strikes share half of the false alarms, and those of the groups the other half.
    void testForBias()
    {
        // In the order of the Tested enumerators.
        constexpr std::array figures{"hitRate", "criticalRate", "damage"};
        const auto overall =
            std::ranges::count(m_groups, allStrikes, [](const auto& entry) { return entry.first.second; });
        for (const auto& [key, group] : m_groups) {
            const bool isOverall = key.second == allStrikes;
            const auto sharers = static_cast<double>(isOverall ? overall : std::ssize(m_groups) - overall);
            const double pValue = group.draws.pValue();
            const bool isBiased = pValue < falseAlarmRate / 2 / sharers;
            // In a log of one pairing, the attacker's strikes are also those on the target.
            const auto isTheSame = [&](const BiasTest& test) {
                return test.group != allStrikes && test.figure == figures[indexOf(key.first)]
                    && test.count == group.draws.count() && test.seen == group.draws.seen() && test.pValue == pValue;
            };
            if (isOverall || (isBiased && std::ranges::none_of(m_result.tests, isTheSame)))
                m_result.tests.push_back({figures[indexOf(key.first)], key.second, group.draws.count(),
                                          group.draws.seen(), group.draws.expected(), pValue, isBiased, group.working});
        }
        sortStably(m_result.tests, [](const BiasTest& test) { return test.group == allStrikes ? -1 : test.pValue; });
    }

    void addCaveats()
    {
        const auto placeless = std::ranges::count_if(
            m_log.strikes, [](const LoggedStrike& line) { return !line.attacker.at || !line.target.at; });
        if (placeless > 0)
            m_result.caveats.push_back(fmt::format("Lines without both tiles: {}. Their range and sight were not "
                                                   "checked, and their ground is that of the start.",
                                                   placeless));
        if (m_stage.mindsBystanders()
            && std::ranges::all_of(m_log.strikes, [](const LoggedStrike& line) { return line.others.empty(); }))
            m_result.caveats.emplace_back("Some of these rules count who else is near, and the log has no others, so "
                                          "each two were taken to be alone.");
        if (m_lacksFacing)
            m_result.caveats.emplace_back("These rules read facing. Lines with no targetFacing pass if any facing "
                                          "allows them, and are not tested for bias.");
        if (m_stage.isRealTime())
            m_result.caveats.emplace_back("In real time a target may step away, so misses and sight were not checked, "
                                          "and range only to within a tile and a half.");
        if (m_result.checked < m_result.lines)
            m_result.caveats.push_back(
                fmt::format("Lines not checked: {}. They are no strike on a standing unit, come after a mismatch "
                            "in their exchange, or have too many ways to go.",
                            m_result.lines - m_result.checked));
    }

    Stage m_stage;
    const GameLog& m_log;
    Verification m_result;
    std::map<std::pair<Tested, std::string>, Group> m_groups;
    /// Of the exchange in hand.
    bool m_knowsOdds = true;
    bool m_lacksFacing = false;
};

} // namespace

bool Verification::agrees() const
{
    return mismatchCount == 0 && std::ranges::none_of(tests, &BiasTest::isBiased);
}

Result<Verification> verify(const Encounter& encounter, const GameLog& log, const std::stop_token& stop)
{
    return Verifier(encounter, log).run(stop);
}

} // namespace sandtable
