#include "core/api/encounter_data.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/battles/observation_json.h"
#include "core/files/battles/replay_file.h"
#include "core/files/battles/report_codec.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/ability_text.h"
#include "core/wording/command_text.h"
#include "core/wording/event_text.h"
#include "core/wording/foresight_text.h"
#include "core/wording/refusal_text.h"

namespace sandtable::api {
namespace {

Unit unitOf(const World& world, UnitId id)
{
    const UnitSpec& spec = world.spec(id);
    const sandtable::Tile at = world.tileOf(id);
    return {.id = spec.id,
            .name = spec.name.empty() ? spec.id : spec.name,
            .side = spec.side,
            .at = {at.x, at.y},
            .healthLeft = world.healthLeft(id),
            .health = world.healthOf(id),
            .isStanding = world.isStanding(id),
            .size = world.sizeOf(id),
            .facing = nameOfHeading(world.unit(id).facing)};
}

std::map<Cell, int> movesLeftByCell(const sandtable::Battle& battle, UnitId id)
{
    std::map<Cell, int> byCell;
    if (battle.scenario().isRealTime() || !battle.world().isStanding(id))
        return byCell;
    const Reach& reach = battle.reach(id);
    for (std::size_t place = 0; const int left : reach.movesLeft())
        byCell.emplace(reach.destinations()[place++], left);
    return byCell;
}

// Read from the JSON, so that the names are those of the command line and the manual.
Event eventOf(const OutJson& json, std::string text)
{
    Event event{.type = json.value("type", ""),
                .tick = json.value("tick", std::int64_t{0}),
                .unit = json.value("unit", ""),
                .target = json.value("target", ""),
                .amount = json.value("amount", std::int64_t{0}),
                .to = {},
                .text = std::move(text),
                .json = dumped(json)};
    if (const auto to = json.find("to"); to != json.end())
        event.to = Tile{to->at(0).get<int>(), to->at(1).get<int>()};
    return event;
}

} // namespace

struct Battle::Data {
    Data(Encounter source, Timeline recorded, std::size_t taken)
        : encounter(std::move(source))
        , timeline(std::move(recorded))
        , controllers(timeline.scenario())
        , eventsTaken(taken)
    {
    }

    const World& world() const { return timeline.head().world(); }

    UnitId find(const std::string& id) const
    {
        const Result<UnitId> unit = timeline.scenario().findUnit(id);
        if (!unit)
            throw Error(unit.error().message);
        return *unit;
    }

    void throwIfFaulty() const
    {
        if (world().state().fault)
            throw errorOf({*world().state().fault});
    }

    Encounter encounter;
    Timeline timeline;
    Controllers controllers;
    std::size_t eventsTaken;
};

Battle::Battle(const Encounter& encounter, std::uint64_t seed)
    : Battle(std::make_unique<Data>(encounter, Timeline(encounter.m_data->scenario, {seed, 0}), 0))
{
}

Battle::Battle(std::unique_ptr<Data> data)
    : m_data(std::move(data))
{
}

Battle::Battle(Battle&& other) noexcept = default;
Battle& Battle::operator=(Battle&& other) noexcept = default;
Battle::~Battle() = default;

Battle Battle::restore(const std::string& replay)
{
    Diagnostics diagnostics;
    std::optional<Replay> read = readReplay(replay, diagnostics);
    if (!read)
        throw errorOf(diagnostics);
    if (read->differsAtStep)
        throw Error("the battle differs from its recording at step " + std::to_string(*read->differsAtStep));
    const ScenarioPtr scenario = read->timeline.sharedScenario();
    for (const UnitId unit : scenario->unitIds())
        if (!scenario->unit(unit).spec.story.file.empty())
            throw Error("this program cannot play Ink stories");
    Encounter encounter(std::make_shared<Encounter::Data>(Encounter::Data{scenario, std::move(diagnostics)}));
    const std::size_t recorded = read->timeline.events().size();
    return Battle(std::make_unique<Data>(std::move(encounter), std::move(read->timeline), recorded));
}

Encounter Battle::encounter() const
{
    return m_data->encounter;
}

std::vector<Unit> Battle::units() const
{
    return collected(m_data->timeline.scenario().unitIds(),
                     [&](const UnitId id) { return unitOf(m_data->world(), id); });
}

std::optional<Unit> Battle::activeUnit() const
{
    const std::optional<UnitId> id = m_data->timeline.head().activeUnit();
    return id ? std::optional(unitOf(m_data->world(), *id)) : std::nullopt;
}

bool Battle::isOver() const
{
    return m_data->timeline.head().isOver();
}

std::optional<std::string> Battle::winner() const
{
    const std::optional<Outcome>& outcome = m_data->world().state().outcome;
    if (!outcome || !outcome->winner)
        return std::nullopt;
    return m_data->timeline.scenario().sideName(*outcome->winner);
}

std::vector<Tile> Battle::reach(const std::string& unit) const
{
    return collected(movesLeftByCell(m_data->timeline.head(), m_data->find(unit)), [this](const auto& entry) {
        const sandtable::Tile tile = m_data->world().grid().tileAt(entry.first);
        return Tile{tile.x, tile.y};
    });
}

std::vector<int> Battle::movesLeft(const std::string& unit) const
{
    return collected(movesLeftByCell(m_data->timeline.head(), m_data->find(unit)),
                     [](const auto& entry) { return entry.second; });
}

std::vector<std::string> Battle::targets(const std::string& unit) const
{
    const UnitId id = m_data->find(unit);
    const World& world = m_data->world();
    if (!world.isStanding(id))
        return {};
    std::vector<std::string> ids;
    for (const UnitId other : world.scenario().unitIds()) {
        const std::optional<Refusal> refusal = world.scenario().isRealTime()
            ? realtime::checkStrike(world, id, other)
            : checkTarget(world, id, world.cellOf(id), other);
        if (!refusal)
            ids.push_back(world.spec(other).id);
    }
    return ids;
}

Forecast Battle::forecast(const std::string& attacker, const std::string& target) const
{
    const sandtable::Forecast& odds =
        sandtable::forecast(m_data->world(), m_data->find(attacker), m_data->find(target));
    if (odds.fault)
        throw Error("a formula gives no number for " + inQuotes(attacker) + " against " + inQuotes(target));
    return {odds.hitChance.probability(), odds.criticalChance.probability(), odds.minDamage, odds.maxDamage};
}

std::vector<Action> Battle::actions(const std::string& unit) const
{
    const UnitId id = m_data->find(unit);
    const World& world = m_data->world();
    std::vector<ActionId> all = world.scenario().unit(id).weapons;
    std::ranges::copy(abilitiesOf(world, id), std::back_inserter(all));
    return collected(all, [&](ActionId held) {
        const sandtable::Action& action = world.arsenal()[held];
        std::map<std::string, int> costs;
        for (const Cost& cost : action.costs)
            costs.emplace(world.arsenal()[cost.resource].name, cost.amount);
        return Action{.name = action.spec.name,
                      .isWeapon = action.weapon.has_value(),
                      .isReady =
                          !checkCosts(world, id, action.costs) && (action.weapon || !checkReady(world, id, held)),
                      .costs = costs,
                      .minRange = action.spec.minRange,
                      .maxRange = action.spec.maxRange,
                      .shape = nameOf(action.spec.shape),
                      .area = action.spec.area,
                      .text = abilitySummary(world.scenario(), held)};
    });
}

std::vector<Resource> Battle::resources(const std::string& unit) const
{
    const UnitId id = m_data->find(unit);
    const World& world = m_data->world();
    std::vector<Resource> all;
    for (const ResourceSpec& spec : world.arsenal().resources)
        all.push_back(
            {spec.name, world.resources(id)[all.size()], maximumOf(world, id, static_cast<ResourceId>(all.size()))});
    return all;
}

Outcomes Battle::outcomes(const std::string& order) const
{
    const World& world = m_data->world();
    const Result<Foresight> seen = splitWords(order).and_then(
        [&](const std::vector<std::string>& words) { return forecastOrder(m_data->timeline.head(), words); });
    if (!seen)
        throw errorOf({seen.error()});
    Outcomes outcomes{seen->isExact, {}, partLines(world.scenario(), *seen)};
    for (const UnitId unit : world.scenario().unitIds())
        if (!world.isSpare(unit))
            outcomes.health.emplace(world.spec(unit).id, seen->units[indexOf(unit)].health);
    return outcomes;
}

std::optional<std::string> Battle::command(const std::string& line)
{
    Timeline& timeline = m_data->timeline;
    const Result<std::vector<std::string>> words = splitWords(line);
    if (!words)
        return words.error().message;
    if (words->empty())
        return "the line holds no command";
    const Result<Command> parsed = parseCommand(timeline.scenario(), *words);
    if (!parsed)
        return parsed.error().message;
    if (const std::optional<Refusal> refusal = timeline.submit(*parsed))
        return describe(timeline.head(), *parsed, *refusal);
    m_data->throwIfFaulty();
    return std::nullopt;
}

void Battle::advance(const std::string& playersUnit)
{
    const std::optional<UnitId> held = playersUnit.empty() ? std::nullopt : std::optional(m_data->find(playersUnit));
    Timeline& timeline = m_data->timeline;
    if (isOver())
        return;
    if (timeline.scenario().isRealTime())
        timeline.playTick(m_data->controllers, held);
    else
        playOneDecision(timeline.head(), m_data->controllers,
                        [&](const Command& order, Origin by) { expectAccepted(timeline.submit(order, by)); });
    m_data->throwIfFaulty();
}

std::vector<Event> Battle::takeEvents()
{
    const Scenario& scenario = m_data->timeline.scenario();
    const std::span<const sandtable::Event> fresh = m_data->timeline.events().subspan(m_data->eventsTaken);
    auto events = collected(fresh, [&](const sandtable::Event& event) {
        return eventOf(toJsonValue(scenario, event), describe(scenario, event.what));
    });
    m_data->eventsTaken += fresh.size();
    return events;
}

std::string Battle::save() const
{
    return writeReplay(m_data->timeline, m_data->timeline.lastStep());
}

} // namespace sandtable::api
