#include "tests/support/suites.h"
#include "tests/widgets/support/encounters.h"
#include "tests/widgets/support/project_desk.h"
#include "widgets/battle/panels/turn_order_strip.h"
#include "widgets/lab/balance_pane.h"

#include <QDockWidget>
#include <QProcess>

namespace modes_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

double shareOf(const QWidget& pane, const Desk& desk)
{
    const auto area = [](const QWidget& widget) { return static_cast<double>(widget.width()) * widget.height(); };
    return pane.isVisible() ? area(pane) / area(desk.window) : 0;
}

} // namespace

class ModesTest : public QObject {
    Q_OBJECT

private slots:
    void eachModeGivesTheWindowToItsOwnWork_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::newRow("a laptop") << QSize(1366, 728);
        QTest::newRow("full HD") << QSize(1920, 1040);
        QTest::newRow("full HD at 200%") << QSize(960, 500);
    }

    void eachModeGivesTheWindowToItsOwnWork()
    {
        QFETCH(const QSize, size);
        Desk desk;
        desk.window.resize(size);
        desk.press("designMode");
        QTRY_VERIFY(shareOf(desk.map(), desk) > 0.4);
        QVERIFY(shareOf(desk.board(), desk) < 0.1);
        QCOMPARE(desk.window.size(), size);

        desk.press("balanceMode");
        QTRY_VERIFY(shareOf(desk.find<BalancePane>(), desk) > 0.5);
        QCOMPARE(desk.window.size(), size);

        desk.press("testMode");
        QTRY_VERIFY(shareOf(desk.board(), desk) > 0.1);
        for (const QWidget* pane :
             QList<QWidget*>{&desk.map(), &desk.find<TurnOrderStrip>(), &desk.find<QDockWidget>("sightDock"),
                             &desk.find<QDockWidget>("decisionDock")})
            QVERIFY(pane->isVisible());
        QCOMPARE(desk.window.size(), size);
    }

    void smallWindowShowsTheMapOrTheFormsInTest()
    {
        Desk desk;
        desk.window.resize(960, 500);
        auto& forms = desk.find<QWidget>("formTabs");
        QTRY_VERIFY(desk.map().isVisible() && !forms.isVisible());
        auto& turns = desk.find<QTabBar>("mapOrForms");
        QTest::mouseClick(&turns, Qt::LeftButton, {}, turns.tabRect(1).center());
        QTRY_VERIFY(!desk.map().isVisible() && forms.height() > 250);
        desk.press("designMode");
        QTRY_VERIFY(desk.map().isVisible() && forms.isVisible());
    }

    void panesKeepTheirSizesThoughTheProjectsListComesAndGoes()
    {
        const ProjectDesk desk;
        desk.putThreeEncounters();
        desk.openProject();
        desk.press("testMode");
        QCoreApplication::processEvents();
        const QSize before = desk.board().size();
        for (const char* mode : {"balanceMode", "testMode", "designMode", "testMode"})
            desk.press(mode);
        QTRY_COMPARE(desk.board().size(), before);
    }

    void overlaysAreChosenForEachMode()
    {
        const Desk desk;
        const Preferences& preferences = desk.workbench.preferences;
        QVERIFY(preferences.isOn(Setting::ShowSight));
        desk.key(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(!preferences.isOn(Setting::ShowSight));
        desk.key(Qt::Key_F6);
        desk.key(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(preferences.isOn(Setting::ShowSight) && preferences.isOn(Setting::ShowRange));
        desk.key(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(!preferences.isOn(Setting::ShowRange));
    }

    void workLeadsToTheModeThatSuitsIt()
    {
        const Desk desk;
        const Preferences& preferences = desk.workbench.preferences;
        desk.choose("studyTune");
        QVERIFY(preferences.mode() == Mode::Balance);
        desk.choose("playByHand");
        QVERIFY(preferences.mode() == Mode::Test);
        const Dialogs dialogs({Dialogs::button("Create")});
        desk.choose("new");
        QVERIFY(preferences.mode() == Mode::Design);
        QVERIFY(!desk.find<QDockWidget>("bottomDock").isVisible());
    }

    void encounterWithErrorsShowsThemInDesignToo()
    {
        Desk desk;
        desk.press("designMode");
        desk.open(yard());
        desk.window.opener().open(desk.write("bad.json", yard().replace("[2, 2]", "[1, 1]")));
        QTRY_VERIFY(desk.find<NoteList>("problems").isVisible());
    }

    void programTakesAModeAndAFolder()
    {
        const FreshProfile profile;
        const QString picture = profile.path("shown.png");
        const QString folder = SANDTABLE_SOURCE_DIR "/tests/core/data";
        QCOMPARE(QProcess::execute(SANDTABLE_WINDOW, {"--mode", "balance", folder, "--screenshot", picture}), 0);
        QCOMPARE(QImage(picture).size(), QSize(1440, 900));
        QCOMPARE(QProcess::execute(SANDTABLE_WINDOW, {"--mode", "paint", "--screenshot", picture}), 2);
    }
};

} // namespace modes_test

SANDTABLE_SUITE(modes_test, ModesTest)
#include "modes_test.moc"
