#include "core/editing/field_edits.h"
#include "core/files/encounters/rulebook_file.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"

#include <QDir>
#include <QFileDialog>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QStatusBar>

namespace shared_files_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Neither is laid out as Sandtable would write it, so any write shows.
QByteArray rulebook()
{
    return R"({"format": "sandtable-rulebook", "version": 1,
        "unitTypes": {"imp": {"stats": {"health": 11, "movement": 5}, "weapon": {"power": 2}}}})";
}

QByteArray encounter()
{
    return R"({"format": "sandtable-encounter", "version": 1, "name": "Fort", "rulebook": "rb.json",
        "map": {"rows": ["...."]}, "units": [{"id": "a", "type": "imp", "side": "party", "at": [0, 0]},
        {"id": "b", "type": "imp", "side": "foes", "at": [3, 0]}]})";
}

QByteArray colleaguesRulebook()
{
    return rulebook().replace("11", "77");
}

} // namespace

/// An encounter and its rulebook, which other people and programs also change.
class SharedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        open(encounter(), rulebook());
    }

    void cleanup() { m_desk.reset(); }

    void onlyTheFileThatWasEditedIsWritten()
    {
        save();
        QCOMPARE(status(), "There are no changes to save.");
        editType();
        save();
        QCOMPARE(status(), "Saved rb.json.");
        QCOMPARE(onDisk("bf.json"), encounter());
        open(encounter(), rulebook());
        editUnit();
        save();
        QCOMPARE(status(), "Saved bf.json.");
        QCOMPARE(onDisk("rb.json"), rulebook());
    }

    void colleaguesRulebookComesInBesideAnEditedUnit()
    {
        editUnit();
        m_desk->write("rb.json", colleaguesRulebook());
        QTRY_COMPARE(m_desk->spec("a").stats.health, 77);
        QVERIFY(status().startsWith("Reloaded rb.json"));
        QCOMPARE(m_desk->spec("a").wounds, 3);
        QVERIFY(m_desk->window.isWindowModified());
        save();
        QCOMPARE(onDisk("rb.json"), colleaguesRulebook());
    }

    void saveBeforeTheChangeIsNoticedLeavesTheRulebookToo()
    {
        editUnit();
        m_desk->write("rb.json", colleaguesRulebook());
        m_desk->find<QAction>("save").trigger();
        QCOMPARE(onDisk("rb.json"), colleaguesRulebook());
        QTRY_COMPARE(m_desk->spec("a").stats.health, 77);
        QVERIFY(!m_desk->window.isWindowModified());
    }

    void undoingAReloadNeverUndoesTheColleaguesChange()
    {
        editUnit();
        m_desk->write("rb.json", colleaguesRulebook());
        QTRY_COMPARE(m_desk->spec("a").stats.health, 77);
        m_desk->press("undo");
        QCOMPARE(m_desk->spec("a").stats.health, 11);
        editType();
        const Dialogs dialogs({Dialogs::button("Cancel")});
        save();
        QVERIFY(dialogs.said().startsWith("rb.json is not the version"));
        m_desk->press("undo");
        save();
        QCOMPARE(onDisk("rb.json"), colleaguesRulebook());
    }

    void rulebookThatBothHaveEditedIsAskedAboutByName()
    {
        editType();
        const Dialogs dialogs({Dialogs::button("Keep Mine"), Dialogs::button("Cancel"), Dialogs::button("Overwrite")});
        m_desk->write("rb.json", colleaguesRulebook());
        QTRY_VERIFY(dialogs.said().contains("has changed rb.json"));
        save();
        QCOMPARE(onDisk("rb.json"), colleaguesRulebook());
        save();
        QVERIFY(dialogs.allAnswered() && !dialogs.said().contains("bf.json"));
        QVERIFY(onDisk("rb.json").contains(R"("health": 11, "movement": 6)"));
    }

    void fileThatChangesAgainDuringTheQuestionIsAskedAboutAgain()
    {
        editType();
        const auto changeAndOverwrite = [this](QWidget& dialog) {
            m_desk->write("rb.json", rulebook().replace("11", "88"));
            Dialogs::button("Overwrite")(dialog);
        };
        const Dialogs dialogs({changeAndOverwrite, Dialogs::button("Reload")});
        m_desk->write("rb.json", colleaguesRulebook());
        m_desk->find<QAction>("save").trigger();
        QVERIFY(dialogs.allAnswered());
        QCOMPARE(m_desk->spec("a").stats.health, 88);
    }

    void recoveredWorkLeavesARulebookThatChangedMeanwhile()
    {
        editUnit();
        QVERIFY(QSignalSpy(&m_desk->tab().files().autosave(), &Autosave::written).wait(60'000));
        const std::shared_ptr<FreshProfile> profile = m_desk->profile;
        m_desk.reset();
        m_desk = std::make_unique<Desk>(profile);
        m_desk->write("rb.json", colleaguesRulebook());
        const Dialogs dialogs({Dialogs::button("Recover")});
        m_desk->window.opener().offerRecovery();
        save();
        QCOMPARE(onDisk("rb.json"), colleaguesRulebook());
        QVERIFY(onDisk("bf.json").contains(R"("wounds": 3)"));
        QTRY_COMPARE(m_desk->spec("a").stats.health, 77);
    }

    // It did not record what the files held, so there is no telling whose the difference is.
    void workLeftByTheFirstReleaseIsRecoveredAndAsksBeforeReplacing()
    {
        const QDir old(SANDTABLE_SOURCE_DIR "/tests/compatibility/version-1");
        const QString autosaves = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave";
        QVERIFY(QDir().mkpath(autosaves) && QFile::copy(old.filePath("autosave.json"), autosaves + "/old.json"));
        const QByteArray changed = contentsOf(old.filePath("rulebook.json")).replace("Marsh Rules", "Theirs");
        m_desk->write("rulebook.json", changed);
        const QString path = m_desk->write("old.json", contentsOf(old.filePath("window-saved.json")));
        m_desk->write(QDir(m_desk->profile->path("")).relativeFilePath(autosaves + "/old.json.origin"), path.toUtf8());
        const Dialogs dialogs({Dialogs::button("Recover"), Dialogs::button("Reload"), Dialogs::button("Overwrite")});
        m_desk->window.opener().offerRecovery();
        save();
        save();
        QVERIFY(dialogs.allAnswered());
        QCOMPARE(onDisk("rulebook.json"), changed);
        QVERIFY(onDisk("old.json").contains(R"("health": 48)"));
    }

    void rulebooksCommentsAreAskedAboutOnSaveAs()
    {
        const QByteArray commented = "// ours\n" + rulebook();
        open(encounter(), commented);
        editType();
        const Dialogs dialogs(
            {Dialogs::file(path("copy")), Dialogs::button("Save the Rulebook As…"), Dialogs::file(path("mine"))});
        m_desk->choose("saveAs");
        QVERIFY(dialogs.said().startsWith("rb.json has comments"));
        QCOMPARE(onDisk("rb.json"), commented);
        QVERIFY(onDisk("copy.json").contains(R"("rulebook": "mine.json")"));
        QVERIFY(onDisk("mine.json").contains(R"("movement": 6)"));
    }

    void brokenRulebookStaysLinkedAndItsFaultIsShown()
    {
        editUnit();
        m_desk->write("rb.json", "{ oops");
        QTRY_VERIFY(m_desk->notes("problems").contains("rb.json has a fault"));
        save();
        QVERIFY(status().startsWith("Saved bf.json. rb.json has a fault, and was not reloaded: line 1"));
        QVERIFY(onDisk("bf.json").contains(R"("rulebook": "rb.json")"));
        QCOMPARE(QDir(path("")).entryList({"*.json"}), (QStringList{"bf.json", "rb.json"}));

        editType();
        const Dialogs dialogs({Dialogs::button("Cancel")});
        save();
        QVERIFY(dialogs.said().contains("changed rb.json, and it now has a fault"));
        QCOMPARE(onDisk("rb.json"), "{ oops");
        m_desk->write("rb.json", rulebook());
        QTRY_VERIFY(!m_desk->notes("problems").contains("rb.json"));
    }

    void brokenEncounterIsReplacedOnlyAfterAsking()
    {
        m_desk->write("bf.json", "{ oops");
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Overwrite")});
        save();
        QVERIFY(dialogs.said().contains("changed bf.json, and it now has a fault"));
        QCOMPARE(onDisk("bf.json"), "{ oops");
        save();
        QVERIFY(onDisk("bf.json").contains("Fort"));
    }

    void eitherFileReadOnlyRefusesTheWholeSaveByName()
    {
        editUnit();
        editType();
        for (const QString name : {"bf.json", "rb.json"}) {
            const QFile::Permissions usual = QFile::permissions(path(name));
            QFile::setPermissions(path(name), QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther);
            const Dialogs dialogs({Dialogs::button("Cancel")});
            save();
            QVERIFY(dialogs.said().contains(name + ": error: cannot be written: it is read-only"));
            QCOMPARE(onDisk("bf.json"), encounter());
            QCOMPARE(onDisk("rb.json"), rulebook());
            QVERIFY(m_desk->window.isWindowModified());
            QFile::setPermissions(path(name), usual);
        }
    }

    void fileInACodePageIsListedAndConvertedOnlyAfterAsking()
    {
        const QByteArray western = encounter().replace("Fort", "Se\xF1or");
        open(western, rulebook());
        QTRY_VERIFY(m_desk->notes("problems").contains("Windows-1252"));
        editUnit();
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Convert")});
        save();
        QCOMPARE(onDisk("bf.json"), western);
        save();
        QVERIFY(onDisk("bf.json").contains("Se\u00F1or"));
        QTRY_VERIFY(!m_desk->notes("problems").contains("Windows-1252"));
    }

    void undoAfterSaveAsKeepsTheLinks()
    {
        editUnit();
        QVERIFY(QDir(path("")).mkdir("act2"));
        const Dialogs dialogs({Dialogs::file(path("act2/fort"))});
        m_desk->choose("saveAs");
        m_desk->press("undo");
        QCOMPARE(m_desk->spec("a").wounds, 0);
        QCOMPARE(rulebookNameOf(m_desk->encounter()), "../rb.json");
    }

    void nothingElseIsSavedOverAFileInUse()
    {
        for (const char* action : {"saveAs", "saveReplay", "newRulebook"}) {
            const auto chooseIt = [this](QWidget& dialog) {
                static_cast<QFileDialog&>(dialog).setOption(QFileDialog::DontConfirmOverwrite);
                Dialogs::file(path("rb.json"))(dialog);
            };
            const Dialogs dialogs({chooseIt, [](QWidget& box) { box.close(); }});
            m_desk->find<QAction>(action).trigger();
            QVERIFY2((dialogs.said() + status()).contains("this is the encounter's rulebook"), action);
            QCOMPARE(onDisk("rb.json"), rulebook());
        }
    }

private:
    QString path(const QString& name) const { return m_desk->profile->path(name); }
    QByteArray onDisk(const QString& name) const { return contentsOf(path(name)); }
    QString status() const { return m_desk->window.statusBar()->currentMessage(); }
    void save() const { m_desk->press("save"); }
    void editUnit() const { set(Owner::ofUnit(0), "wounds", 3); }
    void editType() const { set(Owner::ofType("imp", true), "stats.movement", 6); }

    void set(const Owner& owner, std::string_view key, std::int64_t value) const
    {
        m_desk->workspace.document.edit("Change", [&](Encounter& edited) { setField(edited, owner, key, value); });
    }

    void open(const QByteArray& encounterText, const QByteArray& rulebookText) const
    {
        m_desk->write("rb.json", rulebookText);
        m_desk->load(m_desk->write("bf.json", encounterText));
        m_desk->settle();
    }

    std::unique_ptr<Desk> m_desk;
};

} // namespace shared_files_test

SANDTABLE_SUITE(shared_files_test, SharedFilesTest)
#include "shared_files_test.moc"
