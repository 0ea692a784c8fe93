#include "tests/support/fight.h"

#include "core/model/field_path.h"
#include "core/players/ai.h"
#include "core/rules/actions/strikes.h"
#include "core/scenario/validation.h"
#include "core/wording/command_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/refusal_text.h"
#include "tests/support/files.h"

#include <cctype>
#include <stdexcept>
#include <utility>

namespace sandtable::test {
namespace {

constexpr std::string_view sharedType = "all";

template <typename T>
T orThrow(Result<T> result)
{
    if (!result)
        throw std::invalid_argument(toText(result.error()));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator)
            parts.emplace_back();
        else
            parts.back() += letter;
    }
    return parts;
}

UnitEntry drawnUnit(char letter, Tile at)
{
    UnitEntry unit{std::string(1, letter), std::string(sharedType), {}};
    unit.settings.values = {{"side", std::string(letter < 'a' ? partySide : foesSide)}, {"at", at}};
    return unit;
}

void addEntryNamedIn(Encounter& encounter, const std::string& assignment)
{
    const std::vector<std::string> parts = split(assignment, '.');
    for (const CatalogInfo& info : catalogInfos)
        if (parts.size() > 2 && parts[0] == info.key)
            encounter.catalogs[indexOf(info.catalog)].try_emplace(parts[1]);
}

std::string withFullPath(const std::string& assignment)
{
    const std::string owner = assignment.substr(0, assignment.find('.'));
    if (owner == sharedType)
        return "unitTypes." + assignment;
    return owner.size() == 1 ? "units." + assignment : assignment;
}

void addEdges(TileMap& map, const std::string& text)
{
    const std::vector<std::string>& kinds = enumeratorNames<EdgeKind>();
    const auto tileIn = [](const std::string& word) {
        return Tile{std::stoi(split(word, ',').at(0)), std::stoi(split(word, ',').at(1))};
    };
    for (const std::string& edge : split(text, ';')) {
        const std::vector<std::string> words = split(edge, ' ');
        map.edges[Edge::between(tileIn(words.at(1)), tileIn(words.at(2)))] =
            static_cast<EdgeKind>(std::ranges::find(kinds, words.front()) - kinds.begin());
    }
}

} // namespace

Encounter encounterFrom(std::string_view picture, const Overrides& overrides)
{
    Encounter encounter;
    encounter.map.rows = split(picture, '/');
    encounter.unitTypes[std::string(sharedType)].values["weapon.power"] = std::int64_t{4};
    for (int y = 0; y < encounter.map.height(); ++y)
        for (int x = 0; x < encounter.map.width(); ++x)
            if (char& glyph = encounter.map.glyphAt({x, y}); std::isalpha(static_cast<unsigned char>(glyph)) != 0)
                encounter.units.push_back(drawnUnit(std::exchange(glyph, floorGlyph), {x, y}));
    for (const std::string& assignment : overrides) {
        addEntryNamedIn(encounter, assignment);
        const std::string value = assignment.substr(assignment.find('=') + 1);
        if (assignment.starts_with("heights="))
            encounter.map.heights = split(value, '/');
        else if (assignment.starts_with("edges="))
            addEdges(encounter.map, value);
        else
            orThrow(applyOverride(encounter, withFullPath(assignment)));
    }
    return encounter;
}

Overrides operator+(Overrides some, const Overrides& more)
{
    some.insert(some.end(), more.begin(), more.end());
    return some;
}

std::string errorsIn(std::string_view picture, const Overrides& overrides)
{
    return linesOf(validate(encounterFrom(picture, overrides)));
}

ScenarioPtr compiled(Encounter encounter)
{
    const auto scenario = Scenario::compile(std::move(encounter));
    if (!scenario)
        throw std::invalid_argument(toText(scenario.error().front()));
    return *scenario;
}

ScenarioPtr scenarioFrom(std::string_view picture, const Overrides& overrides)
{
    return compiled(encounterFrom(picture, overrides));
}

Fight::Fight(std::string_view picture, const Overrides& overrides)
    : m_timeline(scenarioFrom(picture, overrides), {})
{
}

UnitId Fight::id(char letter) const
{
    return orThrow(m_timeline.scenario().findUnit(std::string(1, letter)));
}

Command Fight::parse(std::string_view line) const
{
    return orThrow(parseCommand(m_timeline.scenario(), orThrow(splitWords(line))));
}

std::optional<Refusal> Fight::check(std::string_view line) const
{
    return battle().check(parse(line));
}

void Fight::play(std::string_view lines)
{
    for (const std::string& line : split(lines, ';')) {
        const Command command = parse(line);
        if (const auto refusal = m_timeline.submit(command))
            throw std::invalid_argument(line + ": " + describe(battle(), command, *refusal));
    }
}

void Fight::playOut()
{
    Controllers controllers(m_timeline.scenario());
    m_timeline.playOn(controllers);
}

void Fight::coast(int ms)
{
    for (int tick = 0; tick < realtime::ticksIn(ms) && !battle().isOver(); ++tick)
        play("next");
}

void Fight::wait(int ms)
{
    Controllers controllers(m_timeline.scenario());
    for (int tick = 0; tick < realtime::ticksIn(ms) && !battle().isOver(); ++tick)
        m_timeline.playTick(controllers, std::nullopt);
}

std::string Fight::passTurns(int count)
{
    std::string actors;
    for (int turn = 0; turn < count; ++turn) {
        play("next");
        actors += letter(battle().activeUnit().value());
        play(std::string("end ") + actors.back());
    }
    return actors;
}

std::string Fight::order() const
{
    std::string letters;
    for (const turns::OrderEntry& entry : turns::order(world()))
        letters += letter(entry.unit);
    return letters;
}

std::string Fight::targets(char letter) const
{
    std::string letters;
    for (const UnitId target : targetsOf(world(), id(letter)))
        letters += this->letter(target);
    return letters;
}

std::string Fight::draw(std::span<const Cell> marked) const
{
    TileMap map = m_timeline.scenario().source().map;
    for (const UnitId unit : m_timeline.scenario().unitIds())
        map.glyphAt(world().tileOf(unit)) = letter(unit);
    for (const Cell cell : marked)
        map.glyphAt(world().grid().tileAt(cell)) = '*';
    std::string picture;
    for (const std::string& row : map.rows)
        picture += picture.empty() ? row : '/' + row;
    return picture;
}

std::string Fight::reach(char letter) const
{
    return draw(battle().reach(id(letter)).destinations());
}

Explanation Fight::explain(char letter) const
{
    return Ai(m_timeline.scenario()).explain(battle(), id(letter));
}

std::string Fight::decision(char letter) const
{
    const Explanation explanation = explain(letter);
    return std::string(infoOf(explanation.decision.behavior).label) + ": " + headline(world(), explanation);
}

std::string Fight::result() const
{
    const std::optional<Outcome>& outcome = state().outcome;
    if (!outcome)
        return "unfinished";
    return outcome->winner ? m_timeline.scenario().sideName(*outcome->winner) : "draw";
}

} // namespace sandtable::test
