#include "core/exchange/sheets/notes.h"
#include "core/exchange/sheets/type_export.h"
#include "core/exchange/sheets/type_import.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/text/csv.h"
#include "core/model/owner.h"
#include "core/players/ai.h"
#include "core/scenario/validation.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QStringEncoder>

namespace sheet_test {

using namespace sandtable;
using namespace sandtable::test;
using namespace std::string_literals;

namespace {

Encounter encounterWith(const std::string& members = {})
{
    Diagnostics found;
    const std::string head = "{\"format\": \"sandtable-encounter\", \"version\": 1, \"map\": {\"rows\": [\"..\"]}";
    return readEncounter(head + (members.empty() ? "" : ", ") + members + '}', found).value();
}

TypeImport imported(const std::string& bytes, const Encounter& into = encounterWith(), ImportOptions options = {})
{
    const Result<Sheet> sheet = readSheet(bytes);
    if (sheet)
        return importTypes(*sheet, guessColumns(*sheet, into), into, options);
    TypeImport refused;
    refused.diagnostics = {sheet.error()};
    return refused;
}

// The file that would be saved or, for a refusal, why.
std::string outcomeOf(const TypeImport& done)
{
    return done.encounter ? writeEncounter(*done.encounter) : linesOf(done.diagnostics);
}

std::string valueIn(const TypeImport& done, const std::string& type, const std::string& key)
{
    if (!done.encounter || !done.encounter->unitTypes.contains(type))
        return outcomeOf(done);
    const FieldValues& values = done.encounter->unitTypes.at(type).values;
    return values.contains(key) ? toText(values.at(key)) : "unset";
}

QByteArray encoded(const QString& text, QStringEncoder::Encoding encoding, bool withMark = true)
{
    return QStringEncoder(encoding, withMark ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default)(text);
}

Value unusualValueFor(const FieldInfo& field, const std::string& text)
{
    for (const Value& candidate :
         std::vector<Value>{std::int64_t{1234}, 1.125, Tile{3, 4}, std::vector<Tile>{{1, 2}, {3, 4}}, std::vector{2, 1},
                            NamedValues{{"-a", true}, {"b", "x; \"y\""s}, {"c", 1.5}}})
        if (candidate.index() == field.initial.index())
            return candidate;
    if (field.kind == FieldKind::Flag)
        return !std::get<bool>(field.initial);
    if (field.kind == FieldKind::Choice)
        return field.choices.back();
    if (field.kind == FieldKind::Records)
        return parseValue(field, field.key == "ai" ? "Heal 90 x1.5, Attack 50" : "mend, zap").value();
    return std::holds_alternative<std::string>(field.initial) ? Value(text) : field.initial;
}

} // namespace

class SheetTest : public QObject {
    Q_OBJECT

private slots:
    void fileAsPeopleSaveItReadsLikeACleanOne_data();
    void fileAsPeopleSaveItReadsLikeACleanOne();
    void quotedSeparatorAndDecimalCommaMakeOneRow();
    void badFileIsRefusedWithItsCause_data();
    void badFileIsRefusedWithItsCause();
    void numberIsReadAsItWasMeant_data();
    void numberIsReadAsItWasMeant();
    void decimalMarkSettlesAnAmbiguousNumber();
    void headingsMatchWhateverTheirSpelling();
    void damageFillsDiceAndPower();
    void columnOfSomethingElseIsKept();
    void columnsAreMappedMadeStatsOrLeftOut();
    void numberOutOfRangeIsImportedAndFlagged();
    void existingTypeChangesOnlyWhereTheSheetSpeaks();
    void repeatedAndMissingNamesAreReported();
    void rulebookChangesOnlyWhenAskedTo();
    void exportThenImportLosesNothing();
    void formulaStaysTextInCsv();
    void encounterTextIsDecodedLikeASheet();
    void sideSpeltAnotherWayIsWarnedOf();
};

void SheetTest::fileAsPeopleSaveItReadsLikeACleanOne_data()
{
    QTest::addColumn<QByteArray>("bytes");
    const QString clean = "Name,HP,Multiplier\nZoé,20,1.5\nOrc,1200,2\n";
    const auto add = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
    add("semicolons", "Name;HP;Multiplier\nZoé;20;1,5\nOrc;1.200;2\n");
    add("tabs", "Name\tHP\tMultiplier\nZoé\t20\t1,5\nOrc\t1 200\t2");
    add("quoted numbers", "Name,HP,Multiplier\nZoé,\"20\",\"1.5\"\nOrc,\"1,200\",2.0\n");
    add("named separator", "sep=;\r\nName;HP;Multiplier\r\nZoé;20;1.5\r\nOrc;1200;2\r\n");
    add("mark", encoded(clean, QStringEncoder::Utf8));
    add("UTF-16", encoded(clean, QStringEncoder::Utf16LE));
    add("UTF-16 with no mark", encoded(clean, QStringEncoder::Utf16BE, false));
    add("UTF-32", encoded(clean, QStringEncoder::Utf32LE));
    add("Windows-1252", clean.toLatin1());
    add("CR", clean.toUtf8().replace("\n", "\r"));
    add("title", "Monsters, act 1\nName,v2\n\n" + clean.toUtf8());
    add("padded title", "Bestiary;;\n;;\nName;HP;Multiplier\nZoé;20;1,5\nOrc;1200;2\n");
    add("blanks", ",Name,HP,Multiplier,\n,,,,\n,Zoé,20,1.5,\n\n,Orc,1200,2,\n,,,,\n");
    add("spaces", " name , H P ,MULTIPLIER\n \"Zoé \" ,\u00A020, 1.5\nOrc ,1200 ,2 \n");
    add("header again, total and note",
        "Name,HP,Multiplier\nZoé,20,1.5\nName,HP,Multiplier\nOrc,1200,2\nTotal,1220,\n\nAsk Sam,,\n");
}

void SheetTest::fileAsPeopleSaveItReadsLikeACleanOne()
{
    QFETCH(QByteArray, bytes);
    const Encounter expected = encounterWith(R"("unitTypes": {
        "Zoé": {"name": "Zoé", "stats": {"health": 20}, "weapon": {"multiplier": 1.5}},
        "Orc": {"name": "Orc", "stats": {"health": 1200}, "weapon": {"multiplier": 2}}})");
    QCOMPARE(outcomeOf(imported(bytes.toStdString())), writeEncounter(expected));
}

void SheetTest::quotedSeparatorAndDecimalCommaMakeOneRow()
{
    const TypeImport done = imported("\xEF\xBB\xBFname;health;multiplier\r\n\"Éowyn; captain\";20;1,5\r\n");
    QCOMPARE(done.types.size(), 1U);
    QCOMPARE(valueIn(done, "Éowyn; captain", "stats.health"), "20"s);
    QCOMPARE(valueIn(done, "Éowyn; captain", "weapon.multiplier"), "1.5"s);
    QCOMPARE(valueIn(imported("Name,Weapon\nImp,6\" blade\n"), "Imp", "weapon.name"), "6\" blade"s);
    QCOMPARE(valueIn(imported("Name\tHP\n\"Lucky\" Jim\t7\n"), "\"Lucky\" Jim", "stats.health"), "7"s);
}

void SheetTest::badFileIsRefusedWithItsCause_data()
{
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("cause");
    const auto add = [](const char* cause, const QByteArray& bytes) { QTest::newRow(cause) << bytes << cause; };
    add("row 4, column B (HP): found \"abc\"; allowed: a whole number", "Name,HP\r\nImp,5\r\n\r\nOrc,abc\r\n");
    add("row 2, column B (HP): found \"2.5\"", "Name,HP\nImp,2.5\n");
    add("row 2: found 3 cells under a header of 2", "Name,Multiplier\nImp,1,5\n");
    add("row 3, column A: a quote opens here and is never closed", "Name,HP\nImp,5\n\"Or");
    add("row 2, column A: a quoted cell goes on", "Name,HP\n\"Imp,5\n\"Orc\",6\n");
    add("row 3: the file ends after 2 of this row's 3 cells", "Name,HP,Speed\nImp,5,9\nOrc,1");
    add("UTF-16LE text is cut off", encoded("Name,HP\nImp,5", QStringEncoder::Utf16LE).chopped(1));
    add("line 2, column 14: error: the UTF-8 text is cut off or damaged", "Name,HP\nКороль нежити\xFF,5\n");
    add("line 2, column 5: error: the UTF-8 text is cut off or damaged", "Name,HP\nZoé \xFF,5\n");
    add("found the byte 0x00", QByteArray("Name,HP\nI\0p,5\n", 14));
    add("the workbook is damaged", "PK\x03\x04 and so on");
    add("this is JSON", "{\"a\": 1,\n\"b\": 2}");
    add("the sheet is empty", ",,\n\n");
    add("no rows under the header", "Name,HP\n");
    add("found no header", "Imp,5,9\nOrc,6,9\n");
    add("no column names the unit types", "HP,Damage\n5,1d4\n");
    add("transpose the sheet", "Stat,Imp,Orc\nHP,5,6\nSpeed,9,8\n");
    add("limit of 512 columns", QByteArray("a,").repeated(600));
    add("limit of 1024 unit types", "Name,HP\n" + QByteArray("a,1\n").repeated(100'000));
    add("limit of 16 MB", QByteArray(mostSheetBytes + 1, 'a'));
}

void SheetTest::badFileIsRefusedWithItsCause()
{
    QFETCH(QByteArray, bytes);
    QFETCH(QString, cause);
    const TypeImport done = imported(bytes.toStdString());
    QVERIFY(!done.encounter);
    VERIFY_CONTAINS(linesOf(done.diagnostics), cause.toStdString());
}

void SheetTest::numberIsReadAsItWasMeant_data()
{
    QTest::addColumn<QString>("key");
    QTest::addColumn<QString>("cell");
    QTest::addColumn<QString>("value");
    const auto add = [](const char* key, const char* cell, const char* value) {
        QTest::newRow(cell) << key << cell << value;
    };
    add("stats.health", "1,200", "1200");
    add("stats.health", "1'200", "1200");
    add("stats.health", "1.2E+03", "1200");
    add("stats.health", "135 (18d10 + 36)", "135");
    add("stats.health", "n/a", "unset");
    add("stats.physicalEvade", "25 %", "25");
    add("weapon.power", "\u22123", "-3");
    add("weapon.power", "+3", "3");
    add("weapon.multiplier", "1,125", "1.125");
    add("weapon.multiplier", "x2", "2");
    add("stats.gold", "1.250,5", "1250.5");
    add("stats.gold", "0.125", "0.125");
    add("hostile", "No", "false");
    add("weapon.damageType", "MAGICAL", "magical");
}

void SheetTest::numberIsReadAsItWasMeant()
{
    QFETCH(QString, key);
    QFETCH(QString, cell);
    QFETCH(QString, value);
    const TypeImport done = imported(("Name\t" + key + "\nImp\t" + cell).toStdString());
    QCOMPARE(valueIn(done, "Imp", key.toStdString()), value.toStdString());
}

void SheetTest::decimalMarkSettlesAnAmbiguousNumber()
{
    const std::string sheet = "Name;stats.gold\nImp;1.250\n";
    VERIFY_CONTAINS(outcomeOf(imported(sheet)), "1.25 with a decimal point and 1250 with a decimal comma");
    QCOMPARE(valueIn(imported(sheet + "Orc;2,5\n"), "Imp", "stats.gold"), "1250"s);
    QCOMPARE(valueIn(imported(sheet, encounterWith(), {.decimalMark = DecimalMark::Point}), "Imp", "stats.gold"),
             "1.25"s);
}

void SheetTest::headingsMatchWhateverTheirSpelling()
{
    const Encounter into = encounterWith(R"("rules": {"stats": {"armourClass": 10, "attack": 0}})");
    const Sheet sheet = readSheet("id,Monster,hit_points,PHYSICAL power,Wind-up (ms),AC,Attack,Sp. Atk,Type,Range\n"
                                  "1,Imp,5,2,300,12,4,6,fiend,2\n")
                            .value();
    std::string uses;
    for (const ColumnUse& use : guessColumns(sheet, into))
        uses += toText(use) + ' ';
    QCOMPARE(uses,
             "keep type stats.health stats.physicalPower windUpMs stats.armourClass stats.attack stats.magicPower "
             "keep weapon.maxRange "s);
}

void SheetTest::damageFillsDiceAndPower()
{
    const TypeImport done = imported("Name,Damage\nA,2-9\nB,2D6 - 1\nC,7\nD,10 (3d4 + 3)\n");
    std::string damage;
    for (const std::string type : {"A", "B", "C", "D"})
        damage += valueIn(done, type, "weapon.dice") + ' ' + valueIn(done, type, "weapon.power") + ", ";
    QCOMPARE(damage, "1d8 1, 2d6 -1, unset 7, 3d4 3, "s);
}

void SheetTest::columnOfSomethingElseIsKept()
{
    const TypeImport done = imported("Name,Speed\nA,fly\nB,swim\nC,30 ft.\n");
    VERIFY_CONTAINS(linesOf(done.diagnostics), "warning: column B (Speed): kept as a note");
    Diagnostics found;
    const Encounter saved = readEncounter(outcomeOf(done), found).value();
    QVERIFY(notesOf(saved.unitTypes.at("A")) == (Notes{{"Speed", "fly"}}));
    QCOMPARE(linesOf(found), ""s);
}

void SheetTest::columnsAreMappedMadeStatsOrLeftOut()
{
    const Encounter into = encounterWith();
    const Sheet sheet = readSheet("id,Name,HP,Vigour,Armor class,Lore\n1,Imp,5,8,-3,Old\n").value();
    ColumnUses uses = guessColumns(sheet, into);
    for (const auto* mapping : {"vigour=health", "F=skip", "HP=skip"})
        QVERIFY(applyMapping(sheet, into, mapping, uses));
    VERIFY_CONTAINS(std::string(applyMapping(sheet, into, "Vigor=hp", uses).error().message),
                    "did you mean \"Vigour\"");
    VERIFY_CONTAINS(std::string(applyMapping(sheet, into, "HP=wepon.power", uses).error().message),
                    "did you mean \"weapon.power\"");
    makeStatsOfNumbers(sheet, uses);
    const Encounter expected = encounterWith(R"("rules": {"stats": {"armorClass": 0}}, "unitTypes": {
        "Imp": {"name": "Imp", "notes": {"id": "1"}, "stats": {"health": 8, "armorClass": -3}}})");
    QCOMPARE(outcomeOf(importTypes(sheet, uses, into)), writeEncounter(expected));
}

void SheetTest::numberOutOfRangeIsImportedAndFlagged()
{
    const TypeImport done = imported("Name,HP\nImp,-5\n");
    QCOMPARE(valueIn(done, "Imp", "stats.health"), "-5"s);
    VERIFY_CONTAINS(linesOf(done.diagnostics), "warning: row 2, column B (HP): found -5");
    VERIFY_CONTAINS(linesOf(validate(*done.encounter)), "unitTypes.Imp.stats.health: found -5");
}

void SheetTest::existingTypeChangesOnlyWhereTheSheetSpeaks()
{
    const Encounter into = encounterWith(R"("unitTypes": {
        "imp": {"sprite": "bat", "stats": {"health": 5, "speed": 7}}, "orc": {"stats": {"health": 9}}})");
    const std::string sheet = "Name,HP,Speed\nImp,6,\nOrc,9,10\n";
    const TypeImport done = imported(sheet, into);
    QCOMPARE(valueIn(done, "imp", "stats.health") + valueIn(done, "imp", "stats.speed")
                 + valueIn(done, "imp", "sprite"),
             "67bat"s);
    QCOMPARE(done.types[0].changes.size(), 1U);
    QVERIFY(done.types[1].outcome == ImportedType::Outcome::Unchanged);
    QCOMPARE(valueIn(imported(sheet, into, {.blankResets = true}), "imp", "stats.speed"), "unset"s);
}

void SheetTest::repeatedAndMissingNamesAreReported()
{
    const TypeImport done = imported("Name,HP\nImp,5\nImp,6\n,7\nBat\nImp 2,8\n");
    QCOMPARE(valueIn(done, "Imp 3", "stats.health") + valueIn(done, "Imp 2", "stats.health"), "68"s);
    VERIFY_CONTAINS(linesOf(done.diagnostics), "row 3, column A (Name): an earlier row is also \"Imp\"");
    VERIFY_CONTAINS(linesOf(done.diagnostics), "row 4, column A (Name): the row has no name");
    VERIFY_CONTAINS(linesOf(done.diagnostics), "row 5, column B (HP): blank, so \"Bat\" has the default health of 10");
}

void SheetTest::rulebookChangesOnlyWhenAskedTo()
{
    Encounter into = encounterWith();
    into.rulebook.emplace().unitTypes["imp"].values = {{"sprite", "bat"s}};
    const std::string sheet = "Name,HP,stats.luck\nimp,6,1\n";
    const TypeImport copied = imported(sheet, into);
    QVERIFY(copied.encounter->rulebook == into.rulebook);
    QCOMPARE(valueIn(copied, "imp", "sprite"), "bat"s);
    VERIFY_CONTAINS(linesOf(copied.diagnostics), "the rulebook's type stays as it is");

    const Encounter shared = imported(sheet, into, {.intoRulebook = true}).encounter.value();
    QCOMPARE(writeEncounter(shared), writeEncounter(into));
    QCOMPARE(toText(shared.rulebook->unitTypes.at("imp").values.at("stats.health")), "6"s);
    QVERIFY(extraStatsOf(shared).contains("luck"));
}

void SheetTest::exportThenImportLosesNothing()
{
    Encounter source = encounterWith(R"("rules": {"stats": {"armour": 1.5, "luck": 0}}, "unitTypes": {"plain": {},
        "odd": {"notes": "mine", "colour": [1, {"a": null}], "weapon": {"edge": "keen"}}})");
    for (const std::string text : {"=1+1", "'=1", "'tis", "-", " padded ", "\"quoted\"", "a,b;c\td\ne", "Party", "007",
                                   "Total", "#1", "2D6", "<b>É</b>", "Odd"}) {
        Settings& type = source.unitTypes[text];
        for (const FieldInfo* field : fieldsOf(source, Owner::ofType({})))
            type.values.emplace(field->key, unusualValueFor(*field, text));
        setNotes(type, {{"HP", text}, {"name", "a"}, {text, "-3"}});
    }
    for (const std::string file : {"types.csv", "types.tsv"}) {
        QCOMPARE(outcomeOf(imported(exportTypesFor(source, file))), writeEncounter(source));
        QVERIFY(imported(exportTypesFor(source, file), source).encounter == source);
    }
}

void SheetTest::formulaStaysTextInCsv()
{
    const std::vector cells{csvText("=1+1"), csvText("<b>x</b>"), csvText("@a,\"b\""), "-3"s};
    QCOMPARE(csvLine(cells), "'=1+1,<b>x</b>,\"'@a,\"\"b\"\"\",-3\r\n"s);
    VERIFY_CONTAINS(exportTypes(imported("Name,HP\n=1+1,5\n").encounter.value(), ','), "\r\n'=1+1,'=1+1,5,");
}

void SheetTest::encounterTextIsDecodedLikeASheet()
{
    const ScratchFolder folder;
    const std::string camp = contentsOf(sourcePath("tests/core/data/camp.json"));
    Diagnostics found;
    const ScenarioPtr scenario = loadScenario(folder.write("camp.json",
                                                           replaced(camp, "Camp",
                                                                    "\x93"
                                                                    "Caf\xE9\x94 \x80")),
                                              {}, found);
    QVERIFY2(scenario, linesOf(found).c_str());
    VERIFY_CONTAINS(resolve(scenario->source()).name, "\u201CCafé\u201D \u20AC");
}

void SheetTest::sideSpeltAnotherWayIsWarnedOf()
{
    Diagnostics found;
    QVERIFY(checkEncounter(encounterWith(R"("units": [{"id": "a", "side": "party", "at": [0, 0]},
        {"id": "b", "side": "Foes ", "at": [1, 0]}])"),
                           found));
    VERIFY_CONTAINS(linesOf(found),
                    "units[1].side: \"Foes \" is a side of its own, which fights all others; did you mean \"foes\"?");
}

} // namespace sheet_test

SANDTABLE_SUITE(sheet_test, SheetTest)
#include "sheet_test.moc"
