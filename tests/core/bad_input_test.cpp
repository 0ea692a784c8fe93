#include "core/files/encounters/encounter_file.h"
#include "core/model/limits.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace bad_input_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string camp()
{
    return contentsOf(sourcePath("tests/core/data/camp.json"));
}

Diagnostics diagnose(const std::string& text)
{
    const ScratchFolder folder;
    Diagnostics diagnostics;
    loadScenario(folder.write("camp.json", text), {}, diagnostics);
    return diagnostics;
}

std::string complaintsAbout(const std::string& text)
{
    return linesOf(diagnose(text));
}

std::string warningsAbout(std::string_view picture, const Overrides& overrides = {})
{
    Diagnostics diagnostics;
    checkEncounter(encounterFrom(picture, overrides), diagnostics);
    return linesOf(diagnostics);
}

// An open field with the two sides alternating along its rows.
std::string crowd(int width, int height, int units)
{
    Encounter encounter = encounterFrom("Ab");
    encounter.map.rows.assign(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), '.'));
    for (int index = 2; index < units; ++index) {
        UnitEntry unit = encounter.units[static_cast<std::size_t>(index % 2)];
        unit.id = std::to_string(index);
        unit.settings.values["at"] = Tile{index % width, index / width};
        encounter.units.push_back(unit);
    }
    return writeEncounter(encounter);
}

// The file's own object is the first level.
std::string nested(std::size_t levels)
{
    return replaced(camp(), "{", "{\"$schema\": " + std::string(levels - 1, '[') + std::string(levels - 1, ']') + ",");
}

} // namespace

class BadInputTest : public QObject {
    Q_OBJECT

private slots:
    void errorNamesTheFileThePathTheValueAndWhatIsAllowed_data();
    void errorNamesTheFileThePathTheValueAndWhatIsAllowed();
    void brokenJsonIsPlacedByLineAndColumn();
    void errorInTextWithoutAFileBeginsWithItsLine();
    void commonSlipsInJsonGetAdvice();
    void repeatedKeyIsRefused();
    void newerVersionIsRefusedByName();
    void textInAnotherEncodingIsWarnedOfWithItsPlace();
    void missingFileOrFolderIsRefused();
    void everyFaultOfAKindIsReportedAtOnce();
    void misspeltTypeIsOneErrorAndNotOneForEachFieldItWouldGive();
    void encounterAtEveryLimitIsAccepted();
    void refusalPastALimitNamesIt();
    void floodOfFaultsGivesAShortReport();
    void everyoneAtSpeedZeroIsAWarning();
    void sidesWalledApartAreAWarning();
    void battleThatCannotBeFoughtIsAWarning();
};

void BadInputTest::errorNamesTheFileThePathTheValueAndWhatIsAllowed_data()
{
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    QTest::addColumn<QString>("path");
    QTest::addColumn<QString>("found");
    QTest::addColumn<QString>("allowed");
    const auto row = [](const char* name, const char* from, const char* to, const char* path, const char* found,
                        const char* allowed) { QTest::newRow(name) << from << to << path << found << allowed; };

    const char* health = "units[0].stats.health";
    const char* healths = "a whole number from 1 to 1000000";
    row("text for a number", "30", "\"30\"", health, "\"30\"", healths);
    row("null for a number", "30", "null", health, "null", healths);
    row("true for a number", "30", "true", health, "true", healths);
    row("fraction", "30", "2.9", health, "2.9", healths);
    row("zero health", "30", "0", health, "0", healths);
    row("negative health", "30", "-4", health, "-4", healths);
    row("past 32 bits", "30", "5000000000", health, "5000000000", healths);
    row("past a double's digits", "30", "9007199254740993", health, "9007199254740993", healths);
    row("past 64 bits", "30", "1e30", health, "1e+30", healths);
    row("fault in a type", "14", "0", "unitTypes.orc.stats.health", "0", healths);
    row("no turns", "200", "0", "rules.turnLimit", "0", "a whole number from 1 to 100000");
    row("number for text", "\"Ada\"", "7", "units[0].name", "7", "text");
    row("list for an object", "{\"turnLimit\": 200}", "[]", "rules", "[]", "an object");
    row("unknown choice", "\"turnLimit\": 200", R"("sight": "both")", "rules.sight", "\"both\"",
        R"("oneWay" or "mutual")");
    row("crossed chances", "\"turnLimit\": 200", "\"minHitChance\": 99", "rules.minHitChance", "99",
        "at most rules.maxHitChance");
    row("crossed ranges", "\"maxRange\": 2", "\"minRange\": 2", "units[0].weapon.minRange", "2",
        "at most weapon.maxRange");

    row("another format", "sandtable-encounter", "tiled", "format", "\"tiled\"", "\"sandtable-encounter\"");
    row("no version", "\"version\": 1,", "", "version", "nothing", "a number from 1 to 2");
    row("version as text", "1,", "\"1\",", "version", "\"1\"", "a number from 1 to 2");
    row("no rows", "\"rows\"", "\"$rows\"", "map.rows", "nothing", "a list of one or more strings");
    row("ragged rows", "\".....\"", "\"....\"", "map.rows[1]", "\"....\"", "rows of equal length");
    row("empty row", "\".....\"", "\"\"", "map.rows[1]", "\"\"", "a string of one or more tiles");
    row("unknown terrain", "\".....\"", "\"..\u2588..\"", "map.rows[1]", "\"\u2588\" at x = 2", "\".\" (floor)");

    const char* at = "units[0].at";
    row("unit on a wall", "[0, 0]", "[2, 0]", at, "[2, 0], which is a wall", "a floor tile");
    row("unit off the map", "[0, 0]", "[5, 0]", at, "[5, 0]", "x from 0 to 4 and y from 0 to 1");
    row("unit before the map", "[0, 0]", "[0, -1]", at, "[0, -1]", "x from 0 to 4 and y from 0 to 1");
    row("unit between tiles", "[0, 0]", "[0.5, 0]", at, "[0.5,0]", "[x, y], two whole numbers");
    row("huge place", "[0, 0]", "[4294967296, 0]", at, "[4294967296,0]", "[x, y], two whole numbers");
    row("three coordinates", "[0, 0]", "[0, 0, 0]", at, "[0,0,0]", "[x, y], two whole numbers");
    row("no place", "\"at\": [0, 0], ", "", at, "nothing", "[x, y]");
    row("unit on another", "[3, 0]", "[0, 0]", "units[1].at", "[0, 0], which is occupied by \"ada\"",
        "one unit to a tile");
    row("repeated id", "\"chief\"", "\"grub\"", "units[2].id", "\"grub\"", "an id that no other unit has");
    row("empty id", "\"ada\"", "\"\"", "units[0].id", "\"\"", "one line of text");
    row("no id", R"("id": "ada", )", "", "units[0].id", "nothing", "text");
    row("no side", R"("side": "party", )", "", "units[0].side", "nothing", "\"party\"");
    row("unknown type", R"("type": "orc")", R"("type": "ork")", "units[1].type", "\"ork\"",
        "a name from unitTypes; did you mean \"orc\"?");
    row("side with no units", "\"party\"", "\"foes\"", "units",
        R"(only the side "foes", and no units on the side "party")", "at least one unit on each");
    row("no units", "\"units\"", "\"$units\"", "units", "no units", "at least one unit on each");
}

void BadInputTest::errorNamesTheFileThePathTheValueAndWhatIsAllowed()
{
    QFETCH(QString, from);
    QFETCH(QString, to);
    QFETCH(QString, path);
    QFETCH(QString, found);
    QFETCH(QString, allowed);
    const std::string complaints = complaintsAbout(replaced(camp(), from.toStdString(), to.toStdString()));
    VERIFY_CONTAINS(complaints, QString("camp.json: error: %1: found %2").arg(path, found).toStdString());
    VERIFY_CONTAINS(complaints, "; allowed: " + allowed.toStdString());
}

void BadInputTest::brokenJsonIsPlacedByLineAndColumn()
{
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "1,", "1;")),
                    "camp.json: line 3, column 15: error: not valid JSON");
    VERIFY_CONTAINS(complaintsAbout("{\r\n\"\u00C9\": ?}"), "line 2, column 6");
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "30", "1e999")), "line 14");
}

void BadInputTest::errorInTextWithoutAFileBeginsWithItsLine()
{
    Diagnostics diagnostics;
    QVERIFY(!readEncounter("?", diagnostics));
    QVERIFY2(linesOf(diagnostics).starts_with("line 1, column 1: error: "), linesOf(diagnostics).c_str());
}

void BadInputTest::commonSlipsInJsonGetAdvice()
{
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "200}", "200,}")), "Remove the comma");
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "\"Camp\"", "\u201CCamp\u201D")), "straight double quotes");
    VERIFY_CONTAINS(complaintsAbout(camp().substr(0, 100)), "ends too soon");
    VERIFY_CONTAINS(complaintsAbout(" \n"), "the file is empty");
    VERIFY_CONTAINS(complaintsAbout("[]"), "found []; allowed: an object");
}

void BadInputTest::repeatedKeyIsRefused()
{
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "\"health\": 30", R"("health": 30, "health": 3)")),
                    "error: units[0].stats.health: found this key twice");
}

void BadInputTest::newerVersionIsRefusedByName()
{
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "\"version\": 1", "\"version\": 3")),
                    "error: version: found version 3, from a newer Sandtable");
}

void BadInputTest::textInAnotherEncodingIsWarnedOfWithItsPlace()
{
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "Camp", "\xCB\xE0\xE3\xE5\xF0\xFC")),
                    "line 4, column 12: warning: the file is not UTF-8, so it was read in the encoding Windows-1252");
}

void BadInputTest::missingFileOrFolderIsRefused()
{
    const ScratchFolder folder;
    Diagnostics diagnostics;
    QVERIFY(!loadScenario(folder.path("absent.json"), {}, diagnostics));
    QVERIFY(!loadScenario(folder.path(""), {}, diagnostics));
    VERIFY_CONTAINS(linesOf(diagnostics), "absent.json: error: cannot be read");
    VERIFY_CONTAINS(linesOf(diagnostics), "it is a folder");
}

void BadInputTest::everyFaultOfAKindIsReportedAtOnce()
{
    QCOMPARE(diagnose(replaced(replaced(camp(), "[0, 0]", "[2, 0]"), "\"chief\"", "\"grub\"")).size(), 2U);
}

void BadInputTest::misspeltTypeIsOneErrorAndNotOneForEachFieldItWouldGive()
{
    QCOMPARE(diagnose(replaced(camp(), R"("type": "orc")", R"("type": "Orc")")).size(), 1U);
}

void BadInputTest::encounterAtEveryLimitIsAccepted()
{
    QCOMPARE(complaintsAbout(crowd(256, 256, 256)), "");
    QCOMPARE(complaintsAbout(nested(64)), "");
    QCOMPARE(complaintsAbout(camp() + std::string(limits::encounterBytes - camp().size(), ' ')), "");
}

void BadInputTest::refusalPastALimitNamesIt()
{
    VERIFY_CONTAINS(complaintsAbout(crowd(257, 1, 2)), "map.rows[0]: found 257 tiles in a row; the limit is 256");
    VERIFY_CONTAINS(complaintsAbout(crowd(2, 257, 2)), "map.rows: found 257 rows; the limit is 256");
    VERIFY_CONTAINS(complaintsAbout(crowd(20, 20, 257)), "units: found 257 units; the limit is 256");
    VERIFY_CONTAINS(complaintsAbout(nested(65)), "the limit of 64 levels");
    VERIFY_CONTAINS(complaintsAbout(nested(1'000'000)), "the limit of 64 levels");
    VERIFY_CONTAINS(complaintsAbout(camp() + std::string(limits::encounterBytes, ' ')), "the limit of 16 MB");

    Encounter manyTypes = encounterFrom("Ab");
    for (std::size_t index = 0; index < limits::unitTypes; ++index)
        manyTypes.unitTypes[std::to_string(index)] = {};
    VERIFY_CONTAINS(complaintsAbout(writeEncounter(manyTypes)), "found 1025 unit types; the limit is 1024");
}

void BadInputTest::floodOfFaultsGivesAShortReport()
{
    std::string keys = "{";
    for (int index = 0; index < 10'000; ++index)
        keys += "\"key" + std::to_string(index) + "\": 0,";
    QCOMPARE(diagnose(replaced(camp(), "{", keys)).size(), 100U);
    QVERIFY(complaintsAbout(replaced(camp(), "30", '"' + std::string(100'000, 'x') + '"')).size() < 300);
}

void BadInputTest::everyoneAtSpeedZeroIsAWarning()
{
    QCOMPARE(warningsAbout("A.b", {"all.stats.speed=0"}),
             "warning: units: every standing unit has speed 0, so no timer ever fills; expect a draw\n");
    VERIFY_CONTAINS(warningsAbout("A.b", {"b.stats.speed=0"}), "warning: units[1].stats.speed: \"b\" has speed 0");
}

void BadInputTest::sidesWalledApartAreAWarning()
{
    VERIFY_CONTAINS(warningsAbout("A#b"), "warning: units: the sides are walled apart");
    VERIFY_CONTAINS(warningsAbout("A.b#c"), "warning: units[2].at: \"c\" is walled off");
    QCOMPARE(warningsAbout("A#/#b", {"all.weapon.maxRange=2"}), "");

    const Overrides river{"terrain.water.glyph=~", "terrain.water.blocksMovement=true", "b.ai=idle"};
    const Overrides bolt{"abilities.bolt.maxRange=3", "A.abilities=bolt", "A.ai=tactician"};
    for (const std::string clock : {"rules.clock=turns", "rules.clock=realTime"}) {
        QCOMPARE(warningsAbout("A...~.b", river + Overrides{clock, "A.weapon.maxRange=3"}), "");
        QCOMPARE(warningsAbout("A...~.b", river + bolt + Overrides{clock}), "");
        QCOMPARE(warningsAbout("A...~...b", river + Overrides{clock, "all.weapon.maxRange=2", "b.ai=classic"}), "");
        VERIFY_CONTAINS(warningsAbout("A...~..b", river + Overrides{clock, "A.weapon.maxRange=3"}), "walled apart");
    }
}

void BadInputTest::battleThatCannotBeFoughtIsAWarning()
{
    VERIFY_CONTAINS(warningsAbout("A.b", {"all.weapon.power=0"}), "warning: units: no unit can ever hurt");
    VERIFY_CONTAINS(warningsAbout("A.b", {"b.wounds=10"}), "the battle is over at the start");
}

} // namespace bad_input_test

SANDTABLE_SUITE(bad_input_test, BadInputTest)
#include "bad_input_test.moc"
