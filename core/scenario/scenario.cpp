#include "core/scenario/scenario.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/grid/lines.h"
#include "core/grid/walk_distances.h"
#include "core/model/board.h"
#include "core/model/owner.h"
#include "core/scenario/arsenal_compiler.h"
#include "core/scenario/role_table.h"
#include "core/scenario/story_effects.h"
#include "core/scenario/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <map>

namespace sandtable {

namespace {

Arsenal settledArsenal(const Encounter& valid)
{
    Diagnostics none;
    Arsenal arsenal = compileArsenal(valid, none);
    [[maybe_unused]] const bool isSettled = settleRecruits(arsenal).has_value();
    assert(isSettled && none.empty());
    return arsenal;
}

void listBehaviors(ScenarioUnit& unit)
{
    unit.behaviors = unit.spec.ai.behaviors();
    unit.weighsPlans = std::ranges::any_of(unit.behaviors, isWeighed, &BehaviorEntry::behavior);
    unit.heedsDanger = std::ranges::count(unit.behaviors, Behavior::AvoidDanger, &BehaviorEntry::behavior) > 0;
    unit.behaviors.push_back(entryFor(Behavior::DefaultBehavior));
}

} // namespace

tl::expected<ScenarioPtr, Diagnostics> Scenario::compile(Encounter encounter, const Dialogues& dialogues,
                                                         const std::stop_token& stop)
{
    if (Diagnostics invalid = validate(encounter); !invalid.empty())
        return tl::make_unexpected(std::move(invalid));
    ScenarioPtr scenario = std::make_shared<const Scenario>(Scenario(std::move(encounter), dialogues));
    playEntrancesAhead(*scenario, stop);
    Diagnostics errors = checkStoryEffects(*scenario);
    std::erase_if(errors, [](const Diagnostic& found) { return found.severity != Severity::Error; });
    if (!errors.empty())
        return tl::make_unexpected(std::move(errors));
    return scenario;
}

Scenario::Scenario(Encounter encounter, const Dialogues& dialogues)
    : m_source(std::move(encounter))
    , m_spec(resolve(m_source))
    , m_gaits{Gait::usualOn(legendOf(m_source))}
    , m_ground(std::make_shared<const Ground>(gridOf(m_source), m_gaits))
    , m_plot(m_source, rules(), grid())
    , m_arsenal(settledArsenal(m_source))
{
    // A unit calms once its time unseen is exceeded, so one tick is taken off.
    if (isRealTime())
        m_patience = {rules().searchSeconds * realTimeTicksPerSecond, rules().watchSeconds * realTimeTicksPerSecond,
                      rules().calmSeconds * realTimeTicksPerSecond - 1};
    surveyMap();
    for (Recruit& recruit : std::exchange(m_arsenal.recruits, {}))
        addUnit(std::move(recruit));
    layGround();
    rankNames();
    std::vector<std::vector<Entrance>> entrances = listEntrances(*this);
    for (const UnitId id : m_unitIds)
        if (const auto dialogue = dialogues.find(unit(id).spec.id); dialogue != dialogues.end())
            giveStory(id, dialogue->second, std::move(entrances[indexOf(id)]));
    if (rules().objective == Objective::ReachExit)
        m_exitSeeker = party();

    m_rivals.resize(m_sideIds.size());
    for (const SideId side : m_sideIds)
        for (const UnitId id : m_unitIds)
            if (unit(id).side != side)
                m_rivals[indexOf(side)].push_back(id);

    for (std::size_t wave = 0; wave < m_plot.waves.size(); ++wave)
        for (const UnitId member : m_plot.waves[wave].members)
            m_units[indexOf(member)].wave = wave;
    tabulateOdds();
    m_roles = collected(m_unitIds, [this](UnitId id) { return roleIn(*this, id); });
}

bool Scenario::isPlayers(const ScenarioUnit& unit) const
{
    return unit.side == m_party && !unit.summonedBy && !unit.spec.isProp && unit.spec.ai.profile != AiProfile::Idle;
}

ScenarioPtr Scenario::playedBy(AiProfile player) const
{
    const auto copy = std::make_shared<Scenario>(*this);
    for (ScenarioUnit& unit : copy->m_units) {
        if (!isPlayers(unit))
            continue;
        copy->m_hasPractised &= followsAPlan(unit.spec.ai.profile) == followsAPlan(player);
        unit.spec.ai = {player};
        listBehaviors(unit);
    }
    return copy;
}

ScenarioPtr Scenario::practisedTo(std::vector<Role> roles) const
{
    const auto copy = std::make_shared<Scenario>(*this);
    copy->m_roles = std::move(roles);
    copy->m_hasPractised = true;
    return copy;
}

// Those that the viewer knows, of the card's own side first. If there are none, whichever comes nearest.
std::vector<UnitId> Scenario::likenessesOf(UnitId card, SideId viewer) const
{
    const auto unfitnessOf = [&](UnitId id) {
        const ScenarioUnit& shown = unit(id);
        return std::tuple(shown.spec.faceDown && shown.side != viewer, shown.spec.isProp, shown.summonedBy.has_value());
    };
    std::vector<UnitId> likenesses = m_unitIds;
    std::ranges::sort(likenesses, {}, [&](UnitId id) {
        return std::tuple(unfitnessOf(id), unit(id).side != unit(card).side, unit(id).side != viewer, id);
    });
    std::erase_if(likenesses,
                  [&, best = unfitnessOf(likenesses.front())](UnitId id) { return unfitnessOf(id) != best; });
    return likenesses;
}

ScenarioPtr Scenario::masking(std::span<const UnitId> hidden, SideId viewer, std::size_t guess) const
{
    const auto copy = std::make_shared<Scenario>(*this);
    for (std::size_t place = guess; const UnitId id : hidden) {
        const ScenarioUnit& secret = unit(id);
        const std::vector<UnitId> likenesses = likenessesOf(id, viewer);
        const UnitId like = likenesses[(guess > 0 ? place++ : 0) % likenesses.size()];
        ScenarioUnit& mask = copy->m_units[indexOf(id)] = unit(like);
        std::tie(mask.side, mask.wave, mask.spec.side, mask.spec.at) =
            std::tie(secret.side, secret.wave, secret.spec.side, secret.spec.at);
        // How much room a card takes is plain to see.
        if (mask.spec.mobility.size != secret.spec.mobility.size)
            std::tie(mask.spec.mobility, mask.gait) = std::tie(secret.spec.mobility, secret.gait);
        mask.spec.faceDown = mask.spec.hostile = mask.knowsTheBoard = true;
        mask.spec.wounds = guess % 3 == 1 && !arsenal().rollsStats ? mask.spec.stats.health * 3 / 5 : 0;
        mask.room = 0;
        mask.keepsWatch = false;
        mask.spec.patrol.clear();
        mask.spec.ai = mask.side == unit(like).side ? mask.spec.ai : AiSpec{AiProfile::Tactician};
        listBehaviors(mask);
        mask.nameRank = static_cast<int>(m_units.size() + indexOf(id));
        mask.diceStream = scramble(indexOf(id));
        mask.firstCharge = std::exchange(copy->m_chargeCount, copy->m_chargeCount + mask.abilities.size());
        copy->m_roles[indexOf(id)] = {};
        std::erase(copy->m_watchers, id);
        std::erase(copy->m_cuedListeners, id);
    }
    copy->m_odds.clear();
    copy->tabulateOdds();
    return copy;
}

std::optional<AiProfile> Scenario::player() const
{
    std::optional<AiProfile> shared;
    for (const ScenarioUnit& unit : m_units) {
        if (!isPlayers(unit))
            continue;
        if (unit.spec.ai.profile == AiProfile::OwnList || shared.value_or(unit.spec.ai.profile) != unit.spec.ai.profile)
            return std::nullopt;
        shared = unit.spec.ai.profile;
    }
    return shared;
}

bool Scenario::has(AiProfile profile) const
{
    return std::ranges::any_of(m_units, [&](const ScenarioUnit& unit) { return unit.spec.ai.profile == profile; });
}

void Scenario::tabulateOdds()
{
    using enum FormulaName::Source;
    StrikeCalculator calculator = StrikeCalculator::compile(m_arsenal.lexicon).value();
    const auto rollsDice = [&](const ScenarioUnit& unit) {
        return calculator.throwsOf(FormulaKind::Damage, unit.spec.weapon) > 1;
    };
    if (hasMechanics() || calculator.reads(Wounds) || calculator.reads(Distance) || calculator.reads(Place)
        || calculator.reads(Relief) || calculator.reads(FormulaName::Source::Facing)
        || (calculator.reads(FormulaName::Source::Ground) && (grid().hasOwnTerrain() || grid().hasCover()))
        || std::ranges::any_of(m_units, rollsDice))
        return;
    const Terrain* floor = grid().legend().find(floorGlyph);
    m_odds.reserve(m_units.size() * m_units.size());
    for (const ScenarioUnit& attacker : m_units)
        for (const ScenarioUnit& target : m_units)
            m_odds.push_back(calculator.forecast({{&attacker.spec, 0, floor}, {&target.spec, 0, floor}}));
}

void Scenario::surveyMap()
{
    TileMap shut = m_source.map;
    for (std::string& row : shut.rows)
        std::ranges::replace(row, doorGlyph, wallGlyph);
    for (auto& [edge, kind] : shut.edges)
        kind = kind == EdgeKind::Door ? EdgeKind::Wall : kind;
    m_rooms = shut == m_source.map ? m_ground->walkways.front().regions
                                   : walkRegions(Grid(shut, grid().legend(), grid().rules()));
    m_exits = grid().openCells();
    std::erase_if(m_exits, [this](Cell cell) { return !isExit(cell); });
}

void Scenario::layGround()
{
    for (ScenarioUnit& unit : m_units) {
        const Gait gait = gaitOn(m_source.map, unit.spec.mobility, grid().legend());
        unit.gait = static_cast<std::uint8_t>(std::ranges::find(m_gaits, gait) - m_gaits.begin());
        if (unit.gait == m_gaits.size())
            m_gaits.push_back(gait);
        m_hasLargeUnits = m_hasLargeUnits || gait.size > 1;
    }
    if (m_gaits.size() > 1)
        m_ground = std::make_shared<const Ground>(grid(), m_gaits, m_ground->walkways.front().regions);
    const BoardRules& board = rules().board;
    m_hasPlainMoves =
        m_gaits.size() == 1 && !board.zonesOfControl && !board.alliesBlock && board.bodies != BodyRule::Solid;
    m_hasPlainSight = hasPlainLines(grid()) && !m_hasLargeUnits && board.sightBlockers == SightBlockers::Everyone
        && board.needsSight && !board.leanOut;
    m_isPositional = grid().hasRelief() || grid().hasCover() || m_arsenal.readsFacing || m_hasLargeUnits;
}

void Scenario::addUnit(Recruit recruit)
{
    UnitSpec& spec = recruit.spec;
    const SideId side = findSide(spec.side).value_or(static_cast<SideId>(m_sideIds.size()));
    if (indexOf(side) == m_sideIds.size()) {
        m_sideIds.push_back(side);
        m_sideNames.push_back(spec.side);
        m_party = spec.side == partySide ? side : m_party;
    }
    const std::uint64_t stream = Dice::streamFor(spec.id);
    m_unitIds.push_back(static_cast<UnitId>(m_units.size()));
    const Awareness awareness = spec.senses.awareness;
    const bool knowsTheBoard =
        awareness == Awareness::All || (awareness == Awareness::Auto && spec.hostile && spec.patrol.empty());
    const bool keepsWatch =
        !knowsTheBoard || !spec.hostile || spec.hostileOnSight || spec.staysInRoom || !spec.patrol.empty();
    const int room = spec.staysInRoom ? roomOf(grid().cellAt(spec.at)) : 0;
    if (keepsWatch)
        m_watchers.push_back(m_unitIds.back());
    if (spec.faceDown && !isRealTime())
        m_reserves.push_back(m_unitIds.back());
    m_units.push_back({std::move(recruit.kit), std::move(spec), side, 0, stream, {}, knowsTheBoard, keepsWatch, room});
    m_units.back().summonedBy = recruit.summonedBy;
    equip(m_units.back());
}

void Scenario::equip(ScenarioUnit& unit)
{
    listBehaviors(unit);
    for (const ActionId weapon : unit.weapons)
        unit.longestRange = std::max(unit.longestRange, m_arsenal[weapon].spec.maxRange);
    std::ranges::copy_if(unit.traits, std::back_inserter(unit.auras),
                         [&](TraitId trait) { return !m_arsenal[trait].aura.empty(); });
    unit.firstCharge = std::exchange(m_chargeCount, m_chargeCount + unit.abilities.size());
}

void Scenario::giveStory(UnitId id, std::shared_ptr<const Dialogue> dialogue, std::vector<Entrance> entrances)
{
    ScenarioUnit& teller = m_units[indexOf(id)];
    teller.dialogue = std::move(dialogue);
    teller.entrances = {std::move(entrances), teller.dialogue->setup()};
    if (teller.spec.story.choices.empty())
        return;
    m_cuedListeners.push_back(id);
    for (int seed = 1; seed <= storySeedCount; ++seed) {
        const auto played = [&](const Exchange* last, int input) {
            const Exchange* next = teller.dialogue->find(last, input, seed);
            return next != nullptr && !next->passage.fault ? next : nullptr;
        };
        teller.rehearsals.push_back(rehearse(teller.spec.story.choices, played).path);
    }
}

void Scenario::rankNames()
{
    // A multimap keeps equal names in list order.
    std::multimap<std::string, ScenarioUnit*> byName;
    for (ScenarioUnit& unit : m_units)
        byName.emplace(asciiLower(unit.spec.name), &unit);
    int rank = 0;
    for (const auto& [name, unit] : byName) {
        unit->nameRank = rank++;
        unit->label = excerpt(unit->spec.name);
        if (byName.count(name) > 1)
            unit->label += fmt::format(" ({})", excerpt(unit->spec.id));
    }
}

Result<UnitId> Scenario::findUnit(std::string_view id) const
{
    if (const auto found =
            std::ranges::find(m_units, id, [](const ScenarioUnit& unit) -> const std::string& { return unit.spec.id; });
        found != m_units.end())
        return static_cast<UnitId>(found - m_units.begin());
    const auto ids = collected(m_units, [](const ScenarioUnit& unit) { return unit.spec.id; });
    return failure(fmt::format("there is no unit with the id {}{}", inQuotes(id), suggestion(id, ids)));
}

std::optional<SideId> Scenario::findSide(std::string_view name) const
{
    const auto side = std::ranges::find(m_sideNames, name);
    if (side == m_sideNames.end())
        return std::nullopt;
    return static_cast<SideId>(side - m_sideNames.begin());
}

} // namespace sandtable
