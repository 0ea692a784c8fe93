#include "tests/fuzz/exchange_readers.h"

#include "core/exchange/logs/log_file.h"
#include "core/exchange/maps/other_editors.h"
#include "core/exchange/monsters/monster_import.h"
#include "core/exchange/sheets/sheet_link.h"
#include "core/exchange/sheets/type_export.h"
#include "core/exchange/tiled/guess.h"
#include "core/exchange/tiled/import.h"
#include "core/exchange/write_back/map_link.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/scenario/validation.h"
#include "tests/fuzz/promises.h"

#include <zlib.h>

namespace sandtable::fuzz {
namespace {

Result<std::string> noFile(const std::string& path)
{
    return tl::make_unexpected(errorAt(path, "not found"));
}

void requireWriteBackKeepsBytes(const Result<CounterpartPtr>& linked)
{
    const Result<Settlement> settled = linked.and_then([](const CounterpartPtr& file) {
        return file->settle(withTreatments(file->differences(), SyncWay::WriteBack));
    });
    require(!settled || settled->bytes == (*linked)->bytes(), "writing back with no change changes no byte");
}

// It may be refused, since it must read back as it was meant.
void writeBack(const Result<CounterpartPtr>& linked)
{
    if (linked)
        if (const Result<Settlement> settled =
                (*linked)->settle(withTreatments((*linked)->differences(), SyncWay::WriteBack, Winner::Mine)))
            requireSaveKeepsIt(settled->encounter);
}

void feedMap(std::string_view bytes, const MapReading& read)
{
    const Result<tiled::Map> map = read(bytes);
    Result<tiled::Imported> imported = map.and_then([](const tiled::Map& loaded) {
        return tiled::importMap(loaded, {.file = "/map", .mapping = tiled::guessMapping(loaded, {}, {})}, {});
    });
    if (!imported)
        return;
    Encounter& encounter = imported->encounter;
    validate(encounter);
    requireSaveKeepsIt(encounter);
    requireWriteBackKeepsBytes(compareWithMap(encounter, {}, std::string(bytes), read));
    if (!encounter.units.empty()) {
        encounter.units.front().settings.values.insert_or_assign("at", Tile());
        encounter.units.front().settings.values.insert_or_assign("stats.health", std::int64_t{77});
        encounter.units.back() = {
            "new", encounter.units.front().type, {{{"side", std::string(foesSide)}, {"at", Tile{0, 1}}}, {}}};
    }
    writeBack(compareWithMap(encounter, {}, std::string(bytes), read));
}

std::string littleEndian(std::initializer_list<std::pair<std::size_t, int>> numbersAndSizes)
{
    std::string bytes;
    for (const auto& [number, size] : numbersAndSizes)
        for (int place = 0; place < size; ++place)
            bytes += static_cast<char>(number >> (8 * place));
    return bytes;
}

std::string archiveOf(std::string_view parts)
{
    std::string archive;
    std::string index;
    std::size_t count = 0;
    for (; parts.starts_with('\f'); ++count) {
        const std::string_view part = parts.substr(1, parts.find('\f', 1) - 1);
        parts.remove_prefix(part.size() + 1);
        const std::string name(part.substr(0, part.find('\n')));
        const std::string_view text = part.substr(std::min(part.size(), name.size() + 1));
        const std::size_t sum = crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
        const std::string header =
            littleEndian({{20, 2}, {0, 8}, {sum, 4}, {text.size(), 4}, {text.size(), 4}, {name.size(), 2}, {0, 2}});
        index.append("PK\1\2\24")
            .append(1, '\0')
            .append(header)
            .append(littleEndian({{0, 2}, {0, 8}, {archive.size(), 4}}))
            .append(name);
        archive.append("PK\3\4").append(header).append(name).append(text);
    }
    return archive + index + "PK\5\6"
        + littleEndian({{0, 4}, {count, 2}, {count, 2}, {index.size(), 4}, {archive.size(), 4}, {0, 2}});
}

const Encounter& d20Duel()
{
    static const Encounter duel = [] {
        Encounter encounter = reopened(R"({"format": "sandtable-encounter", "version": 2,
            "rulebook": ")" SANDTABLE_SOURCE_DIR R"(/resources/rulebooks/d20.json", "rules": {"counterAttacks": true},
            "map": {"rows": ["....", ".#:.", "...."]},
            "units": [{"id": "a", "type": "wizard", "at": [0, 0]}, {"id": "b", "type": "drake", "side": "foes", "at": [1, 0]},
                      {"id": "c", "type": "wolf", "side": "foes", "at": [3, 2]}]})");
        Diagnostics faults;
        attachRulebook(encounter, {}, faults);
        require(validate(encounter).empty(), "the duel is playable");
        return encounter;
    }();
    return duel;
}

} // namespace

void feedTiled(std::string_view bytes)
{
    const std::size_t end = std::min(bytes.find('\f'), bytes.size());
    const std::string project = end < bytes.size() ? "game.tiled-project" : "";
    const auto readFile = [&](const std::string& path) {
        return path == project ? std::string(bytes.substr(end + 1)) : noFile(path);
    };
    feedMap(bytes.substr(0, end), [&](std::string_view map) { return readTiledMap(map, readFile, project); });
}

void feedLdtk(std::string_view bytes)
{
    feedMap(bytes, [](std::string_view project) { return readLdtkLevel(project, {}, noFile); });
}

void feedUniversalVtt(std::string_view bytes)
{
    feedMap(bytes, readUniversalVtt);
}

void feedSheet(std::string_view bytes)
{
    const Result<Sheet> sheet = readSheet(bytes);
    if (!sheet)
        return;
    const Encounter blank = reopened(R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": [".."]}})");
    ColumnUses uses = guessColumns(*sheet, blank);
    makeStatsOfNumbers(*sheet, uses);
    TypeImport done = importTypes(*sheet, uses, blank);
    if (!done.encounter)
        return;
    Encounter& encounter = *done.encounter;
    require(done.types.empty() || readSheet(exportTypes(encounter, ',')).has_value(), "an export can be read");
    linkSheet(encounter, *sheet, uses, {"types", {}, {}});
    requireSaveKeepsIt(encounter);
    requireWriteBackKeepsBytes(compareWithSheet(encounter, false, "types", std::string(bytes)));
    for (auto& [name, type] : encounter.unitTypes)
        for (const char* key : {"stats.health", "weapon.power", "weapon.maxRange"})
            type.values.insert_or_assign(key, std::int64_t{77});
    writeBack(compareWithSheet(encounter, false, "types", std::string(bytes)));
}

void feedWorkbook(std::string_view bytes)
{
    feedSheet(bytes.starts_with('\f') ? archiveOf(bytes) : std::string(bytes));
}

void feedMonsters(std::string_view bytes)
{
    const Result<d20::MonsterImport> done = d20::readBestiary(bytes).and_then(
        [](const d20::Bestiary& read) { return d20::importMonsters(read.monsters, d20Duel(), false); });
    if (!done)
        return;
    requireSaveKeepsIt(done->encounter);
    require(!toText(*done, {}).empty() && !toJson(*done, {}).empty(), "it can be printed");
}

void feedLog(std::string_view bytes)
{
    const Result<Verification> found =
        readGameLog(bytes).and_then([](const GameLog& log) { return verify(d20Duel(), log); });
    require(!found || (!toText(*found).empty() && !toJson(*found).empty()), "it can be printed");
}

} // namespace sandtable::fuzz
