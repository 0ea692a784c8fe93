#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace units_command_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr auto book = R"({"format": "sandtable-rulebook", "version": 1, "unitTypes": {"imp": {"sprite": "bat"}}})";
constexpr auto mission = R"({"format": "sandtable-encounter", "version": 1, "rulebook": "book.json",
    "map": {"rows": [".."]},
    "units": [{"id": "a", "type": "imp", "side": "party", "at": [0, 0]},
              {"id": "b", "type": "orc", "side": "foes", "at": [1, 0]}]})";

struct Project {
    ScratchFolder folder;
    std::string rulebook = folder.write("book.json", book);
    std::string encounter = folder.write("mission.json", mission);
    std::string sheet = folder.write("types.csv", "Name;Vigour;Luck\nimp;6;1,5\norc;20;0\n");
};

} // namespace

class UnitsCommandTest : public QObject {
    Q_OBJECT

private slots:
    void importMakesAnUnfinishedEncounterPlayableFromAnyFolder();
    void importIntoARulebookWritesARulebook();
    void refusalWritesNothing();
    void exportedSheetImportsUnchanged();
};

void UnitsCommandTest::importMakesAnUnfinishedEncounterPlayableFromAnyFolder()
{
    const Project project;
    const ScratchFolder elsewhere;
    const std::string out = elsewhere.path("out.json");
    const QJsonObject report = jsonFrom(
        {"import-units", project.sheet, "--into", project.encounter, "-o", out, "--map", "Vigour=hp", "--new-stats"});
    QCOMPARE(report["added"].toArray(), QJsonArray{"orc"});
    QCOMPARE(report["changed"].toArray(), QJsonArray{"imp"});
    QCOMPARE(report["newStats"].toArray(), QJsonArray{"luck"});
    VERIFY_CONTAINS(contentsOf(out), R"("imp": {"sprite": "bat", "stats": {"health": 6, "luck": 1.5}})");
    QCOMPARE(cli({"validate", out}).status, 0);
    QCOMPARE(contentsOf(project.rulebook), std::string(book));
}

void UnitsCommandTest::importIntoARulebookWritesARulebook()
{
    const Project project;
    QCOMPARE(cli({"validate", project.encounter}).status, 2);
    QCOMPARE(cli({"import-units", project.sheet, "--into", project.rulebook, "-o", project.rulebook}).status, 0);
    QCOMPARE(cli({"validate", project.encounter}).status, 0);
}

void UnitsCommandTest::refusalWritesNothing()
{
    const Project project;
    const std::string bad = project.folder.write("bad.csv", "Name,HP\nimp,6\norc,abc\n");
    const Finished result = cli({"import-units", bad, "--into", project.encounter, "-o", project.encounter});
    QCOMPARE(result.status, 2);
    VERIFY_CONTAINS(result.err, "bad.csv: error: row 3, column B (HP): found \"abc\"");
    QCOMPARE(cli({"import-units", project.sheet, "--into", project.encounter, "-o", project.rulebook}).status, 2);
    QCOMPARE(cli({"export-units", project.encounter, "-o", project.encounter}).status, 2);
    QCOMPARE(contentsOf(project.encounter), std::string(mission));
    QCOMPARE(contentsOf(project.rulebook), std::string(book));
}

void UnitsCommandTest::exportedSheetImportsUnchanged()
{
    const ScratchFolder folder;
    const std::string stock = sourcePath("resources/stock-types.json");
    const QJsonArray names = jsonFrom({"export-units", stock, "-o", folder.path("all.tsv")})["unitTypes"].toArray();
    QVERIFY(names.contains("goblin"));
    const QJsonObject report = jsonFrom(
        {"import-units", folder.path("all.tsv"), "--into", stock, "-o", folder.path("out.json"), "--blank-resets"});
    QCOMPARE(report["unchanged"].toArray(), names);
}

} // namespace units_command_test

SANDTABLE_SUITE(units_command_test, UnitsCommandTest)
#include "units_command_test.moc"
