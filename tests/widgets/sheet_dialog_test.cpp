#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/battle/panels/log_table.h"
#include "widgets/battle/view/board_tooltip.h"
#include "widgets/common/controls.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QPushButton>
#include <QTextDocumentFragment>

namespace sheet_dialog_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QAbstractItemModel& previewIn(QWidget& dialog)
{
    return *dialog.findChild<QTableView*>("sheetPreview")->model();
}

QString rowOf(const QAbstractItemModel& model, int row)
{
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column)
        cells << model.index(row, column).data().toString();
    return cells.join(" | ");
}

void pick(QWidget& dialog, const QString& boxName, const QString& text)
{
    auto* box = dialog.findChild<QComboBox*>(boxName);
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(box->findText(text, Qt::MatchStartsWith), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

// Lets `look` work the dialog, and then imports if it can.
void paste(const Desk& desk, const QString& cells, const Dialogs::Answer& look, const QString& action = "pasteTypes")
{
    QApplication::clipboard()->setText(cells);
    const Dialogs dialogs({[&](QWidget& dialog) {
        look(dialog);
        Dialogs::button(dialog.findChild<QPushButton*>("importSheet")->isEnabled() ? "Import" : "Cancel")(dialog);
    }});
    desk.choose(action);
    QVERIFY(dialogs.allAnswered());
}

QString shownFor(const QVariant& tooltip)
{
    return QTextDocumentFragment::fromHtml(tooltip.toString()).toPlainText();
}

} // namespace

class SheetDialogTest : public QObject {
    Q_OBJECT

private slots:
    void importIsPreviewedAndUndoneInOneStep();
    void encodingIsNamedAndCanBeChosen();
    void twoColumnsForOneFieldWaitForAChoice();
    void badCellBlocksTheImport();
    void numberOutOfRangeShowsInProblems();
    void fileThatIsNoSheetIsRefused();
    void rulebookIsChangedOnlyWhenChosen();
    void exportedFileImportsIntoAnotherEncounter();
    void formulaAndMarkupStayText();
};

void SheetDialogTest::importIsPreviewedAndUndoneInOneStep()
{
    Desk desk;
    desk.open(yard());
    const Encounter before = desk.encounter();
    paste(desk, "Name\tVigour\tLuck\nPest\t9\t2\nOgre\t70\t1,5\n", [](QWidget& dialog) {
        const QAbstractItemModelTester tester(&previewIn(dialog));
        pick(dialog, "useB", "Health");
        pick(dialog, "useC", "A new stat");
        QCOMPARE(rowOf(previewIn(dialog), 0), "Changed | pest | 5 → 9 | default → 2");
        QCOMPARE(rowOf(previewIn(dialog), 1), "New | Ogre | 70 | 1.5");
    });
    QCOMPARE(desk.spec("cob").stats.health, 9);
    QCOMPARE(desk.spec("cob").extraStats.at("luck"), 2);
    QVERIFY(desk.encounter().unitTypes.contains("Ogre"));
    desk.choose("undo");
    QVERIFY(desk.encounter() == before);
    QVERIFY(!desk.workspace.document.history().canUndo());
}

void SheetDialogTest::encodingIsNamedAndCanBeChosen()
{
    Desk desk;
    desk.open(yard());
    const auto choose = [](QWidget& dialog) {
        QCOMPARE(dialog.findChild<QComboBox*>("encoding")->currentText(), "Windows-1252");
        QVERIFY(dialog.findChild<NoteList*>("sheetMessages")->isVisible());
        pick(dialog, "encoding", "Windows-1250");
        QVERIFY(!dialog.findChild<NoteList*>("sheetMessages")->isVisible());
        Dialogs::button("Import")(dialog);
    };
    const Dialogs dialogs({Dialogs::file(desk.write("polish.csv", "Name;HP\n\xAFo\xB3nierz;30\n")), choose});
    desk.choose("importTypes");
    QVERIFY(desk.encounter().unitTypes.contains("\u017Bo\u0142nierz"));
}

void SheetDialogTest::twoColumnsForOneFieldWaitForAChoice()
{
    Desk desk;
    desk.open(yard());
    paste(desk, "Name\tHP (easy)\tHP (hard)\npest\t20\t30\n", [](QWidget& dialog) {
        QVERIFY(!dialog.findChild<QPushButton*>("importSheet")->isEnabled());
        pick(dialog, "useC", "Health");
    });
    QCOMPARE(desk.spec("cob").stats.health, 30);
}

void SheetDialogTest::badCellBlocksTheImport()
{
    Desk desk;
    desk.open(yard());
    const auto look = [](QWidget& dialog) {
        QCOMPARE(rowOf(previewIn(dialog), 1), "Error | Ogre | abc");
        QCOMPARE(dialog.findChild<NoteList*>("sheetMessages")->notes().at(0).title, "Row 3, column B (HP)");
    };
    paste(desk, "Name\tHP\npest\t9\nOgre\tabc\n", look, "paste");
    QVERIFY(!desk.workspace.document.isModified());
}

void SheetDialogTest::numberOutOfRangeShowsInProblems()
{
    Desk desk;
    desk.open(yard());
    paste(desk, "Name\tHP\nOgre\t0\n", [](QWidget&) { });
    QTRY_COMPARE(desk.workspace.problems().size(), 1U);
    QCOMPARE(toQt(desk.workspace.problems().front().path), "unitTypes.Ogre.stats.health");
}

void SheetDialogTest::fileThatIsNoSheetIsRefused()
{
    Desk desk;
    desk.open(yard());
    const Dialogs dialogs({Dialogs::file(desk.write("types.csv", "PK\x03\x04")), Dialogs::button("OK")});
    desk.choose("importTypes");
    QVERIFY2(dialogs.said().contains("workbook is damaged"), qPrintable(dialogs.said()));
    QVERIFY(!desk.workspace.document.isModified());
}

void SheetDialogTest::rulebookIsChangedOnlyWhenChosen()
{
    Desk desk;
    const QString book = desk.write("book.json", R"({"format": "sandtable-rulebook", "version": 1})");
    const QString file = desk.open(yard().replace("\"name\": \"Yard\"", "\"rulebook\": \"book.json\""));
    paste(desk, "Name\tHP\nOgre\t70\n", [](QWidget& dialog) {
        QVERIFY(dialog.findChild<QLabel*>("sheetSummary")->text().contains("The rulebook stays as it is"));
        pick(dialog, "destination", "Shared rulebook (book.json)");
        QVERIFY(dialog.findChild<QLabel*>("sheetSummary")->text().contains("Saving changes the rulebook"));
    });
    desk.choose("save");
    QVERIFY(contentsOf(book).contains("Ogre"));
    QVERIFY(!contentsOf(file).contains("Ogre"));
}

void SheetDialogTest::exportedFileImportsIntoAnotherEncounter()
{
    Desk desk;
    desk.open(yard());
    const Entries types = desk.encounter().unitTypes;
    const QString path = desk.profile->path("types.csv");
    const Dialogs dialogs({Dialogs::file(path), Dialogs::file(path), Dialogs::button("Import")});
    desk.choose("exportTypes");
    desk.open(gate());
    desk.choose("importTypes");
    QVERIFY(desk.encounter().unitTypes == types);
}

void SheetDialogTest::formulaAndMarkupStayText()
{
    for (const QString name : {"=1+1", "<b>x</b>"}) {
        Desk desk;
        desk.open(yard().replace("\"name\": \"Bat\", ", ""));
        paste(desk, "unitType\tName\npest\t" + name,
              [&](QWidget& dialog) { QCOMPARE(shownFor(previewIn(dialog).index(0, 2).data(Qt::ToolTipRole)), name); });
        desk.settle();
        QVERIFY(tooltipAt(desk.workspace, {3, 0}).contains(name));
        const QAbstractItemModel& log = *desk.find<LogTable>().model();
        const QModelIndexList lines = log.match(log.index(0, 1), Qt::DisplayRole, name, 1, Qt::MatchContains);
        QCOMPARE(lines.size(), 1);
        QVERIFY(shownFor(lines.front().data(Qt::ToolTipRole)).contains(name));
    }
}

} // namespace sheet_dialog_test

SANDTABLE_SUITE(sheet_dialog_test, SheetDialogTest)
#include "sheet_dialog_test.moc"
