#include "core/exchange/sheets/type_export.h"
#include "core/exchange/sheets/type_import.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace sheet_meaning_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

TypeImport imported(const std::string& bytes, const std::vector<std::string>& mappings = {},
                    const SheetFormat& format = {})
{
    const Sheet sheet = readSheet(bytes, format).value();
    ColumnUses uses = guessColumns(sheet, {});
    for (const std::string& mapping : mappings)
        if (const Result<void> mapped = applyMapping(sheet, {}, mapping, uses); !mapped)
            throw std::runtime_error(toText(mapped.error()));
    return importTypes(sheet, uses, {});
}

// Each type as `NAME: KEY=VALUE ...`, but for a shown name that is its own.
std::string typesOf(const TypeImport& done)
{
    if (!done.encounter)
        return "refused";
    std::string text;
    for (const auto& [name, settings] : done.encounter->unitTypes) {
        text += (text.empty() ? "" : "; ") + name + ':';
        for (const auto& [key, value] : settings.values)
            if (key != "name" || value != Value(name))
                text += ' ' + key.substr(key.find('.') + 1) + '=' + toText(value);
    }
    return text;
}

void addRow(const char* name, const char* sheet, const char* types, const char* message = "")
{
    QTest::newRow(name) << QByteArray(sheet) << QByteArray(types) << QByteArray(message);
}

void addUnitsAndRemarks()
{
    addRow("seconds", "Name,HP,Cooldown (s)\nA,32,2\n", "A: cooldownMs=2000 health=32");
    addRow("wide signs", "Name,HP,Cooldown \uFF08s\uFF09\nA,\uFF13\uFF12,2\n", "A: cooldownMs=2000 health=32");
    addRow("parts of seconds", "Name;HP;Wind-up [sec]\nA;9;1,1\n", "A: health=9 windUpMs=1100");
    addRow("unit in words", "Name,HP,Cooldown in seconds,swing_s\nA,9,3,.25\n",
           "A: cooldownMs=3000 health=9 swingMs=250");
    addRow("unit in the cell", "Name,HP,Cooldown (s),Swing\nA,9,800 ms,1.5s\n",
           "A: cooldownMs=800 health=9 swingMs=1500");
    addRow("percent multiplier", "Name,HP,Multiplier %\nA,9,150\n", "A: health=9 multiplier=1.5");
    addRow("the field's own unit", "Name,HP,Evade %,Move (squares)\nA,9,25,4\n",
           "A: health=9 movement=4 physicalEvade=25");
    addRow("no unit", "Name,HP,Cooldown\nA,9,2\n", "A: cooldownMs=2 health=9", "if it is in seconds");
    addRow("fraction for a percentage", "Name,HP,Dodge chance\nA,9,0.25\n", "A: dodgeChance=0.25 health=9",
           "write 25%");
    addRow("feet", "Name,HP,Move (ft)\nA,9,30\n", "A: health=9", "its heading says \"ft\"");
    addRow("turns", "Name,HP,Cooldown (turns)\nA,9,3\n", "A: health=9", "its heading says \"turns\"");
    addRow("growth before the value", "Name,HP %,HP\nA,80,19\n", "A: health=19", "another column gives stats.health");
    addRow("bonus", "Name,HP,Atk +\nA,9,5\n", "A: health=9 physicalPower=5", "also says \"+\"");
    addRow("rate", "Name,HP,Move (tiles/turn)\nA,9,5\n", "A: health=9 movement=5", "also says \"tiles/turn\"");
    addRow("versatile weapon", "Name,HP,Damage\nA,9,1d8 (1d10)\n", "A: health=9 dice=1d8",
           "without what is in its brackets");
    addRow("remark on a span", "Name,HP,Range\nA,9,1-2 (thrown 5)\n", "A: health=9 maxRange=2",
           "without what is in its brackets");
    addRow("unknown remark", "Name,HP (hard)\nA,9\n", "A: health=9", "also says \"hard\"");
    addRow("remark that names the field", "Name,HP (max),Attack (magic)\nA,9,4\n", "A: health=9 magicPower=4");
    addRow("remark in a cell", "Name,HP,Move\nA,9,6 (fly 12)\n", "A: health=9 movement=6",
           "without what is in its brackets");
    addRow("percentage of health", "Name,HP\nA,120%\n", "A: health=120", "is not a percentage");
}

void addRivalsAndRanges()
{
    addRow("least and most", "Name,HP,Range (min),Range (max)\nA,15,2,5\n", "A: health=15 maxRange=5 minRange=2");
    addRow("exact heading wins", "Name,HP (hard),HP\nA,30,20\n", "A: health=20", "another column gives stats.health");
    addRow("two as good", "Name,HP (easy),HP (hard)\nA,20,30\n", "refused",
           "this and column C (HP (hard)) could both be");
    addRow("two for damage", "Name,HP,Damage (min),Damage (max)\nA,9,2,7\n", "refused", "could both be damage");
    addRow("two loose words", "Name,HP,Attack,Strength\nA,9,4,7\n", "A: health=9 physicalPower=4",
           "another column gives");
    addRow("dice and a bonus", "Name,HP,Dice,Damage\nA,9,1d6,3\n", "A: health=9 dice=1d6 power=3");
    addRow("spans among words", "Name,HP,Range\nA,9,1-2\nB,9,1-2\nC,9,self\n", "A: health=9; B: health=9; C: health=9",
           "kept as a note");
    addRow("ranges crossed", "Name,HP,Min range,Range\nA,9,3,2\n", "A: health=9 maxRange=2 minRange=3",
           "shortest range of 3");
    addRow("two that agree", "Name,HP,HP\nA,20,20\n", "A: health=20", "another column gives");
    addRow("spans", "Name,HP,Range\nA,9,1-2\nB,9,2 to 3\nC,9,3\u20135\n",
           "A: health=9 maxRange=2; B: health=9 maxRange=3 minRange=2; C: health=9 maxRange=5 minRange=3");
    addRow("span against a column", "Name,HP,Min range,Range\nA,9,3,1-4\n", "refused", "this range begins at 1");
    addRow("no health", "Monster,AC,MV,HD\nA,6,12,4\n", "A: movement=12", "no column gives health");
    addRow("hexadecimal ids", "0x1000,Name,ID,HP\nPikeman,0x2a1,0x1,18\nScout,0x2a2,0x2,16\n",
           "Pikeman: health=18; Scout: health=16", "taken for the types' names");
    addRow("UUIDs", "id,Name,HP\n9b2f61c0-77aa-4e0b-9d55-0c1de2f3a4b5,Imp,4\n", "Imp: health=4");
}

void addNumbersAndDates()
{
    addRow("damage with decimals", "Name,HP,Damage\nA,32.00,7.00\nB,16.00,1d6+2.0\n",
           "A: health=32 power=7; B: health=16 dice=1d6 power=2");
    addRow("damage with commas", "Name;HP;Damage;Counters\nA;32,0;1 200;0,00\n",
           "A: counters=false health=32 power=1200");
    addRow("damage that is not whole", "Name,HP,Damage\nA,9,7.5\n", "refused", "a whole number");
    addRow("long dashes", "Name,HP,Damage\nA,3,1d4 \u2212 1\nB,4,1d6 \u2014 1\n",
           "A: health=3 dice=1d4 power=-1; B: health=4 dice=1d6 power=-1");
    addRow("range kept from the spreadsheet", "Name,HP,Damage\nA,9,'2-7\n", "A: health=9 dice=1d6 power=1");
    addRow("dates", "Name,HP,Damage\nA,32,08-Mar\nB,16,07-Feb\nC,60,10-35\n", "refused", "probably 2-7, into a date");
    addRow("dates in numbers", "Name,HP,Range\nA,9,1/2/2026\nB,9,2026-02-03\n", "refused", "probably 2-3, into a date");
    addRow("German dates", "Name;HP;Damage\nA;9;08. M\u00E4r\n", "refused", "probably 3-8, into a date");
    addRow("date as its number", "Name,HP,Damage\nA,9,46060\n", "A: health=9 power=46060",
           "may be the number of a date");
    addRow("code page that looks like UTF-8", "Name,HP\nOL\xC1\x85,5\n", "OL\u00C1\u2026: health=5", "not UTF-8");
    addRow("accent at the very end", "HP,Name\n5,Zo\xE9", "Zo\u00E9: health=5", "encoding Windows-1252");
    addRow("code page", "Name;HP\n\xAFo\xB3nierz;30\n", "\u00AFo\u00B3nierz: health=30", "encoding Windows-1252");
}

} // namespace

/// A sheet is read as its author meant it, or the doubt is shown.
class SheetMeaningTest : public QObject {
    Q_OBJECT

private slots:
    void sheetIsReadAsMeantOrTheDoubtIsShown_data()
    {
        QTest::addColumn<QByteArray>("sheet");
        QTest::addColumn<QByteArray>("types");
        QTest::addColumn<QByteArray>("message");
        addUnitsAndRemarks();
        addRivalsAndRanges();
        addNumbersAndDates();
    }

    void sheetIsReadAsMeantOrTheDoubtIsShown()
    {
        QFETCH(const QByteArray, sheet);
        QFETCH(const QByteArray, types);
        QFETCH(const QByteArray, message);
        const TypeImport done = imported(sheet.toStdString());
        QCOMPARE(typesOf(done), types.toStdString());
        if (message.isEmpty())
            QCOMPARE(linesOf(done.diagnostics), "");
        else
            VERIFY_CONTAINS(linesOf(done.diagnostics), message.toStdString());
    }

    void choiceForEitherColumnSettlesTwoClaims()
    {
        const std::string sheet = "Name,HP (easy),HP (hard)\nA,20,30\n";
        QCOMPARE(typesOf(imported(sheet, {"HP (hard)=health"})), "A: health=30");
        QCOMPARE(typesOf(imported(sheet, {"B=health"})), "A: health=20");
        QCOMPARE(typesOf(imported(sheet, {"hp (hard)=skip"})), "A: health=20");
    }

    void wordsForSizeAndMovementAreNotTakenForTheFields()
    {
        const TypeImport done = imported("Name,HP,size,Jump,climb,Flies,Movement type\nA,9,Medium,3,30,yes,foot\n");
        QCOMPARE(typesOf(done), "A: health=9");
        QCOMPARE(linesOf(done.diagnostics), "");
        QCOMPARE(typesOf(imported("unitType,HP,size\nA,9,Large\n")), "A: health=9");
        QCOMPARE(typesOf(imported("Name,HP,Jump\nA,9,3\n", {"Jump=jump"})), "A: jump=3 health=9");

        Encounter own;
        own.settings.values["rules.stats"] = NamedValues{{"size", 0.0}};
        const Sheet sheet = readSheet("unitType,size\nA,2\n").value();
        ColumnUses uses = guessColumns(sheet, own);
        QCOMPARE(uses[1].key, "stats.size");
        QVERIFY(applyMapping(sheet, own, "B=size", uses));
        QCOMPARE(uses[1].key, "stats.size");
    }

    void exportedSizeAndMovementComeBack()
    {
        Encounter encounter;
        encounter.unitTypes["A"].values = {{"stats.health", std::int64_t{9}}};
        QVERIFY(exportTypes(encounter, ',').find("size") == std::string::npos);
        encounter.unitTypes["A"].values.insert({{"size", std::int64_t{2}},
                                                {"movementType", std::string("rider")},
                                                {"terrainCosts", NamedValues{{"forest", 3.0}, {"mud", 99.0}}},
                                                {"flies", true},
                                                {"climb", std::int64_t{0}},
                                                {"jump", std::int64_t{4}},
                                                {"holdsZone", false},
                                                {"ignoresZones", true}});
        QVERIFY(imported(exportTypes(encounter, ',')).encounter.value().unitTypes == encounter.unitTypes);
    }

    void mappedColumnKeepsItsUnit()
    {
        QCOMPARE(typesOf(imported("Name,HP,Reload (s)\nA,9,2\n", {"C=cooldownMs"})), "A: cooldownMs=2000 health=9");
    }

    void remarkStaysInTheNameOfANewStat()
    {
        QCOMPARE(
            typesOf(imported("Name,Resist (fire),Resist (ice),Weight (kg)\nA,1,2,3\n", {"B=stat", "C=stat", "D=stat"})),
            "A: resistFire=1 resistIce=2 weight=3");
    }

    void chosenEncodingIsUsedWithoutADoubt()
    {
        const TypeImport done = imported("Name;HP\n\xAFo\xB3nierz;30\n", {}, {.encoding = "windows-1250"});
        QCOMPARE(typesOf(done), "\u017Bo\u0142nierz: health=30");
        QCOMPARE(linesOf(done.diagnostics), "");
        VERIFY_CONTAINS(toText(readSheet("Name,HP\nA,1\n", {.encoding = "klingon"}).error()),
                        "no encoding \"klingon\"");
    }
};

} // namespace sheet_meaning_test

SANDTABLE_SUITE(sheet_meaning_test, SheetMeaningTest)
#include "sheet_meaning_test.moc"
