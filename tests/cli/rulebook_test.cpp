#include "core/files/encounters/rulebook_file.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>

namespace rulebook_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr auto book = R"({"format": "sandtable-rulebook", "version": 1,
    "rules": {"hitRoll": "always", "stats": {"armour": 1}, "formulas": {"damage": "weapon.power - target.armour"}},
    "unitTypes": {"imp": {"weapon": {"power": 6}}, "crab": {"stats": {"armour": 4}}},
    "knownAttacks": {"jab": {"attacker": "imp", "target": "crab", "hitChance": 100, "minDamage": 2}}})";
constexpr auto mission = R"({"format": "sandtable-encounter", "version": 1, "rulebook": "book.json",
    "map": {"rows": [".."]},
    "units": [{"id": "a", "type": "imp", "side": "party", "at": [0, 0]},
              {"id": "b", "type": "crab", "side": "foes", "at": [1, 0]}]})";

int damageIn(const std::string& file, const Words& more = {})
{
    Words words{"inspect", file, "--unit", "a"};
    words.insert(words.end(), more.begin(), more.end());
    return jsonFrom(words)["targets"].toArray().first().toObject()["damage"].toInt();
}

} // namespace

class RulebookTest : public QObject {
    Q_OBJECT

private slots:
    void givesAnEncounterItsRulesAndTypes();
    void knownAttackThatDiffersFailsValidation();
    void knownAttackIsCheckedBeforeAnyUnitIsPlaced();
    void faultsNameTheRulebooksFile();
    void replayOutlivesIt();
    void shippedOnesAreValidAndAsASaveWouldWriteThem();
    void formulaFaultInPlayIsBadInput();
};

void RulebookTest::givesAnEncounterItsRulesAndTypes()
{
    const ScratchFolder folder;
    folder.write("book.json", book);
    const std::string file = folder.write("mission.json", mission);
    QCOMPARE(damageIn(file), 2);
    QCOMPARE(damageIn(file, {"--set", "unitTypes.crab.stats.armour=1"}), 5);
    QCOMPARE(damageIn(file, {"--set", "rules.formulas.damage=9"}), 9);
}

void RulebookTest::knownAttackIsCheckedBeforeAnyUnitIsPlaced()
{
    const ScratchFolder folder;
    const std::string empty = folder.write("empty.json", R"({"format": "sandtable-encounter", "version": 1,
        "unitTypes": {"imp": {"weapon": {"power": 2}}}, "map": {"rows": ["..."]}, "units": [],
        "knownAttacks": {"jab": {"attacker": "imp", "target": "imp", "minDamage": 3}}})");
    VERIFY_CONTAINS(cli({"validate", empty}).err, "knownAttacks.jab.minDamage: expected 3, but the rules give 2");
}

void RulebookTest::knownAttackThatDiffersFailsValidation()
{
    const ScratchFolder folder;
    QCOMPARE(cli({"validate", folder.write("book.json", book)}).status, 0);
    const std::string wrong = folder.write("book.json", replaced(book, R"("minDamage": 2)", R"("minDamage": 3)"));
    for (const std::string& file : {wrong, folder.write("mission.json", mission)}) {
        const Finished result = cli({"validate", file});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.out + result.err, "knownAttacks.jab.minDamage: expected 3, but the rules give 2");
    }
}

void RulebookTest::faultsNameTheRulebooksFile()
{
    const ScratchFolder folder;
    const std::string file = folder.write("mission.json", mission);
    VERIFY_CONTAINS(cli({"run", file}).err, "book.json");
    folder.write("book.json", replaced(book, "target.armour", "target.armor"));
    VERIFY_CONTAINS(cli({"run", file}).err, "book.json: error: rules.formulas.damage: at position 16");
    folder.write("book.json", replaced(book, R"("version": 1)", R"("version": 3)"));
    QCOMPARE(cli({"run", file}).status, 2);
}

void RulebookTest::replayOutlivesIt()
{
    const ScratchFolder folder;
    const std::string bookPath = folder.write("book.json", book);
    const QJsonObject played = jsonFrom({"run", folder.write("mission.json", mission), "--record", folder.path("r")});
    QVERIFY(QFile::remove(QString::fromStdString(bookPath)));
    QCOMPARE(jsonFrom({"replay", folder.path("r")}), played);
}

void RulebookTest::shippedOnesAreValidAndAsASaveWouldWriteThem()
{
    const QFileInfoList files =
        QDir(QString::fromStdString(sourcePath("resources/rulebooks"))).entryInfoList(QDir::Files);
    QCOMPARE(files.size(), 6);
    for (const QFileInfo& file : files) {
        const std::string text = contentsOf(file.filePath().toStdString());
        Diagnostics diagnostics = checkRulebook(text, "book");
        const Rulebook rulebook = readRulebook(text, diagnostics).value();
        QCOMPARE(linesOf(diagnostics), "");
        QCOMPARE(writeRulebook(rulebook), text);
    }
}

void RulebookTest::formulaFaultInPlayIsBadInput()
{
    const ScratchFolder folder;
    folder.write("book.json", book);
    const std::string file = folder.write("mission.json", mission);
    const std::string formula = "rules.formulas.damage=2 + 0 / (target.wounds - 4)";
    for (const Finished& result :
         {cli({"run", file, "--set", formula}), cli({"batch", file, "--runs", "9", "--set", formula})}) {
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, R"(when "a" strikes "b")");
    }
}

} // namespace rulebook_test

SANDTABLE_SUITE(rulebook_test, RulebookTest)
#include "rulebook_test.moc"
