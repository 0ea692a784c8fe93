#pragma once

#include "core/base/diagnostic.h"
#include "core/base/ids.h"
#include "core/dialogue/entrances.h"
#include "core/grid/grid.h"
#include "core/model/encounter.h"
#include "core/scenario/arsenal.h"
#include "core/scenario/ground.h"
#include "core/scenario/plot.h"
#include "core/scenario/role.h"
#include "core/scenario/strike_odds.h"

#include <memory>
#include <span>
#include <vector>

namespace sandtable {

struct ScenarioUnit : Kit {
    UnitSpec spec;
    SideId side{};
    /// The unit's place in name order.
    int nameRank = 0;
    std::uint64_t diceStream = 0;
    /// The name, with the id added where another unit shares it.
    std::string label;
    /// When hostile, it needs no sight of its opponents.
    bool knowsTheBoard = true;
    /// What it notices can change what it does.
    bool keepsWatch = false;
    /// The room that it never leaves; 0 for a unit that goes anywhere.
    int room = 0;
    /// Null for a unit with nothing to say.
    std::shared_ptr<const Dialogue> dialogue = {};
    /// For each story seed, where the hero's listed choices lead. Empty without a list.
    std::vector<std::vector<const Exchange*>> rehearsals = {};
    /// Its place in the plot's waves.
    std::optional<std::size_t> wave = {};
    /// Highest priority first, and ending in the one that always answers.
    std::vector<BehaviorEntry> behaviors = {};
    /// Whether any of those is weighed.
    bool weighsPlans = false;
    /// Whether AvoidDanger is among them.
    bool heedsDanger = false;
    /// For a unit that is not in the file: the place of the effect that may summon it.
    std::optional<std::size_t> summonedBy = {};
    /// Of its weapons.
    int longestRange = 1;
    /// Those of its traits that have one.
    std::vector<TraitId> auras = {};
    /// The place of its first ability in a state's charges.
    std::size_t firstCharge = 0;
    /// Where effects may enter its story.
    Entrances entrances = {};
    /// Its place in the scenario's gaits.
    std::uint8_t gait = 0;
};

/// How long each state of alert lasts: in ticks in real time, and otherwise in the unit's own turns.
struct Patience {
    int search = 0;
    int watch = 0;
    int calm = 0;
};

/// One valid encounter, resolved and tabulated. Nothing changes it, so threads share it.
class Scenario {
public:
    /// A unit that names a story talks only if it is given a dialogue, which a StoryShelf makes. Whatever story
    /// effects need, and the dialogues lack, is played now. Once stopped, the result is not fit to play.
    static tl::expected<std::shared_ptr<const Scenario>, Diagnostics>
    compile(Encounter encounter, const Dialogues& dialogues = {}, const std::stop_token& stop = {});

    /// A copy in which that profile plays the party, all but its idle units, props and summons. The source is
    /// unchanged.
    std::shared_ptr<const Scenario> playedBy(AiProfile player) const;
    /// A copy with the roles that practice has found, by unit.
    std::shared_ptr<const Scenario> practisedTo(std::vector<Role> roles) const;

    /// A copy for `viewer` to think ahead in. Each of those face-down units has become like the first that its side
    /// shows, so nothing tells who it was. Its charges come after all the others. Later guesses go round all the units
    /// that the viewer knows, and in every third the cards are weaker.
    std::shared_ptr<const Scenario> masking(std::span<const UnitId> hidden, SideId viewer, std::size_t guess = 0) const;

    const Encounter& source() const { return m_source; }
    const EncounterSpec& spec() const { return m_spec; }
    const Rules& rules() const { return m_spec.rules; }
    bool isRealTime() const { return rules().clock == ClockKind::RealTime; }
    const Grid& grid() const { return m_ground->walkways.front().grid; }
    /// As the battle begins.
    const Ground& ground() const { return *m_ground; }
    /// The usual one, and then each other that a unit has.
    std::span<const Gait> gaits() const { return m_gaits; }
    bool hasLargeUnits() const { return m_hasLargeUnits; }
    /// Every unit has the usual gait, and only standing opponents are in its way.
    bool hasPlainMoves() const { return m_hasPlainMoves; }
    /// Lines run on flat squares from tile to tile, and any wall or standing unit stops them.
    bool hasPlainSight() const { return m_hasPlainSight; }
    /// Height, cover, facing or size can make one tile better than another to strike from or be struck on.
    bool isPositional() const { return m_isPositional; }
    const Plot& plot() const { return m_plot; }
    const Arsenal& arsenal() const { return m_arsenal; }
    const Patience& patience() const { return m_patience; }
    bool hasMechanics() const { return m_arsenal.hasMechanics; }
    /// How many abilities all the units have between them.
    std::size_t chargeCount() const { return m_chargeCount; }
    /// Whether units act once a round, and not by their timers.
    bool hasRounds() const { return rules().turnOrder != TurnOrder::Timer && !isRealTime(); }
    /// 0 for walls and doors.
    int roomOf(Cell cell) const { return m_rooms[indexOf(cell)]; }
    std::span<const Cell> exits() const { return m_exits; }
    bool isExit(Cell cell) const { return m_source.map.glyphAt(grid().tileAt(cell)) == exitGlyph; }
    /// Whether the side wins by reaching an exit.
    bool seeksExit(SideId side) const { return side == m_exitSeeker; }
    /// The units that keep watch, in list order.
    std::span<const UnitId> watchers() const { return m_watchers; }
    /// The units that the hero has a list of choices for, in list order.
    std::span<const UnitId> cuedListeners() const { return m_cuedListeners; }
    /// The units that are dealt face down, in list order. Real time has none.
    std::span<const UnitId> reserves() const { return m_reserves; }
    bool playsKnockEarly() const { return rules().knockEarly.enabled && !isRealTime(); }

    /// In list order: those of the file, and then those that may be summoned.
    std::span<const UnitId> unitIds() const { return m_unitIds; }
    const ScenarioUnit& unit(UnitId id) const { return m_units[indexOf(id)]; }
    const std::string& label(UnitId id) const { return unit(id).label; }
    /// The failure suggests the nearest id.
    Result<UnitId> findUnit(std::string_view id) const;

    std::span<const SideId> sideIds() const { return m_sideIds; }
    const std::string& sideName(SideId side) const { return m_sideNames[indexOf(side)]; }
    std::optional<SideId> findSide(std::string_view name) const;
    /// The side whose odds are the headline: `party`, or failing that the first.
    SideId party() const { return m_party; }
    /// Every unit of the other sides, in list order.
    std::span<const UnitId> rivalsOf(SideId side) const { return m_rivals[indexOf(side)]; }

    /// The profile of all the party's units that `playedBy` would change; empty if they differ, or have their own list.
    std::optional<AiProfile> player() const;
    /// Whether any unit has that profile.
    bool has(AiProfile profile) const;
    /// By unit: the kept plan, until practice has bettered it. Only the profiles that follow a plan heed theirs.
    std::span<const Role> roles() const { return m_roles; }
    bool hasPractised() const { return m_hasPractised; }

    /// False when a forecast depends on the moment, or rolls dice.
    bool hasOddsTable() const { return !m_odds.empty(); }
    const Forecast& odds(UnitId attacker, UnitId target) const
    {
        return m_odds[indexOf(attacker) * m_units.size() + indexOf(target)];
    }

private:
    Scenario(Encounter encounter, const Dialogues& dialogues);
    void addUnit(Recruit recruit);
    void equip(ScenarioUnit& unit);
    bool isPlayers(const ScenarioUnit& unit) const;
    void rankNames();
    void giveStory(UnitId id, std::shared_ptr<const Dialogue> dialogue, std::vector<Entrance> entrances);
    void surveyMap();
    void layGround();
    void tabulateOdds();
    std::vector<UnitId> likenessesOf(UnitId card, SideId viewer) const;

    Encounter m_source;
    EncounterSpec m_spec;
    std::vector<Gait> m_gaits;
    std::shared_ptr<const Ground> m_ground;
    Plot m_plot;
    Arsenal m_arsenal;
    Patience m_patience{rules().searchTurns, rules().watchTurns, rules().calmTurns};
    std::size_t m_chargeCount = 0;
    std::vector<UnitId> m_unitIds;
    std::vector<ScenarioUnit> m_units;
    std::vector<SideId> m_sideIds;
    std::vector<std::string> m_sideNames;
    SideId m_party{};
    std::vector<std::vector<UnitId>> m_rivals;
    std::vector<Forecast> m_odds;
    std::vector<int> m_rooms;
    std::vector<Cell> m_exits;
    std::optional<SideId> m_exitSeeker;
    std::vector<UnitId> m_watchers;
    std::vector<UnitId> m_cuedListeners;
    std::vector<UnitId> m_reserves;
    std::vector<Role> m_roles;
    bool m_hasPractised = false;
    bool m_hasLargeUnits = false;
    bool m_hasPlainMoves = true;
    bool m_hasPlainSight = true;
    bool m_isPositional = false;
};

using ScenarioPtr = std::shared_ptr<const Scenario>;

} // namespace sandtable
