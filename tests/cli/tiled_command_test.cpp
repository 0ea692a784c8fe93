#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/model/owner.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/support/tiled_maps.h"

#include <QDir>
#include <QJsonArray>

namespace tiled_command_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Encounter encounterIn(const std::string& path)
{
    Diagnostics unused;
    Encounter encounter = readEncounter(contentsOf(path), unused).value();
    attachRulebook(encounter, path, unused);
    return encounter;
}

std::string gridIn(const std::string& path)
{
    std::string rows;
    for (const std::string& row : encounterIn(path).map.rows)
        rows += (rows.empty() ? "" : "/") + row;
    return rows;
}

std::string unitsIn(const std::string& path)
{
    const Encounter encounter = encounterIn(path);
    std::string units;
    for (const UnitEntry& unit : encounter.units) {
        const UnitSpec spec = resolve(encounter, unit);
        units += spec.side + ':' + spec.type + '@' + toText(spec.at) + ' ';
    }
    return units;
}

bool exists(const std::string& path)
{
    return QFile::exists(QString::fromStdString(path));
}

} // namespace

class TiledCommandTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void namedLayerIsWallsExceptForTheFloorClass();
    void mapWithNoPartyIsUnfinishedUntilItsStartTilesAreFilled();
    void terrainIsGuessedWhenNoLayerIsNamed();
    void shapesOfACollisionLayerAreWalls();
    void optionsOverrideTheGuess();
    void propertiesSetAUnitsFields();
    void intoGivesTheUnitTypes();
    void refusalWritesNothing();
    void reloadKeepsUnitsAndFlagsThoseOnAWall();
    void unitsStayOnTheirCellsWhenAnInfiniteMapGrows();
    void exportedSamplesComeBackTheSame();
    void exportSparesTheLinkedMap();
    void onlyAnEncounterWithNoRulesGetsTheNewDefaults();
    void unitsArePlacedOnAMapThatHasNone();
    void tiledsOwnHexMapImportsAndPlays();

private:
    Finished import(const std::string& text, Words more = {}) const
    {
        more.insert(more.begin(), {"import", m_folder->write("map.tmx", text), "-o", m_out});
        return cli(more);
    }

    std::unique_ptr<ScratchFolder> m_folder;
    std::string m_out;
};

void TiledCommandTest::init()
{
    m_folder = std::make_unique<ScratchFolder>();
    m_out = m_folder->path("out.json");
}

void TiledCommandTest::namedLayerIsWallsExceptForTheFloorClass()
{
    const std::string withWater = level("1,3,1,1,1,2,1,1,1,1,3,1");
    QCOMPARE(import(withWater, {"--walls", "obstacles", "--floor-class", "void"}).status, 0);
    QCOMPARE(gridIn(m_out), ".#../.#../..#.");
    QCOMPARE(import(withWater, {"--walls", "obstacles"}).status, 0);
    QCOMPARE(gridIn(m_out), "####/####/####");
    VERIFY_CONTAINS(import(withWater, {"--walls", "obstacles", "--floor-class", "viod"}).out,
                    R"(class "viod": no tile has it)");
}

void TiledCommandTest::mapWithNoPartyIsUnfinishedUntilItsStartTilesAreFilled()
{
    const Finished done = import(level(), {"--json"});
    QCOMPARE(done.status, 0);
    VERIFY_CONTAINS(done.err, "--fill");
    QCOMPARE(jsonOf(done.out)["freeStartTiles"].toInt(), 2);
    QVERIFY(jsonOf(done.out)["ignored"].toArray().contains("1 object of class \"chest\""));
    QCOMPARE(unitsIn(m_out), "foes:cultist@3,0 foes:goblin@3,2 ");
    QCOMPARE(cli({"validate", m_out}).status, 2);

    QCOMPARE(import(level(), {"--fill", "knight,archer"}).err, "");
    QCOMPARE(unitsIn(m_out), "foes:cultist@3,0 foes:goblin@3,2 party:knight@0,1 party:archer@0,2 ");
    VERIFY_CONTAINS(cli({"run", m_out}).out, "Cultist hits");
    VERIFY_CONTAINS(import(level(), {"--fill", "a,b,c"}).err, "room for 2");
}

void TiledCommandTest::terrainIsGuessedWhenNoLayerIsNamed()
{
    QCOMPARE(import(level("1,3,1,1,1,2,1,1,1,1,3,1")).status, 0);
    QCOMPARE(gridIn(m_out), ".#../.w../..#.");
    QVERIFY(legendOf(encounterIn(m_out)).of('w').blocksMovement);

    const std::string tileset = R"(<tileset firstgid="1"><tile id="2"><properties>
        <property name="collides" type="bool" value="true"/></properties></tile></tileset>)";
    QCOMPARE(import(tmx(csvLayer("World", "3,1,1,1,1,1,1,1,1,1,1,3"), tileset)).status, 0);
    QCOMPARE(gridIn(m_out), "#.../..../...#");
}

void TiledCommandTest::shapesOfACollisionLayerAreWalls()
{
    const std::string shapes = R"(<object x="0" y="0" width="30" height="15"/>
        <object x="64" y="8"><polygon points="0,0 0,40 -36,40"/></object>)";
    QCOMPARE(import(tmx(replaced(objectLayer(shapes), "things", "Collisions"))).status, 0);
    QCOMPARE(gridIn(m_out), "##../...#/..##");
}

void TiledCommandTest::optionsOverrideTheGuess()
{
    QCOMPARE(import(level(),
                    {"--layer", "obstacles=forest", "--tile", "void=none", "--object", "foe=unit:wild:wolf", "--object",
                     "chest=terrain:exit", "--object", "placement=ignore"})
                 .status,
             0);
    QCOMPARE(gridIn(m_out), ".f>./..../..f.");
    QCOMPARE(unitsIn(m_out), "wild:wolf@3,0 wild:wolf@3,2 ");
    QVERIFY(entriesIn(encounterIn(m_out), Catalog::Zones).empty());
}

void TiledCommandTest::propertiesSetAUnitsFields()
{
    const Finished done = import(tmx(objectLayer(R"(<object name="imp" type="Enemy" x="8" y="8"><properties>
        <property name="HP" type="int" value="33"/><property name="weapon.maxRange" value="4"/>
        <property name="speed" value="fast"/><property name="loot" value="key"/></properties></object>)")));
    const Encounter encounter = encounterIn(m_out);
    QCOMPARE(resolve(encounter, encounter.units.at(0)).stats.health, 33);
    QCOMPARE(resolve(encounter, encounter.units.at(0)).weapon.maxRange, 4);
    VERIFY_CONTAINS(done.out, R"(set no field: loot, speed = "fast")");
}

void TiledCommandTest::intoGivesTheUnitTypes()
{
    QVERIFY(QDir().mkdir(QString::fromStdString(m_folder->path("game"))));
    m_folder->write(
        "game/book.json",
        R"({"format": "sandtable-rulebook", "version": 1, "unitTypes": {"Cultist": {"stats": {"health": 77}}}})");
    const std::string base = m_folder->write(
        "game/base.json",
        R"({"format": "sandtable-encounter", "version": 1, "rulebook": "book.json", "map": {"rows": ["."]}})");
    QCOMPARE(import(level(), {"--into", base, "--fill", "knight"}).status, 0);
    VERIFY_CONTAINS(cli({"inspect", m_out, "--unit", "cultist"}).out, "77 of 77");
}

void TiledCommandTest::refusalWritesNothing()
{
    for (const Finished& refused :
         {import(level().substr(0, 400)), import(replaced(level(), "orthogonal", "staggered")),
          import(level(), {"--walls", "nowhere"}), import(level(), {"--object", "foe=dragon"})}) {
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "map.tmx");
        QVERIFY(!exists(m_out));
    }
    QCOMPARE(cli({"import", m_folder->path("map.tmx"), "-o", m_folder->path("map.tmx")}).status, 2);
    QCOMPARE(contentsOf(m_folder->path("map.tmx")), level());
}

void TiledCommandTest::reloadKeepsUnitsAndFlagsThoseOnAWall()
{
    import(level(), {"--fill", "knight"});
    const std::string units = unitsIn(m_out);
    m_folder->write("map.tmx", level("1,1,1,1,3,1,1,1,1,1,1,1"));
    QCOMPARE(jsonFrom({"reload", m_out, "-o", m_out})["stranded"].toArray(), QJsonArray{"knight"});
    QCOMPARE(gridIn(m_out), "..../#.../....");
    QCOMPARE(unitsIn(m_out), units);
    VERIFY_CONTAINS(cli({"validate", m_out}).err, R"(which is a wall; allowed: a floor tile (unit "knight"))");

    const std::string before = contentsOf(m_out);
    m_folder->write("map.tmx", replaced(level(), "obstacles", "renamed"));
    VERIFY_CONTAINS(cli({"reload", m_out, "-o", m_out}).err, R"(there is no layer "obstacles")");
    QCOMPARE(contentsOf(m_out), before);
}

void TiledCommandTest::unitsStayOnTheirCellsWhenAnInfiniteMapGrows()
{
    const auto infinite = [](const std::string& cells) {
        return replaced(tmx(R"(<layer name="walls"><data encoding="csv"><chunk x="-2" y="0" width="5" height="1">)"
                            + cells + "</chunk></data></layer>" + objectLayer(R"(<object type="orc" x="20" y="4"/>)")),
                        R"(infinite="0")", R"(infinite="1")");
    };
    import(infinite("0,0,3,0,3"));
    QCOMPARE(unitsIn(m_out), "foes:orc@1,0 ");
    m_folder->write("map.tmx", infinite("3,0,3,0,3"));
    QCOMPARE(cli({"reload", m_out, "-o", m_out}).status, 0);
    QCOMPARE(gridIn(m_out), "#.#.#");
    QCOMPARE(unitsIn(m_out), "foes:orc@3,0 ");
}

void TiledCommandTest::exportedSamplesComeBackTheSame()
{
    const std::string map = m_folder->path("sample.tmx");
    const QFileInfoList samples =
        QDir(QString::fromStdString(sourcePath("resources/samples"))).entryInfoList({"*.json"});
    QVERIFY(samples.size() > 5);
    for (const QFileInfo& sample : samples) {
        const std::string path = sample.filePath().toStdString();
        QCOMPARE(cli({"export", path, "-o", map}).status, 0);
        QCOMPARE(cli({"import", map, "--into", path, "-o", m_out}).status, 0);
        QCOMPARE(gridIn(m_out), gridIn(path));
        QVERIFY(encounterIn(m_out).map == encounterIn(path).map);
        QCOMPARE(unitsIn(m_out), unitsIn(path));
        QCOMPARE(entriesIn(encounterIn(m_out), Catalog::Zones), entriesIn(encounterIn(path), Catalog::Zones));
    }
    QVERIFY(contentsOf(m_folder->path("sample-terrain.png")).starts_with("\x89PNG"));

    // With no encounter to take them from, the map itself carries the stats and the terrain's effects.
    const std::string ambush = sourcePath("resources/samples/forest-ambush.json");
    cli({"export", ambush, "-o", map});
    cli({"import", map, "-o", m_out});
    QCOMPARE(legendOf(encounterIn(m_out)).all().size(), legendOf(encounterIn(ambush)).all().size());
    QCOMPARE(jsonFrom({"run", m_out})["events"], jsonFrom({"run", ambush})["events"]);
}

void TiledCommandTest::exportSparesTheLinkedMap()
{
    import(level());
    VERIFY_CONTAINS(cli({"export", m_out, "-o", m_folder->path("map.tmx")}).err, "imported from, which would be lost");
    QCOMPARE(contentsOf(m_folder->path("map.tmx")), level());
}

void TiledCommandTest::onlyAnEncounterWithNoRulesGetsTheNewDefaults()
{
    import(level());
    QVERIFY(resolve(encounterIn(m_out)).rules.board.solidDiagonals);
    const std::string hexes = m_folder->write(
        "base.json",
        R"({"format": "sandtable-encounter", "version": 2, "map": {"grid": "hexOddRows", "rows": ["."]}})");
    import(level(), {"--into", hexes});
    QCOMPARE(cli({"reload", m_out, "-o", m_out}).status, 0);
    QVERIFY(!resolve(encounterIn(m_out)).rules.board.solidDiagonals);
    QCOMPARE(resolve(encounterIn(m_out)).grid, GridKind::Square);
}

void TiledCommandTest::unitsArePlacedOnAMapThatHasNone()
{
    const std::string map = hexTmx("x", "odd", csvLayer("ground", "3,3,4,3,3,3,3,3,3,3,3,3"));
    const Finished bare = import(map);
    VERIFY_CONTAINS(bare.out, R"(--tile "t#3=water")");
    VERIFY_CONTAINS(bare.err, "--place SIDE:TYPE=X,Y");
    QCOMPARE(import(map, {"--place", "party:knight=0,0", "--place", "foes:orc=3,2"}).err, "");
    QCOMPARE(unitsIn(m_out), "party:knight@0,0 foes:orc@3,2 ");
    VERIFY_CONTAINS(import(map, {"--tile", "t#3=wall", "--place", "foes:orc=2,0"}).err, "a free tile");
    for (const char* bad : {"orc=1,1", "foes:orc", "foes:orc=1", ""})
        VERIFY_CONTAINS(import(map, {"--place", bad}).err, "as in party:knight=2,3");
}

void TiledCommandTest::tiledsOwnHexMapImportsAndPlays()
{
    const std::string map = sourcePath("../shared/outside/tiled/examples/hexagonal-mini.tmx");
    if (!exists(map))
        QSKIP("Tiled's examples are not part of Sandtable, and are not in ../shared/outside/tiled");
    const QJsonObject done = jsonFrom({"import", map, "-o", m_out, "--tile", "hex mini#13=water", "--place",
                                       "party:knight=10,10", "--place", "foes:orc=13,12"});
    QCOMPARE(done["grid"].toString(), "hexOddRows");
    QCOMPARE(done["width"].toInt(), 20);
    VERIFY_CONTAINS(gridIn(m_out), "www");
    VERIFY_CONTAINS(cli({"run", m_out}).out, " hits ");
}

} // namespace tiled_command_test

SANDTABLE_SUITE(tiled_command_test, TiledCommandTest)
#include "tiled_command_test.moc"
