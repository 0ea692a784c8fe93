#include "core/formula/formula.h"
#include "core/lab/batches/batch.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/forecast_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

#include <cmath>

namespace formula_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// With x = 4 and zero = 0: the result, "fault", or why it is refused.
std::string resultOf(std::string_view text)
{
    const std::vector<std::string> names{"x", "zero"};
    Result<Formula> formula = Formula::compile(text, names, Formula::DiceUse::Refused);
    if (!formula)
        return formula.error().message;
    for (std::size_t input = 0; input < formula->names().size(); ++input)
        formula->inputs()[input] = formula->names()[input] == 0 ? 4 : 0;
    const std::optional<double> result = formula->evaluate();
    return result ? toText(Value(*result)) : "fault";
}

Forecast forecastOf(const Overrides& overrides, std::string_view picture = "Ab")
{
    const Fight fight(picture, overrides);
    return forecast(fight.world(), fight.id('A'), fight.id('b'));
}

bool batchAgrees(const Overrides& overrides, double exact)
{
    constexpr int runs = 100'000;
    const double rate = runBatch(*scenarioFrom("Ab", overrides), {.runs = runs}).winRate(SideId{}).rate;
    return std::abs(rate - exact) < 4 * std::sqrt(exact * (1 - exact) / runs);
}

// The chance that exactly so many throws of 2d6 are needed to reach the health.
std::vector<double> throwsToReach(int health)
{
    std::vector<double> chances;
    for (std::map<int, double> alive{{0, 1}}; !alive.empty();) {
        std::map<int, double> next;
        chances.push_back(0);
        for (const auto& [wounds, chance] : alive)
            for (int pair = 0; pair < 36; ++pair) {
                const int total = wounds + pair / 6 + pair % 6 + 2;
                (total >= health ? chances.back() : next[total]) += chance / 36;
            }
        alive = next;
    }
    return chances;
}

} // namespace

class FormulaTest : public QObject {
    Q_OBJECT

private slots:
    void works_data();
    void works();
    void readsStatsWoundsDistanceAndTerrain();
    void roundsAValueJustUnderAWholeNumberUp();
    void twoRollsLandAShown75MoreOften();
    void diceDuelMatchesItsEnumeration();
    void chanceToKnockOutCountsEveryHit();
    void forecastStepsAddUpToTheDamageDealt();
    void defaultsTypedAsFormulasGiveTheSameBattles();
    void badFormulaNamesItsFieldAndPosition();
    void divisionByZeroNamesTheUnits();
    void faultFoundOnlyInPlayStopsTheBatch();
    void statNamesAreChecked();
};

void FormulaTest::works_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("start");
    const QList<std::pair<const char*, const char*>> rows{
        {"1 + 2 * x ^ 2", "33"},
        {"min(x, 3, 9) + max(x, 5)", "8"},
        {"floor(100 * 1.15)", "115"},
        {"ceil(0.1 * 3 * 10)", "3"},
        {"round(2.5) - round(-2.5)", "6"},
        {"abs(-x) + clamp(x, 5, 9)", "9"},
        {"x % 3", "1"},
        {"1e+3 * 1e-2 + x", "14"},
        {"x > 3 && !zero ? 7 : 8", "7"},
        {"zero != 0 ? x / zero : 2", "2"},
        {"zero != 0 && x / zero > 1", "0"},
        {"x / zero", "fault"},
        {"min(5, x / zero)", "fault"},
        {"x / zero > 1 ? 1 : 2", "fault"},
        {"10 ^ 999", "fault"},
        {"x = 9", "at position 3"},
        {"x * 1,5", "at position 6: a comma"},
        {"(x + 1", "at position 7: a bracket is never closed"},
        {"x +", "at position 4: the formula ends too soon"},
        {"1 + zer", "at position 5: there is no name"},
        {"2d6", "at position 1: a chance cannot roll dice"},
        {"x \u00D7 2", "at position 3"},
    };
    for (const auto& [text, start] : rows)
        QTest::newRow(text) << text << start;
}

void FormulaTest::works()
{
    QFETCH(QString, text);
    QFETCH(QString, start);
    const std::string result = resultOf(text.toStdString());
    QCOMPARE(start.startsWith("at") ? result.substr(0, start.toStdString().size()) : result, start.toStdString());
}

void FormulaTest::readsStatsWoundsDistanceAndTerrain()
{
    const Overrides own{"rules.stats.armour=2", "terrain.mud.glyph=~", "A.weapon.maxRange=3", "A.wounds=3"};
    const auto damage = [&](const std::string& formula, const Overrides& more = {}) {
        return forecastOf(own + more + Overrides{"rules.formulas.damage=" + formula}, "A~b").damage;
    };
    QCOMPARE(damage("weapon.power - target.armour"), 2);
    QCOMPARE(damage("weapon.power - target.armour", {"b.stats.armour=3"}), 1);
    QCOMPARE(damage("weapon.power - target.armour", {"b.stats.armour=30"}), 0);
    QCOMPARE(damage("attacker.wounds * 10 + attacker.healthLeft"), 37);
    QCOMPARE(damage("distance"), 2);
    QCOMPARE(damage("target.on.mud ? 9 : 1"), 1);
    QCOMPARE(damage("target.on.mud ? 9 : 1", {"b.at=1,0"}), 9);
}

void FormulaTest::roundsAValueJustUnderAWholeNumberUp()
{
    QCOMPARE(forecastOf({"rules.formulas.damage=100 * 1.15"}).damage, 115);
    QCOMPARE(forecastOf({"rules.formulas.damage=114.999"}).damage, 114);
}

void FormulaTest::twoRollsLandAShown75MoreOften()
{
    int landing = 0;
    for (int pair = 0; pair < 10'000; ++pair)
        landing += (pair / 100 + pair % 100) / 2 < 75 ? 1 : 0;
    QCOMPARE(landing, 8775);

    const Overrides oneBlow{"rules.hitRoll=averageOfTwo", "rules.formulas.hitChance=75", "rules.turnLimit=1",
                            "b.stats.health=1"};
    QCOMPARE(forecastOf(oneBlow).shownChance.percent, 75);
    QCOMPARE(forecastOf(oneBlow).hitChance.percent, 87.75);
    QVERIFY(batchAgrees(oneBlow, 0.8775));
}

void FormulaTest::diceDuelMatchesItsEnumeration()
{
    // A strikes first, so it wins when it needs no more throws than b.
    const std::vector<double> byA = throwsToReach(23);
    const std::vector<double> byB = throwsToReach(20);
    double exact = 0;
    for (std::size_t a = 0; a < byA.size(); ++a)
        for (std::size_t b = a; b < byB.size(); ++b)
            exact += byA[a] * byB[b];
    QVERIFY(exact > 0.4 && exact < 0.7);
    QVERIFY(batchAgrees({"rules.hitRoll=always", "rules.formulas.damage=2d6", "A.stats.health=20", "b.stats.health=23"},
                        exact));
}

void FormulaTest::chanceToKnockOutCountsEveryHit()
{
    const Fight fight("Ab", {"rules.formulas.hitChance=50", "rules.formulas.damage=1d6", "A.weapon.hits=2"});
    const std::optional<Chance> chance = chanceToKnockOut(fight.world(), fight.id('A'), fight.id('b'));
    // Both must land, and 6 of the 36 pairs reach 10.
    QCOMPARE(chance.value().percent, 25.0 / 6);
}

void FormulaTest::forecastStepsAddUpToTheDamageDealt()
{
    Fight fight("Ab",
                {"rules.stats.armour=2", "A.stats.physicalPower=3", "A.weapon.multiplier=1.5",
                 "rules.formulas.damage=(attacker.power + weapon.power) * weapon.multiplier - target.armour"});
    VERIFY_CONTAINS(fullForecastText(fight.world(), fight.id('A'), fight.id('b')),
                    "Damage: (3 + 4) * 1.5 - 2 = 8.5, rounded down to 8\n0% to KO");
    fight.play("force hit;next;attack A b");
    QCOMPARE(fight.unit('b').wounds, 8);
}

void FormulaTest::defaultsTypedAsFormulasGiveTheSameBattles()
{
    const Overrides units{"A.stats.courage=9", "b.stats.physicalEvade=30", "d.weapon.multiplier=1.15",
                          "C.weapon.maxRange=3"};
    const Overrides typed{"rules.formulas.hitChance=" + defaultFormula({}, FormulaKind::HitChance),
                          "rules.formulas.damage=0 * target.wounds + " + defaultFormula({}, FormulaKind::Damage)};
    for (std::uint64_t run = 0; run < 50; ++run)
        QVERIFY(std::ranges::equal(playBattle(scenarioFrom("A..#.b/C....d", units), {1, run}).events(),
                                   playBattle(scenarioFrom("A..#.b/C....d", units + typed), {1, run}).events()));
}

void FormulaTest::badFormulaNamesItsFieldAndPosition()
{
    const std::string errors = errorsIn("Ab", {"rules.formulas.damage=3 + target.helth", "rules.formulas.hitChance=("});
    VERIFY_CONTAINS(errors, "rules.formulas.damage: at position 5");
    VERIFY_CONTAINS(errors, "did you mean \"target.health\"");
    VERIFY_CONTAINS(errors, "rules.formulas.hitChance: at position 2");
}

void FormulaTest::divisionByZeroNamesTheUnits()
{
    VERIFY_CONTAINS(errorsIn("Ab", {"rules.formulas.damage=8 / target.courage", "A.stats.courage=1"}),
                    "rules.formulas.damage: the formula has a division by zero, or a result that is not finite, when "
                    "\"A\" strikes \"b\": 8 / 0");
}

void FormulaTest::faultFoundOnlyInPlayStopsTheBatch()
{
    const ScenarioPtr scenario = scenarioFrom("Ab", {"rules.formulas.damage=4 + 0 / (target.wounds - 4)"});
    const Tally tally = runBatch(*scenario, {.runs = 100});
    QCOMPARE(tally.fault.value().first, 0U);
    VERIFY_CONTAINS(toText(tally.fault.value().second), "4 + 0 / (4 - 4)");
}

void FormulaTest::statNamesAreChecked()
{
    VERIFY_CONTAINS(errorsIn("Ab", {"rules.stats.health=1"}), "already has a meaning");
    VERIFY_CONTAINS(errorsIn("Ab", {"rules.stats.2fast=1"}), "does not begin with a digit");
    VERIFY_CONTAINS(errorsIn("Ab", {"rules.stats.luck=high"}), "must be a number");
}

} // namespace formula_test

SANDTABLE_SUITE(formula_test, FormulaTest)
#include "formula_test.moc"
