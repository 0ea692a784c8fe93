#include "core/players/ai.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/decision_text.h"
#include "tests/support/checks.h"
#include "tests/support/plain_rules.h"
#include "tests/support/random_boards.h"
#include "tests/support/suites.h"

#include <set>

namespace random_boards_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

using Step = std::function<void(const Timeline& timeline, const State& before, const Command& command, bool refused)>;

// The AI plays a random board while a meddler gives random commands. `afterEach` sees every command, refused or not.
Timeline playAtRandom(const ScenarioPtr& scenario, const Step& afterEach)
{
    Timeline timeline(scenario, {static_cast<std::uint64_t>(pick(1, 1000)), 0});
    Controllers controllers(timeline.scenario());
    const auto submit = [&](const Command& command, Origin origin) {
        const State before = timeline.head().state();
        const bool refused = timeline.submit(command, origin).has_value();
        require(!refused || !origin.behavior, "the AI gives only legal orders");
        afterEach(timeline, before, command, refused);
    };
    const int meddlesInTen = 2 * pick(0, 3);
    while (!timeline.head().isOver()) {
        if (meddlesInTen > 0 && pick(0, 9) >= 10 - meddlesInTen)
            submit(pickCommand(timeline.head()), {});
        else
            playOneDecision(timeline.head(), controllers, submit);
    }
    return timeline;
}

// Calls `check` whenever a unit is about to decide in a random battle.
void atEachDecision(const std::function<void(const Battle&, UnitId)>& check)
{
    playAtRandom(pickScenario(), [&](const Timeline& timeline, const State&, const Command&, bool refused) {
        if (const std::optional<UnitId> unit = timeline.head().activeUnit(); unit && !refused)
            check(timeline.head(), *unit);
    });
}

void requireFallenUnitIsOutOfPlay(const Battle& battle, UnitId fallen)
{
    const World& world = battle.world();
    require(world.unit(fallen).timer == 0, "a fallen unit's timer is 0");
    require(!world.blow(fallen).target && world.stride(fallen).route.empty(), "a fallen unit lies still");
    require(world.healthLeft(fallen) == 0, "a fallen unit shows 0 health");
    require(battle.activeUnit() != fallen, "a fallen unit has no turn");
    const Cell at = world.cellOf(fallen);
    require(world.grid().blocksSight(at)
                || canSee(world, world.grid().moved(at, {-1, 0}), world.grid().moved(at, {1, 0})),
            "a fallen unit blocks no sight");
    for (const UnitId other : world.scenario().unitIds()) {
        require(std::ranges::count(targetsOf(world, other), fallen) == 0, "a fallen unit is no target");
        require(!battle.reach(other).contains(world.cellOf(fallen)), "nobody stops on a fallen unit");
    }
}

void requireKnockOutRules(const Battle& battle)
{
    const World& world = battle.world();
    std::vector<UnitId> fallen;
    std::set<SideId> sidesStanding;
    for (const UnitId unit : world.scenario().unitIds()) {
        require(world.occupant(world.cellOf(unit)) == unit, "one unit to a tile");
        require(!world.grid().blocksMovement(world.cellOf(unit)), "nobody is in a wall");
        if (world.unit(unit).wounds >= world.healthOf(unit)) {
            fallen.push_back(unit);
            requireFallenUnitIsOutOfPlay(battle, unit);
        } else {
            sidesStanding.insert(world.sideOf(unit));
        }
    }
    const std::vector<turns::OrderEntry> order = turns::order(world);
    require(std::ranges::equal(std::span(order).last(fallen.size()), fallen, {}, &turns::OrderEntry::unit),
            "the fallen come last, in list order");
    const std::optional<Outcome>& outcome = battle.state().outcome;
    if (outcome && outcome->reason == EndReason::ExitReached) {
        require(outcome->winner == world.scenario().party(), "only the party wins by leaving");
        return;
    }
    const std::optional<SideId> lastSide =
        sidesStanding.size() == 1 ? std::optional(*sidesStanding.begin()) : std::nullopt;
    require((outcome ? outcome->winner : std::nullopt) == lastSide, "the last side standing wins, and no other");
}

template <typename Kind>
bool isReported(std::span<const Event> events, const Kind& fact)
{
    return std::ranges::count(events, Happening(fact), &Event::what) == 1;
}

void requireLawfulChange(const Battle& before, const Command& command, const World& after, std::span<const Event> news)
{
    if (const auto* attack = std::get_if<Attack>(&command))
        require(before.world().isStanding(attack->target), "only a standing unit is attacked");
    if (std::holds_alternative<NextTurn>(command) && after.state().turn)
        require(after.state().turn->unit == turns::order(before.world()).front().unit, "the first in the order acts");
    for (const UnitId unit : after.scenario().unitIds()) {
        const bool fell = before.world().isStanding(unit) && after.isKnockedOut(unit);
        const bool rose = before.world().isKnockedOut(unit) && after.isStanding(unit);
        require(isReported(news, KnockedOut{unit}) == fell, "each fall is reported once");
        require(isReported(news, Revived{unit}) == rose, "each revival is reported once");
        require(!rose || after.unit(unit).timer == 0, "a revived unit's timer is 0");
    }
}

void requireSightAgrees(const World& world, Cell from)
{
    const Grid& grid = world.grid();
    const std::vector<Cell> visible = visibleCells(world, from);
    for (const Cell to : grid.openCells()) {
        const bool seen = plain::sees(world, grid.tileAt(from), grid.tileAt(to));
        const SightLine line = traceSight(world, from, to);
        require(std::ranges::binary_search(visible, to) == (seen && to != from), "the overlay shows what is seen");
        require(line.clear == seen, "the traced line is clear when the tile is seen");
        const bool clearBack = world.rules().sight == SightRule::Mutual && line.returnBlockers.empty();
        require(seen == (line.blockers.empty() || clearBack), "a blocked line names a blocker");
        const std::optional<Refusal> aim = checkAim(world, UnitId{}, from, to);
        if (aim != Refusal::TooFar && aim != Refusal::TooNear)
            require(aim.has_value() != seen, "a strike in range needs just sight");
    }
}

void requireTargetsAgree(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    const Explanation explanation = Ai(battle.scenario()).explain(battle, unit);
    const Trial& trial = explanation.chosenTrial();
    for (const UnitId other : world.scenario().unitIds()) {
        const bool isTarget = plain::isTarget(world, unit, world.tileOf(unit), other);
        require((std::ranges::count(targetsOf(world, unit), other) == 1) == isTarget, "targets are listed");
        if (!world.state().turn->acted)
            require(battle.check(Attack{unit, other}).has_value() != isTarget, "only targets can be attacked");
        if (trial.behavior == Behavior::AttackNearestOpponent && world.sideOf(other) != world.sideOf(unit))
            require((std::ranges::count(trial.candidates, other, &Candidate::opponent) == 1) == isTarget,
                    "the AI weighs every opposing target");
    }
}

ScenarioPtr pickBoardOfThisRow()
{
    QFETCH(bool, isGuarded);
    QFETCH(bool, isRealTime);
    return isGuarded ? pickGuardedScenario(isRealTime ? ClockKind::RealTime : ClockKind::Turns) : pickScenario();
}

void addKindsOfBoard()
{
    QTest::addColumn<bool>("isGuarded");
    QTest::addColumn<bool>("isRealTime");
    QTest::newRow("turns") << false << false;
    QTest::newRow("turns with guards") << true << false;
    QTest::newRow("real time with guards") << true << true;
}

} // namespace

class RandomBoardsTest : public QObject {
    Q_OBJECT

private slots:
    void knockOutRulesHoldAfterEveryStep_data() { addKindsOfBoard(); }
    void knockOutRulesHoldAfterEveryStep();
    void everyViewOfSightAgreesOnEveryPairOfTiles();
    void reachAndTargetsFollowThePlainRules();
    void classicAiFollowsThePlainRules();
    void explainingOrShortMemoryChangesNoDecision();
    void whyNotHasAnAnswerForEveryTile();
};

void RandomBoardsTest::knockOutRulesHoldAfterEveryStep()
{
    int falls = 0;
    int revivals = 0;
    QVERIFY(alwaysHolds([&] {
        const Timeline played =
            playAtRandom(pickBoardOfThisRow(),
                         [](const Timeline& timeline, const State& before, const Command& command, bool refused) {
                             if (refused)
                                 return;
                             const std::span<const Entry> entries = timeline.entries();
                             const std::size_t known = entries.size() > 1 ? entries[entries.size() - 2].eventsAfter : 0;
                             requireLawfulChange(Battle(timeline.scenario(), before), command, timeline.head().world(),
                                                 timeline.events().subspan(known));
                             requireKnockOutRules(timeline.head());
                         });
        requireKnockOutRules(played.head());
        for (const Event& event : played.events()) {
            falls += std::holds_alternative<KnockedOut>(event.what) ? 1 : 0;
            revivals += std::holds_alternative<Revived>(event.what) ? 1 : 0;
        }
    }));
    QVERIFY2(falls > 100 && revivals > 10, "the boards are too tame to show anything");
}

void RandomBoardsTest::everyViewOfSightAgreesOnEveryPairOfTiles()
{
    QVERIFY(alwaysHolds([] {
        const ScenarioPtr scenario = pickScenario();
        const World world(*scenario, {});
        for (const Cell from : world.grid().openCells())
            requireSightAgrees(world, from);
    }));
}

void RandomBoardsTest::reachAndTargetsFollowThePlainRules()
{
    QVERIFY(alwaysHolds([] {
        atEachDecision([](const Battle& battle, UnitId unit) {
            const auto tileAt = [&](Cell cell) { return battle.world().grid().tileAt(cell); };
            require(
                std::ranges::equal(battle.reach(unit).destinations(), plain::reach(battle.world(), unit), {}, tileAt),
                "reach is found in reach order");
            requireTargetsAgree(battle, unit);
        });
    }));
}

void RandomBoardsTest::classicAiFollowsThePlainRules()
{
    std::set<Behavior> seen;
    QVERIFY(alwaysHolds([&] {
        atEachDecision([&](const Battle& battle, UnitId unit) {
            if (battle.world().spec(unit).ai.profile != AiProfile::Classic)
                return;
            const Decision decision = Ai(battle.scenario()).decide(battle, unit);
            require(decision == plain::classicDecision(battle.world()), "pruning changes no decision");
            seen.insert(decision.behavior);
        });
    }));
    QCOMPARE(seen,
             std::set({Behavior::DefeatNearbyOpponent, Behavior::AttackNearestOpponent,
                       Behavior::MoveTowardNearestOpponent, Behavior::DefaultBehavior}));
}

void RandomBoardsTest::explainingOrShortMemoryChangesNoDecision()
{
    QVERIFY(alwaysHolds([] {
        atEachDecision([](const Battle& battle, UnitId unit) {
            Ai ai(battle.scenario());
            const Decision decision = ai.decide(battle, unit);
            require(Ai(battle.scenario(), 0).decide(battle, unit) == decision, "one distance table is enough");
            const Explanation explanation = ai.explain(battle, unit);
            require(explanation.decision == decision, "explaining changes nothing");
            const std::vector<Candidate>& candidates = explanation.chosenTrial().candidates;
            require(candidates.empty()
                        || (candidates.front().cell == decision.moveTo.value_or(battle.world().cellOf(unit))
                            && candidates.front().opponent == decision.target.value_or(candidates.front().opponent)),
                    "the first candidate is the one chosen");
        });
    }));
}

void RandomBoardsTest::whyNotHasAnAnswerForEveryTile()
{
    QVERIFY(alwaysHolds([] {
        atEachDecision([](const Battle& battle, UnitId unit) {
            if (battle.state().turnsBegun > 3)
                return;
            const Explanation explanation = Ai(battle.scenario()).explain(battle, unit);
            for (const Cell cell : battle.world().grid().openCells()) {
                const std::string answer = whyNot(battle, explanation, battle.world().grid().tileAt(cell));
                require(answer.size() > 1 && answer.find(": .") == std::string::npos, "no answer is blank");
            }
        });
    }));
}

} // namespace random_boards_test

SANDTABLE_SUITE(random_boards_test, RandomBoardsTest)
#include "random_boards_test.moc"
