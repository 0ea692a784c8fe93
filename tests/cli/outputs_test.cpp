#include "core/files/text/file_writing.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QProcess>

#include <filesystem>

namespace outputs_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> filesHere()
{
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator("."))
        if (entry.is_regular_file())
            files[entry.path().string()] = contentsOf(entry.path().string());
    return files;
}

Finished run(const QString& line)
{
    Words words;
    for (const QString& word : QProcess::splitCommand(line))
        words.push_back(word.toStdString());
    return cli(words);
}

} // namespace

/// What the commands write, and what they must not.
class OutputsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        QVERIFY(QDir::setCurrent(QString::fromStdString(m_folder->path(""))));
        m_folder->write("rb.json", R"({"format": "sandtable-rulebook", "version": 1, // shared
            "unitTypes": {"imp": {"sprite": "imp-terrain.png", "weapon": {"power": 2}}}})");
        m_folder->write("bf.json", R"({"format": "sandtable-encounter", "version": 1, "rulebook": "rb.json",
            "map": {"rows": ["..."]}, "units": [{"id": "a", "type": "imp", "side": "party", "at": [0, 0]},
            {"id": "b", "type": "imp", "side": "foes", "at": [2, 0]}]})");
        m_folder->write(
            "talk.json",
            replaced(contentsOf("bf.json"), "[2, 0]", R"([2, 0], "hostile": false, "story": {"file": "a.ink"})"));
        m_folder->write("a.ink", "INCLUDE b.ink\nHello.");
        m_folder->write("b.ink", "VAR x = 1");
        m_folder->write("imp-terrain.png", "art");
        m_folder->write("script.txt", "end a");
        m_folder->write("types.csv", "Name,HP\nOgre,40\n");
        m_folder->write("tiles.tsx", R"(<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>)");
        m_folder->write("map.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="tiles.tsx"/>
            <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>)");
        fs::create_symlink("bf.json", "link.json");
        fs::create_hard_link("rb.json", "twin.json");
        QCOMPARE(run("batch bf.json --runs 2 --shard 1/1 -o part.json").status, 0);
        QCOMPARE(run("import map.tmx -o level.json").status, 0);
    }

    void cleanup() { QVERIFY(QDir::setCurrent(QDir::tempPath())); }

    void outputThatNamesAnInputIsRefused_data()
    {
        QTest::addColumn<QString>("line");
        for (const char* line : {"batch bf.json --csv bf.json",
                                 "batch bf.json --csv ./link.json",
                                 "batch bf.json --csv twin.json",
                                 "batch bf.json --shard 1/2 -o rb.json",
                                 "batch bf.json --shard 1/2 -o both --csv both",
                                 "report bf.json -o bf.json",
                                 "batch talk.json --set units.b.story.file= --csv a.ink",
                                 "report talk.json -o b.ink",
                                 "run talk.json --record a.ink",
                                 "sweep bf.json --vary units.a.wounds=0:1 --csv rb.json",
                                 "run bf.json --record bf.json",
                                 "run bf.json --script script.txt --record script.txt",
                                 "merge part.json --csv part.json",
                                 "export-units bf.json -o rb.json",
                                 "export-units rb.json -o rb.json",
                                 "import-units types.csv --into bf.json -o types.csv",
                                 "import-units types.csv --into bf.json -o rb.json",
                                 "import map.tmx -o map.tmx",
                                 "import map.tmx -o tiles.tsx",
                                 "import map.tmx --into bf.json -o bf.json",
                                 "import map.tmx --into bf.json -o rb.json",
                                 "reload level.json -o tiles.tsx",
                                 "export level.json -o map.tmx",
                                 "export bf.json -o imp.tmx"})
            QTest::newRow(line) << line;
    }

    void outputThatNamesAnInputIsRefused()
    {
        QFETCH(const QString, line);
        const auto before = filesHere();
        const Finished finished = run(line);
        QCOMPARE(finished.status, 2);
        VERIFY_CONTAINS(finished.err, "which would be lost");
        QVERIFY(filesHere() == before);
    }

    // These would play for years.
    void outputThatCannotBeWrittenIsRefusedBeforeTheFirstBattle()
    {
        for (const QString command : {"batch bf.json --csv", "report bf.json -o", "batch bf.json --shard 1/2 -o",
                                      "sweep bf.json --vary units.a.wounds=0:1 --csv"}) {
            const Finished finished = run(command + " gone/out --runs 1000000000000");
            QCOMPARE(finished.status, 2);
            VERIFY_CONTAINS(finished.err, "gone/out: error: cannot be written: its folder does not exist");
        }
    }

    void readOnlyFileIsRefusedByNameAndNothingChanges()
    {
        m_folder->write("out-terrain.png", "art");
        for (const char* name : {"rb.json", "bf.json", "out-terrain.png"})
            fs::permissions(name, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
        const auto before = filesHere();
        for (const auto& [line, name] : {std::pair("import-units types.csv --into rb.json -o rb.json", "rb.json"),
                                         {"import-units types.csv --into bf.json -o bf.json", "bf.json"},
                                         {"export bf.json -o out.tmx", "out-terrain.png"}}) {
            const Finished finished = run(line);
            QCOMPARE(finished.status, 2);
            VERIFY_CONTAINS(finished.err, std::string(name) + ": error: cannot be written: it is read-only");
        }
        QVERIFY(filesHere() == before);
    }

    void fullDiskIsNamedAndTheFiguresAreStillPrinted()
    {
        if (!fs::exists("/dev/full"))
            QSKIP("Needs /dev/full");
        const Finished finished = run("batch bf.json --runs 10 --csv /dev/full");
        QCOMPARE(finished.status, 2);
        VERIFY_CONTAINS(finished.err, "No space left on device");
        VERIFY_CONTAINS(finished.out, "Won by party");
    }

    void failureOfTheLastFileTakesBackTheOthers()
    {
        if (!fs::exists("/dev/full"))
            QSKIP("Needs /dev/full");
        const auto before = filesHere();
        const std::vector<FileContents> files{{"bf.json", "changed"}, {"new.json", "made"}, {"/dev/full", "lost"}};
        QCOMPARE(writeFiles(files).error().file, "/dev/full");
        QVERIFY(filesHere() == before);
    }

    void changeInPlaceKeepsLinksAndModesAndSaysWhatItDrops()
    {
        constexpr fs::perms shared = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
        fs::permissions("bf.json", shared);
        QCOMPARE(run("import-units types.csv --into link.json -o link.json").status, 0);
        QVERIFY(fs::is_symlink("link.json") && fs::status("bf.json").permissions() == shared);
        VERIFY_CONTAINS(contentsOf("bf.json"), "Ogre");

        m_folder->write("same.csv", "Name,Power\nimp,2\n");
        QCOMPARE(run("import-units same.csv --into rb.json -o rb.json").err, "");
        VERIFY_CONTAINS(contentsOf("rb.json"), "// shared");
        VERIFY_CONTAINS(run("import-units types.csv --into rb.json -o rb.json").err,
                        "comments of rb.json are not kept");
    }

    void rulebookIsNotGrownPastWhatCanBeRead()
    {
        std::string sheet = "Name,HP,Lore\n";
        for (int row = 0; row < 1000; ++row)
            sheet += "t" + std::to_string(row) + ",1," + std::string(16'760, 'x') + '\n';
        m_folder->write("long.csv", sheet);
        VERIFY_CONTAINS(run("import-units long.csv --into rb.json -o rb.json").err,
                        "rb.json: error: the file is larger");
        VERIFY_CONTAINS(contentsOf("rb.json"), "// shared");
    }

private:
    std::optional<ScratchFolder> m_folder;
};

} // namespace outputs_test

SANDTABLE_SUITE(outputs_test, OutputsTest)
#include "outputs_test.moc"
