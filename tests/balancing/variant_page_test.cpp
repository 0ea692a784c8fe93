#include "core/editing/unit_edits.h"
#include "core/lab/variants/what_if.h"
#include "core/model/field_path.h"
#include "core/wording/variant_text.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/project_desk.h"
#include "widgets/lab/variant_prompts.h"

#include <QComboBox>
#include <QDialog>
#include <QFileInfo>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

namespace variant_page_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QByteArray yard()
{
    return QByteArray::fromStdString(contentsOf(sourcePath("tests/fuzz/inputs/encounter/variants.json")));
}

bool awaitLab(const Desk& desk, StudyKind kind)
{
    const Lab& lab = desk.workspace.lab;
    return QTest::qWaitFor([&] { return !lab.isBusy() && lab.result(kind) != nullptr && !lab.isStale(kind); }, 60'000);
}

void openVariants(Desk& desk, int row)
{
    desk.open(yard());
    desk.choose("studyVariants");
    QVERIFY(awaitLab(desk, StudyKind::Variants));
    auto& list = desk.find<QTreeWidget>("variantList");
    list.setCurrentItem(list.topLevelItem(row));
}

Dialogs::Answer naming(const QString& name)
{
    return [name](QWidget& dialog) {
        dialog.findChild<QLineEdit*>("variantName")->setText(name);
        qobject_cast<QDialog*>(&dialog)->accept();
    };
}

void setInDocument(const Desk& desk, const std::string& assignment)
{
    desk.workspace.document.edit("Set", [&](Encounter& edited) { QVERIFY(applyOverride(edited, assignment)); });
}

UnitSpec unitInVariant(const Desk& desk, const std::string& name, std::size_t unit)
{
    const Encounter variant = applyVariant(desk.encounter(), findVariant(desk.encounter(), name).value()).encounter;
    return resolve(variant, variant.units.at(unit));
}

int impHealthIn(const Encounter& encounter)
{
    return resolve(encounter, encounter.units.at(1)).stats.health;
}

// The fort is in front, with the gate in another tab.
Workspace& beginDraftBesideAnotherTab(const ProjectDesk& desk)
{
    desk.putThreeEncounters();
    desk.openProject();
    desk.window.opener().open(desk.pathOf("gate.json"));
    desk.window.opener().open(desk.pathOf("fort.json"));
    desk.tab().workspace().variantDraft.begin("hard");
    return desk.tab().workspace();
}

} // namespace

class VariantPageTest : public QObject {
    Q_OBJECT

private slots:
    void variantsAreListedAndCompared();
    void newVariantIsMadeInTheEditorAsOneStep();
    void draftIsDiscardedOrEndedByUndo();
    void savingNeverWritesADraftAsTheEncounter();
    void redoTakesUpADraftAgain();
    void changeOnDiskEndsADraftFirst();
    void draftsRulebookChangesReachNoOtherEncounter();
    void draftOutlastsAnotherTabsRulebookChange();
    void lastEditsAreKeptAsAVariant();
    void renameDeleteAndApplyAreOneStepEach();
    void variantIsShownAndWatched();
    void misfitIsMarkedAndCanBeMended();
    void keepingAVariantOutdatesNoOtherStudy();
    void whatIfColoursTheBoardAndFollowsTheSelection();
    void whatIfMovesTheUnitAsOneStep();
    void heatHasSidesCountsAndAKey();
};

void VariantPageTest::variantsAreListedAndCompared()
{
    Desk desk;
    openVariants(desk, 0);
    const auto& list = desk.find<QTreeWidget>("variantList");
    QCOMPARE(list.topLevelItemCount(), 2);
    QVERIFY(list.topLevelItem(0)->text(1).startsWith("Remove Cob"));
    const auto labels = [&] {
        return desk.workspace.lab.result(StudyKind::Variants)->findings.front().chart.value().labels;
    };
    QCOMPARE(labels(), (std::vector<std::string>{"As it is", "easy", "hard"}));
    list.topLevelItem(0)->setCheckState(0, Qt::Unchecked);
    desk.choose("studyVariants");
    QVERIFY(awaitLab(desk, StudyKind::Variants));
    QCOMPARE(labels(), (std::vector<std::string>{"As it is", "hard"}));
}

void VariantPageTest::newVariantIsMadeInTheEditorAsOneStep()
{
    Desk desk;
    openVariants(desk, 0);
    const Encounter before = desk.encounter();
    const Dialogs dialogs({naming("ambush")});
    desk.find<QAction>("newVariant").trigger();
    QTRY_VERIFY(desk.map().isVisible());
    QVERIFY(desk.text("variantDraft").contains("ambush"));
    drag(desk.map(), {5, 2}, {1, 1});
    setInDocument(desk, "units.ada.stats.health=12");
    QTRY_VERIFY_WITH_TIMEOUT(!desk.workspace.odds.isRunning(), 60'000);
    QTest::mouseClick(&desk.find<QPushButton>("finishVariant"), Qt::LeftButton);
    QVERIFY(!desk.find<QWidget>("variantDraftBar").isVisible());
    QTRY_VERIFY_WITH_TIMEOUT(!desk.workspace.odds.isRunning(), 60'000);
    QVERIFY(!desk.workspace.odds.changeByEdit());
    QVERIFY(areAlikeButForVariants(desk.encounter(), before));
    QCOMPARE(unitInVariant(desk, "ambush", 2).at, (Tile{1, 1}));
    QCOMPARE(unitInVariant(desk, "ambush", 0).stats.health, 12);
    QVERIFY(awaitLab(desk, StudyKind::Variants));
    QVERIFY(desk.text("studyNotice").isEmpty());
    desk.workspace.document.history().undo();
    QVERIFY(desk.encounter() == before);
}

void VariantPageTest::draftIsDiscardedOrEndedByUndo()
{
    Desk desk;
    openVariants(desk, 1);
    const Encounter before = desk.encounter();
    desk.press("editVariant");
    QCOMPARE(desk.encounter().units.size(), 4U);
    setInDocument(desk, "units.dag.at=3,2");
    QTest::mouseClick(&desk.find<QPushButton>("discardVariant"), Qt::LeftButton);
    QVERIFY(desk.encounter() == before);
    desk.workspace.variantDraft.begin("hard");
    desk.workspace.document.history().undo();
    QVERIFY(!desk.workspace.variantDraft.name());
    QVERIFY(desk.encounter() == before);
}

void VariantPageTest::savingNeverWritesADraftAsTheEncounter()
{
    Desk desk;
    openVariants(desk, 1);
    const Encounter before = desk.encounter();
    desk.press("editVariant");
    setInDocument(desk, "units.dag.at=3,2");
    QVERIFY(desk.tab().save());
    desk.load(desk.workspace.document.path());
    QVERIFY(areAlikeButForVariants(desk.encounter(), before));
    QCOMPARE(unitInVariant(desk, "hard", 3).at, (Tile{3, 2}));
    QVERIFY(variantsOf(desk.encounter())[0] == variantsOf(before)[0]);
}

void VariantPageTest::redoTakesUpADraftAgain()
{
    Desk desk;
    desk.open(yard());
    const Encounter before = desk.encounter();
    VariantDraft& draft = desk.workspace.variantDraft;
    QUndoStack& history = desk.workspace.document.history();
    for (const std::string name : {"hard", "new"}) {
        draft.begin(name);
        setInDocument(desk, "units.ada.stats.health=12");
        const Encounter autosaved = draft.asIfFinished();
        QVERIFY(areAlikeButForVariants(autosaved, before));
        draft.discard();
        history.setIndex(history.count());
        QVERIFY(draft.name() == name);
        QVERIFY(draft.finish());
        QVERIFY(desk.encounter() == autosaved);
        history.undo();
        history.redo();
        QVERIFY(!draft.name());
        history.undo();
    }
}

void VariantPageTest::changeOnDiskEndsADraftFirst()
{
    Desk desk;
    const QString path = desk.open(yard());
    desk.workspace.variantDraft.begin("new");
    desk.write(QFileInfo(path).fileName(), yard().replace("Yard", "Court"));
    const Dialogs dialogs({[](QWidget& question) { question.close(); }});
    QTRY_VERIFY(!desk.workspace.variantDraft.name());
    QVERIFY(variantsOf(desk.encounter()).back() == Record{"new"});
}

void VariantPageTest::draftsRulebookChangesReachNoOtherEncounter()
{
    ProjectDesk desk;
    const Workspace& fort = beginDraftBesideAnotherTab(desk);
    desk.setShared("imp", "stats.health", 40);
    const Encounter autosaved = fort.variantDraft.asIfFinished();
    QCOMPARE(impHealthIn(autosaved), 11);

    desk.clickListed("gate.json");
    QVERIFY(&desk.document() != &fort.document);
    QCOMPARE(impHealthIn(desk.encounter()), 11);
    QVERIFY(fort.document.encounter() == autosaved);
    QCOMPARE(impHealthIn(applyVariant(autosaved, 0).encounter), 40);
}

void VariantPageTest::draftOutlastsAnotherTabsRulebookChange()
{
    ProjectDesk desk;
    Workspace& fort = beginDraftBesideAnotherTab(desk);
    desk.clickListed("gate.json");
    desk.setShared("imp", "stats.health", 25);
    QVERIFY(fort.variantDraft.name() == "hard");

    const Encounter autosaved = fort.variantDraft.asIfFinished();
    QVERIFY(fort.variantDraft.finish());
    QVERIFY(fort.document.encounter() == autosaved);
    QCOMPARE(impHealthIn(autosaved), 25);
    QVERIFY(variantsOf(autosaved).back() == Record{"hard"});
}

void VariantPageTest::lastEditsAreKeptAsAVariant()
{
    Desk desk;
    openVariants(desk, 0);
    setInDocument(desk, "units.ada.stats.health=20");
    setInDocument(desk, "units.ada.weapon.power=9");
    const Dialogs dialogs({[](QWidget& dialog) {
        dialog.findChild<QListWidget*>("variantEdits")->item(1)->setCheckState(Qt::Unchecked);
        naming("easy")(dialog);
        QVERIFY(dialog.findChild<QLabel*>("variantFault")->text().contains("already"));
        naming("armed")(dialog);
    }});
    keepEditsAsVariant(desk.window, desk.workspace);
    QCOMPARE(desk.spec("ada").stats.health, 20);
    QCOMPARE(desk.spec("ada").weapon.power, 4);
    QCOMPARE(unitInVariant(desk, "armed", 0).weapon.power, 9);
}

void VariantPageTest::renameDeleteAndApplyAreOneStepEach()
{
    Desk desk;
    openVariants(desk, 1);
    const Encounter before = desk.encounter();
    const Dialogs dialogs({naming("brutal")});
    desk.press("renameVariant");
    desk.settle();
    desk.press("applyVariant");
    desk.settle();
    QCOMPARE(desk.spec("dag").at, (Tile{4, 1}));
    QCOMPARE(variantNames(desk.encounter()).back(), "brutal");
    desk.press("deleteVariant");
    QCOMPARE(variantNames(desk.encounter()), std::vector<std::string>{"easy"});
    QCOMPARE(desk.workspace.document.history().count(), 3);
    desk.workspace.document.history().setIndex(0);
    QVERIFY(desk.encounter() == before);
}

void VariantPageTest::variantIsShownAndWatched()
{
    Desk desk;
    desk.window.resize(900, 560);
    openVariants(desk, 1);
    desk.press("showVariant");
    QCOMPARE(desk.workspace.proposals.shown()->source().units.size(), 4U);
    QTRY_VERIFY(desk.board().isVisible() && desk.board().height() > 250);
    desk.choose("studyTune");
    QTRY_VERIFY(desk.find<QWidget>("formTabs").isVisible() || !desk.find<QWidget>("editDock").isVisible());
    desk.choose("studyVariants");
    QVERIFY(awaitLab(desk, StudyKind::Variants));
    desk.press("showVariant");
    desk.press("watchVariant");
    QTRY_COMPARE(desk.world().scenario().unitIds().size(), 4U);
    QVERIFY(!desk.workspace.proposals.shown());
    QCOMPARE(desk.encounter().units.size(), 3U);
}

void VariantPageTest::misfitIsMarkedAndCanBeMended()
{
    Desk desk;
    openVariants(desk, 1);
    desk.workspace.document.edit("Remove", [](Encounter& edited) { removeUnits(edited, {"bat"}); });
    desk.settle();
    QVERIFY(desk.notes("problems").contains("\"hard\" does not fit"));
    QVERIFY(desk.find<QTreeWidget>("variantList").topLevelItem(1)->text(1).startsWith("Does not fit"));
    QVERIFY(!desk.find<QAction>("applyVariant").isEnabled());
    const Dialogs dialogs({Dialogs::button("Edit the Rest")});
    desk.press("editVariant");
    QVERIFY(dialogs.said().contains("units.bat.at"));
    QVERIFY(desk.workspace.variantDraft.finish());
    QCOMPARE(unitInVariant(desk, "hard", 2).id, "dag");
    QCOMPARE(linesOf(variantWarnings(desk.encounter())).find("hard"), std::string::npos);
}

void VariantPageTest::keepingAVariantOutdatesNoOtherStudy()
{
    Desk desk;
    openVariants(desk, 0);
    desk.choose("studyBatch");
    QVERIFY(awaitLab(desk, StudyKind::Batch));
    const Dialogs dialogs({naming("again")});
    keepAsVariant(desk.window, desk.workspace, applyVariant(desk.encounter(), 1).encounter);
    QCOMPARE(variantsOf(desk.encounter()).size(), 3U);
    QVERIFY(!desk.workspace.lab.isStale(StudyKind::Batch));
    QVERIFY(desk.workspace.lab.isStale(StudyKind::Variants));
}

void VariantPageTest::whatIfColoursTheBoardAndFollowsTheSelection()
{
    Desk desk;
    desk.open(yard());
    desk.workspace.preferences.setMode(Mode::Design);
    QTRY_VERIFY(desk.map().isVisible());
    clickEntry(menuAt(*desk.map().viewport(), pointOn(desk.map(), {5, 0})), "&What If It Stood Elsewhere?");
    QVERIFY(awaitLab(desk, StudyKind::WhatIf));
    QCOMPARE(desk.text("tintTitle"), "Party wins with Bat on each tile");
    QCOMPARE(desk.board().tint().tinting().value().tiles.size(), 15U);
    QVERIFY(tintTextAt(desk.workspace, {3, 1}).startsWith("Bat on 3,1\nParty wins: "));
    click(desk.board(), {0, 0});
    QTRY_COMPARE(desk.text("tintTitle"), "Party wins with Ada on each tile");
    desk.choose("studyTune");
    QVERIFY(!desk.board().tint().tinting());
    QVERIFY(!desk.find<QWidget>("tintKey").isVisible());
}

void VariantPageTest::whatIfMovesTheUnitAsOneStep()
{
    Desk desk;
    desk.open(yard());
    desk.choose("studyWhatIf");
    QVERIFY(awaitLab(desk, StudyKind::WhatIf));
    const double promised = desk.workspace.tint.shownWhatIf()->on({3, 2})->estimate.value().rate;
    click(desk.board(), {3, 2});
    auto& menu = desk.find<QMenu>("whatIfMenu");
    clickEntry(menu, menu.actions().front()->text());
    QCOMPARE(desk.spec("ada").at, (Tile{3, 2}));
    QCOMPARE(desk.workspace.document.history().count(), 1);
    QVERIFY(awaitLab(desk, StudyKind::WhatIf));
    QCOMPARE(desk.workspace.tint.shownWhatIf()->present().estimate.value().rate, promised);
}

void VariantPageTest::heatHasSidesCountsAndAKey()
{
    Desk desk;
    desk.open(yard());
    desk.choose("studyBatch");
    QVERIFY(awaitLab(desk, StudyKind::Batch));
    desk.workspace.preferences.set(Setting::ShowSight, true);
    desk.find<QComboBox>("heatMap").setCurrentText("falls");
    desk.workspace.preferences.setMode(Mode::Test);
    const Tally& tally = desk.workspace.lab.result(StudyKind::Batch)->tally.value();
    const Scenario& scenario = *desk.workspace.document.scenario();
    const std::map<Tile, TintedTile> ofAll = desk.board().tint().tinting().value().tiles;
    desk.find<QComboBox>("heatSide").setCurrentText("party");
    QVERIFY(desk.text("tintTitle").endsWith("(party)"));
    QVERIFY(desk.find<QWidget>("tintScale").isVisible());
    const std::map<Tile, TintedTile> ofTheParty = desk.board().tint().tinting().value().tiles;
    QVERIFY(!ofTheParty.empty() && ofTheParty.size() < ofAll.size());
    const Tile tile = ofTheParty.begin()->first;
    const qulonglong count = tally.details.value().of(Heat::Falls, scenario.grid().cellAt(tile), scenario.party());
    QVERIFY(tintTextAt(desk.workspace, tile).contains('\n' + QLocale().toString(count) + " in "));
    click(desk.board(), tile);
    QTRY_VERIFY(desk.text("runListTitle").contains("party"));
}

} // namespace variant_page_test

SANDTABLE_SUITE(variant_page_test, VariantPageTest)

#include "variant_page_test.moc"
