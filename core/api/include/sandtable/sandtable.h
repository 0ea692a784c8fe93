#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

/// The whole public API. Later releases may add to it, and code written against it goes on compiling and working.
/// All text, paths included, is UTF-8.
namespace sandtable::api {

/// Of the library that is linked, as in "0.2.0".
std::string version();

/// A bad file, an unknown name or a formula that fails. `what()` has a line for each fault, for people to read.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Counted from 0 at the top left.
struct Tile {
    int x = 0;
    int y = 0;
};

struct Unit {
    std::string id;
    std::string name;
    std::string side;
    Tile at;
    int healthLeft = 0;
    int health = 0;
    /// False while it is knocked out, face down or waiting for its wave.
    bool isStanding = false;
    /// The side of the square that it fills, of which `at` is the top left.
    int size = 1;
    /// "up", "down", "left" or "right", or one between, such as "upLeft".
    std::string facing = {};
};

/// What stands between two tiles that are side by side.
struct Edge {
    Tile first;
    Tile second;
    /// "wall", "lowWall", "window" or "door".
    std::string kind;
};

/// Something that happened. Members that its type does not have are empty or 0.
struct Event {
    /// Such as "moved", "hit" or "knockedOut". Later releases may add types, so pass over those you do not know.
    std::string type;
    std::int64_t tick = 0;
    std::string unit;
    std::string target;
    std::int64_t amount = 0;
    std::optional<Tile> to;
    /// A line for a log.
    std::string text;
    /// Every field of the event, as one JSON object.
    std::string json;
};

/// Of one hit with a weapon. Chances are from 0 to 1, and the damage is that of a hit that is not critical.
struct Forecast {
    double hitChance = 0;
    double criticalChance = 0;
    int minDamage = 0;
    int maxDamage = 0;
};

/// A weapon, for `attack U T NAME`, or an ability, for `use U NAME T` and `use-at U NAME X Y`.
struct Action {
    std::string name;
    bool isWeapon = false;
    /// Whether it is off its cooldown and can be paid for, on the unit's turn.
    bool isReady = false;
    /// By resource. Where it takes all that is left, this is the least that it needs.
    std::map<std::string, int> costs;
    int minRange = 0;
    int maxRange = 0;
    /// "circle", "line" or "cone", and a circle's radius.
    std::string shape;
    int area = 0;
    /// What it does, for people to read.
    std::string text;
};

struct Resource {
    std::string name;
    int left = 0;
    int max = 0;
};

/// Every way in which an order can end.
struct Outcomes {
    /// False if there were too many to count, so that these are the shares of a sample.
    bool isExact = true;
    /// By unit's id: the chance, from 0 to 1, of each amount of health left.
    std::map<std::string, std::map<int, double>> health;
    /// A line for each modifier and trigger that can have a part.
    std::vector<std::string> parts;
};

/// A share of battles with its 95% interval, all from 0 to 1.
struct Odds {
    double rate = 0;
    double low = 0;
    double high = 0;
};

/// A valid encounter. It never changes, so copies are cheap and threads may share one.
class Encounter {
public:
    /// Reads the file and its rulebook. Each override is `PATH=VALUE`, as in `units.orc.stats.health=18`.
    /// Throws Error for a file that cannot be played, which includes one with an Ink story.
    static Encounter load(const std::string& path, const std::vector<std::string>& overrides = {});

    std::string name() const;
    /// The map from the top down, with a glyph for each tile.
    std::vector<std::string> rows() const;
    /// "square", or hexes with some columns shifted down or some rows shifted right: "hexOddColumns",
    /// "hexEvenColumns", "hexOddRows" or "hexEvenRows".
    std::string grid() const;
    /// The tiles of the map that share a side with it, whatever is on them or between.
    std::vector<Tile> neighbours(Tile tile) const;
    /// In levels; 0 off the map.
    int heightAt(Tile tile) const;
    std::vector<Edge> edges() const;
    bool isRealTime() const;
    std::vector<std::string> warnings() const;

    /// Plays that many battles on every core, with the AI on all sides. Throws Error for an unknown side.
    Odds winRate(const std::string& side, std::uint64_t runs, std::uint64_t seed = 1) const;

private:
    friend class Battle;
    struct Data;
    explicit Encounter(std::shared_ptr<const Data> data);

    std::shared_ptr<const Data> m_data;
};

/// One battle in progress, for one thread at a time. Whatever takes a unit's id throws Error for an unknown one.
class Battle {
public:
    /// Begins before the first turn. The same seed and the same calls give the same battle.
    explicit Battle(const Encounter& encounter, std::uint64_t seed = 1);
    /// Goes on from the end of a replay or a saved fight. Throws Error unless the text plays as it was recorded.
    static Battle restore(const std::string& replay);

    /// One that was moved from may only be assigned to or destroyed.
    Battle(Battle&& other) noexcept;
    Battle& operator=(Battle&& other) noexcept;
    ~Battle();

    Encounter encounter() const;
    /// In the order of the file, and then any that may be summoned, which do not stand until they are.
    std::vector<Unit> units() const;
    /// Whose turn it is. Empty between turns, and in real time.
    std::optional<Unit> activeUnit() const;
    bool isOver() const;
    /// The side that won. Empty for a draw, and until the battle is over.
    std::optional<std::string> winner() const;

    /// Where one move could take the unit, by y and then x. Empty in real time.
    std::vector<Tile> reach(const std::string& unit) const;
    /// What would be left of its movement on each tile of `reach`, in the same order.
    std::vector<int> movesLeft(const std::string& unit) const;
    /// The ids of those that it could strike from where it is, allies included.
    std::vector<std::string> targets(const std::string& unit) const;
    /// Throws Error if a formula fails.
    Forecast forecast(const std::string& attacker, const std::string& target) const;
    /// Its weapons, and then the abilities that it has now.
    std::vector<Action> actions(const std::string& unit) const;
    /// All of them, "move" and "action" first.
    std::vector<Resource> resources(const std::string& unit) const;
    /// Of an order such as `attack ada orc bow`, as if it were that unit's turn. It changes nothing. Throws Error if
    /// the order would be refused, or a rule fails.
    Outcomes outcomes(const std::string& order) const;

    /// Carries out a command such as `move ada 3 1`, `attack ada orc` or `end ada`. Returns nothing if it did, and
    /// otherwise the reason, with the battle unchanged. Throws Error if a formula fails, which ends the battle.
    [[nodiscard]] std::optional<std::string> command(const std::string& line);
    /// Between turns, begins the next. In a turn, carries out one decision of the unit's AI. In real time, plays one
    /// tick, in which the AI gives no orders to the unit named. Does nothing once the battle is over.
    /// Throws Error if a formula fails, which ends the battle.
    void advance(const std::string& playersUnit = {});
    /// What has happened since the last call, or since the battle was begun or restored.
    std::vector<Event> takeEvents();

    /// The text of a replay file, for `restore`, the window or `sandtable-cli replay`.
    std::string save() const;

private:
    struct Data;
    explicit Battle(std::unique_ptr<Data> data);

    std::unique_ptr<Data> m_data;
};

} // namespace sandtable::api
