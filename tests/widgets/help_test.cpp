#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/art/conversions.h"
#include "widgets/board/marks_item.h"
#include "widgets/help/help_menu.h"
#include "widgets/help/help_topics.h"
#include "widgets/help/legend.h"
#include "widgets/help/manual.h"
#include "widgets/help/manual_view.h"
#include "widgets/help/manual_window.h"

#include <QDirIterator>
#include <QLineEdit>
#include <QMenuBar>
#include <QTextBlock>
#include <QTreeWidget>

namespace help_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

ManualView& manualOf(const Desk& desk)
{
    return desk.find<ManualWindow>().view();
}

void clickLink(ManualView& view, const QString& words)
{
    QTextCursor cursor = view.document()->find(words);
    while (!cursor.isNull() && cursor.charFormat().anchorHref().isEmpty())
        cursor = view.document()->find(words, cursor);
    cursor.setPosition(cursor.selectionStart() + 2);
    view.setTextCursor(cursor);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(cursor).center());
}

/// The texts of each row that the search has left, without the headings.
QStringList rowsIn(const QWidget& window)
{
    QStringList rows;
    for (QTreeWidgetItemIterator row(window.findChild<QTreeWidget*>(), QTreeWidgetItemIterator::NotHidden);
         *row != nullptr; ++row)
        if ((*row)->childCount() == 0)
            rows << QStringList{(*row)->text(0), (*row)->text(1), (*row)->text(2), (*row)->text(3)}.join('|');
    return rows;
}

bool hasColor(const QPixmap& picture, const QColor& color)
{
    const QImage image = picture.toImage();
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (image.pixel(x, y) == color.rgb())
                return true;
    return false;
}

} // namespace

class HelpTest : public QObject {
    Q_OBJECT

private slots:
    void everyTopicLeadsToAHeadingFromAWidgetThatExists();
    void everyPageIsBuiltInWithItsLinksAndPictures();
    void f1OpensThePageForWhatHasTheFocus();
    void f1WorksInAModalDialog();
    void linksAndBackKeepThePlace();
    void searchFindsSectionsOnEveryPage();
    void commandListRunsWhatIsTyped();
    void commandListLeavesWhatIsDisabled();
    void keysComeFromTheMenusAsTheyAreNow();
    void legendIsDrawnInTheBoardsInk();
};

void HelpTest::everyTopicLeadsToAHeadingFromAWidgetThatExists()
{
    QString sources;
    for (const char* folder : {"widgets", "app/gui"})
        for (QDirIterator file(toQt(sourcePath(folder)), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();)
            if (!file.next().endsWith("help_topics.cpp"))
                sources += contentsOf(file.filePath());
    for (const auto& [widget, topic] : helpTopics()) {
        QVERIFY2(isInManual(topic), topic);
        const QString form = QChar(widget[0]).isUpper() ? R"(class %1 [^;{]*\{\s*Q_OBJECT)" : "\"%1\"";
        QVERIFY2(sources.contains(QRegularExpression(form.arg(widget))), widget);
    }
    for (const QRegularExpressionMatch& named :
         QRegularExpression(R"re("([a-z-]+\.md(#[^"]*)?)")re").globalMatch(sources))
        QVERIFY2(isInManual(named.captured(1)), qPrintable(named.captured(1)));
    QVERIFY(!isInManual("window.md#no-such-heading"));
}

void HelpTest::everyPageIsBuiltInWithItsLinksAndPictures()
{
    QCOMPARE(std::ssize(manualPages()), QDir(toQt(sourcePath("docs"))).entryList({"*.md"}).size());
    QCOMPARE(manualPages().front().title, "Guide");
    ManualView view;
    QStringList broken;
    for (const ManualPage& page : manualPages()) {
        view.visit(page.file);
        QStringList targets;
        HeadingAnchors anchors;
        for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0)
                targets << '#' + anchors.next(block.text());
            for (const QTextLayout::FormatRange& range : block.textFormats())
                targets << range.format.anchorHref() << range.format.toImageFormat().name();
        }
        for (const QString& target : targets)
            if (!target.isEmpty() && !target.startsWith("https:")
                && !isInManual(target.startsWith('#') ? page.file + target : target))
                broken << page.file + ": " + target;
        QVERIFY2(!view.toPlainText().contains("<!--") && !view.toPlainText().contains("|---"), qPrintable(page.file));
    }
    QVERIFY2(broken.isEmpty(), qPrintable(broken.join(", ")));
}

void HelpTest::f1OpensThePageForWhatHasTheFocus()
{
    Desk desk;
    desk.open(yard());
    const auto pressF1In = [&](QWidget& widget) {
        widget.setFocus();
        desk.key(Qt::Key_F1);
        QCoreApplication::processEvents();
        const QString heading = manualOf(desk).isVisible() ? manualOf(desk).headingInView() : QString();
        desk.find<ManualWindow>().close();
        return heading;
    };
    QCOMPARE(pressF1In(desk.find<QWidget>("log")), "The log");
    QCOMPARE(pressF1In(desk.map()), "Editing the map");
    desk.map().setProperty("helpTopic", "boards.md#height");
    QCOMPARE(pressF1In(desk.map()), "Height");
    QCOMPARE(helpTopicOf(&desk.find<QWidget>("terrainForm")), "your-own-game.md#terrain");
}

void HelpTest::f1WorksInAModalDialog()
{
    Desk desk;
    desk.open(yard());
    QString topic;
    const Dialogs dialogs({[&](QWidget& dialog) {
        QTest::keyClick(&dialog, Qt::Key_F1);
        // As the dialog's own, it is not blocked by it.
        if (const auto* manual = dialog.findChild<ManualWindow*>(); manual != nullptr && manual->isVisible())
            topic = manual->view().topic();
        dialog.close();
    }});
    desk.key(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(topic, "editing.md#editing-the-map");
}

void HelpTest::linksAndBackKeepThePlace()
{
    const Desk desk;
    desk.find<HelpMenu>().showManual("playing.md#searching-the-log");
    ManualView& view = manualOf(desk);
    QTRY_COMPARE(QApplication::activeWindow(), view.window());
    QTRY_COMPARE(view.headingInView(), "Searching the log");
    clickLink(view, "view as a side");
    QTRY_COMPARE(view.topic(), "knock-early.md#in-the-window");
    QTRY_COMPARE(view.headingInView(), "In the window");
    desk.key(Qt::Key_Left, Qt::AltModifier);
    QTRY_COMPARE(view.headingInView(), "Searching the log");
    desk.find<HelpMenu>().showManual("rules.md#seeds-and-dice");
    QTRY_COMPARE(view.headingInView(), "Seeds and dice");
    desk.find<HelpMenu>().showManual("no-such-page.md");
    QCOMPARE(view.topic(), "guide.md");
}

void HelpTest::searchFindsSectionsOnEveryPage()
{
    const Desk desk;
    desk.key(Qt::Key_F1);
    QTRY_COMPARE(QApplication::activeWindow(), manualOf(desk).window());
    desk.key(Qt::Key_F, Qt::ControlModifier);
    desk.type("dice SEEDS");
    desk.key(Qt::Key_Return);
    QCOMPARE(manualOf(desk).topic(), "rules.md#seeds-and-dice");
    QVERIFY(!manualOf(desk).extraSelections().isEmpty());
    desk.type(" xyzzy");
    QVERIFY(rowsIn(desk.find<ManualWindow>()).value(0).startsWith("No section"));
}

void HelpTest::commandListRunsWhatIsTyped()
{
    Desk desk;
    desk.open(yard());
    QStringList found;
    const Dialogs dialogs({[&](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "end the TO");
        found = rowsIn(dialog);
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
    }});
    desk.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(found.value(0), "To the End|Battle|Go to the end|End");
    QTRY_VERIFY(desk.workspace.playback.isAtEnd());
}

void HelpTest::commandListLeavesWhatIsDisabled()
{
    Desk desk;
    desk.open(yard());
    bool isGreyed = false;
    bool staysOpen = false;
    const Dialogs dialogs({[&](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "to the start");
        isGreyed = dialog.findChild<QTreeWidget*>()->topLevelItem(0)->isDisabled();
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
        staysOpen = dialog.isVisible();
        QTest::keyClick(&dialog, Qt::Key_Escape);
    }});
    desk.choose("commands");
    QVERIFY(isGreyed && staysOpen);
}

void HelpTest::keysComeFromTheMenusAsTheyAreNow()
{
    const Desk desk;
    desk.choose("keys");
    QVERIFY(!rowsIn(desk.find<QWidget>("keysWindow")).filter("Wheel|Zoom").isEmpty());
    QVERIFY(!rowsIn(desk.find<QWidget>("keysWindow")).filter("F3|Search the Log").isEmpty());
    desk.window.menuBar()->addMenu("E&xtra")->addAction("&Salt && Pepper")->setShortcut(Qt::Key_F20);
    desk.choose("keys");
    QTest::keyClicks(desk.find<QWidget>("keysWindow").findChild<QLineEdit*>(), "pepper extra");
    QCOMPARE(rowsIn(desk.find<QWidget>("keysWindow")), QStringList{"F20|Salt & Pepper||"});
}

void HelpTest::legendIsDrawnInTheBoardsInk()
{
    const Desk desk;
    QMap<QString, QPixmap> pictures;
    QSet<QByteArray> distinct;
    for (const LegendGroup& group : drawLegend(1)) {
        for (const LegendEntry& entry : group.entries) {
            pictures[entry.name] = entry.picture;
            distinct << QByteArray::fromStdString(pngOf(entry.picture.toImage()));
            QVERIFY2(entry.toggle.isEmpty() || desk.window.findChild<QAction*>(entry.toggle) != nullptr,
                     qPrintable(entry.toggle));
        }
    }
    QCOMPARE(distinct.size(), pictures.size());
    QVERIFY(hasColor(pictures["Sides"], styleOfSide(partySide, {}).color)
            && hasColor(pictures["Sides"], styleOfSide(foesSide, {}).color));
    QVERIFY(hasColor(pictures["Purple frame"], ink::question) && !hasColor(pictures["Gold arrow"], ink::question));
    QVERIFY(hasColor(pictures["Red line and cross"], ink::blocked) && !hasColor(pictures["Green line"], ink::blocked));

    desk.choose("legend");
    QTest::keyClicks(desk.find<QWidget>("legendWindow").findChild<QLineEdit*>(), "unit can move");
    QCOMPARE(rowsIn(desk.find<QWidget>("legendWindow")).value(0),
             "|Blue tiles|Where the unit can move. F5 shows and hides it.|");
}

} // namespace help_test

SANDTABLE_SUITE(help_test, HelpTest)
#include "help_test.moc"
