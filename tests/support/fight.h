#pragma once

#include "core/play/timeline.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::test {

using Overrides = std::vector<std::string>;

/// The encounter in a picture such as "A.#/..b": rows between slashes, capitals for the party, small letters for foes.
///
/// A unit's id is its letter, and list order is reading order. All have the default stats and hit for 4. An override
/// is written as for `--set`, except that it may begin with a unit's letter, or with `all` for every unit.
/// It makes any terrain, objective or other entry that it names. Two more draw the relief: `heights=010/020`, and
/// `edges=wall 0,0 1,0;door 0,1 1,1`.
Encounter encounterFrom(std::string_view picture, const Overrides& overrides = {});
/// The first list, and then the second.
Overrides operator+(Overrides some, const Overrides& more);
/// The errors of such an encounter, a line for each.
std::string errorsIn(std::string_view picture, const Overrides& overrides);
/// Throws when the encounter has errors.
ScenarioPtr compiled(Encounter encounter);
ScenarioPtr scenarioFrom(std::string_view picture, const Overrides& overrides = {});

/// A battle on a drawn board, which names units by their letters and takes commands as console lines.
class Fight {
public:
    explicit Fight(std::string_view picture, const Overrides& overrides = {});

    Timeline& timeline() { return m_timeline; }
    const Battle& battle() const { return m_timeline.head(); }
    const World& world() const { return battle().world(); }
    const State& state() const { return battle().state(); }

    UnitId id(char letter) const;
    char letter(UnitId unit) const { return world().spec(unit).id.front(); }
    Cell cell(Tile tile) const { return world().grid().cellAt(tile); }
    const UnitState& unit(char letter) const { return world().unit(id(letter)); }
    bool isKnockedOut(char letter) const { return world().isKnockedOut(id(letter)); }

    std::optional<Refusal> check(std::string_view line) const;
    /// Carries out lines between semicolons, and throws if one is refused.
    void play(std::string_view lines);
    /// Lets the AI finish the battle.
    void playOut();
    /// Real time: lets this long pass with no orders from the AI.
    void coast(int ms);
    /// Real time: lets the AI play for this long.
    void wait(int ms);
    /// Begins and ends this many turns, and gives who had them.
    std::string passTurns(int count);

    std::string order() const;
    std::string targets(char letter) const;
    /// The picture as it is now, with a star on each of the cells.
    std::string draw(std::span<const Cell> marked = {}) const;
    std::string reach(char letter) const;
    Explanation explain(char letter) const;
    /// "Defeat nearby: A moves to 1,0 and attacks b".
    std::string decision(char letter) const;
    /// The winning side, "draw" or "unfinished".
    std::string result() const;

    template <typename Kind>
    std::vector<Kind> eventsOfKind() const
    {
        std::vector<Kind> found;
        for (const Event& event : m_timeline.events())
            if (const Kind* match = std::get_if<Kind>(&event.what))
                found.push_back(*match);
        return found;
    }

private:
    Command parse(std::string_view line) const;

    Timeline m_timeline;
};

} // namespace sandtable::test
