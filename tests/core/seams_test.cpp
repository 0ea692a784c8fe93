#include "core/battle/legal_orders.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/perception/observation.h"
#include "core/rules/position.h"
#include "core/wording/command_text.h"
#include "tests/support/checks.h"
#include "tests/support/consistency.h"
#include "tests/support/mixed_play.h"
#include "tests/support/mixer.h"
#include "tests/support/suites.h"

#include <numeric>
#include <set>

namespace seams_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// All the tiles that lie one way make the same order to face.
std::string meaningOf(const Battle& battle, Command command)
{
    if (Face* face = std::get_if<Face>(&command))
        face->to = headingTo(battle.world(), face->unit, face->to);
    return toLine(battle.scenario(), command);
}

// Puts every value of every member to the gate, with no thought for which could be legal.
struct GateProber {
    const Battle& battle;
    std::multiset<std::string> accepted = {};

    template <typename Member>
    std::vector<Member> everyValue() const
    {
        const Grid& grid = battle.world().grid();
        std::vector<Member> values;
        if constexpr (std::is_same_v<Member, Tile>) {
            for (int y = -1; y <= grid.height(); ++y)
                for (int x = -1; x <= grid.width(); ++x)
                    values.push_back({x, y});
        } else if constexpr (std::is_same_v<Member, std::optional<WeaponId>>) {
            values = {std::nullopt, WeaponId{0}, WeaponId{1}, WeaponId{2}};
        } else {
            const std::size_t count = std::is_same_v<Member, ActionId>
                ? battle.scenario().arsenal().abilityCount
                : std::max<std::size_t>(9, battle.state().units.size());
            for (std::size_t value = 0; value < count; ++value)
                values.push_back(static_cast<Member>(value));
        }
        return values;
    }

    void probe(const auto& command)
    {
        // An attack that names its one weapon, or none of several, repeats one that is listed.
        if constexpr (requires { command.weapon; })
            if (!battle.check(command)
                && command.weapon.has_value() != (battle.scenario().unit(command.unit).weapons.size() > 1))
                return;
        if (battle.check(command))
            return;
        const std::string meaning = meaningOf(battle, command);
        if (!std::holds_alternative<Face>(Command(command)) || !accepted.contains(meaning))
            accepted.insert(meaning);
    }

    template <typename Member>
    void probe(const auto& command, Member& member, auto&... rest)
    {
        for (const Member value : everyValue<Member>()) {
            member = value;
            probe(command, rest...);
        }
    }

    void operator()(auto command)
    {
        if (command.info.role != CommandRole::Intervention)
            std::apply([&](auto&... member) { this->probe(command, member...); }, command.members());
    }
};

// Gives any legal order, and notes whom it was asked about.
class Blunderer : public Controller {
public:
    std::set<SideId> sidesPlayed;

    Decision choose(const Battle& battle, UnitId unit) override
    {
        sidesPlayed.insert(battle.world().sideOf(unit));
        std::vector<Command> orders = legalOrders(battle);
        std::erase_if(orders, [&](const Command& order) { return orderedUnit(order) != unit; });
        if (orders.empty())
            return {};
        return {
            Behavior::Mistake, {}, {}, orders[static_cast<std::size_t>(m_dice.below(static_cast<int>(orders.size())))]};
    }

private:
    Dice m_dice{{}, 1};
};

// By the health that the command leaves that unit.
std::map<int, double> spreadAfter(const Fight& fight, const Command& command, char letter)
{
    std::map<int, double> spread;
    fight.battle().forEachOutcome(command, [&](const Battle& after, const Events&, double chance) {
        spread[after.world().healthLeft(fight.id(letter))] += chance;
        return true;
    });
    return spread;
}

// The ways of enumerating leave the dice alone.
State withDiceOf(State state, const State& other)
{
    for (std::size_t unit = 0; unit < state.units.size(); ++unit) {
        state.units[unit].dice = other.units[unit].dice;
        state.units[unit].wits = other.units[unit].wits;
    }
    return state;
}

} // namespace

class SeamsTest : public QObject {
    Q_OBJECT

private slots:
    void legalOrdersAreJustThoseThatTheGateAccepts();
    void aControllerPlaysItsOwnSideAndNoOther();
    void outcomesHaveTheirExactChances();
    void outcomesAgreeWithTheChanceToKnockOut();
    void whatIsSampledIsAmongTheOutcomes();
    void aSideObservesNoSecretAndNoLuck();
};

void SeamsTest::legalOrdersAreJustThoseThatTheGateAccepts()
{
    std::set<std::string_view> kinds;
    const auto compare = [&](const Timeline& timeline, const State&, const Command&, std::optional<Refusal> refusal) {
        const Battle& battle = timeline.head();
        if (refusal || (timeline.entries().size() % 20 != 1 && !battle.state().conversation))
            return;
        GateProber prober{battle};
        for (const Command& blank : oneOfEach(Command()))
            std::visit(prober, blank);
        std::multiset<std::string> listed;
        for (const Command& order : legalOrders(battle)) {
            listed.insert(meaningOf(battle, order));
            kinds.insert(infoOf(order).name);
        }
        insist(listed == prober.accepted, "the legal orders are those that the gate accepts, each once");
        insist(listed.empty() == battle.isOver(), "there is something to do until the end");
    };
    QCOMPARE(firstFailure(60, [&](std::uint64_t seed) { playMixed(seed, compare); }), "");
    for (const Command& blank : oneOfEach(Command()))
        QVERIFY2(kinds.contains(infoOf(blank).name) == (infoOf(blank).role != CommandRole::Intervention),
                 std::string(infoOf(blank).name).c_str());
}

void SeamsTest::aControllerPlaysItsOwnSideAndNoOther()
{
    int blunders = 0;
    const auto play = [&](std::uint64_t seed) {
        Timeline timeline(Mixer(seed).scenario(seed % 4 == 0 ? ClockKind::RealTime : ClockKind::Turns), {});
        const SideId side = timeline.scenario().party();
        const auto blunderer = std::make_shared<Blunderer>();
        Controllers controllers(timeline.scenario());
        controllers.assign(side, blunderer);
        timeline.playOn(controllers, [](const Battle& battle) {
            insistOnConsistency(battle);
            return battle.scenario().isRealTime() && countOf(battle.state().tick) > 10;
        });
        insist(blunderer->sidesPlayed.size() == blunderer->sidesPlayed.count(side), "it is asked only for its side");
        for (const Entry& entry : timeline.entries())
            if (const std::optional<UnitId> unit = orderedUnit(entry.command);
                unit && timeline.scenario().unit(*unit).side == side) {
                insist(entry.origin.behavior == Behavior::Mistake, "its side has no orders but its own");
                ++blunders;
            }
    };
    QCOMPARE(firstFailure(40, play), "");
    QVERIFY(blunders > 100);
}

void SeamsTest::outcomesHaveTheirExactChances()
{
    Fight fight("Ab",
                {"rules.formulas.hitChance=80", "rules.formulas.damage=1d2 + 5 * critical", "rules.criticalChance=25",
                 "rules.counterAttacks=true", "b.stats.health=7"});
    fight.play("next");
    const State before = fight.state();
    const Attack attack{fight.id('A'), fight.id('b')};
    const std::map<int, double> target{{7, 0.2}, {6, 0.3}, {5, 0.3}, {1, 0.1}, {0, 0.1}};
    // It is struck back unless the target falls.
    const std::map<int, double> attacker{{10, 0.28}, {9, 0.27}, {8, 0.27}, {4, 0.09}, {3, 0.09}};
    for (const auto& [letter, wanted] : {std::pair('b', target), std::pair('A', attacker)}) {
        std::map<int, double> spread = spreadAfter(fight, attack, letter);
        QCOMPARE(spread.size(), wanted.size());
        for (const auto& [health, chance] : wanted)
            QCOMPARE(spread[health], chance);
    }
    QVERIFY(fight.state() == before);

    int shown = 0;
    const auto firstThree = [&](const auto&...) { return ++shown < 3; };
    QCOMPARE(fight.battle().forEachOutcome(Attack{attack.unit, attack.unit}, firstThree), Refusal::TargetIsSelf);
    fight.battle().forEachOutcome(attack, firstThree);
    QCOMPARE(shown, 3);

    fight.play("force miss; force miss");
    QVERIFY((spreadAfter(fight, attack, 'b') == std::map<int, double>{{7, 1}}));
}

void SeamsTest::outcomesAgreeWithTheChanceToKnockOut()
{
    for (const std::string roll : {"single", "averageOfTwo", "always"}) {
        Fight fight("Ab",
                    {"rules.hitRoll=" + roll, "rules.baseHitChance=64.25", "rules.criticalChance=10", "A.weapon.hits=2",
                     "A.weapon.dice=2d3", "b.stats.health=17"});
        fight.play("next");
        QCOMPARE(spreadAfter(fight, Attack{fight.id('A'), fight.id('b')}, 'b').at(0),
                 chanceToKnockOut(fight.world(), fight.id('A'), fight.id('b')).value().probability());
    }
}

void SeamsTest::whatIsSampledIsAmongTheOutcomes()
{
    int lucky = 0;
    const auto compare = [&](const Timeline& timeline, const State& before, const Command& command,
                             std::optional<Refusal> refusal) {
        if (refusal)
            return;
        constexpr std::size_t mostWays = 500;
        const State sampled = withDiceOf(timeline.head().state(), before);
        std::vector<double> chances;
        bool isAmongThem = false;
        Battle(timeline.scenario(), before)
            .forEachOutcome(command, [&](const Battle& after, const Events&, double chance) {
                chances.push_back(chance);
                isAmongThem = isAmongThem || after.state() == sampled;
                return chances.size() < mostWays;
            });
        if (chances.size() == mostWays)
            return;
        insist(isAmongThem, "what happened could happen");
        insist(std::abs(std::accumulate(chances.begin(), chances.end(), 0.0) - 1) < 1e-9, "the chances add up to 1");
        lucky += chances.size() > 1 ? 1 : 0;
    };
    QCOMPARE(firstFailure(90, [&](std::uint64_t seed) { playMixed(seed, compare); }), "");
    QVERIFY(lucky > 100);
}

void SeamsTest::aSideObservesNoSecretAndNoLuck()
{
    const Overrides cards{"B.faceDown=true", "B.wounds=2",       "d.faceDown=true",
                          "e.faceDown=true", "waves.w.rounds=9", "e.wave=w"};
    Fight fight("AB.cde", cards + Overrides{"d.wounds=3"});
    const Observation party(fight.world(), fight.world().scenario().party());
    std::string hidden;
    for (const UnitId unit : fight.world().scenario().unitIds()) {
        QVERIFY(!Observation(fight.world()).hides(unit));
        hidden += party.hides(unit) ? fight.letter(unit) : '.';
    }
    QCOMPARE(hidden, "...de");
    QCOMPARE(party.woundsOf(fight.id('B')), 2);
    QCOMPARE(party.woundsOf(fight.id('d')), 0);
    QVERIFY(party.hides(Countered{fight.id('A'), fight.id('d')}) && !party.hides(Flipped{fight.id('B')}));

    fight.play("force hit");
    const ScenarioPtr other = scenarioFrom("AB.cde", cards + Overrides{"d.wounds=8", "e.wounds=1"});
    const World elsewhere(*other, {77, 3});
    QVERIFY(party.state() == Observation(elsewhere, other->party()).state());
    QVERIFY(Observation(fight.world()).state() != Observation(elsewhere).state());
}

} // namespace seams_test

SANDTABLE_SUITE(seams_test, SeamsTest)
#include "seams_test.moc"
