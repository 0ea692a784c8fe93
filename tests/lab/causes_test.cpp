#include "core/lab/causes/post_mortem.h"
#include "core/lab/findings/contrasts.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/consistency.h"
#include "tests/support/files.h"
#include "tests/support/mixed_play.h"
#include "tests/support/mixer.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace causes_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr const char* field = "A......x/B......y/C......z";

// Opponents that the party beats 98 times in 100.
Overrides fodder()
{
    return {"x.stats.health=12", "y.stats.health=12", "z.stats.health=12"};
}

PostMortem examined(std::string_view picture, const Overrides& overrides, const Study& study = {.runs = 200})
{
    const Overrides usual{"rules.baseHitChance=75", "all.stats.health=20", "all.ai=tactician"};
    return postMortemOf(scenarioFrom(picture, usual + overrides), study).value();
}

std::string mainFindingsOf(const PostMortem& postMortem)
{
    Findings findings = findingsOf(postMortem);
    std::erase_if(findings, [](const Section& section) { return !section.isMainFinding; });
    return toText(findings);
}

void insistOnFindings(std::uint64_t seed)
{
    const ScenarioPtr scenario = Mixer(seed).scenario(seed % 3 == 0 ? ClockKind::RealTime : ClockKind::Turns);
    if (const Result<PostMortem> found = postMortemOf(scenario, {.runs = 3, .threads = 1}))
        insist(findingsOf(*found).front().isMainFinding, "it opens with a main finding");
}

} // namespace

class CausesTest : public QObject {
    Q_OBJECT

private slots:
    void knownCauseIsNamedFirst_data()
    {
        QTest::addColumn<std::string>("picture");
        QTest::addColumn<Overrides>("overrides");
        QTest::addColumn<std::string>("opening");
        const auto row = [](const char* cause, const std::string& picture, const Overrides& overrides,
                            const std::string& opening) { QTest::newRow(cause) << picture << overrides << opening; };
        row("one overwhelming foe among fodder", field, fodder() + Overrides{"y.stats.health=60", "y.weapon.power=9"},
            "Y is");
        row("an ability", field,
            fodder()
                + Overrides{"abilities.blast.amount=11", "abilities.blast.area=1", "abilities.blast.maxRange=6",
                            "z.abilities=blast"},
            "The ability blast");
        row("a poison", field,
            fodder()
                + Overrides{"statuses.poison.damage=7", "statuses.poison.turns=5", "x.weapon.maxRange=7",
                            "x.weapon.power=1", "x.weapon.effects=give(status = poison)"},
            "The status poison");
        row("a retaliation", field,
            fodder()
                + Overrides{"traits.thorns.triggers=isHit(effects = [damage(amount = 7)])", "x.traits=thorns",
                            "y.traits=thorns"},
            "The trait thorns");
        row("harmful ground", "A.~~~~.x/B.~~~~.y/C.~~~~.z",
            fodder()
                + Overrides{"terrain.lava.glyph=~", "terrain.lava.damage=3", "x.stats.movement=0",
                            "x.weapon.maxRange=2", "y.stats.movement=0", "y.weapon.maxRange=2", "z.stats.movement=0",
                            "z.weapon.maxRange=2"},
            "The terrain lava");
        row("a late wave", "A.....xu/B.....yv/C.....zw",
            fodder()
                + Overrides{"u.stats.health=12", "v.stats.health=12", "w.stats.health=12", "waves.late.rounds=3",
                            "u.wave=late", "v.wave=late", "w.wave=late"},
            "The wave \"late\"");
        row("the turn limit", field, fodder() + Overrides{"rules.turnLimit=22"}, "The turn limit");
        row("a limit that hides defeats", "A.x/..y", Overrides{"all.stats.health=40", "rules.turnLimit=9"},
            "The turn limit");
        row("an archer who picks off a ward", field,
            fodder()
                + Overrides{"B.stats.health=4", "y.weapon.maxRange=7", "objectives.ward.kind=protect",
                            "objectives.ward.unit=B"},
            "Y is the main cause of defeat: B falls, which loses the objective \"ward\".");
        row("a unit to protect", "A......x/B......y/C....D.z",
            fodder()
                + Overrides{"D.ai=idle", "objectives.ward.kind=protect", "objectives.ward.unit=D",
                            "objectives.clear.kind=defeatAll"},
            "Having to protect D");
        row("a healer", "A......x.h/B......y../C.........",
            Overrides{"x.stats.health=24", "y.stats.health=24", "h.weapon.power=0", "h.stats.health=40",
                      "abilities.mend.effect=heal", "abilities.mend.amount=20", "abilities.mend.maxRange=6",
                      "h.abilities=mend", "x.weapon.power=5", "y.weapon.power=5"},
            "The ability mend");
        row("an alarm", "A........s....>/B............../####.##########/...uvw.........",
            Overrides{"rules.objective=reachExit",
                      "s.hostile=false",
                      "u.hostile=false",
                      "v.hostile=false",
                      "w.hostile=false",
                      "s.hostileOnSight=true",
                      "s.facing=left",
                      "s.sightRange=9",
                      "s.weapon.power=1",
                      "traits.horn.triggers=roused(effects = [rouse(to = allies; within = 0)])",
                      "s.traits=horn",
                      "u.weapon.power=10",
                      "u.stats.movement=6",
                      "u.weapon.maxRange=3",
                      "u.awareness=all",
                      "v.weapon.power=10",
                      "v.stats.movement=6",
                      "v.weapon.maxRange=3",
                      "v.awareness=all",
                      "w.weapon.power=10",
                      "w.stats.movement=6",
                      "w.weapon.maxRange=3",
                      "w.awareness=all"},
            "The trait horn");
        row("being seen", "A.............>/B............../.............../.......s.......",
            Overrides{"rules.objective=reachExit", "s.hostile=false", "s.hostileOnSight=true", "s.facing=up",
                      "s.weapon.power=20", "s.weapon.maxRange=8", "s.stats.health=90"},
            "Being seen by s");
        row("armour", field,
            fodder()
                + Overrides{"traits.plate.modifiers=damageTaken(amount = -3)", "x.traits=plate", "y.traits=plate",
                            "z.traits=plate"},
            "The trait plate");
        row("two archers", "A......x.u/B......y.v/C.........",
            Overrides{"x.stats.health=8", "y.stats.health=8", "u.stats.health=12", "v.stats.health=12",
                      "u.weapon.maxRange=9", "u.weapon.power=7", "v.weapon.maxRange=9", "v.weapon.power=7"},
            "U and v are");
        row("a poison in real time", field,
            fodder()
                + Overrides{"rules.clock=realTime", "statuses.poison.damage=6", "statuses.poison.seconds=6",
                            "x.weapon.maxRange=7", "x.weapon.power=1", "x.stats.health=40",
                            "x.weapon.effects=give(status = poison)"},
            "The status poison");
        row("bombs on hexes", field,
            fodder()
                + Overrides{"map.grid=hexOddRows",
                            "traits.bomb.triggers=knockedOut(effects = [damage(amount = 14; to = opponents; within = "
                            "2)])",
                            "x.traits=bomb", "z.traits=bomb"},
            "The trait bomb");
        row("a foe that an objective names", field,
            fodder()
                + Overrides{"y.stats.health=50", "y.weapon.power=12", "objectives.kill.kind=defeat",
                            "objectives.kill.unit=y"},
            "Y is");
        row("a foe with a trifling ability", field,
            fodder()
                + Overrides{"y.stats.health=60", "y.weapon.power=9", "statuses.itch.damage=1",
                            "x.weapon.effects=give(status = itch)", "abilities.spit.amount=4", "y.abilities=spit"},
            "Y is");
        row("a draining weapon", field,
            fodder() + Overrides{"y.stats.health=24", "y.weapon.effects=heal(amount = 20; to = self)"},
            "The effect of the weapon (of y)");
        row("the worse of two, either of which wins", field,
            fodder() + Overrides{"x.stats.health=150", "y.stats.health=150", "x.weapon.power=20", "y.weapon.power=5"},
            "X is what most hastens defeat");
    }

    void knownCauseIsNamedFirst()
    {
        QFETCH(const std::string, picture);
        QFETCH(const Overrides, overrides);
        QFETCH(const std::string, opening);
        const std::string findings = mainFindingsOf(examined(picture, overrides));
        QVERIFY2(findings.starts_with(opening), findings.c_str());
    }

    void whatOnlyGoesWithDefeatIsNoCause()
    {
        // It gloats over each that it fells, which changes nothing.
        const PostMortem found = examined(
            field,
            {"statuses.smug.turns=1", "traits.gloat.triggers=knocksOut(effects = [give(status = smug; to = self)])",
             "y.traits=gloat", "all.ai=classic"},
            {.runs = 1000});
        const std::vector<Contrast> contrasts = contrastsOf(*found.played, found.tally);
        const auto gloating = std::ranges::find(contrasts, "y's gloat (knocks out) goes off", &Contrast::what);
        QVERIFY(gloating != contrasts.end() && gloating->inOthers > gloating->inWins);
        const std::vector<CauseTrial>& trials = found.inquest.value().trials;
        const auto trial = std::ranges::find(trials, "gloat", [](const CauseTrial& any) { return any.suspect.key; });
        QVERIFY(trial != trials.end() && !trial->isCause);
        for (const Section& section : findingsOf(found))
            if (section.title.find("gloat") != std::string::npos)
                QVERIFY2(section.title.starts_with("Losing goes with"), section.title.c_str());
    }

    void partyThatDoesNotLoseIsToldThePrice()
    {
        const PostMortem found = examined(field, fodder() + Overrides{"A.stats.health=200", "y.weapon.power=9"});
        QVERIFY2(mainFindingsOf(found).starts_with("The party never loses, and a battle costs it"),
                 mainFindingsOf(found).c_str());
        QVERIFY(found.inquest.value().measure != Measure::Wins);
        VERIFY_CONTAINS(mainFindingsOf(found), "cause of the party's");
    }

    void studysMeasureIsWhatIsExplained()
    {
        const PostMortem found = examined(field, fodder() + Overrides{"y.stats.health=40", "y.weapon.power=9"},
                                          {.runs = 200, .measure = Measure::Fallen});
        QVERIFY2(mainFindingsOf(found).starts_with("Y is the main cause of the party's falls"),
                 mainFindingsOf(found).c_str());
    }

    void cancelledPostMortemFails()
    {
        std::stop_source stop;
        const RunSink cancel = [&](std::span<const RunResult>) { stop.request_stop(); };
        QVERIFY(!postMortemOf(scenarioFrom(field), {.runs = 50, .stop = stop.get_token()}, {.sink = cancel}));
    }

    void mixedEncountersHaveFindings() { QCOMPARE(firstFailure(12, insistOnFindings), ""); }

    void commandGivesTheSameOnAnyThreads()
    {
        const auto on = [](const std::string& threads) {
            return jsonFrom({"post-mortem", sourcePath("resources/samples/ogre-bridge.json"), "--runs", "300",
                             "--threads", threads});
        };
        const QJsonObject found = on("1");
        QCOMPARE(found, on("3"));
        const QJsonArray findings = found["findings"].toArray();
        QCOMPARE(findings[0]["text"].toString(), "Grum is the main cause of defeat.");
        QVERIFY(findings[0]["battles"][0]["step"].toInt() > 0);
        QVERIFY(findings.size() <= 5 && std::ranges::any_of(findings.toVariantList(), [](const QVariant& finding) {
                    return finding.toMap()["text"] == "Two of the party nearly always fall, even in wins.";
                }));
    }
};

} // namespace causes_test

SANDTABLE_SUITE(causes_test, CausesTest)
#include "causes_test.moc"
