#include "core/files/encounters/encounter_file.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/model/field_path.h"
#include "core/model/fields.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>

namespace encounter_file_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// In the form that a save gives.
std::string camp()
{
    return contentsOf(sourcePath("tests/core/data/camp.json"));
}

Encounter parsed(const std::string& text)
{
    Diagnostics diagnostics;
    return readEncounter(text, diagnostics).value();
}

std::string complaintsAbout(const std::string& text)
{
    Diagnostics diagnostics;
    readEncounter(text, diagnostics);
    return linesOf(diagnostics);
}

UnitSpec specOf(const Encounter& encounter, std::string_view id)
{
    return resolve(encounter, encounter.units.at(findUnit(encounter, id).value()));
}

// An allowed value that is not the field's default.
template <typename Spec>
Value unusualValue(const Field<Spec>& field)
{
    switch (field.kind) {
    case FieldKind::Whole:
        return static_cast<std::int64_t>(field.max) - 1;
    case FieldKind::Number:
        return field.max / 7;
    case FieldKind::Text:
        return ("\"\u00C9\" \\\n// " + std::string(field.key)).substr(0, static_cast<std::size_t>(field.max));
    case FieldKind::Choice:
        return field.choices.back();
    case FieldKind::Position:
        return Tile{3, 1};
    case FieldKind::Flag:
        return !std::get<bool>(field.get(Spec{}));
    case FieldKind::Route:
        return std::vector<Tile>{{3, 1}, {1, 2}};
    case FieldKind::Records:
        if (field.key == "weapon.effects")
            return parseValue(field, "roll(chance = 30; then = [damage(amount = 1d4)]), push").value();
        if (field.key == "expected.brief")
            return parseValue(field, "wins(player = careless; atLeast = 40.5), fallen(atMost = 0)").value();
        return parseValue(field, field.key == "ai" ? "Heal 90 x1.5, Attack 50" : "mend, zap").value();
    case FieldKind::List:
        return std::vector<int>{2, 1};
    case FieldKind::Table:
        if (field.key == "rules.stats")
            return NamedValues{{"a", 1.5}};
        return NamedValues{{"a", 1.5}, {"b", true}, {"c", std::string("x; \"y\"")}};
    }
    return {};
}

std::string utf16(const std::string& text, bool bigEndian)
{
    std::string bytes;
    for (const QChar unit : QString::fromStdString(text)) {
        bytes += static_cast<char>(bigEndian ? unit.row() : unit.cell());
        bytes += static_cast<char>(bigEndian ? unit.cell() : unit.row());
    }
    return bytes;
}

} // namespace

class EncounterFileTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheMapAndEachUnitsIdSideAndPlaceAreRequired();
    void unitTakesItsTypesFieldsAndMayOverrideEach();
    void savingAnUntouchedFileChangesNoByte();
    void saveLeavesOutDefaultsUnlessTheyOverrideAType();
    void everyUnitFieldSurvivesASave();
    void everyEncounterFieldSurvivesASave();
    void oneSidesDefaultSurvivesASaveOnAUnitOfAnother();
    void unknownKeyWarnsWithTheNearestKnownOne();
    void unknownKeysSurviveASaveAtEveryLevel();
    void wholeNumberMayBeWrittenWithAPoint();
    void commentsAndWindowsLineEndsAreAccepted();
    void byteOrderMarkAndUtf16AreAccepted();
    void overrideNamesAUnitByIdOrIndexATypeOrARule();
    void overrideFindsAnIdWithADotInIt();
    void badOverrideSaysWhyAndChangesNothing();
    void saveReplacesAFileAndLeavesNothingElseBehind();
    void saveIntoAFolderThatHasGoneIsAClearError();
};

void EncounterFileTest::onlyTheMapAndEachUnitsIdSideAndPlaceAreRequired()
{
    const UnitSpec spec = specOf(parsed(R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": [".."]},
        "units": [{"id": "a", "side": "party", "at": [0, 0]}, {"id": "b", "side": "foes", "at": [1, 0]}]})"),
                                 "a");
    QCOMPARE(spec.name, "a");
    QCOMPARE(spec.ai.profile, AiProfile::Classic);
    QCOMPARE(spec.stats.health, 10);
    QCOMPARE(spec.stats.speed, 10);
    QCOMPARE(spec.stats.movement, 3);
    QCOMPARE(spec.weapon.maxRange, 1);
    QCOMPARE(spec.weapon.power, 0);
}

void EncounterFileTest::unitTakesItsTypesFieldsAndMayOverrideEach()
{
    const Encounter encounter = parsed(camp());
    const UnitSpec plain = specOf(encounter, "grub");
    QCOMPARE(plain.side, "foes");
    QCOMPARE(plain.stats.health, 14);
    const UnitSpec chief = specOf(encounter, "chief");
    QCOMPARE(chief.stats.health, 20);
    QCOMPARE(chief.stats.speed, 12);
    QCOMPARE(chief.weapon.power, 5);
}

void EncounterFileTest::savingAnUntouchedFileChangesNoByte()
{
    QCOMPARE(writeEncounter(parsed(camp())), camp());
}

void EncounterFileTest::saveLeavesOutDefaultsUnlessTheyOverrideAType()
{
    Encounter encounter = parsed(camp());
    QVERIFY(applyOverride(encounter, "rules.sight=oneWay"));
    QVERIFY(applyOverride(encounter, "units.ada.stats.speed=10"));
    QCOMPARE(writeEncounter(encounter), camp());
    QVERIFY(applyOverride(encounter, "units.grub.stats.speed=10"));
    QCOMPARE(specOf(parsed(writeEncounter(encounter)), "grub").stats.speed, 10);
}

void EncounterFileTest::everyUnitFieldSurvivesASave()
{
    for (const Field<UnitSpec>& field : unitFields()) {
        const Value value = unusualValue(field);
        QVERIFY2(value != field.get(UnitSpec{}), std::string(field.key).c_str());
        Encounter encounter = parsed(camp());
        encounter.units[0].settings.values.insert_or_assign(std::string(field.key), value);
        encounter.unitTypes["spare"].values.emplace(field.key, value);
        const Encounter loaded = parsed(writeEncounter(encounter));
        QVERIFY2(loaded == encounter, std::string(field.key).c_str());
        QVERIFY2(field.get(specOf(loaded, "ada")) == value, std::string(field.key).c_str());
    }
}

void EncounterFileTest::everyEncounterFieldSurvivesASave()
{
    for (const Field<EncounterSpec>& field : encounterFields()) {
        const Value value = unusualValue(field);
        QVERIFY2(value != field.get(EncounterSpec{}) || field.choices.size() == 1, std::string(field.key).c_str());
        Encounter encounter = parsed(camp());
        encounter.settings.values.insert_or_assign(std::string(field.key), value);
        QVERIFY2(field.get(resolve(parsed(writeEncounter(encounter)))) == value, std::string(field.key).c_str());
    }
}

void EncounterFileTest::unknownKeyWarnsWithTheNearestKnownOne()
{
    QCOMPARE(complaintsAbout(replaced(camp(), "\"health\": 30", "\"helth\": 30")),
             "warning: units[0].stats.helth: unknown key, kept but not used; did you mean \"health\"?\n");
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "unitTypes", "unittypes")), "did you mean \"unitTypes\"?");
    VERIFY_CONTAINS(complaintsAbout(replaced(camp(), "\"name\": \"Ada\"", "\"speed\": 5")),
                    "did you mean \"speed\" inside \"stats\"?");
}

void EncounterFileTest::unknownKeysSurviveASaveAtEveryLevel()
{
    std::string text = camp();
    for (const char* key : {"\"version\"", "\"turnLimit\"", "\"rows\"", "\"side\"", "\"id\"", "\"maxRange\""})
        text.insert(text.find(key), R"("my.note": {"seen": [1, 2.5, null]}, )");
    const Encounter encounter = parsed(text);
    const std::string saved = writeEncounter(encounter);
    QCOMPARE(QString::fromStdString(saved).count(R"("my.note": {"seen":[1,2.5,null]})"), 6);
    QCOMPARE(parsed(saved), encounter);
}

void EncounterFileTest::wholeNumberMayBeWrittenWithAPoint()
{
    QCOMPARE(parsed(replaced(camp(), "\"health\": 30", "\"health\": 30.0")), parsed(camp()));
}

void EncounterFileTest::commentsAndWindowsLineEndsAreAccepted()
{
    const QString commented = QString::fromStdString("// A camp\n" + replaced(camp(), "{", "{ /* by Ada */"));
    QCOMPARE(parsed(QString(commented).replace('\n', "\r\n").toStdString()), parsed(camp()));
}

void EncounterFileTest::byteOrderMarkAndUtf16AreAccepted()
{
    const std::string text = replaced(camp(), "Ada", "\u00C9owyn \u2694 \U0001F5E1");
    const std::string marked = "\uFEFF" + text;
    const ScratchFolder folder;
    for (const std::string& bytes : {marked, utf16(marked, false), utf16(marked, true), utf16(text, false)}) {
        Diagnostics diagnostics;
        const ScenarioPtr scenario = loadScenario(folder.write("caf\u00E9.json", bytes), {}, diagnostics);
        QCOMPARE(linesOf(diagnostics), "");
        QCOMPARE(scenario->source(), parsed(text));
    }
}

void EncounterFileTest::overrideNamesAUnitByIdOrIndexATypeOrARule()
{
    Encounter encounter = parsed(camp());
    for (const char* assignment : {"units.ada.stats.health=80", "units[1].at=[4, 0]", "unitTypes.orc.stats.speed=7",
                                   "rules.readyTies=highestTimer", "units.ada.weapon.multiplier=1.5", "name=a=b"})
        QVERIFY2(applyOverride(encounter, assignment), assignment);
    QCOMPARE(specOf(encounter, "ada").stats.health, 80);
    QCOMPARE(specOf(encounter, "ada").weapon.multiplier, 1.5);
    QCOMPARE(specOf(encounter, "grub").at, (Tile{4, 0}));
    QCOMPARE(specOf(encounter, "chief").stats.speed, 7);
    QCOMPARE(resolve(encounter).rules.readyTies, ReadyTies::HighestTimer);
    QCOMPARE(resolve(encounter).name, "a=b");
}

void EncounterFileTest::overrideFindsAnIdWithADotInIt()
{
    Encounter encounter = parsed(replaced(camp(), "chief", "grub.2"));
    QVERIFY(applyOverride(encounter, "units.grub.2.wounds=3"));
    QCOMPARE(specOf(encounter, "grub.2").wounds, 3);
    QCOMPARE(specOf(encounter, "grub").wounds, 0);
}

void EncounterFileTest::badOverrideSaysWhyAndChangesNothing()
{
    const std::vector<std::pair<const char*, const char*>> cases{
        {"rules.turnLimit", "allowed: PATH=VALUE"},
        {"rules.turnLimt=5", "did you mean \"rules.turnLimit\"?"},
        {"units.adda.wounds=5", "did you mean \"ada\"?"},
        {"unitTypes.ork.wounds=5", "did you mean \"orc\"?"},
        {"units[3].wounds=5", "there is no such unit"},
        {"units.ada.stats.health=2.5", "found \"2.5\"; allowed: a whole number from 1 to 1000000"},
        {"units.ada.weapon.multiplier=1,5", "found \"1,5\"; allowed: a number from 0 to 100"},
        {"units.ada.weapon.multiplier=nan", "found \"nan\""},
        {"rules.sight=both", R"(allowed: "oneWay" or "mutual")"},
    };
    Encounter encounter = parsed(camp());
    for (const auto& [assignment, reason] : cases) {
        const Result<void> applied = applyOverride(encounter, assignment);
        QVERIFY2(!applied, assignment);
        VERIFY_CONTAINS(toText(applied.error()), reason);
    }
    QCOMPARE(encounter, parsed(camp()));
}

void EncounterFileTest::saveReplacesAFileAndLeavesNothingElseBehind()
{
    const ScratchFolder folder;
    const std::string path = folder.write("camp.json", "a much longer old text");
    QVERIFY(writeTextFile(path, "new"));
    QCOMPARE(contentsOf(path), "new");
    QCOMPARE(QDir(QString::fromStdString(folder.path(""))).entryList(QDir::Files), {"camp.json"});
}

void EncounterFileTest::saveIntoAFolderThatHasGoneIsAClearError()
{
    const ScratchFolder folder;
    const Result<void> saved = writeTextFile(folder.path("gone/camp.json"), camp());
    QVERIFY(!saved);
    VERIFY_CONTAINS(toText(saved.error()), "gone/camp.json: error: cannot be written");
}

void EncounterFileTest::oneSidesDefaultSurvivesASaveOnAUnitOfAnother()
{
    Encounter encounter = encounterFrom("ABcd", {"A.windUpMs=500", "c.windUpMs=0"});
    for (UnitEntry& unit : encounter.units)
        unit.type.clear();
    const Encounter loaded = parsed(writeEncounter(encounter));
    QCOMPARE(specOf(loaded, "A").pace.windUpMs, 500);
    QCOMPARE(specOf(loaded, "B").pace.windUpMs, 0);
    QCOMPARE(specOf(loaded, "c").pace.windUpMs, 0);
    QCOMPARE(specOf(loaded, "d").pace.windUpMs, 500);
}

} // namespace encounter_file_test

SANDTABLE_SUITE(encounter_file_test, EncounterFileTest)
#include "encounter_file_test.moc"
