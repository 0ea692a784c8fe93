#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/html_report.h"
#include "core/lab/findings/chart_reading.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/support/tiled_maps.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace report_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Overrides chancy()
{
    return {"rules.baseHitChance=50"};
}

constexpr double endless = std::numeric_limits<double>::infinity();

std::string withoutScripts(const std::string& page)
{
    return page.substr(page.find("<body>"), page.find("<script>") - page.find("<body>"));
}

QStringList capturesIn(const std::string& page, const QString& pattern)
{
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(QString::fromStdString(page)))
        found << match.captured(1);
    return found;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void beforeAndAfterAreEachTheirOwnBatch()
    {
        const Words common{"--runs", "200", "--seed", "3"};
        const QJsonObject report = jsonFrom(Words{"report", m_harder, "--before", m_duel, "-o", m_page} + common);
        const QJsonObject before = jsonFrom(Words{"batch", m_duel} + common);
        const QJsonObject after = jsonFrom(Words{"batch", m_harder} + common);
        QCOMPARE(report["before"]["measures"], before["measures"]);
        QCOMPARE(report["measures"], after["measures"]);
        QCOMPARE(report["differences"]["fallen"]["mean"].toDouble(),
                 after["measures"]["fallen"]["mean"].toDouble() - before["measures"]["fallen"]["mean"].toDouble());
        QVERIFY(report["differences"]["wins"]["high"].toDouble() < 0);
        QCOMPARE(report["changes"].toArray().size(), 1);
        VERIFY_CONTAINS(contentsOf(m_page), "b: Health from 10 to 16");
    }

    void everyCardSaysWhichItDescribesAndBeforeComesFirst()
    {
        const ScenarioPtr after = scenarioFrom("A..b", chancy() + Overrides{"expected.minWinPercent=99"});
        const Findings proposing{{.title = "Answer", .proposal = Proposal{"it", after}}};
        const ReportOrder order{.scenario = after,
                                .before = scenarioFrom("A.b.", chancy()),
                                .studies = {{"Sweep", {{"Later study"}}}},
                                .proposer = StudyFindings{"Design", proposing}};
        const std::string page = withoutScripts(htmlReport(reportOn(order, {.runs = 40}).value()));
        QCOMPARE(capturesIn(page, "<h3>(<span class=\"tense)").size(), capturesIn(page, "(<h3>)").size());
        const QStringList chapters = capturesIn(page, "<h2[^>]*>([^<]*)");
        QCOMPARE(chapters.first(3),
                 (QStringList{"What changed", "Before and after", "Before: Design, which proposed the change"}));
        QCOMPARE(chapters.mid(3).filter(QRegularExpression("^After: ")).size(), chapters.size() - 3);
        QCOMPARE(capturesIn(page, ">(\\w+)</span> The map"), (QStringList{"Before", "After"}));
        QCOMPARE(capturesIn(page, "(<circle[^>]*changed)").size(), 2);
        for (const char* part :
             {"Made before the change</span> Answer", "the proposal that was applied", "After</span> Later study",
              "<th>Before</th><th>After</th>", "judged by the later one", "and is missed after"})
            VERIFY_CONTAINS(page, part);
    }

    void mapIsShownOnceIfItIsTheSame()
    {
        QCOMPARE(cli({"report", m_duel, "--set-before", "units.b.stats.health=6", "--runs", "20", "-o", m_page}).status,
                 0);
        QCOMPARE(capturesIn(contentsOf(m_page), ">(\\w+)</span> The map"), QStringList{"After"});
        VERIFY_CONTAINS(contentsOf(m_page), "b: Health from 6 to 10");
    }

    void reportOnOneEncounterSaysWhetherItsBriefIsMet()
    {
        const Words job{"report", m_duel, "--runs", "40", "-o", m_page};
        QVERIFY(jsonFrom(job).value("brief").isNull());
        QVERIFY(jsonFrom(job + Words{"--set", "expected.minWinPercent=5"}).value("brief")["met"].toBool());
        const std::string page = withoutScripts(contentsOf(m_page));
        VERIFY_CONTAINS(page, "The brief is met");
        QVERIFY(page.find("class=\"tense") == std::string::npos);
    }

    void earlierEncounterIsCheckedAndNeverOverwritten()
    {
        const std::string written = contentsOf(m_duel);
        QCOMPARE(cli({"report", m_harder, "--before", m_duel, "-o", m_duel}).status, 2);
        QCOMPARE(contentsOf(m_duel), written);
        const Finished missing = cli({"report", m_duel, "--before", m_folder.path("gone.json"), "-o", m_page});
        QCOMPARE(missing.status, 2);
        VERIFY_CONTAINS(missing.err, "gone.json");
    }

    void lengthsOnDifferentClocksAreNotSubtracted()
    {
        const Revision revision =
            revisionOf(scenarioFrom("A.b", chancy()), scenarioFrom("A.b", chancy() + Overrides{"rules.clock=realTime"}),
                       {.runs = 20})
                .value();
        QVERIFY(!revision.shifts[indexOf(Measure::Length)].change);
        QVERIFY(revision.shifts[indexOf(Measure::Wins)].change);
    }

    void heatMapsCountEachSide()
    {
        const Report report = reportOn({scenarioFrom("Ab", chancy())}, {.runs = 100}).value();
        const std::vector<std::uint64_t>& wins = report.postMortem.tally.wins;
        const std::string page = htmlReport(report);
        VERIFY_CONTAINS(page, "Party: " + std::to_string(wins[1]) + " falls, the most at 0,0");
        VERIFY_CONTAINS(page, "Foes: " + std::to_string(wins[0]) + " falls, the most at 1,0");
        QCOMPARE(capturesIn(page, "(<span class=\"scale\">)").size(), 6);
    }

    void sweepIsInWordsWithItsMarks()
    {
        QCOMPARE(cli({"report", m_duel, "--set", "expected.minWinPercent=40", "--vary", "units.b.stats.health=8:12:2",
                      "--runs", "20", "-o", m_page})
                     .status,
                 0);
        const std::string page = contentsOf(m_page);
        for (const char* part : {"b: Health", "Now: 10", "Expected: at least 40%"})
            VERIFY_CONTAINS(page, part);
        QVERIFY(page.find("stats.health") == std::string::npos);
    }

    void cancelledReportFails()
    {
        const std::stop_source source;
        source.request_stop();
        QVERIFY(!reportOn({scenarioFrom("Ab", chancy()), scenarioFrom("A.b", chancy())}, {.stop = source.get_token()}));
    }

    void axesTakeInStacksIntervalsAndMarks()
    {
        const Chart bars{.labels = {"a", "b"},
                         .series = {{"x", Hue::Party, {{3}, {-2}}}, {"y", Hue::Party, {{4, {{2, 7}}}, {}}}}};
        QCOMPARE(drawnPointsOf(bars).size(), 3U);
        QCOMPARE(footOf(bars, {1, 0}), 3.0);
        QVERIFY(valueSpanOf(bars).low < -2 && valueSpanOf(bars).high > 10 && valueSpanOf(bars).isWhole);
        QVERIFY(colorOfSeries(bars, 0) != colorOfSeries(bars, 1));

        const Chart dot{.kind = Chart::Kind::Curve,
                        .places = {0.5},
                        .series = {{"", Hue::Party, {{1.5}}}},
                        .expected = {{4, endless}},
                        .present = 9};
        QVERIFY(placeSpanOf(dot).low < 0.5 && placeSpanOf(dot).high > 9 && !placeSpanOf(dot).isWhole);
        QCOMPARE(shadedRangeOf(dot).value(), std::pair(4.0, valueSpanOf(dot).high));
        QVERIFY(valueSpanOf(dot).high > 4);
        QVERIFY(valueSpanOf({}).high > valueSpanOf({}).low && placeSpanOf({}).high > placeSpanOf({}).low);
    }

    void chartWithNoTableIsWrittenOut()
    {
        const Chart lines{.kind = Chart::Kind::Lines,
                          .placeTitle = "Round",
                          .isPercentage = true,
                          .places = {1, 2},
                          .series = {{"Ada", Hue::Party, {{100}, {62.5}}}, {"Bat", Hue::Foes, {{100}}}},
                          .expected = {{-endless, 70}}};
        QCOMPARE(toText(Findings{{.title = "Health", .chart = lines, .links = {{"A loss", std::uint64_t{7}, 12}}}}),
                 "Health\n"
                 "  A loss: run 7, step 12\n"
                 "  Round  Ada    Bat\n"
                 "  1      100%   100%\n"
                 "  2      62.5%  -\n"
                 "  Expected: at most 70%\n");
        QCOMPARE(toText(Findings{{.title = "Nothing", .chart = Chart{}}}), "Nothing\n");
    }

private:
    ScratchFolder m_folder;
    std::string m_duel = m_folder.write("duel.json", writeEncounter(encounterFrom("Ab", chancy())));
    std::string m_harder =
        m_folder.write("harder.json", writeEncounter(encounterFrom("Ab", chancy() + Overrides{"b.stats.health=16"})));
    std::string m_page = m_folder.path("page.html");
};

} // namespace report_test

SANDTABLE_SUITE(report_test, ReportTest)
#include "report_test.moc"
