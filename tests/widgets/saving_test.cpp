#include "core/editing/map_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"

#include <QMimeData>
#include <QProcess>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QStatusBar>

#include <cstdio>

#ifdef Q_OS_UNIX
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#endif

namespace saving_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr auto victimsFolder = "SANDTABLE_VICTIMS_FOLDER";

void paintAWall(Desk& desk, Tile from, Tile to)
{
    desk.map().setFocus();
    desk.key(Qt::Key_B);
    drag(desk.map(), from, to);
}

// The program that gets killed: it paints in a map that was never saved, and says when an autosave has been made.
[[noreturn]] void runVictim()
{
    const auto profile = std::make_shared<FreshProfile>();
    qputenv("XDG_DATA_HOME", qgetenv(victimsFolder));
    Desk desk(profile);
    desk.workspace.document.reset(blankEncounter(5, 2, false), {});
    paintAWall(desk, {0, 0}, {4, 0});
    paintAWall(desk, {1, 1}, {2, 1});
    QObject::connect(&desk.tab().files().autosave(), &Autosave::written, [] {
        std::puts("autosaved");
        std::fflush(stdout);
    });
    std::exit(QApplication::exec());
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void unfinishedEncounterIsSavedAndReopenedWhole()
    {
        Desk desk;
        const QString path = desk.open(yard().replace("\"version\": 1", "\"version\": 1, \"note\": [1]"));
        desk.fillIn("unitForm", "stats.health", "0");
        desk.fillIn("unitForm", "at", "40, -2");
        QVERIFY(desk.window.isWindowModified());
        desk.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!desk.window.isWindowModified());
        const Encounter saved = desk.encounter();
        desk.loadFirstSample();
        clickEntry(desk.find<QMenu>("recentMenu"), path);
        QVERIFY(desk.encounter() == saved);
        QVERIFY(contentsOf(path).contains("\"note\": [1]"));
        QCOMPARE(desk.spec("ada").at, (Tile{40, -2}));
    }

    void fullDiskLeavesTheOldBytesAndOffersSaveAs()
    {
#ifdef Q_OS_UNIX
        Desk desk;
        const QString path = desk.open(yard());
        paintAWall(desk, {5, 0}, {5, 2});
        // A limit on the size of files fails a write part-way, as a full disk does.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tiny{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tiny);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
        const Dialogs dialogs({[&](QWidget& dialog) {
                                   setrlimit(RLIMIT_FSIZE, &usual);
                                   Dialogs::button("Save As…")(dialog);
                               },
                               Dialogs::button("Cancel")});
        desk.press("save");
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(dialogs.allAnswered());
        QVERIFY(dialogs.said().contains("encounter.json: error: cannot be written: File too large"));
        QCOMPARE(contentsOf(path), yard());
        QVERIFY(desk.window.isWindowModified());
#else
        QSKIP("Needs a limit on the size of files");
#endif
    }

    void folderThatHasGoneLeadsToSaveAs()
    {
        Desk desk;
        QDir(desk.profile->path("")).mkdir("gone");
        desk.load(desk.write("gone/yard.json", yard()));
        paintAWall(desk, {5, 0}, {5, 2});
        QVERIFY(QDir(desk.profile->path("gone")).removeRecursively());
        const Dialogs dialogs({Dialogs::button("Save As…"), Dialogs::file(desk.profile->path("rescued"))});
        desk.press("save");
        QVERIFY(dialogs.said().contains("could not be saved"));
        QVERIFY(contentsOf(desk.profile->path("rescued.json")).contains(".#...#"));
        QVERIFY(!desk.window.isWindowModified());
    }

    void workOfAKilledProcessIsOfferedAtTheNextStart()
    {
        if (qEnvironmentVariableIsSet(victimsFolder))
            runVictim();
        const auto profile = std::make_shared<FreshProfile>();
        QProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(victimsFolder, profile->path("data"));
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(),
                     {"saving_test", QTest::currentTestFunction(), "-o", profile->path("log.txt")});
        QVERIFY(victim.waitForReadyRead(60'000));
        QVERIFY2(Autosave::leftovers().empty(), "The work of a window that is still open is not a leftover");
        victim.kill();
        QVERIFY(victim.waitForFinished());

        Desk desk(profile);
        const Dialogs dialogs({Dialogs::button("Recover"), Dialogs::button("Discard")});
        desk.window.opener().offerRecovery();
        QVERIFY(dialogs.said().contains("Never saved"));
        QCOMPARE(desk.encounter().map.rows, (std::vector<std::string>{"#####", ".##.."}));
        QVERIFY(desk.window.isWindowModified());
        QVERIFY(desk.window.close());
        QVERIFY(QDir(profile->path("data/SandtableTests/saving_test/autosave")).entryList({"*.json"}).isEmpty());
    }

    void closingAsksAndCancelKeepsTheWindow()
    {
        Desk desk;
        const QString path = desk.open(yard());
        paintAWall(desk, {5, 0}, {5, 2});
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Save")});
        QVERIFY(!desk.window.close());
        QCOMPARE(contentsOf(path), yard());
        QVERIFY(desk.window.close());
        QVERIFY(contentsOf(path).contains(".#...#"));
    }

    void changeOnDiskIsReloadedWhenNothingWouldBeLost()
    {
        Desk desk;
        desk.open(yard());
        desk.write("encounter.json", "{ half written");
        QTRY_VERIFY(desk.window.statusBar()->currentMessage().contains("not reloaded"));
        QCOMPARE(desk.spec("ada").name, "Ada");
        desk.write("encounter.json", yard().replace("Ada", "Eve"));
        QTRY_COMPARE(desk.spec("ada").name, "Eve");
        QVERIFY(!desk.window.isWindowModified());
    }

    void changeOnDiskAsksWhenThereAreEdits()
    {
        Desk desk;
        desk.open(yard());
        paintAWall(desk, {5, 0}, {5, 2});
        const Encounter mine = desk.encounter();
        {
            const Dialogs dialogs({Dialogs::button("Keep Mine")});
            desk.write("encounter.json", yard().replace("Ada", "Eve"));
            QTRY_VERIFY(dialogs.allAnswered());
            QVERIFY(desk.encounter() == mine);
        }
        const Dialogs dialogs({Dialogs::button("Reload")});
        desk.write("encounter.json", yard().replace("Ada", "Ivy"));
        QTRY_COMPARE(desk.spec("ada").name, "Ivy");
        desk.press("undo");
        QVERIFY(desk.encounter() == mine);
    }

    void commentsAreNotDroppedWithoutAsking()
    {
        Desk desk;
        const QByteArray commented = "/* by hand */" + yard();
        const QString path = desk.open(commented);
        paintAWall(desk, {5, 0}, {5, 2});
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Drop the Comments")});
        desk.press("save");
        QCOMPARE(contentsOf(path), commented);
        desk.press("save");
        QCOMPARE(contentsOf(path).toStdString(), writeEncounter(desk.encounter()));
    }

    void droppedFileOpens()
    {
        Desk desk;
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(desk.write("dropped.json", yard()))});
        const QPoint overBoard = desk.board().mapTo(&desk.window, QPoint(50, 50));
        QDragEnterEvent enter(overBoard, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QDropEvent drop(overBoard, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QCoreApplication::sendEvent(desk.window.windowHandle(), &enter);
        QCoreApplication::sendEvent(desk.window.windowHandle(), &drop);
        QTRY_COMPARE(desk.workspace.document.title(), "Yard");
    }
};

} // namespace saving_test

SANDTABLE_SUITE(saving_test, SavingTest)
#include "saving_test.moc"
