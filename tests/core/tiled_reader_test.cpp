#include "core/exchange/maps/map_file.h"
#include "core/exchange/tiled/reader.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/support/tiled_maps.h"

#include <QElapsedTimer>

namespace tiled_reader_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

using Files = std::map<std::string, std::string>;

constexpr auto grid = "#..#/.#../#..#";
constexpr auto cells = "3,0,0,3,0,3,0,0,3,0,0,3";
// The same cells, and then a megabyte of empty ones.
constexpr auto plain = "AwAAAAAAAAAAAAAAAwAAAAAAAAADAAAAAAAAAAAAAAADAAAAAAAAAAAAAAADAAAA";
constexpr auto zlib = "eJxjZkAAZjQaGxsAAbwAEA==";
constexpr auto gzip = "H4sIAAAAAAACA2NmQABmNBobGwA04RnpMAAAAA==";
constexpr auto zstd = "KLUv/QRorQAAaAMAAAAAAAAAAAAAAAMCAC81kLtf/h8HqA==";
constexpr auto zstdBomb = "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAPE+FuE=";

Result<tiled::Map> read(const std::string& text, const Files& files = {})
{
    return readTiledMap(text, [&](const std::string& path) {
        return files.contains(path) ? Result<std::string>(files.at(path)) : failure("no such file");
    });
}

Result<tiled::Imported> import(const std::string& text, const Files& files)
{
    const tiled::Mapping mapping{{{"walls", "wall"}}, {{"void", "none"}}, {{"foe", "unit:foes"}}};
    return read(text, files).and_then([&](const tiled::Map& map) {
        tiled::Link link{.file = "m", .mapping = mapping};
        if (map.layers.front().kind == tiled::Layer::Kind::Objects)
            link.mapping.layers.clear();
        return tiled::importMap(map, link, {});
    });
}

// The rows between slashes, or the refusal.
std::string gridOf(const std::string& text, const Files& files = {})
{
    const Result<tiled::Imported> imported = import(text, files);
    if (!imported)
        return toText(imported.error());
    std::string rows;
    for (const std::string& row : imported->encounter.map.rows)
        rows += (rows.empty() ? "" : "/") + row;
    return rows;
}

std::string unitsOf(const std::string& text, const Files& files = {})
{
    const Result<tiled::Imported> imported = import(text, files);
    if (!imported)
        return toText(imported.error());
    std::string units;
    for (const UnitEntry& unit : imported->encounter.units)
        units += unit.id + '@' + toText(resolve(imported->encounter, unit).at) + ' ';
    return units;
}

std::string packed(const std::string& compression, const std::string& data)
{
    return tmx(R"(<layer name="walls" width="4" height="3"><data encoding="base64" compression=")" + compression
               + "\">\n   " + data + "\n  </data></layer>");
}

std::string tmj(const std::string& layer, const std::string& tileset = R"({"firstgid": 1})")
{
    return R"({"type": "map", "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "infinite": false, "tilesets": [)"
        + tileset + R"(], "layers": [)" + layer + "]}";
}

std::string jsonWalls(const std::string& content)
{
    return R"({"type": "tilelayer", "name": "walls", "width": 4, "height": 3, )" + content + "}";
}

std::string jsonCells()
{
    return std::string("\"data\": [") + cells + "]";
}

std::string chunked()
{
    return replaced(tmx(R"(<layer name="walls"><data encoding="csv">
        <chunk x="-16" y="-2" width="2" height="4">0,0,3,0,0,3,3,0</chunk>
        <chunk x="-14" y="-2" width="3" height="4">0,0,0,0,3,0,0,0,0,0,3,0</chunk></data></layer>)"
                        + objectLayer(R"(<object name="orc" type="foe" x="-224" y="0"/>)")),
                    R"(infinite="0")", R"(infinite="1")");
}

std::string isometric(const std::string& objects)
{
    return replaced(replaced(tmx(objectLayer(objects)), "orthogonal", "isometric"), R"(tilewidth="16")",
                    R"(tilewidth="32")");
}

std::string repeated(const std::string& text, int times)
{
    std::string all;
    for (int count = 0; count < times; ++count)
        all += text;
    return all;
}

} // namespace

class TiledReaderTest : public QObject {
    Q_OBJECT

private slots:
    void everyEncodingGivesTheSameGrid();
    void chunksLeftOfTheOriginGiveTheSameGrid();
    void flippedTilesKeepTheirClass();
    void layersInGroupsAreFoundByName();
    void externalTilesetsGiveClassesInEitherFormat();
    void missingTilesetIsListedUnlessItsClassesAreNeeded();
    void typeAndClassGiveTheSameUnits();
    void tileObjectsAreAnchoredAtTheBottom();
    void isometricObjectsAreMeasuredAlongTheGrid();
    void templatesGiveWhatTheObjectLeavesOut();
    void staggeredMapsAreRefused();
    void everyTruncationIsRefused();
    void corruptDataNamesItsLayerAndCause();
    void layerThatInflatesPastItsSizeIsRefusedAtOnce();
    void oversizedMapsNameTheLimit();
    void otherFilesAreNotTakenForMaps();
};

void TiledReaderTest::everyEncodingGivesTheSameGrid()
{
    QCOMPARE(gridOf(tmx(csvLayer("walls", cells))), grid);
    QCOMPARE(gridOf(tmj(jsonWalls(jsonCells()))), grid);
    for (const auto& [compression, data] : Files{{"", plain}, {"zlib", zlib}, {"gzip", gzip}, {"zstd", zstd}}) {
        QCOMPARE(gridOf(packed(compression, data)), grid);
        const std::string json = R"("encoding": "base64", "compression": "C", "data": "D")";
        QCOMPARE(gridOf(tmj(jsonWalls(replaced(replaced(json, "D", data), "C", compression)))), grid);
    }
    const std::string row = R"(<tile gid="3"/><tile/><tile/><tile gid="3"/>)";
    QCOMPARE(gridOf(tmx(R"(<layer name="walls"><data>)" + row + R"(<tile/><tile gid="3"/><tile/><tile/>)" + row
                        + "</data></layer>")),
             grid);
    QCOMPARE(gridOf("\xEF\xBB\xBF" + tmx(csvLayer("walls", "\r\n3,0,0,3,\r\n0,3,0,0,\r\n3,0,0,3\r\n"))), grid);
}

void TiledReaderTest::chunksLeftOfTheOriginGiveTheSameGrid()
{
    QCOMPARE(gridOf(chunked()), grid);
    QCOMPARE(read(chunked())->origin, (Tile{-16, -1}));
    QCOMPARE(unitsOf(chunked()), "orc@2,1 ");
    const std::string chunk = R"("chunks": [{"x": -16, "y": 0, "width": 4, "height": 3, )" + jsonCells() + "}]";
    QCOMPARE(gridOf(replaced(tmj(jsonWalls(chunk)), "false", "true")), grid);
}

void TiledReaderTest::flippedTilesKeepTheirClass()
{
    const std::string flipped = "2147483651,2147483649,1073741825,1073741827,536870913,3758096387,268435457,"
                                "2147483648,536870915,1,1,268435459";
    QCOMPARE(gridOf(tmx(csvLayer("walls", flipped))), grid);
}

void TiledReaderTest::layersInGroupsAreFoundByName()
{
    const std::string nested = R"(<group name="a" visible="0"><group name="b">)" + csvLayer("Walls", cells);
    QCOMPARE(gridOf(tmx(nested + "</group></group>")), grid);
    QCOMPARE(read(tmx(nested + "</group></group>"))->layers.at(0).path, "a/b/Walls");
    QVERIFY(!read(tmx(nested + "</group></group>"))->layers.at(0).isVisible);
    const std::string group = R"({"type": "group", "name": "g", "layers": [)";
    QCOMPARE(gridOf(tmj(group + jsonWalls(jsonCells()) + "]}")), grid);
    VERIFY_CONTAINS(gridOf(tmx(csvLayer("ground", cells))), R"(there is no layer "walls"; the map has "ground")");
}

void TiledReaderTest::externalTilesetsGiveClassesInEitherFormat()
{
    const Files files{{"../art/a.tsx", R"(<tileset><image source="a.png"/><tile id="1" type="void"/></tileset>)"},
                      {"b.tsj", R"({"type": "tileset", "tiles": [{"id": 0, "class": "void"}]})"},
                      {"old.json", R"({"tiles": {"2": {"type": "void"}}})"}};
    const std::string map = tmx(csvLayer("walls", "1,2,2,1,11,12,23,11,21,2,2,1"),
                                R"(<tileset firstgid="1" source="..\art\a.tsx"/><tileset firstgid="11" source="b.tsj"/>
                                   <tileset firstgid="21" source="old.json"/>)");
    QCOMPARE(gridOf(map, files), grid);
    QCOMPARE(read(map, files)->tilesets.at(0).picture.file, "../art/a.png");
    Files broken = files;
    broken["b.tsj"].pop_back();
    VERIFY_CONTAINS(gridOf(map, broken), "b.tsj: line 1");
}

void TiledReaderTest::missingTilesetIsListedUnlessItsClassesAreNeeded()
{
    const std::string map = tmx(csvLayer("walls", cells), R"(<tileset firstgid="1" source="gone.tsx"/>)");
    QCOMPARE(read(map)->notes, std::vector<std::string>{R"(The tileset "gone.tsx": no such file)"});
    VERIFY_CONTAINS(gridOf(map), R"(class "void" cannot be told from others, since the tileset "gone.tsx")");
}

void TiledReaderTest::typeAndClassGiveTheSameUnits()
{
    const std::string object = R"(<object name="orc" type="foe" x="32" y="16" width="16" height="16"/>)";
    QCOMPARE(unitsOf(tmx(objectLayer(object))), "orc@2,1 ");
    QCOMPARE(unitsOf(tmx(objectLayer(replaced(object, "type", "class")))), "orc@2,1 ");
    const std::string layer =
        R"({"type": "objectgroup", "objects": [{"name": "orc", "class": "foe", "x": 47.9, "y": 16}]})";
    QCOMPARE(unitsOf(tmj(layer)), "orc@2,1 ");
    QCOMPARE(unitsOf(tmj(replaced(layer, "class", "type"))), "orc@2,1 ");
}

void TiledReaderTest::tileObjectsAreAnchoredAtTheBottom()
{
    const auto placed = [](const std::string& attributes, const std::string& tileset = {}) {
        return unitsOf(tmx(objectLayer(R"(<object name="orc" )" + attributes + "/>"),
                           R"(<tileset firstgid="1" )" + tileset + R"(><tile id="0" type="foe"/></tileset>)"));
    };
    QCOMPARE(placed(R"(gid="1" x="32" y="32" width="16" height="16")"), "orc@2,1 ");
    QCOMPARE(placed(R"(gid="2147483649" x="32" y="32")"), "orc@2,1 ");
    QCOMPARE(placed(R"(gid="1" x="32" y="32" width="16" height="32")"), "orc@2,1 ");
    QCOMPARE(placed(R"(gid="1" x="32" y="16" width="16" height="16" rotation="90")"), "orc@2,1 ");
    QCOMPARE(placed(R"(gid="1" x="32" y="16" width="16" height="16")", R"(objectalignment="topleft")"), "orc@2,1 ");
}

void TiledReaderTest::isometricObjectsAreMeasuredAlongTheGrid()
{
    QCOMPARE(unitsOf(isometric(R"(<object name="a" type="foe" x="48" y="16" width="16" height="16"/>
                                  <object name="b" type="foe" gid="3" x="32" y="48" width="32" height="64"/>)")),
             "a@3,1 b@1,2 ");
}

void TiledReaderTest::templatesGiveWhatTheObjectLeavesOut()
{
    const Files files{{"t/orc.tx", R"(<template><tileset firstgid="1" source="../a.tsx"/>
                                      <object name="orc" gid="2" width="16" height="16"/></template>)"},
                      {"t/imp.tj", R"({"type": "template", "object": {"name": "imp", "type": "foe"}})"},
                      {"a.tsx", R"(<tileset><tile id="1" type="foe"/></tileset>)"}};
    QCOMPARE(unitsOf(tmx(objectLayer(R"(<object template="t/orc.tx" x="0" y="16"/>
                                        <object template="t/orc.tx" name="chief" x="16" y="16"/>
                                        <object template="t/imp.tj" x="40" y="40"/>)"),
                         R"(<tileset firstgid="50" source="a.tsx"/>)"),
                     files),
             "orc@0,0 chief@1,0 imp@2,2 ");
}

void TiledReaderTest::staggeredMapsAreRefused()
{
    VERIFY_CONTAINS(gridOf(replaced(tmx(csvLayer("walls", cells)), "orthogonal", "staggered")), "found \"staggered");
    VERIFY_CONTAINS(gridOf(replaced(tmj({}), "orthogonal", "staggered")), "square tiles");
}

void TiledReaderTest::everyTruncationIsRefused()
{
    for (const std::string& whole : {level(), chunked(), tmj(jsonWalls(jsonCells()))})
        for (std::size_t length = 0; length < whole.size(); ++length)
            QVERIFY2(!read(whole.substr(0, length)), whole.substr(0, length).c_str());
    VERIFY_CONTAINS(gridOf(level().substr(0, 300)), "ends too soon");
}

void TiledReaderTest::corruptDataNamesItsLayerAndCause()
{
    QCOMPARE(gridOf(tmx(csvLayer("walls", "3,0,x"))),
             R"(line 3: error: layer "walls": entry 3 of its data: found "x"; allowed: a tile's number)");
    VERIFY_CONTAINS(gridOf(tmx(csvLayer("walls", "3,0"))), "only 2 of the 12 tiles");
    VERIFY_CONTAINS(gridOf(tmj(jsonWalls(R"("data": [3, -1])"))), R"(layer "walls": entry 2)");
    VERIFY_CONTAINS(gridOf(packed("", "AA*A")), "not base64");
    VERIFY_CONTAINS(gridOf(packed("zlib", std::string(zlib, 16))), "corrupt");
    VERIFY_CONTAINS(gridOf(packed("zstd", zlib)), "corrupt");
    VERIFY_CONTAINS(gridOf(packed("lzma", zlib)), R"(found "lzma")");
    VERIFY_CONTAINS(gridOf(replaced(level(), R"(tilewidth="16")", R"(tilewidth="0")")), R"(tilewidth: found "0")");
    VERIFY_CONTAINS(gridOf(replaced(level(), R"(x="48")", R"(x="nan")")), R"(object 1: x: found "nan")");
    VERIFY_CONTAINS(gridOf(tmj("7")), "a list of objects");
}

void TiledReaderTest::layerThatInflatesPastItsSizeIsRefusedAtOnce()
{
    // Qt's own framing of zlib data is a length in four bytes.
    const std::string zlibBomb = qCompress(QByteArray(64 << 20, '\0'), 1).mid(4).toBase64().toStdString();
    QElapsedTimer timer;
    timer.start();
    const std::string refusal = R"(layer "walls": its data holds more tiles than its size of 4 x 3)";
    VERIFY_CONTAINS(gridOf(packed("zlib", zlibBomb)), refusal);
    VERIFY_CONTAINS(gridOf(packed("zstd", zstdBomb)), refusal);
    VERIFY_CONTAINS(gridOf(tmx(csvLayer("walls", std::string(cells) + ",0"))), refusal);
    VERIFY_CONTAINS(gridOf(replaced(packed("zlib", zlibBomb), R"("walls" width="4" height="3")",
                                    R"("walls" width="4096" height="4096")")),
                    "larger than the map's 4 x 3");
    QVERIFY(timer.elapsed() < 2000);
}

void TiledReaderTest::oversizedMapsNameTheLimit()
{
    VERIFY_CONTAINS(gridOf(replaced(level(), R"(width="4")", R"(width="257")")),
                    "257 x 3 tiles; the limit is 256 x 256");
    VERIFY_CONTAINS(gridOf(replaced(chunked(), R"(x="-14")", R"(x="900000")")), "the limit is 256 x 256");
    VERIFY_CONTAINS(gridOf(replaced(chunked(), R"(width="2" height="4")", R"(width="999999" height="999999")")),
                    "cells in all its layers");
    VERIFY_CONTAINS(gridOf(tmx(repeated("<group>", 5000) + repeated("</group>", 5000))), "limit of 64 levels");
    VERIFY_CONTAINS(gridOf(tmx(repeated(csvLayer("walls", cells), 129))), "limit of 128 tile layers");
    VERIFY_CONTAINS(gridOf(tmx(objectLayer(repeated(R"(<object type="foe"/>)", 257)))), "limit of 256");
    VERIFY_CONTAINS(gridOf(level() + std::string(std::size_t{16} << 20U, ' ')), "limit of 16 MB");
}

void TiledReaderTest::otherFilesAreNotTakenForMaps()
{
    VERIFY_CONTAINS(gridOf(embeddedTileset), R"(a file of the kind "tileset"; allowed: a Tiled map)");
    VERIFY_CONTAINS(gridOf(R"({"format": "sandtable-encounter"})"), "sandtable-encounter");
    VERIFY_CONTAINS(gridOf("{}"), "not a Tiled map");
    VERIFY_CONTAINS(gridOf("a,b,c"), "a Tiled map in XML or JSON");
}

} // namespace tiled_reader_test

SANDTABLE_SUITE(tiled_reader_test, TiledReaderTest)
#include "tiled_reader_test.moc"
