#pragma once

#include "core/base/memory.h"
#include "core/lab/batches/authorship.h"

namespace sandtable {

/// Watches battles, and adds their facts and their course to a chronicle.
class Chronicler {
public:
    struct Member {
        int health = 0;
        bool hasFallen = false;
        /// The last command in which it was attacked.
        std::uint64_t struckIn = 0;
    };

    struct HealthChange {
        SideId side{};
        std::size_t round = 0;
        int amount = 0;
    };

    /// All that it knows of the battle in hand.
    struct Course {
        std::vector<Member> members;
        /// Places among the entries.
        std::vector<std::uint32_t> cameAbout;
        std::vector<HealthChange> changes;
        /// By side.
        std::vector<std::uint32_t> fallen;
        Credit lastHarm;
        bool isDetected = false;
        /// Only in one that has been saved.
        std::vector<Authorship::Actor> actors;
    };

    explicit Chronicler(Chronicle& chronicle)
        : m_chronicle(chronicle)
    {
    }

    /// With the events from before any command.
    void begin(const World& world, std::span<const Event> events);
    /// After each command, with the events that it gave.
    void note(const World& world, std::span<const Event> events);
    void finish(const World& world);
    /// What follows counts for that many battles.
    void standFor(std::uint64_t battles) { m_weight = battles; }
    void save(Course& course);
    void resume(const Course& course);

private:
    struct Entry {
        Occurrences* sums = nullptr;
        /// The last in which it came about.
        std::uint64_t battle = 0;
    };

    struct FactHash {
        std::size_t operator()(const Fact& fact) const noexcept;
    };

    Entry& entryFor(const Fact& fact);
    Occurrences& count(const Fact& fact);
    void credit(const Credit& to, std::uint64_t Occurrences::* sum, int amount = 1);
    std::size_t round() const;
    /// Gives the change.
    int setHealth(UnitId unit, int health);
    void changeHealth(UnitId unit, int amount);
    void noteHarm(const Credit& to, UnitId victim, int healthLeft);
    void noteRousing(UnitId unit, Cause cause);

    void see(const Hit& event);
    void see(const Missed& event);
    void see(const Damaged& event);
    void see(const Healed& event);
    void see(const StatusGained& event);
    void see(const KnockedOut& event);
    void see(const Arrived& event);
    void see(const BecameHostile& event);
    void see(const AlertChanged& event);
    template <typename Kind>
    void see(const Kind& event);

    Chronicle& m_chronicle;
    /// Quicker than the chronicle's own map, into which it points.
    std::vector<Entry> m_entries;
    tsl::robin_map<Fact, std::uint32_t, FactHash> m_places;
    Authorship m_authorship;
    std::uint64_t m_battle = 0;
    std::uint64_t m_command = 0;

    std::uint64_t m_weight = 1;
    const World* m_world = nullptr;
    Tick m_tick{};
    Course m_course;
    bool m_hasBegun = false;
};

} // namespace sandtable
