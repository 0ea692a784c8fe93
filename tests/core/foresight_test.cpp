#include "core/lab/batches/batch.h"
#include "core/wording/foresight_text.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/consistency.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/mixed_play.h"
#include "tests/support/suites.h"

#include <QJsonArray>

#include <cmath>

namespace foresight_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Foresight foreseen(const Fight& fight, const Effort& effort = {})
{
    return fight.battle().foresee(Attack{fight.id('A'), fight.id('b')}, effort).value().value();
}

bool isDeed(const Command& command)
{
    return std::holds_alternative<Attack>(command) || std::holds_alternative<Use>(command)
        || std::holds_alternative<UseAt>(command) || std::holds_alternative<Move>(command);
}

// Five standard deviations, and a few runs for outcomes that are too rare to have one.
bool agrees(double chance, int count, int runs)
{
    return std::abs(count - chance * runs)
        <= 5 * std::sqrt(runs * std::max(0.0, chance * (1 - chance))) + (chance > 0 && chance < 1 ? 3 : 1e-6);
}

void insistOnAgreement(const Outlook& outlook, std::map<int, int> counts, int runs)
{
    for (const auto& [left, count] : counts)
        insist(outlook.health.contains(left), "what happens was foreseen");
    for (const auto& [left, chance] : outlook.health)
        insist(agrees(chance, counts[left], runs), "each outcome comes as often as was foreseen");
}

} // namespace

class ForesightTest : public QObject {
    Q_OBJECT

private slots:
    void aForecastCountsTheAnswerAndChangesNothing();
    void aLongExchangeIsStillExact();
    void tooManyOutcomesAreSampledAndSaidToBe();
    void inRealTimeItIsAsIfTheBlowLandedNow();
    void forecastsAgreeWithPlayOnRandomRules();
    void aForecastAgreesWithABatch();
    void theCommandGivesEachUnitsSpread();
};

void ForesightTest::aForecastCountsTheAnswerAndChangesNothing()
{
    const Fight fight("Ab",
                      {"rules.formulas.hitChance=50", "rules.counterAttacks=true", "b.stats.health=4",
                       "b.actionTimer=100", "traits.tough.modifiers=damageTaken(amount = -1)", "A.traits=tough"});
    const Battle before(fight.battle().scenario(), fight.state());
    const Foresight seen = foreseen(fight);
    QVERIFY(seen.isExact && fight.state() == before.state());
    QVERIFY((seen.units[0].health == std::map<int, double>{{7, 0.25}, {10, 0.75}}));
    QVERIFY((seen.units[1].health == std::map<int, double>{{0, 0.5}, {4, 0.5}}));
    QVERIFY((partLines(fight.battle().scenario(), seen)
             == std::vector<std::string>{"b strikes back at A", "A's tough: damage taken -1"}));
}

// Each needs one hit, so the first to strike wins p / (1 - (1 - p)^2) of the time, but for 0.9^200.
void ForesightTest::aLongExchangeIsStillExact()
{
    const Fight fight("Ab",
                      {"rules.formulas.hitChance=10", "all.stats.health=4",
                       "traits.fury.modifiers=bouts(how = set; amount = 100)",
                       "traits.fury.triggers=attacked(effects = [answer(order = alternating)])", "all.traits=fury"});
    const Foresight seen = foreseen(fight);
    QVERIFY(seen.isExact);
    QVERIFY(std::abs(seen.units[1].health.at(0) - 0.1 / 0.19) < 1e-9);
}

void ForesightTest::tooManyOutcomesAreSampledAndSaidToBe()
{
    const Fight fight(
        "Ab", {"rules.formulas.hitChance=50", "rules.formulas.damage=1d100", "A.weapon.hits=4", "b.stats.health=1000"});
    const Foresight seen = foreseen(fight, {.steps = 10'000, .samples = 4000});
    QVERIFY(!seen.isExact);
    QVERIFY(std::abs(seen.units[1].health.at(1000) - 0.0625) < 0.02);
    QVERIFY(toText(fight.world(), seen).starts_with("There are too many outcomes"));
    QVERIFY(foreseen(fight).isExact);
}

void ForesightTest::inRealTimeItIsAsIfTheBlowLandedNow()
{
    const Fight fight("Ab", {"rules.clock=realTime", "rules.counterAttacks=true"});
    const Foresight seen = foreseen(fight);
    QVERIFY((seen.units[0].health == std::map<int, double>{{6, 1}} && seen.units[1].health == seen.units[0].health));
}

void ForesightTest::forecastsAgreeWithPlayOnRandomRules()
{
    constexpr int runs = 300;
    int uncertain = 0;
    const auto compare = [&](const Timeline& timeline, const State& before, const Command& command,
                             std::optional<Refusal> refusal) {
        const Scenario& scenario = timeline.scenario();
        if (refusal || !isDeed(command) || scenario.isRealTime() || timeline.entries().size() % 3 != 0)
            return;
        Battle battle(scenario, before);
        const std::optional<Foresight> seen = battle.foresee(command, {.steps = 20'000, .samples = 0}).value();
        // What ends a turn or the battle sets off triggers that are no part of the order.
        const auto awaits = [&](Moment moment) { return scenario.arsenal().awaits(moment); };
        if (!seen || seen->fault || std::ranges::any_of(std::array{Moment::BattleEnd, Moment::TurnEnd}, awaits))
            return;
        const bool isSure =
            std::ranges::all_of(seen->units, [](const Outlook& outlook) { return outlook.health.size() == 1; });
        uncertain += isSure ? 0 : 1;
        const int tries = isSure ? 1 : runs;
        std::vector<std::map<int, int>> counts(seen->units.size());
        for (int run = 0; run < tries; ++run) {
            Events events;
            battle.resume(before, {99, static_cast<std::uint64_t>(run)});
            battle.submit(command, events);
            for (const UnitId unit : scenario.unitIds())
                ++counts[indexOf(unit)][battle.world().healthLeft(unit)];
        }
        for (std::size_t unit = 0; unit < counts.size(); ++unit)
            insistOnAgreement(seen->units[unit], counts[unit], tries);
    };
    QCOMPARE(firstFailure(200, [&](std::uint64_t seed) { playMixed(seed, compare); }), "");
    QVERIFY2(uncertain > 100, std::to_string(uncertain).c_str());
}

// The battle is that one attack, so the party wins just when it knocks its target out.
void ForesightTest::aForecastAgreesWithABatch()
{
    const std::string drains = "hits(effects = [roll(chance = 30; then = [heal(amount = 2; to = self)])])";
    const Fight fight("Ab",
                      {"rules.turnLimit=1", "rules.turnOrder=sides", "rules.formulas.hitChance=70", "all.weapon.hits=3",
                       "all.weapon.dice=1d4", "all.stats.health=14", "all.stats.movement=0", "all.traits=fierce",
                       "traits.fierce.triggers=attacked(effects = [answer(order = alternating)]), " + drains});
    const Tally tally = runBatch(fight.battle().scenario(), {.runs = 20'000});
    const Foresight seen = foreseen(fight);
    QVERIFY(agrees(seen.units[1].health.at(0), static_cast<int>(tally.wins[0]), 20'000));
    QVERIFY(agrees(seen.units[0].health.at(0), static_cast<int>(tally.wins[1]), 20'000));
}

void ForesightTest::theCommandGivesEachUnitsSpread()
{
    const ScratchFolder folder;
    const std::string file =
        folder.write("duel.json", R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": ["..."]},
        "units": [{"id": "a", "side": "party", "at": [0, 0], "weapon": {"power": 3}}, {"id": "b", "side": "foes", "at": [1, 0]}]})");
    const QJsonObject json = jsonFrom({"forecast", file, "--order", "attack a b"});
    QCOMPARE(json["exact"].toBool(), true);
    const QJsonObject target = json["units"].toArray()[1].toObject();
    QCOMPARE(target["id"].toString(), "b");
    QCOMPARE(target["health"].toArray()[0].toArray(), (QJsonArray{7, 0.97}));
    for (const auto& [order, cause] :
         {std::pair("attack a b bow", "there is no weapon \"bow\""), std::pair("attack a a", "cannot strike itself"),
          std::pair("end a", "an order within a turn"), std::pair("", "no command")}) {
        const Finished refused = cli({"forecast", file, "--order", order});
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.err.find(cause) != std::string::npos, refused.err.c_str());
    }
}

} // namespace foresight_test

SANDTABLE_SUITE(foresight_test, ForesightTest)
#include "foresight_test.moc"
