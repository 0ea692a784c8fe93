#include "widgets/models/workspace.h"

namespace sandtable {
namespace {

// Among the battle's units, since the encounter does not list those that are summoned.
std::optional<UnitId> unitOnBoard(const World& world, const std::string& id)
{
    const std::span<const UnitId> units = world.scenario().unitIds();
    const auto found = std::ranges::find_if(units, [&](UnitId unit) { return world.spec(unit).id == id; });
    return found != units.end() && !world.isAway(*found) ? std::optional(*found) : std::nullopt;
}

} // namespace

Workspace::Workspace(Preferences& sharedPreferences, const ProjectFiles& sharedProject)
    : preferences(sharedPreferences)
    , project(sharedProject)
{
    const auto followMode = [this] { tint.setLabInFront(preferences.mode() == Mode::Balance); };
    connect(&preferences, &Preferences::modeChanged, this, followMode);
    followMode();
    connect(&document, &Document::checked, this, &Workspace::problemsChanged);
    connect(&odds, &OddsLadder::changed, this, [this] {
        if (const bool hasFault = odds.fault().has_value(); std::exchange(m_hadFault, hasFault) != hasFault)
            emit problemsChanged();
    });
    connect(&branches, &Branches::noticed, this, &Workspace::noticed);
    // Every panel follows the cursor, so showing the same step again redraws them all.
    connect(&viewpoint, &Viewpoint::changed, this, [this] { playback.seek(playback.step()); });
    connect(&branches, &Branches::seedChanged, this, [this] { odds.setSeed(branches.seed().seed); });
    // The step from a draft back to its encounter changes the odds, but is no edit of either.
    connect(&variantDraft, &VariantDraft::changed, this, [this] {
        if (!variantDraft.name())
            odds.forgetLastEdit();
    });
    connect(&partyPlayer, &PartyPlayer::picked, &oddsFromHere, &Odds::clear);
    connect(&document, &Document::spritesReloaded, this, &Workspace::loadBattleArt);
    connect(&branches, &Branches::seedChanged, &oddsFromHere, &Odds::clear);
    connect(&hand, &Hand::tookOver, this, [this] { selection.ask({}); });
    connect(&document, &Document::changed, this, &Workspace::followEdit);
    connect(&playback, &Playback::timelineChanged, this, [this] {
        const ScenarioPtr shown = playback.timeline() ? playback.timeline()->sharedScenario() : nullptr;
        if (std::exchange(m_artScenario, shown) != shown)
            loadBattleArt();
    });
    connect(&document, &Document::opened, this, [this] {
        editor.setTool(ToolKind::Select);
        viewpoint.set({});
        editor.chooseOwner(document.encounter().rulebook ? Owner::ofRulebook() : Owner{});
        selection.ask({});
        selection.point({});
        const std::vector<UnitEntry>& units = document.encounter().units;
        selection.select(units.empty() ? std::vector<std::string>() : std::vector{units.front().id});
    });
}

void Workspace::followEdit(Document::Change change)
{
    oddsFromHere.clear();
    followRenames();
    if (change.touchesFields && legendOf(document.encounter()).find(editor.glyph()) == nullptr) {
        const ToolKind tool = editor.tool();
        editor.paintWith(wallGlyph);
        editor.setTool(tool);
    }
    if (editor.region() && !document.encounter().map.contains(editor.region()->last))
        editor.setRegion({});
}

// An undo can give a selected unit its old id back.
void Workspace::followRenames()
{
    UnitIds ids;
    for (const UnitEntry& unit : document.encounter().units)
        ids.push_back(unit.id);
    UnitIds selected = selection.units();
    for (std::size_t index = 0; index < ids.size() && ids.size() == m_unitIds.size(); ++index)
        if (ids[index] != m_unitIds[index] && !findUnit(document.encounter(), m_unitIds[index]))
            std::ranges::replace(selected, m_unitIds[index], ids[index]);
    m_unitIds = std::move(ids);
    selection.select(selected);
}

std::vector<Owner> Workspace::selectedOwners() const
{
    std::vector<Owner> owners;
    for (std::size_t index = 0; index < document.encounter().units.size(); ++index)
        if (selection.contains(document.encounter().units[index].id))
            owners.push_back(Owner::ofUnit(index));
    return owners;
}

Diagnostics Workspace::problems() const
{
    Diagnostics all = document.problems();
    if (const std::optional<Diagnostic> fault = odds.fault())
        all.insert(all.begin(), *fault);
    return all;
}

void Workspace::measureFromHere()
{
    playback.pause();
    const State& state = playback.battle()->state();
    oddsFromHere.clear();
    const std::optional<AiProfile> player = branches.isOutdated() ? partyPlayer.pick() : partyPlayer.player();
    const ScenarioPtr shown = withPlayer(playback.timeline()->sharedScenario(), player);
    // A plan deploys its units as a battle begins, and would miss that in one that goes on from a state.
    const bool startsAfresh = playback.step() == 0 && hasPlanners(*shown);
    oddsFromHere.aim(
        [coach = partyPlayer.coach(), shown](const Labour& labour) {
            return needsPractice(*shown) ? coach->ready(*shown, {}, labour) : shown;
        },
        branches.seed().seed, startsAfresh ? std::nullopt : std::optional(state));
    oddsFromHere.countTo(Odds::fullRuns, true);
    emit measuringFrom((branches.isOutdated() ? tr("%1, step %2, before your edit") : tr("%1, step %2"))
                           .arg(branches.current().name)
                           .arg(playback.step()));
}

std::optional<UnitId> Workspace::focusUnit() const
{
    const Battle* battle = playback.battle();
    if (battle == nullptr)
        return std::nullopt;
    const std::optional<UnitId> unit =
        selection.units().empty() ? std::nullopt : unitOnBoard(battle->world(), selection.units().front());
    if (unit && !viewpoint.on(battle->world()).hides(*unit))
        return unit;
    return battle->activeUnit();
}

std::set<SideId> Workspace::audience() const
{
    const Scenario& scenario = playback.battle()->scenario();
    if (const std::optional<SideId> viewer = viewpoint.sideIn(scenario))
        return {*viewer};
    const std::set<SideId>& people = branches.current().players.people;
    return people.empty() ? std::set{scenario.party()} : people;
}

bool Workspace::keepsSecrets() const
{
    const Battle* battle = playback.battle();
    const auto isSecret = [&](UnitId unit) { return viewpoint.hidesAny({&battle->world().spec(unit), 1}); };
    return viewpoint.hidesAny(document.units())
        || (battle != nullptr && std::ranges::any_of(battle->scenario().reserves(), isSecret));
}

std::optional<UnitId> Workspace::hero() const
{
    const Battle* battle = playback.battle();
    const Players& players = branches.current().players;
    if (battle == nullptr || playback.timeline() != branches.current().timeline)
        return std::nullopt;
    if (players.hero)
        return players.hero;
    const Scenario& scenario = battle->scenario();
    if (const std::optional<UnitId> unit = focusUnit();
        unit && players.people.contains(scenario.unit(*unit).side) && !scenario.unit(*unit).spec.isProp)
        return unit;
    const auto isOfTheParty = [&](UnitId unit) {
        const ScenarioUnit& own = scenario.unit(unit);
        return own.side == scenario.party() && !own.summonedBy && !own.spec.isProp;
    };
    if (std::ranges::count_if(scenario.unitIds(), isOfTheParty) != 1 || keepsSecrets())
        return std::nullopt;
    return *std::ranges::find_if(scenario.unitIds(), isOfTheParty);
}

std::optional<Tile> Workspace::questionedTile(const World& world) const
{
    if (const auto* tile = std::get_if<Tile>(&selection.question()))
        return *tile;
    if (const auto* id = std::get_if<std::string>(&selection.question()))
        if (const std::optional<UnitId> unit = unitOnBoard(world, *id))
            return world.tileOf(*unit);
    return std::nullopt;
}

void Workspace::pick(UnitId unit)
{
    const World& world = playback.battle()->world();
    if (viewpoint.on(world).hides(unit)) {
        selection.ask(world.tileOf(unit));
        return;
    }
    const std::string id = world.spec(unit).id;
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
