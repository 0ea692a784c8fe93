#include "tests/support/mixer.h"

#include "core/rules/movement/deployment.h"
#include "tests/support/board_mixer.h"
#include "tests/support/trait_mixer.h"

#include <stdexcept>

// Each draw is a statement of its own, or in braces: the order of a call's arguments differs between compilers.

namespace sandtable::test {
namespace {

// Stands in for Ink, which would take seconds over each of hundreds of encounters.
class Haggler : public Narrator {
public:
    std::optional<StoryFacts> facts(const std::stop_token& /*stop*/) override { return StoryFacts{}; }

    std::optional<Passage> tell(const StorySetup& /*setup*/, int storySeed, std::span<const StoryInput> inputs,
                                const std::stop_token& /*stop*/) override
    {
        switch (inputs.back().choice) {
        case beginStory:
            return Passage{.lines = {{"Halt.", {}}}, .choices = {"Haggle", "Threaten", "Pay"}};
        case 1:
            return Passage{.lines = {{"Perhaps.", {storySeed % 2 == 0 ? "calm" : "shrug"}}},
                           .choices = {"Haggle", "Threaten"},
                           .usedLuck = true};
        case 2:
            return Passage{.lines = {{"Guards!", {"hostile", "hostile:b"}}}};
        default:
            return Passage{.lines = {{"Go on, then.", {"calm", "exit"}}}};
        }
    }
};

Dialogues dialoguesOf(const Encounter& encounter)
{
    Dialogues dialogues;
    for (const UnitEntry& unit : encounter.units) {
        const StorySpec story = resolve(encounter, unit).story;
        if (story.file.empty())
            continue;
        const auto dialogue = std::make_shared<const Dialogue>(StorySource{story.file, {{story.file, "Halt."}}},
                                                               StorySetup{}, std::make_shared<Haggler>());
        for (int seed = 1; seed <= storySeedCount; ++seed)
            rehearse(story.choices,
                     [&](const Exchange* last, int input) { return dialogue->fetch(last, input, seed); });
        dialogues.emplace(unit.id, dialogue);
    }
    return dialogues;
}

} // namespace

Mixer::Mixer(std::uint64_t seed)
    : m_dice({seed, 0}, 0)
    , m_hasTraits(seed >= firstTraitSeed && (seed < firstBoardSeed || seed % 2 == 0))
    , m_hasBoard(seed >= firstBoardSeed)
{
}

void Mixer::set(const std::string& key, std::initializer_list<std::string> options)
{
    m_overrides.push_back(key + '=' + options.begin()[m_dice.below(static_cast<int>(options.size()))]);
}

void Mixer::set(const std::string& key, int least, int most)
{
    m_overrides.push_back(key + '=' + std::to_string(between(least, most)));
}

std::string Mixer::openTiles(int count)
{
    std::string tiles;
    for (; count > 0; --count)
        tiles += toText(m_open[static_cast<std::size_t>(m_dice.below(static_cast<int>(m_open.size())))]) + ' ';
    return tiles;
}

ScenarioPtr Mixer::scenario(ClockKind clock)
{
    m_overrides = {clock == ClockKind::RealTime ? "rules.clock=realTime" : "rules.clock=turns"};
    const std::string picture = drawMap();
    mixRules();
    mixArsenal();
    mixPlot();
    const int calamity = m_dice.below(60);
    for (const char letter : m_letters) {
        mixFighter({letter, '.'});
        mixHabits({letter, '.'});
        if (calamity < 2)
            m_overrides.push_back(letter + std::string(calamity == 0 ? ".stats.speed=0" : ".wounds=25"));
    }
    if (m_hasTraits)
        m_overrides = m_overrides + mixTraits(m_dice, clock, m_letters);
    Encounter encounter = encounterFrom(picture, m_overrides);
    if (m_hasBoard)
        mixBoard(m_dice, encounter);
    const auto scenario = Scenario::compile(encounter, dialoguesOf(encounter));
    if (!scenario)
        throw std::invalid_argument(toText(scenario.error().front()));
    return *scenario;
}

std::string Mixer::drawMap()
{
    const auto [width, height] = std::array{between(4, 10), between(3, 7)};
    const std::string ground = oneIn(3) ? "........#" : "..............##+~^%%:";
    std::string tiles;
    for (int left = width * height; left > 0; --left)
        tiles += ground[static_cast<std::size_t>(m_dice.below(static_cast<int>(ground.size())))];
    m_letters = std::string("AbCdEfgH").substr(0, static_cast<std::size_t>(between(2, 8)));
    const std::string placed = m_letters + '>';
    for (const char letter : placed) {
        auto place = static_cast<std::size_t>(m_dice.below(width * height));
        while (placed.find(tiles[place]) != std::string::npos)
            place = (place + 1) % tiles.size();
        tiles[place] = letter;
    }

    std::string picture;
    m_open.clear();
    for (int place = 0; const char glyph : tiles) {
        picture += place > 0 && place % width == 0 ? std::string{'/', glyph} : std::string{glyph};
        if (glyph != '#' && glyph != '~')
            m_open.push_back({place % width, place / width});
        ++place;
    }
    m_overrides = m_overrides + Overrides{"terrain.water.glyph=~",         "terrain.water.blocksMovement=true",
                                          "terrain.spikes.glyph=^",        "terrain.spikes.damage=2",
                                          "terrain.wood.glyph=%",          "terrain.wood.moveCost=2",
                                          "terrain.wood.cover=25",         "terrain.smoke.glyph=:",
                                          "terrain.smoke.blocksSight=true"};
    return picture;
}

void Mixer::mixRules()
{
    m_overrides = m_overrides
        + Overrides{"rules.turnLimit=40", "rules.timeLimitSeconds=8", "rules.choiceMs=200",
                    "rules.stats=armour=1;luck=2"};
    set("rules.turnOrder", {"timer", "sides", "initiative"});
    set("rules.readyTies", {"name", "highestTimer"});
    set("rules.sight", {"oneWay", "mutual"});
    set("rules.distance", {"manhattan", "chebyshev", "euclidean"});
    set("rules.diagonals", {"false", "true"});
    set("rules.counterAttacks", {"false", "true"});
    set("rules.hitRoll", {"auto", "single", "always", "averageOfTwo"});
    set("rules.criticalChance", {"0", "12.5"});
    set("rules.objective", {"defeatAll", "defeatAll", "defeatAll", "reachExit"});
    set("rules.knockEarly.enabled", {"false", "true"});
    set("rules.knockEarly.bonus", 0, 10);
    set("rules.knockEarly.penalty", 0, 10);
    for (const char* wait : {"searchSeconds", "watchSeconds", "calmSeconds", "searchTurns", "watchTurns", "calmTurns"})
        set(std::string("rules.") + wait, 0, 3);
    if (oneIn(2))
        return;
    set("rules.formulas.hitChance", {"", "70 + 5 * attacker.luck - target.cover - 4 * distance"});
    set("rules.formulas.damage",
        {"weapon.power + weapon.dice + attacker.power - target.armour", "1d4 + attacker.luck + 3 * critical",
         "weapon.power + floor(attacker.wounds / 2) + target.on.wood", "weapon.power + 6 / (target.speed - 2)"});
    set("rules.formulas.initiative", {"", "1d6 + unit.speed + unit.luck"});
}

void Mixer::mixArsenal()
{
    m_overrides = m_overrides
        + Overrides{"statuses.poison.damage=1",      "statuses.daze.stuns=true",      "statuses.vigour.healing=1",
                    "abilities.bolt.maxRange=4",     "abilities.blast.area=1",        "abilities.mend.effect=heal",
                    "abilities.raise.effect=revive", "abilities.bless.effect=status", "abilities.bless.status=vigour"};
    set("statuses.poison.changes", {"", "speed=-3;armour=-1.5", "movement=-9;tilesPerSecond=-2;physicalEvade=-10"});
    set("statuses.vigour.changes", {"physicalPower=1.5;luck=2", "movement=2;speed=4;tilesPerSecond=1.5;courage=8"});
    for (const std::string status : {"statuses.poison.", "statuses.daze.", "statuses.vigour."}) {
        set(status + "turns", 1, 3);
        set(status + "seconds", 1, 2);
        set(status + "stacks", {"false", "true"});
    }
    for (const std::string harm : {"abilities.bolt.", "abilities.blast."}) {
        set(harm + "status", {"", "poison", "daze"});
        set(harm + "hitChance", {"", "60 + 5 * user.luck - target.cover"});
        set(harm + "affects", {"auto", "everyone"});
        set(harm + "minRange", 0, 2);
    }
    for (const char* name : {"bolt", "blast", "mend", "raise", "bless"}) {
        const std::string ability = std::string("abilities.") + name + '.';
        set(ability + "amount", {"3", "1d4 + user.luck"});
        set(ability + "needsSight", {"true", "true", "false"});
        set(ability + "uses", 0, 3);
        set(ability + "cooldown", 0, 2);
        set(ability + "cooldownMs", {"0", "1020"});
    }
}

void Mixer::mixPlot()
{
    m_hasWaves = false;
    if (oneIn(3))
        return;
    set("zones.camp.tiles", {openTiles(8)});
    set("zones.camp.startFor", {"party"});
    set("zones.hill.tiles", {openTiles(3)});
    const bool isCombined = oneIn(3);
    if (isCombined)
        set("objectives.both.kind", {"all", "any"});
    set("rules.objectivesNeeded", {"all", "any"});
    for (int left = between(isCombined ? 1 : 0, 2); left > 0; --left) {
        const std::string objective = "objectives.goal" + std::to_string(left) + '.';
        set(objective + "kind", {"defeatAll", "defeat", "protect", "survive", "reach", "hold"});
        set(objective + "unit", {m_overrides.back().ends_with("defeat") ? "b" : "A"});
        set(objective + "zone", {"hill"});
        set(objective + "rounds", 1, 6);
        set(objective + "seconds", 1, 6);
        set(objective + "partOf", {isCombined ? "both" : ""});
    }
    m_hasWaves = oneIn(2);
    if (!m_hasWaves)
        return;
    set("waves.late.after", {"start", "knockedOut", "zoneEntered", "sideDown"});
    set("waves.late.unit", {"A", "b"});
    set("waves.late.zone", {"hill"});
    set("waves.late.rounds", 0, 2);
    set("waves.late.seconds", 0, 2);
}

void Mixer::mixFighter(const std::string& unit)
{
    set(unit + "name", {"Ada", "ada", "Bo", "cy"});
    set(unit + "stats.health", 4, 20);
    set(unit + "wounds", {"0", "0", "0", "0", "3", "3", "25"});
    set(unit + "actionTimer", {"0", "50", "100"});
    set(unit + "stats.speed", {"0", "5", "10", "10", "15", "25"});
    set(unit + "stats.movement", 0, 4);
    set(unit + "stats.physicalEvade", {"0", "30"});
    set(unit + "stats.courage", {"0", "6"});
    set(unit + "stats.magicPower", 0, 2);
    set(unit + "stats.armour", 0, 2);
    set(unit + "weapon.power", 1, 4);
    set(unit + "weapon.hits", {"1", "1", "2"});
    set(unit + "weapon.dice", {"", "", "", "", "", "", "1d4", "2d3"});
    set(unit + "weapon.damageType", {"physical", "magical"});
    set(unit + "weapon.maxRange", 1, 4);
    set(unit + "weapon.minRange", {"1", "1", m_overrides.back().ends_with('1') ? "1" : "2"});
    set(unit + "counters", {"true", "true", "false"});
    set(unit + "abilities", {"", "", "bolt", "blast, bless", "mend, raise", "bolt, blast, mend, raise, bless"});
    set(unit + "windUpMs", {"0", "220", "500"});
    set(unit + "cooldownMs", {"0", "330", "1000"});
    set(unit + "tilesPerSecond", {"0", "3.75", "3.75", "12"});
    set(unit + "dodgeChance", {"0", "50", "100"});
}

void Mixer::mixHabits(const std::string& unit)
{
    set(unit + "ai",
        {"classic", "classic", "tactician", "tactician", "careless", "idle", "Flee, Guard 60, Attack x2, Heal, Advance",
         "DefeatNearbyOpponent, UseAbility, Revive 70, KeepRange, MoveTowardNearestOpponent"});
    set(unit + "boldness", {"0", "40", "100"});
    // The first of each side is always there, so that there is a battle.
    const bool isExtra = unit != "A." && unit != "b.";
    if (isExtra && oneIn(6))
        set(unit + "side", {"wolves"});
    if (isExtra && oneIn(3))
        set(unit + "faceDown", {"true"});
    if (isExtra && m_hasWaves && oneIn(2))
        set(unit + "wave", {"late"});
    if (unit == "A." || !oneIn(3))
        return;
    set(unit + "hostile", {"false", "false", "true"});
    set(unit + "hostileOnSight", {"false", "true"});
    set(unit + "staysInRoom", {"false", "false", "true"});
    set(unit + "awareness", {"auto", "sight", "all"});
    set(unit + "facing", {"down", "left", "up", "right"});
    set(unit + "chaseSightRange", {"2", "12.5"});
    set(unit + "patrol", {"", openTiles(2)});
    set(unit + "story.file", {"", "haggler.ink", "haggler.ink"});
    if (!m_overrides.back().ends_with('='))
        set(unit + "story.choices", {"", "0", "3", "1", "1, 2"});
}

Command Mixer::command(const Battle& battle)
{
    const World& world = battle.world();
    const auto anyUnit = [&] {
        return static_cast<UnitId>(m_dice.below(static_cast<int>(battle.state().units.size())));
    };
    const UnitId other = anyUnit();
    const UnitId actor = oneIn(5) || !battle.activeUnit() ? anyUnit() : *battle.activeUnit();
    const Tile near = world.tileOf(actor) + Tile{between(-2, 2), between(-2, 2)};
    const Tile anywhere{between(-1, world.grid().width()), between(-1, world.grid().height())};
    const auto ability = static_cast<ActionId>(between(0, static_cast<int>(world.arsenal().abilityCount) - 1));
    const auto status = static_cast<StatusId>(between(0, static_cast<int>(world.arsenal().statuses.size()) - 1));
    const bool namesWeapon = world.scenario().unit(actor).weapons.size() > 1 && oneIn(2);
    const std::optional<WeaponId> weapon =
        namesWeapon ? std::optional(static_cast<WeaponId>(between(0, 1))) : std::nullopt;
    const int amount = between(-1, 12);
    if (battle.state().conversation && !oneIn(4))
        return amount > 5 ? Command(Leave{}) : Command(Choose{amount % 5});
    if (isBeforeTheBattle(world) && oneIn(2))
        return Deploy{other, m_open[static_cast<std::size_t>(m_dice.below(static_cast<int>(m_open.size())))]};
    if (world.rules().turnOrder == TurnOrder::Sides && battle.activeUnit() && oneIn(4))
        return Activate{other};
    if (m_hasBoard && oneIn(20))
        return Face{actor, near};
    const std::vector<Command> commands{NextTurn{},
                                        Move{actor, near},
                                        Steer{actor, near},
                                        TakeBack{actor},
                                        Attack{actor, other, weapon},
                                        Use{actor, ability, other},
                                        UseAt{actor, ability, near},
                                        EndTurn{actor},
                                        Delay{actor},
                                        Talk{actor, other},
                                        Flip{actor, other},
                                        Knock{actor},
                                        Choose{amount},
                                        Leave{},
                                        Activate{other},
                                        Deploy{other, anywhere},
                                        Damage{other, amount},
                                        Heal{other, amount},
                                        SetHealth{other, amount},
                                        Revive{other, amount},
                                        KnockOut{other},
                                        Place{other, anywhere},
                                        SetTimer{other, 15 * amount},
                                        ForceRoll{amount % 2 == 0},
                                        MakeHostile{other},
                                        MakeCalm{other},
                                        Afflict{other, status}};
    return commands[static_cast<std::size_t>(m_dice.below(static_cast<int>(commands.size())))];
}

} // namespace sandtable::test
