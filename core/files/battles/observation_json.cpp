#include "core/files/battles/observation_json.h"

#include "core/base/lists.h"
#include "core/battle/battle.h"
#include "core/dialogue/dialogue.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/circumstances.h"
#include "core/rules/objectives/objectives.h"

namespace sandtable {
namespace {

OutJson seenStatsJson(const World& world, UnitId unit)
{
    const std::vector<double> stats = currentStats(world, unit);
    OutJson json = OutJson::object();
    for (std::size_t stat = 0; stat < indexOf(Stat::FirstOwn); ++stat)
        json[std::string(builtInStatNames[stat])] = numberJson(stats[stat]);
    for (std::size_t stat = indexOf(Stat::FirstOwn); const auto& [name, written] : world.spec(unit).extraStats)
        json[name] = numberJson(stats[stat++]);
    return json;
}

void addKit(OutJson& json, const World& world, UnitId unit)
{
    const auto actionJson = [&](ActionId id) {
        const AbilitySpec& spec = world.arsenal()[id].spec;
        return OutJson{{"name", spec.name}, {"minRange", spec.minRange}, {"maxRange", spec.maxRange}};
    };
    json["weapons"] = collected(world.scenario().unit(unit).weapons, actionJson);
    json["abilities"] = collected(abilitiesOf(world, unit), [&](ActionId id) {
        OutJson ability = actionJson(id);
        ability.update({{"area", world.arsenal()[id].spec.area},
                        {"affects", nameOf(world.arsenal()[id].affects)},
                        {"ready", !checkReady(world, unit, id)}});
        return ability;
    });
    json["resources"] = OutJson::object();
    for (const ResourceId resource : world.scenario().unit(unit).resources)
        json["resources"][world.arsenal()[resource].name] = world.resources(unit)[indexOf(resource)];
    json["statuses"] = OutJson::array();
    for (const Affliction& affliction : world.state().afflictions)
        if (affliction.unit == unit)
            json["statuses"].push_back(world.arsenal()[affliction.status].name);
}

void addActivity(OutJson& json, const World& world, UnitId unit)
{
    // In the order of the Phase enumerators.
    constexpr std::array phases{"windUp", "swing", "cooldown", "ready"};
    const realtime::AttackProgress progress = realtime::progressOf(world, unit);
    const std::optional<UnitId> target = world.blow(unit).target;
    const Stride& stride = world.stride(unit);
    json["attack"] = {{"phase", phases[indexOf(progress.phase)]},
                      {"msLeft", progress.ticksLeft * realtime::tickMs},
                      {"target", target ? OutJson(world.spec(*target).id) : OutJson()}};
    json["walking"] = !stride.route.empty();
}

// Only what sets it apart from most units.
void addMobility(OutJson& json, const World& world, UnitId unit)
{
    const Mobility& own = world.spec(unit).mobility;
    const auto add = [&](const char* key, auto member) {
        if (own.*member != Mobility().*member)
            json[key] = own.*member;
    };
    add("size", &Mobility::size);
    add("movementType", &Mobility::type);
    add("flies", &Mobility::flies);
    add("holdsZone", &Mobility::holdsZone);
    add("ignoresZones", &Mobility::ignoresZones);
    if (!own.terrainCosts.empty())
        json["terrainCosts"] = costsJson(own.terrainCosts);
    if (!world.scenario().source().map.heights.empty())
        json.update({{"climb", own.climb}, {"jump", own.jump}});
}

OutJson seenUnitJson(const World& world, UnitId unit)
{
    const UnitSpec& spec = world.spec(unit);
    OutJson json{{"id", spec.id},
                 {"type", spec.type},
                 {"side", spec.side},
                 {"at", pairJson(world.tileOf(unit))},
                 {"healthLeft", world.healthLeft(unit)},
                 {"standing", world.isStanding(unit)},
                 {"knockedOut", world.isKnockedOut(unit)},
                 {"faceDown", world.isFaceDown(unit)},
                 {"away", world.isAway(unit)},
                 {"hostile", world.isHostile(unit)},
                 {"prop", spec.isProp},
                 {"stats", seenStatsJson(world, unit)}};
    if (world.arsenal().readsFacing || world.rules().board.facing != FacingRule::ByStep)
        json["facing"] = nameOfHeading(world.unit(unit).facing);
    addMobility(json, world, unit);
    addKit(json, world, unit);
    if (world.scenario().isRealTime())
        addActivity(json, world, unit);
    return json;
}

// By tile, since list order would tell which is which.
OutJson cardsJson(const Observation& seen)
{
    const World& world = seen.world();
    std::vector<UnitId> cards;
    std::ranges::copy_if(world.scenario().unitIds(), std::back_inserter(cards),
                         [&](UnitId unit) { return seen.hides(unit) && !world.isAway(unit); });
    std::ranges::sort(cards, {}, [&](UnitId unit) { return world.cellOf(unit); });
    return collected(cards, [&](UnitId unit) {
        OutJson card{{"side", world.spec(unit).side}, {"at", pairJson(world.tileOf(unit))}};
        if (world.sizeOf(unit) > 1)
            card["size"] = world.sizeOf(unit);
        return card;
    });
}

OutJson objectivesJson(const Observation& seen)
{
    // In the order of the Standing enumerators.
    constexpr std::array standings{"pending", "holding", "met", "failed"};
    const auto nameOrNull = [](const std::string& name) { return name.empty() ? OutJson() : OutJson(name); };
    OutJson list = OutJson::array();
    for (const Aim& aim : seen.world().scenario().plot().aims)
        list.push_back({{"name", aim.spec.name},
                        {"kind", nameOf(aim.spec.kind)},
                        {"unit", aim.unit && !seen.hides(*aim.unit) ? OutJson(aim.spec.unit) : OutJson()},
                        {"zone", nameOrNull(aim.spec.zone)},
                        {"partOf", nameOrNull(aim.spec.partOf)},
                        {"standing", standings[indexOf(standingOf(seen.world(), list.size()))]}});
    return list;
}

OutJson conversationJson(const World& world)
{
    const std::optional<Conversation>& open = world.state().conversation;
    if (!open)
        return {};
    const Passage& passage = world.unit(open->listener).story->passage;
    return {{"talker", world.spec(open->talker).id},
            {"listener", world.spec(open->listener).id},
            {"lines", collected(passage.lines, &StoryLine::text)},
            {"choices", passage.choices}};
}

} // namespace

OutJson pairJson(Tile tile)
{
    return OutJson::array({tile.x, tile.y});
}

OutJson costsJson(const NamedValues& costs)
{
    OutJson json = OutJson::object();
    for (const auto& [name, cost] : costs)
        if (const double* number = std::get_if<double>(&cost))
            json[name] = numberJson(*number);
    return json;
}

std::string nameOfHeading(Tile heading)
{
    const std::vector<std::string>& names = enumeratorNames<Facing>();
    for (std::size_t place = 0; place < names.size(); ++place)
        if (directionOf(static_cast<Facing>(place)) == heading)
            return names[place];
    return names.front();
}

OutJson observationJson(const Observation& seen)
{
    const World& world = seen.world();
    OutJson json;
    if (world.scenario().isRealTime()) {
        json["ms"] = countOf(world.state().tick) * realtime::tickMs;
    } else {
        json = {{"turn", world.state().turnsBegun}, {"round", world.round()}, {"turnOrder", OutJson::array()}};
        for (const turns::OrderEntry& entry : turns::order(world))
            if (world.isFighter(entry.unit))
                json["turnOrder"].push_back(world.spec(entry.unit).id);
    }
    json["units"] = OutJson::array();
    for (const UnitId unit : world.scenario().unitIds())
        if (!seen.hides(unit) && !world.isSpare(unit))
            json["units"].push_back(seenUnitJson(world, unit));
    json["cards"] = cardsJson(seen);
    json["objectives"] = objectivesJson(seen);
    json["changedTiles"] = collected(world.state().repaints, [&](const auto& repaint) {
        return OutJson{{"at", pairJson(world.grid().tileAt(repaint.first))},
                       {"glyph", std::string(1, world.grid().terrainAt(repaint.first).glyph)}};
    });
    json["conversation"] = conversationJson(world);
    return json;
}

} // namespace sandtable
