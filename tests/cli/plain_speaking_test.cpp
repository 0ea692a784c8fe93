#include "core/base/dice_term.h"
#include "core/base/percent.h"
#include "core/files/encounters/story_files.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <numeric>

namespace plain_speaking_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// The units a and b stand side by side, and a acts first.
std::string duel(const std::string& ofA = R"("weapon": {"power": 1})", const std::string& more = R"("name": "Duel")")
{
    return R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": ["...."]}, )" + more + R"(, "units": [
        {"id": "a", "side": "party", "at": [0, 0], "stats": {"health": 1}, )"
        + ofA + R"(},
        {"id": "b", "side": "foes", "at": [1, 0], "stats": {"health": 1}, "weapon": {"power": 1}}]})";
}

std::string nested(int depth, const std::string& open, const std::string& middle, const std::string& close)
{
    return depth == 0 ? middle : open + nested(depth - 1, open, middle, close) + close;
}

} // namespace

/// What a command says is so, and what it had to guess is shown.
class PlainSpeakingTest : public QObject {
    Q_OBJECT

private slots:
    void sideThatLooksLikeASlipIsWarnedOf_data()
    {
        QTest::addColumn<QString>("usual");
        QTest::addColumn<QString>("odd");
        QTest::addColumn<bool>("isSlip");
        QTest::newRow("a letter short") << "foes" << "foe" << true;
        QTest::newRow("letters swapped") << "party" << "patry" << true;
        QTest::newRow("a side of the user's") << "bandits" << "bandit" << true;
        QTest::newRow("accent stored apart") << "R\u00E4uber" << "Ra\u0308uber" << true;
        QTest::newRow("accent left off") << "f\u00E9e" << "FEE" << true;
        QTest::newRow("accent spelt out") << "R\u00E4uber" << "Raeuber" << true;
        QTest::newRow("wide letters") << "foes" << "\uFF46\uFF4F\uFF45\uFF53" << true;
        QTest::newRow("numbered") << "team1" << "team2" << false;
        QTest::newRow("lettered") << "Band A" << "Band B" << false;
        QTest::newRow("short") << "red" << "rat" << false;
        QTest::newRow("another word") << "foes" << "wild" << false;
    }

    void sideThatLooksLikeASlipIsWarnedOf()
    {
        QFETCH(const QString, usual);
        QFETCH(const QString, odd);
        QFETCH(const bool, isSlip);
        const QString units =
            R"("units": [{"id": "c", "side": "%1", "at": [2, 0]}, {"id": "d", "side": "%2", "at": [3, 0]},)";
        const std::string text = replaced(duel(), R"("units": [)", units.arg(usual, odd).toStdString());
        const std::string warnings = cli({"validate", file(text)}).err;
        QCOMPARE(warnings.find("units[1].side") != std::string::npos, isSlip);
        QCOMPARE(warnings.find("did you mean \"" + usual.toStdString() + '"') != std::string::npos, isSlip);
    }

    void percentageIsNever0Or100UnlessExactlySo()
    {
        QCOMPARE(percentText(0), "0.0%");
        QCOMPARE(percentText(1, 0), "100%");
        QCOMPARE(percentText(0.625), "62.5%");
        QCOMPARE(percentText(0.9998), "99.98%");
        QCOMPARE(percentText(0.002, 0), "0.2%");
        QCOMPARE(percentText(1e-12), "<0.000001%");
        QCOMPARE(percentText(1 - 1e-12), ">99.999999%");
    }

    void knockOutIsSureOnlyIfItIs()
    {
        const auto inspect = [&](const std::string& text) { return cli({"inspect", file(text), "--unit", "a"}).out; };
        VERIFY_CONTAINS(inspect(duel(R"("weapon": {"power": 1, "hits": 3})")), " 99.997% to KO");
        VERIFY_CONTAINS(inspect(duel(R"("weapon": {"power": 1, "hits": 40})")), " >99.999999% to KO");
        VERIFY_CONTAINS(inspect(duel(R"("weapon": {"dice": "3d7"})", R"("rules": {"hitRoll": "always"})")),
                        " 100% to KO");
    }

    void fewLossesAmongManyBattlesShowInEveryStudy()
    {
        const std::string path =
            file(duel(R"("weapon": {"power": 1, "hits": 2})", R"("rules": {"formulas": {"hitChance": "98.5"}})"));
        VERIFY_CONTAINS(cli({"batch", path, "--runs", "20000"}).out, "99.98% (99.9-99.99)      19996");
        for (Words words : {Words{"batch", path},
                            {"difficulty", path},
                            {"check", path},
                            {"compare", path, path},
                            {"sweep", path, "--vary", "units.b.wounds=0:0", "--vary", "units.b.stats.movement=1:2"}}) {
            words.insert(words.end(), {"--runs", "20000"});
            const std::string printed = cli(words).out;
            VERIFY_CONTAINS(printed, "99.98%");
            // A batch also lists the behaviours, of which a side may use only one.
            QVERIFY2(!QString::fromStdString(printed.substr(0, printed.find("Behaviours")))
                          .contains(QRegularExpression(R"(\b100(\.0)?[%)])")),
                     printed.c_str());
        }
    }

    void lostObjectiveIsADefeatEvenWithNoFoeStandingAndSaysWhy()
    {
        const std::string text = replaced(
            duel(R"("ai": "tactician", "abilities": ["nova"])",
                 R"("abilities": {"nova": {"amount": "9", "area": 3, "affects": "everyone"}},
                    "objectives": {"p": {"kind": "protect", "unit": "vip"}})"),
            R"("units": [)",
            R"("units": [{"id": "vip", "side": "party", "at": [2, 0], "ai": "idle", "stats": {"health": 5}},)");
        const Words words{"run",      file(text),
                          "--set",    "units.a.stats.health=50",
                          "--script", m_folder.write("nova.txt", "use-at a nova 1 0")};
        const std::string printed = cli(words).out;
        VERIFY_CONTAINS(printed, "Defeat for party: the objective is lost");
        VERIFY_CONTAINS(
            printed, "vip had to be protected, and is knocked out.\nThat is a defeat, even with no opponent standing.");
        QCOMPARE(jsonFrom(words)["winner"].toString(), "foes");
    }

    void exportIsWellFormedWhateverTheNamesHold()
    {
        const std::string path = m_folder.path("out.tmx");
        QCOMPARE(
            cli({"export", file(duel(R"("name": "Al\u000bdric\uffff", "weapon": {"name": "\u0001<&"})")), "-o", path})
                .status,
            0);
        QXmlStreamReader xml(QByteArray::fromStdString(contentsOf(path)));
        while (!xml.atEnd())
            xml.readNext();
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        VERIFY_CONTAINS(contentsOf(path), "name=\"Al dric \"");
    }

    void fileInACodePageOpensAndSaysSo()
    {
        const std::string story = m_folder.write("a.ink", "Se\xF1or.");
        const std::string rulebook =
            m_folder.write("rb.json", "{\"format\": \"sandtable-rulebook\", \"version\": 1, \"name\": \"Se\xF1or\"}");
        const std::string encounter = m_folder.write("western.json", replaced(duel(), "Duel", "Se\xF1or"));
        const std::string map =
            m_folder.write("a.tmx",
                           "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                           "<objectgroup name='Se\xF1or'/></map>");
        const std::string plain = file(duel());
        for (const Words& words : {Words{"talk", story},
                                   {"validate", rulebook},
                                   {"validate", encounter},
                                   {"export-units", encounter, "-o", m_folder.path("out.csv")},
                                   {"validate", plain, "--set", "rulebook=rb.json"},
                                   {"run", plain, "--script", m_folder.write("s.txt", "# Se\xF1or")},
                                   {"import", map, "-o", m_folder.path("out.json")}}) {
            const Finished finished = cli(words);
            QCOMPARE(finished.status, 0);
            VERIFY_CONTAINS(finished.err + finished.out, "read in the encoding Windows-1252");
            VERIFY_CONTAINS(finished.err + finished.out, "Se\u00F1or");
        }
    }

    void dialThatDoesNothingIsWarnedOf()
    {
        const std::string path =
            file(duel(R"("weapon": {"power": 1})", R"("terrain": {"rock": {"glyph": "r", "blocksMovement": true}})"));
        QCOMPARE(cli({"validate", path}).err, "");
        VERIFY_CONTAINS(cli({"validate", path, "--set", "terrain.rock.cover=20"}).err,
                        "terrain.rock.cover: it has no effect");
        VERIFY_CONTAINS(cli({"sweep", path, "--vary", "rules.knockEarly.penalty=0:1"}).err,
                        "penalty: it has no effect");
        VERIFY_CONTAINS(cli({"validate", path, "--set", "rules.knockEarly.penalty=5"}).err,
                        "penalty: it has no effect");
        QVERIFY(cli({"validate", path, "--set", "rules.knockEarly.penalty=5", "--set", "rules.knockEarly.bonus=1"})
                    .err.empty());
    }

    void largestTermOfDiceIsPlayedAndForecast()
    {
        const std::string path =
            file(duel(R"("weapon": {"power": 1})", R"("rules": {"formulas": {"damage": "100d1000"}})"));
        VERIFY_CONTAINS(cli({"inspect", path, "--unit", "a"}).out, "100-100000, about 50050");
        QCOMPARE(cli({"run", path}).status, 0);
        VERIFY_CONTAINS(cli({"validate", path, "--set", "rules.formulas.damage=100d1000 + d2"}).err, "limit of 100000");
        const std::vector<double> chances = DiceTerm{100, 1000}.chances();
        QVERIFY(std::abs(std::accumulate(chances.begin(), chances.end(), 0.0) - 1) < 1e-9);
        QVERIFY(std::ranges::all_of(chances, [](double chance) { return chance > 0; }));
    }

    void tiledGroupsNestAsDeeplyAsStated()
    {
        for (const int depth : {64, 65}) {
            const std::string xml =
                R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">)"
                + nested(depth, "<group>", "<objectgroup/>", "</group>") + "</map>";
            const std::string json =
                R"({"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [)"
                + nested(
                    depth, R"({"type": "group", "layers": [)",
                    R"({"type": "objectgroup", "objects": [{"id": 1, "properties": [{"name": "a", "value": 1}]}]})",
                    "]}")
                + "]}";
            for (const std::string& map : {m_folder.write("a.tmx", xml), m_folder.write("a.tmj", json)})
                QCOMPARE(cli({"import", map, "-o", m_folder.path("out.json")}).status, depth == 64 ? 0 : 2);
        }
    }

    void storyPastItsSizeIsRefused()
    {
        for (const char* name : {"c.ink", "d.ink"})
            m_folder.write(name, "// " + std::string(9U << 20U, 'x'));
        const Result<StorySource> story = readStory(m_folder.write("a.ink", "INCLUDE c.ink\nINCLUDE d.ink\nHello."));
        QCOMPARE(story->refusals.size(), 1U);
        VERIFY_CONTAINS(story->refusals.begin()->second, "256 files and 16 MB");
    }

    void healerOfHoldTheFordHeals()
    {
        const QJsonArray units =
            jsonFrom({"batch", sourcePath("resources/samples/hold-the-ford.json"), "--runs", "50"})["units"].toArray();
        QCOMPARE(units[3]["id"].toString(), "wren");
        QVERIFY(units[3]["healing"].toDouble() > 5);
    }

private:
    std::string file(const std::string& text) const { return m_folder.write("encounter.json", text); }

    ScratchFolder m_folder;
};

} // namespace plain_speaking_test

SANDTABLE_SUITE(plain_speaking_test, PlainSpeakingTest)
#include "plain_speaking_test.moc"
