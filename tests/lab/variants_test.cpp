#include "core/editing/entry_edits.h"
#include "core/editing/map_edits.h"
#include "core/editing/unit_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/model/field_path.h"
#include "core/wording/change_text.h"
#include "core/wording/variant_text.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>

namespace variants_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string yardFile()
{
    return sourcePath("tests/fuzz/inputs/encounter/variants.json");
}

Encounter readBack(const std::string& text)
{
    Diagnostics found;
    return readEncounter(text, found).value();
}

Encounter yard()
{
    return readBack(contentsOf(yardFile()));
}

Encounter variantCalled(Encounter encounter, const std::string& name)
{
    if (const Result<void> turned = turnIntoVariant(encounter, name); !turned)
        throw std::runtime_error(turned.error().message);
    return encounter;
}

UnitSpec unitCalled(const Encounter& encounter, const std::string& id)
{
    return resolve(encounter, encounter.units[findUnit(encounter, id).value()]);
}

std::string wordsBetween(const Encounter& before, const Encounter& after)
{
    std::string text;
    for (const std::string& line : changesInWords(before, after))
        text += line + '\n';
    return text;
}

} // namespace

class VariantsTest : public QObject {
    Q_OBJECT

private slots:
    void changesAreToldInTheDesignersWords();
    void anySampleCanBeKeptAsAVariantOfAnother();
    void oddNamesAndTextSurviveASave();
    void editsOfTheBaseCarryThrough();
    void renamingAndResizingCarryThrough();
    void unitAddedToBothGetsAnIdOfItsOwn();
    void applyingOneLeavesTheOthersAsTheyWere();
    void misfitIsAWarningAndIsKept_data();
    void misfitIsAWarningAndIsKept();
    void limitsAreRefusedWithNothingChanged();
    void rulebookIsChangedOnlyForTheVariant();
    void eachIsPlayedAsTheCommandLineWouldAlone();
    void unknownOrUnfitVariantIsRefusedByName();
    void anotherFileIsKeptAsAVariant();
    void replayHoldsNoVariants();
};

void VariantsTest::changesAreToldInTheDesignersWords()
{
    QCOMPARE(wordsBetween(yard(), variantCalled(yard(), "hard")),
             "Add dag at 4,1\nimp (type): Health from 8 to 9\nMove Bat from 5,0 to 4,0\nMake 2,1 floor\nMake 1,2 mud\n"
             "Put 5,1 at height 1\nPut a low wall on 2,0|3,0\n");
    VERIFY_CONTAINS(wordsBetween(yard(), variantCalled(yard(), "easy")), "Remove Cob\n");
    QCOMPARE(wordsBetween(yard(), withoutVariants(yard())), "");
}

void VariantsTest::anySampleCanBeKeptAsAVariantOfAnother()
{
    const QDir folder(QString::fromStdString(sourcePath("resources/samples")));
    std::vector<Encounter> samples;
    for (const QString& name : folder.entryList({"*.json"})) {
        Encounter sample = withoutVariants(readBack(contentsOf(folder.filePath(name).toStdString())));
        if (!sample.settings.values.contains("rulebook"))
            samples.push_back(std::move(sample));
    }
    QVERIFY(samples.size() > 8);
    for (std::size_t index = 1; index < samples.size(); ++index) {
        Encounter base = samples[index - 1];
        const Result<void> kept = keepVariant(base, "other", samples[index]);
        QVERIFY2(kept, kept ? "" : kept.error().message.c_str());
        QCOMPARE(writeEncounter(variantCalled(readBack(writeEncounter(base)), "other")),
                 writeEncounter(samples[index]));
    }
}

void VariantsTest::oddNamesAndTextSurviveASave()
{
    Encounter base = withoutVariants(yard());
    Encounter wanted = base;
    renameUnit(wanted, 1, "a, \"b\" = c");
    wanted.units[0].settings.values["name"] = std::string("\"12\"");
    wanted.units[0].settings.values.erase("stats.health");
    wanted.units[2].settings.values["name"] = std::string("007");
    QVERIFY(keepVariant(base, "<b>, é", wanted));
    const std::string text = writeEncounter(base);
    VERIFY_CONTAINS(text, "\"version\": 2");
    QVERIFY(variantCalled(readBack(text), "<b>, é") == wanted);
    removeVariant(base, 0);
    VERIFY_CONTAINS(writeEncounter(base), "\"version\": 1");
}

void VariantsTest::editsOfTheBaseCarryThrough()
{
    Encounter base = yard();
    QVERIFY(applyOverride(base, "unitTypes.imp.weapon.power=3"));
    QVERIFY(applyOverride(base, "unitTypes.imp.stats.health=5"));
    const UnitSpec added = unitCalled(variantCalled(base, "hard"), "dag");
    QCOMPARE(added.weapon.power, 3);
    QCOMPARE(added.stats.health, 9);
}

void VariantsTest::renamingAndResizingCarryThrough()
{
    Encounter base = yard();
    renameUnit(base, 1, "bert");
    renameUnit(base, 2, "carl");
    renameType(base, "imp", "devil");
    renameEntry(base, Owner::ofEntry(Catalog::Terrain, "mud"), "bog");
    resize(base, 8, 4, {2, 2});
    QCOMPARE(linesOf(variantWarnings(base)), "");
    const Encounter hard = variantCalled(base, "hard");
    QCOMPARE(unitCalled(hard, "bert").at, (Tile{6, 1}));
    QCOMPARE(unitCalled(hard, "dag").at, (Tile{6, 2}));
    QCOMPARE(unitCalled(hard, "dag").type, "devil");
    QCOMPARE(unitCalled(hard, "dag").stats.health, 9);
    QCOMPARE(hard.map.glyphAt({3, 3}), '~');
    QCOMPARE(hard.map.levelAt({7, 2}), 1);
    QVERIFY(hard.map.edges.contains({{4, 1}, {5, 1}}));
    QVERIFY(!findUnit(variantCalled(base, "easy"), "carl"));
}

void VariantsTest::unitAddedToBothGetsAnIdOfItsOwn()
{
    Encounter base = yard();
    QVERIFY(addUnit(base, {"dag", "imp", {}}, {3, 2}));
    const Encounter hard = variantCalled(base, "hard");
    QCOMPARE(unitCalled(hard, "dag").at, (Tile{3, 2}));
    QCOMPARE(unitCalled(hard, "dag-2").at, (Tile{4, 1}));
}

void VariantsTest::applyingOneLeavesTheOthersAsTheyWere()
{
    Encounter base = yard();
    adoptHoldingVariants(base, variantCalled(base, "hard"));
    QVERIFY(withoutVariants(base) == variantCalled(yard(), "hard"));
    for (const char* name : {"easy", "hard"})
        QVERIFY(variantCalled(base, name) == variantCalled(yard(), name));
}

void VariantsTest::misfitIsAWarningAndIsKept_data()
{
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    QTest::addColumn<QString>("cause");
    QTest::newRow("unit gone") << "\"id\": \"bat\"" << "\"id\": \"bit\"" << "there is no unit with the id \"bat\"";
    QTest::newRow("tile taken") << "[5, 2]" << "[4, 1]" << "dag: Position";
    QTest::newRow("off the map") << "\"1,2\"" << "\"9,2\"" << "the map is 6 x 3";
    QTest::newRow("no terrain") << ": \"mud\"" << ": \"lava\"" << "there is no terrain \"lava\"";
    QTest::newRow("no tile") << "\"1,2\"" << "\"1\"" << "tiles: found 1";
    QTest::newRow("too high") << "\"5,1\": 1" << "\"5,1\": 99" << "a level up to 35";
    QTest::newRow("far edge") << "2,0 3,0" << "2,0 4,0" << "side by side";
    QTest::newRow("bad value") << "health\": 9" << "health\": -9" << "a whole number from 1";
    QTest::newRow("nested") << "unitTypes.imp.stats.health" << "variants" << "not a variant's to change";
    QTest::newRow("no list") << "[\"units.dag\"]" << "[\"dag\"]" << "only a unit, a type or an entry";
}

void VariantsTest::misfitIsAWarningAndIsKept()
{
    QFETCH(QString, from);
    QFETCH(QString, to);
    QFETCH(QString, cause);
    const Encounter base = readBack(replaced(contentsOf(yardFile()), from.toStdString(), to.toStdString()));
    Diagnostics found;
    QVERIFY(checkEncounter(base, found));
    VERIFY_CONTAINS(linesOf(found), "warning: variants[1]: the variant \"hard\" does not fit");
    VERIFY_CONTAINS(linesOf(found), cause.toStdString());
    Encounter edited = readBack(writeEncounter(base));
    renameUnit(edited, 0, "eve");
    QVERIFY(variantsOf(edited)[1] == variantsOf(base)[1]);
}

void VariantsTest::limitsAreRefusedWithNothingChanged()
{
    Encounter base = yard();
    Encounter walled = withoutVariants(base);
    resize(walled, 100, 100, {});
    paint(walled, filledTiles({{10, 10}, {99, 99}}), wallGlyph);
    VERIFY_CONTAINS(std::string(keepVariant(base, "walls", walled).error().message), "4096");
    VERIFY_CONTAINS(std::string(keepVariant(base, std::string(61, 'x'), base).error().message), "1 to 60 bytes");
    QVERIFY(base == yard());
    while (variantsOf(base).size() < 32)
        QVERIFY(keepVariant(base, std::to_string(variantsOf(base).size()), yard()));
    VERIFY_CONTAINS(std::string(keepVariant(base, "more", yard()).error().message), "up to 32");
    QVERIFY(keepVariant(base, "hard", yard()));
}

void VariantsTest::rulebookIsChangedOnlyForTheVariant()
{
    Encounter base = yard();
    extractRulebook(base, "book.json");
    QVERIFY(!base.rulebook.value().settings.values.contains("variants"));
    QCOMPARE(unitCalled(variantCalled(base, "hard"), "bat").stats.health, 9);
    Encounter wanted = withoutVariants(base);
    QVERIFY(applyOverride(wanted, "rulebook.rules.baseHitChance=50"));
    QVERIFY(keepVariant(base, "dark", wanted));
    QCOMPARE(resolve(variantCalled(base, "dark")).rules.baseHitChance, 50.0);
    QCOMPARE(resolve(base).rules.baseHitChance, 70.0);
    Encounter ownImp = base;
    transferEntry(ownImp, Owner::ofType("imp", true));
    QVERIFY(applyOverride(ownImp, "unitTypes.imp.stats.health=3"));
    QCOMPARE(wordsBetween(base, ownImp), "imp (type): Health from 8 to 3, in a copy for this encounter alone\n");
    QCOMPARE(wordsBetween(ownImp, base), "imp (type): Health from 3 to 8, as in the rulebook\n");
    Encounter tough = withoutVariants(base);
    QVERIFY(applyOverride(tough, "rulebook.unitTypes.imp.stats.health=30"));
    QVERIFY(keepVariant(base, "tough", tough));
    setVariants(ownImp, {variantsOf(base).back()});
    QCOMPARE(unitCalled(variantCalled(ownImp, "tough"), "bat").stats.health, 30);
    Encounter applied = base;
    adoptVariant(applied, findVariant(base, "tough").value());
    QVERIFY(applied.rulebook == base.rulebook);
    QCOMPARE(unitCalled(applied, "bat").stats.health, 30);
    QCOMPARE(unitCalled(variantCalled(applied, "dark"), "bat").stats.health, 8);
    QVERIFY(!keepVariant(base, "bookless", yard()));
}

void VariantsTest::eachIsPlayedAsTheCommandLineWouldAlone()
{
    const QJsonObject all = jsonFrom({"variants", yardFile(), "--runs", "300", "--measure", "healthLeft"});
    QCOMPARE(jsonFrom({"variants", yardFile(), "--runs", "300", "--measure", "healthLeft", "--threads", "3"}), all);
    QCOMPARE(all["base"]["measures"], jsonFrom({"batch", yardFile(), "--runs", "300"})["measures"].toObject());
    const auto healthIn = [](const QJsonValue& one) { return one["measures"]["healthLeft"]["mean"].toDouble(); };
    QCOMPARE(all["variants"].toArray().size(), 2);
    for (const QJsonValue one : all["variants"].toArray()) {
        const std::string name = one["name"].toString().toStdString();
        QCOMPARE(one["measures"],
                 jsonFrom({"batch", yardFile(), "--runs", "300", "--variant", name})["measures"].toObject());
        QVERIFY(qAbs(one["difference"]["mean"].toDouble() - (healthIn(one) - healthIn(all["base"]))) < 1e-5);
        QCOMPARE(one["difference"]["mean"].toDouble() > 0, name == "easy");
        QCOMPARE(one["brief"]["met"].toBool(), name == "easy");
        QCOMPARE(cli({"check", yardFile(), "--runs", "300", "--variant", name}).status, name == "easy" ? 0 : 1);
    }
    QCOMPARE(jsonFrom({"variants", yardFile(), "hard", "--runs", "10"})["variants"].toArray().size(), 1);
}

void VariantsTest::unknownOrUnfitVariantIsRefusedByName()
{
    const ScratchFolder folder;
    VERIFY_CONTAINS(cli({"run", yardFile(), "--variant", "hrad"}).err, "did you mean \"hard\"?");
    const std::string file = folder.write("yard.json", replaced(contentsOf(yardFile()), "[5, 2]", "[4, 1]"));
    QCOMPARE(cli({"batch", file, "--runs", "5"}).status, 0);
    QCOMPARE(cli({"batch", file, "--variant", "hard"}).status, 2);
    QCOMPARE(cli({"variants", file, "hard"}).status, 2);
    const Finished all = cli({"variants", file, "--runs", "5"});
    QCOMPARE(all.status, 0);
    VERIFY_CONTAINS(all.out, "hard was not played");
}

void VariantsTest::anotherFileIsKeptAsAVariant()
{
    const ScratchFolder folder;
    const std::string file = folder.write("yard.json", contentsOf(yardFile()));
    const std::string other = folder.write("other.json", replaced(contentsOf(file), "[5, 2]", "[1, 1]"));
    QCOMPARE(cli({"variants", file, "--keep", "near", "--from", other, "-o", other}).status, 2);
    VERIFY_CONTAINS(cli({"variants", file, "--keep", "near", "--from", other, "-o", file}).out,
                    "Move Cob from 5,2 to 1,1");
    QCOMPARE(cli({"variants", file, "--keep", "frail", "--set", "units.ada.stats.health=3", "-o", file}).status, 0);
    const Encounter kept = readBack(contentsOf(file));
    QVERIFY(areAlikeButForVariants(kept, yard()));
    QCOMPARE(variantNames(kept), (Words{"easy", "hard", "near", "frail"}));
    QCOMPARE(unitCalled(variantCalled(kept, "frail"), "ada").stats.health, 3);
}

void VariantsTest::replayHoldsNoVariants()
{
    const ScratchFolder folder;
    const std::string plain = folder.write("plain.json", writeEncounter(withoutVariants(yard())));
    QCOMPARE(cli({"run", yardFile(), "--record", folder.path("with")}).status, 0);
    QCOMPARE(cli({"run", plain, "--record", folder.path("without")}).status, 0);
    QCOMPARE(contentsOf(folder.path("with")), contentsOf(folder.path("without")));
}

} // namespace variants_test

SANDTABLE_SUITE(variants_test, VariantsTest)

#include "variants_test.moc"
