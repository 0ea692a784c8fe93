#include "core/editing/entry_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/studies/variation.h"
#include "core/model/field_path.h"
#include "core/play/report.h"
#include "core/rules/actions/threat.h"
#include "core/wording/plan_text.h"
#include "core/wording/rule_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

// The model's own rules. The mechanics that are built of it are tested with their presets.
namespace traits_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

int damageWith(const std::string& modifiers)
{
    const Fight fight("Ab", {"traits.t.modifiers=" + modifiers, "A.traits=t"});
    return forecast(fight.world(), fight.id('A'), fight.id('b')).damage;
}

std::string faultOf(const Overrides& overrides)
{
    Fight fight("Ab", Overrides{"rules.hitRoll=always", "all.stats.health=100000", "all.ai=tactician"} + overrides);
    fight.playOut();
    return fight.state().fault ? toText(*fight.state().fault) : "no fault";
}

std::string readingOf(const std::string& members, int version = 2)
{
    Diagnostics found;
    readEncounter(R"({"format": "sandtable-encounter", "version": )" + std::to_string(version)
                      + R"(, "map": {"rows": [".."]}, )" + members + "}",
                  found);
    return linesOf(found);
}

#define VERIFY_SAYS(text, words) QVERIFY2((text).find(words) != std::string::npos, (text).c_str())

} // namespace

class TraitsTest : public QObject {
    Q_OBJECT

private slots:
    void modifiersApplyInAFixedOrder();
    void inAGroupOnlyTheStrongestCounts();
    void triggersGoOffInOrderAndEachFinishesFirst();
    void aReactionStopsAMoveWhereItIs();
    void aTriggerCanForestallAnAction();
    void aStatusThatHasEndedSetsOffNothing();
    void unitsOfATypeShareTheLimitOfItsSummons();
    void anAbilityThatAnEffectUsesRunsOut();
    void aTerrainGivesItsAuraToWhoeverStandsThere();
    void groupsWithinGroupsMeetTheLimit();
    void anEffectsDamageCountsForItsAuthor();
    void aMoveAndAnActionAreResources();
    void aChainWithoutEndNamesItsTriggers();
    void aCostThatComesBackIsCaught();
    void badRulesNameThePlaceAndTheCause_data();
    void badRulesNameThePlaceAndTheCause();
    void aMisspeltKeyInAPartIsAnError();
    void aFileHasTheLowestVersionThatHoldsIt();
    void anOldFilesOwnKeyKeepsItsMeaning();
    void numbersWithinPartsCanBeSetAndVaried();
    void aNewNameIsFollowedIntoPartsAndFormulas();
    void aTriggerReadsAsASentence();
    void theThreatCountsEveryAction();
    void whyNotNamesWhoBlocksTheHealer();
};

void TraitsTest::modifiersApplyInAFixedOrder()
{
    QCOMPARE(damageWith("damage(how = multiply; amount = 2), damage(amount = 1), damage(how = set; amount = 10)"), 22);
    QCOMPARE(damageWith("damage(how = atMost; amount = 6), damage(how = atLeast; amount = 9)"), 6);
    QCOMPARE(damageWith("damage(amount = self.physicalPower), physicalPower(amount = 3)"), 10);
    QCOMPARE(damageWith("damage(amount = 5; if = distance > 1)"), 4);
}

void TraitsTest::inAGroupOnlyTheStrongestCounts()
{
    QCOMPARE(damageWith("damage(amount = 2; group = gear), damage(amount = 5; group = gear), damage(amount = 1)"), 10);
    QCOMPARE(damageWith("damage(amount = -1; group = curse), damage(amount = -3; group = curse)"), 1);
}

void TraitsTest::triggersGoOffInOrderAndEachFinishesFirst()
{
    const std::string tick = "(effects = [timer])";
    Fight fight("Ab",
                {"traits.first.triggers=hits(effects = [damage(amount = 1; to = self)])",
                 "traits.second.triggers=hits" + tick, "traits.hurt.triggers=damaged" + tick,
                 "traits.struck.triggers=isHit" + tick, "traits.idle.triggers=isHit(effects = [heal(if = 0)])",
                 "A.traits=first, second, hurt", "b.traits=hurt, idle, struck"});
    fight.play("next; force hit; attack A b");
    std::string order;
    for (const Triggered& event : fight.eventsOfKind<Triggered>())
        order += fight.letter(event.unit) + ('.' + std::string(event.trait)) + ' ';
    QCOMPARE(order, "A.first A.hurt A.second b.struck b.hurt ");
}

void TraitsTest::aReactionStopsAMoveWhereItIs()
{
    Fight fight("A..../..b..",
                {"A.stats.movement=4", "traits.grab.triggers=step(of = opponent; if = distance <= 1; effects = [stop])",
                 "b.traits=grab"});
    fight.play("next; move A 4 0");
    QCOMPARE(fight.draw(), "..A../..b..");
    QCOMPARE(fight.check("take-back A"), Refusal::MoveIsFinal);
}

void TraitsTest::aTriggerCanForestallAnAction()
{
    const auto woundsAfter = [](const std::string& triggers, const std::string& order) {
        Fight fight("....Ab/B.....",
                    {"rules.hitRoll=always", "abilities.zap.amount=7", "A.abilities=zap",
                     "traits.t.triggers=" + triggers, "b.traits=t"});
        fight.play("next; " + order);
        return fight.unit('b').wounds;
    };
    QCOMPARE(woundsAfter("attacked(effects = [timer])", "attack A b"), 4);
    QCOMPARE(woundsAfter("attacked(effects = [push(amount = 3)])", "attack A b"), 0);
    QCOMPARE(woundsAfter("attacked(effects = [stop(to = opponents; within = 0)])", "attack A b"), 0);
    QCOMPARE(woundsAfter("beforeAction(of = opponent; effects = [damage])", "use A zap b"), 7);
    QCOMPARE(woundsAfter("beforeAction(of = opponent; effects = [damage(amount = 99)])", "use A zap b"), 0);
    QCOMPARE(woundsAfter("beforeStrike(of = opponent; effects = [stop])", "use A zap b"), 0);
}

void TraitsTest::aStatusThatHasEndedSetsOffNothing()
{
    Fight fight("Ab",
                {"traits.thorns.triggers=isHit(effects = [damage])", "statuses.husk.traits=thorns",
                 "statuses.husk.triggers=isHit(effects = [take(status = husk; to = self)])",
                 "traits.t.triggers=attacked(effects = [give(status = husk; to = self)])", "b.traits=t"});
    fight.play("next; force hit; attack A b");
    QCOMPARE(fight.eventsOfKind<Triggered>().size(), 2);
    QCOMPARE(fight.unit('A').wounds, 0);
}

void TraitsTest::unitsOfATypeShareTheLimitOfItsSummons()
{
    const Fight fight("Abc", {"all.weapon.effects=summon(type = all; most = 2)"});
    QCOMPARE(fight.world().scenario().unitIds().size(), 3 + 2 * 2);
}

void TraitsTest::anAbilityThatAnEffectUsesRunsOut()
{
    Fight fight("Ab",
                {"rules.hitRoll=always", "abilities.zap.amount=1", "abilities.zap.uses=2",
                 "traits.t.triggers=turnStart(effects = [use(action = zap; to = opponents)])", "A.traits=t"});
    fight.passTurns(8);
    QCOMPARE(fight.unit('b').wounds, 2);
}

void TraitsTest::aTerrainGivesItsAuraToWhoeverStandsThere()
{
    const Overrides halo{"traits.bold.modifiers=damage(amount = 3)", "traits.halo.aura=bold"};
    Fight fight("^Ac/B..", halo + Overrides{"terrain.shrine.glyph=^", "terrain.shrine.traits=halo"});
    QCOMPARE(forecast(fight.world(), fight.id('A'), fight.id('c')).damage, 4);
    fight.play("place B 0 0");
    QCOMPARE(forecast(fight.world(), fight.id('A'), fight.id('c')).damage, 7);
    VERIFY_SAYS(errorsIn("Ab", halo + Overrides{"A.weapon.traits=halo"}), "traits.halo.aura: an aura can come from");
}

void TraitsTest::groupsWithinGroupsMeetTheLimit()
{
    std::string effects = "timer";
    for (int depth = 0; depth < 6; ++depth)
        effects = fmt::format("roll(chance = 100; to = everyone; within = 0; then = [{}])", effects);
    Fight fight("ABCDEFGHijklmnop", {"traits.t.triggers=turnStart(effects = [" + effects + "])", "A.traits=t"});
    fight.play("next");
    VERIFY_SAYS(toText(fight.state().fault.value()), "from one command");
}

void TraitsTest::anEffectsDamageCountsForItsAuthor()
{
    Fight fight("Ab", {"A.weapon.effects=damage(amount = 9)"});
    fight.play("next; force hit; attack A b");
    const UnitRecord record = unitRecords(fight.timeline()).front();
    QCOMPARE(record.damageDealt, 10);
    QCOMPARE(record.knockOuts, 1);
}

void TraitsTest::aMoveAndAnActionAreResources()
{
    Fight fight(
        "A......b",
        {"rules.moveCosts=action = 1", "resources.action.max=3", "A.weapon.costs=action = all", "A.weapon.maxRange=9"});
    fight.play("next; move A 3 0; take-back A; move A 1 0; attack A b");
    QCOMPARE(fight.check("move A 2 0"), Refusal::AlreadyActed);
    fight.play("end A; next; end b; next; move A 2 0; move A 3 0; move A 4 0");
    QCOMPARE(fight.check("attack A b"), Refusal::AlreadyActed);
}

void TraitsTest::aChainWithoutEndNamesItsTriggers()
{
    const std::string pair =
        faultOf({"traits.ping.triggers=damaged(effects = [heal(to = self)])",
                 "traits.pong.triggers=healed(effects = [damage(to = self)])", "b.traits=ping, pong"});
    VERIFY_SAYS(pair, "traits.ping.triggers[0] sets off traits.pong.triggers[0]");
    VERIFY_SAYS(pair, "the limit is 100 in a row");
    VERIFY_SAYS(faultOf({"abilities.echo.effects=damage(amount = 9), use(action = echo)", "A.abilities=echo"}),
                "abilities.echo is set off again and again");
    // No branch of this is long, but there are 3^30 of them.
    VERIFY_SAYS(
        faultOf(
            {"traits.fork.triggers=damaged(if = amount < 30; effects = [heal(amount = 99; to = self), damage(amount = "
             "amount + 1; to = self), damage(amount = amount + 1; to = self), damage(amount = amount + 1; to = self)])",
             "b.traits=fork"}),
        "from one command");
}

void TraitsTest::aCostThatComesBackIsCaught()
{
    VERIFY_SAYS(faultOf({"traits.tireless.triggers=afterAction(effects = [resource(resource = action; to = self)])",
                         "A.traits=tireless"}),
                "the limit is 100 in a turn");
}

void TraitsTest::badRulesNameThePlaceAndTheCause_data()
{
    QTest::addColumn<Overrides>("overrides");
    QTest::addColumn<std::string>("error");
    const auto row = [](const char* name, const Overrides& overrides, const std::string& error) {
        QTest::newRow(name) << overrides << error;
    };
    row("trait", {"traits.thorns.description=x", "A.traits=thorn"},
        R"(units[0].traits: there is no trait "thorn"; did you mean "thorns"?)");
    row("status", {"traits.t.triggers=hits(effects = [roll(then = [give(status = dazed)])])"},
        R"(traits.t.triggers[0].effects[0].then[0].status: there is no status "dazed")");
    row("stat", {"traits.t.modifiers=sped"},
        R"(traits.t.modifiers[0].change: there is no stat or figure "sped"; did you mean "speed"?)");
    row("formula", {"traits.t.triggers=hits(if = other.has.undead)"},
        R"(traits.t.triggers[0].if: at position 1: there is no name "other.has.undead")");
    row("resource", {"abilities.zap.costs=mana = 1"}, R"(abilities.zap.costs: there is no resource "mana")");
    row("dear", {"resources.mana.max=2", "abilities.zap.costs=mana = 3", "A.abilities=zap"},
        R"(abilities.zap.costs: it costs 3 mana, but "A" can never have more than 2)");
    row("never gained", {"resources.rage.start=0", "resources.rage.per=battle", "A.weapon.costs=rage = 1"},
        "can never have more than 0");
    row("free", {"abilities.zap.costs=action = 0", "A.abilities=zap"},
        R"(abilities.zap.costs: "zap" costs nothing, so it could be repeated for ever)");
    row("free move", {"rules.moveCosts=move = 0"}, "rules.moveCosts: a move costs nothing");
    row("summons", {"traits.t.triggers=knockedOut(effects = [summon(type = all)])", "all.traits=t"},
        "effects[0].most: summons of \"all\" could go on without end");
    row("real time", {"rules.clock=realTime", "traits.t.triggers=turnEnd", "A.traits=t"},
        "traits.t.triggers[0].when: there are no turns in real time");
    row("answer", {"traits.t.triggers=isHit(effects = [answer])"}, R"(only a trigger for "attacked" can answer)");
    row("stat cycle", {"A.statFormulas=speed = self.courage; courage = self.speed"},
        "the formulas for speed, courage wait for each other");
    row("weapons", {"A.weapon.name=axe", "A.weapons=axe(power = 1)"}, "units[0].weapons[0].name: found \"axe\"");
}

void TraitsTest::badRulesNameThePlaceAndTheCause()
{
    QFETCH(Overrides, overrides);
    QFETCH(std::string, error);
    VERIFY_SAYS(errorsIn("Ab", overrides), error);
}

void TraitsTest::aMisspeltKeyInAPartIsAnError()
{
    VERIFY_SAYS(
        readingOf(R"("traits": {"t": {"triggers": [{"when": "hits", "effects": [{"do": "heal", "amuont": 2}]}]}})"),
        R"(traits.t.triggers[0].effects[0].amuont: unknown key; did you mean "amount"?)");
}

void TraitsTest::aFileHasTheLowestVersionThatHoldsIt()
{
    VERIFY_SAYS(writeEncounter(encounterFrom("Ab", {"abilities.zap.area=1"})), R"("version": 1)");
    const Encounter encounter =
        encounterFrom("Ab",
                      {"abilities.zap.effects=roll(chance = 50; then = [damage(amount = \"max(1, 2)\")])",
                       "A.weapons=\"a, b\"(costs = [action = all])"});
    const std::string text = writeEncounter(encounter);
    VERIFY_SAYS(text, R"("version": 2)");
    Diagnostics found;
    QVERIFY(readEncounter(text, found) == encounter && found.empty());
}

void TraitsTest::anOldFilesOwnKeyKeepsItsMeaning()
{
    Diagnostics found;
    Encounter old =
        readEncounter(R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": [".."]}, "resources": 7,
        "units": [{"id": "a", "traits": ["brave"]}]})",
                      found)
            .value();
    VERIFY_SAYS(linesOf(found),
                R"(units[0].traits: kept but not used in a file of version 1; to use it, write "version": 2)");
    VERIFY_SAYS(writeEncounter(old), R"("traits": ["brave"])");
    addEntry(old, Catalog::Traits, false);
    const std::string newer = writeEncounter(old);
    VERIFY_SAYS(newer, R"x("traits (not used)": ["brave"])x");
    QVERIFY(readEncounter(newer, found).value().units.front().settings.values.empty());
}

void TraitsTest::numbersWithinPartsCanBeSetAndVaried()
{
    const std::string amount = "traits.t.triggers[0].effects[0].amount";
    const Overrides rules{"traits.t.numbers=bonus = 1",
                          "traits.t.triggers=hits(effects = [damage(amount = 2), damage(amount = bonus)])",
                          "A.traits=t"};
    const std::vector<std::string> paths = pathsWorthVarying(encounterFrom("Ab", rules));
    QVERIFY(std::ranges::count(paths, amount) == 1 && std::ranges::count(paths, "traits.t.numbers.bonus") == 1);
    QCOMPARE(dialFor(encounterFrom("Ab", rules), amount).value().current, 2);
    Fight fight("Ab", rules + Overrides{amount + "=3", "traits.t.numbers.bonus=2"});
    fight.play("next; force hit; attack A b");
    QCOMPARE(fight.world().healthLeft(fight.id('b')), 1);
}

void TraitsTest::aNewNameIsFollowedIntoPartsAndFormulas()
{
    const auto rules = [](const std::string& type, const std::string& store) {
        return encounterFrom("Ab",
                             {"traits." + type + ".description=x", "traits.fireproof.description=x",
                              "resources." + store + ".max=2", "A.traits=" + type,
                              "traits.t.triggers=hits(if = self.has.fireproof && action.has." + type + "; costs = ["
                                  + store + " = 1]; effects = [damage(amount = self." + store + "; deals = " + type
                                  + ")])"});
    };
    Encounter encounter = rules("fire", "mana");
    renameEntry(encounter, Owner::ofEntry(Catalog::Traits, "fire"), "flame");
    renameEntry(encounter, Owner::ofEntry(Catalog::Resources, "mana"), "spirit");
    QCOMPARE(writeEncounter(encounter), writeEncounter(rules("flame", "spirit")));
}

void TraitsTest::aTriggerReadsAsASentence()
{
    const auto sentence = [](const char* typed) {
        return triggerText(std::get<Records>(parseParts(triggerShape(), typed).value()).rows.front(), {{"share", 0.5}});
    };
    QCOMPARE(sentence("isHit(if = distance <= 1; effects = [damage(amount = 2; deals = fire)])"),
             "When hit in melee: deal 2 fire damage to the attacker");
    QCOMPARE(sentence("knockedOut(of = ally; limit = 1; if = !self.has.calm; effects = [heal(amount = other.health * "
                      "share; to = self)])"),
             "When an ally is knocked out, if it lacks calm, once a battle: heal itself by (the other's health * 0.5)");
}

void TraitsTest::theThreatCountsEveryAction()
{
    const auto threat = [](const Overrides& overrides) {
        const Fight fight("b.........A",
                          Overrides{"b.stats.movement=2", "b.weapon.name=club", "resources.mana.start=0"} + overrides);
        return threatenedCells(fight.world(), fight.world().sideOf(fight.id('A'))).size();
    };
    QCOMPARE(threat({}), 4);
    QCOMPARE(threat({"b.weapons=bow(maxRange = 4)"}), 7);
    QCOMPARE(threat({"abilities.bomb.area=1", "b.abilities=bomb"}), 7);
    QCOMPARE(threat({"abilities.bomb.costs=mana = 1", "resources.mana.per=round", "b.abilities=bomb"}), 4);
    QCOMPARE(threat({"rules.moveCosts=action = 1", "resources.action.max=3"}), 6);
}

void TraitsTest::whyNotNamesWhoBlocksTheHealer()
{
    const Fight fight("ABC......d",
                      {"abilities.mend.effect=heal", "A.abilities=mend", "A.ai=tactician", "A.stats.movement=0",
                       "C.wounds=8", "B.name=Bruno"});
    VERIFY_SAYS(whyNotAbility(fight.world(), fight.explain('A'), ActionId{}),
                "the line of sight to C is blocked by Bruno");
    VERIFY_SAYS(whyNotPlanFor(fight.world(), fight.explain('A'), fight.id('C')), "blocked by Bruno");
}

} // namespace traits_test

SANDTABLE_SUITE(traits_test, TraitsTest)
#include "traits_test.moc"
