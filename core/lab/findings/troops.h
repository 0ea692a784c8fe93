#pragma once

#include "core/lab/batches/facts.h"
#include "core/lab/findings/findings.h"

// Who and what a post-mortem speaks of.
namespace sandtable {

/// A unit or, where there are too many to name, all of one type on one side. Summons always go by their type.
struct Troop {
    /// "Grum", or "goblin ×5".
    std::string name;
    SideId side{};
    std::vector<UnitId> units = {};
};

class Troops {
public:
    explicit Troops(const Scenario& scenario);

    std::span<const Troop> all() const { return m_troops; }
    /// Of a unit as a fact gives it. `Fact::nobody` stays so.
    std::uint32_t placeOf(std::uint32_t unit) const { return unit == Fact::nobody ? unit : m_places[unit]; }
    const Troop& operator[](std::uint32_t place) const { return m_troops[place]; }

private:
    std::vector<Troop> m_troops;
    /// By unit.
    std::vector<std::uint32_t> m_places;
};

/// As the encounter names it, which for a weapon may be not at all. A trigger has the name of its trait.
std::string writtenName(const Scenario& scenario, Means means);
/// "weapon", "ability", "trigger", "status", "terrain" or "objective"; empty for none.
std::string_view kindName(const Scenario& scenario, Means means);
/// "Longsword", "poison (status)", "thorns (is hit)".
std::string meansText(const Scenario& scenario, Means means);
/// "round 4" or, in real time, "second 4".
std::string roundText(const Scenario& scenario, double round);
/// "Ada, Bo and 3 more".
std::string someOf(std::vector<std::string> names, std::size_t most = 3);
/// "losses", or "losses and draws" where there are draws.
std::string_view othersWord(const Tally& tally, SideId party);

/// 0 of nothing.
double shareOf(std::uint64_t part, std::uint64_t whole);
Hue hueOf(const Scenario& scenario, SideId side);
/// The tally must have one.
const Chronicle& chronicleOf(const Tally& tally);
/// `what` follows "Battles in which".
Link battlesInWhich(const std::string& what, std::vector<Fact> facts, Among among = Among::All);
/// Keeps the first rows, and says in the note how many more there are.
void cutTo(Section& section, std::size_t rows);

} // namespace sandtable
