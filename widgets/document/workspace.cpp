#include "widgets/document/workspace.h"

namespace sandtable {

Workspace::Workspace()
{
    const auto measure = [this] { odds.measure(document.scenario(), branches.seed().seed); };
    connect(&document, &Document::checked, this, measure);
    connect(&branches, &Branches::seedChanged, this, measure);
    connect(&playback, &Playback::timelineChanged, this, &Workspace::loadBattleArt);
    connect(&document, &Document::opened, this, [this] {
        odds.clear();
        selection.ask({});
        selection.point({});
        const std::vector<UnitEntry>& units = document.encounter().units;
        selection.select(units.empty() ? std::vector<std::string>() : std::vector{units.front().id});
    });
}

std::optional<UnitId> Workspace::focusUnit() const
{
    const Battle* battle = playback.battle();
    if (battle == nullptr)
        return std::nullopt;
    if (!selection.units().empty())
        if (const auto index = findUnit(battle->scenario().source(), selection.units().front()))
            return static_cast<UnitId>(*index);
    return battle->activeUnit();
}

std::optional<Tile> Workspace::questionedTile(const World& world) const
{
    if (const auto* tile = std::get_if<Tile>(&selection.question()))
        return *tile;
    if (const auto* id = std::get_if<std::string>(&selection.question()))
        if (const auto index = findUnit(world.scenario().source(), *id))
            return world.tileOf(static_cast<UnitId>(*index));
    return std::nullopt;
}

void Workspace::pick(UnitId unit)
{
    const std::string id = playback.battle()->world().spec(unit).id;
    selection.select({id});
    selection.ask(id);
}

void Workspace::loadBattleArt()
{
    std::vector<UnitSpec> units;
    if (const Battle* battle = playback.battle())
        for (const UnitId unit : battle->scenario().unitIds())
            units.push_back(battle->world().spec(unit));
    m_battleArt = document.sprites().artOf(units);
}

} // namespace sandtable
