#pragma once

#include "core/dialogue/dialogue.h"

namespace sandtable {

/// One way in which effects enter a story: at a knot, with the answers that the AI then gives.
struct Entrance {
    std::string knot;
    std::vector<int> choices;

    bool operator==(const Entrance&) const = default;
};

/// Finds or fetches an exchange under one story seed.
using EntrySource = std::function<const Exchange*(const Exchange* previous, const StoryInput& input)>;

/// The entry and the listed answers, as far as the conversation allows them. It ends with any fault, and is empty if
/// an exchange is missing.
std::vector<const Exchange*> playEntrance(const Entrance& entrance, const Exchange* from, const EntrySource& next);

/// The listed answer that follows an exchange. Empty once the list is used up or left.
std::optional<int> listedAnswer(const Entrance& entrance, const Exchange& last);

/// All the entrances to one unit's story. An effect cannot wait for Ink, so whatever they can lead to is played ahead.
/// One conversation may be broken off anywhere and followed by any other, so only a few in a row are remembered.
class Entrances {
public:
    static constexpr int mostRemembered = 4;
    /// How many passages may lie ahead of one place, under one seed. Luck makes a hundred times the work.
    static constexpr std::size_t mostPassages = 160;
    static constexpr std::size_t mostPassagesWithLuck = 20;

    Entrances() = default;
    Entrances(std::vector<Entrance> all, const StorySetup& setup);

    bool isEmpty() const { return m_all.empty(); }
    const Entrance& operator[](std::size_t index) const { return m_all[index]; }
    std::optional<std::size_t> find(const Entrance& entrance) const;

    /// Where an entry goes on from: `last` or, with no room to remember another, the place before the latest entry.
    const Exchange* footingAfter(const Exchange* last) const;
    /// Asks for every exchange that effects and their lists can lead to from `last`. False once one is missing.
    bool explore(const Exchange* last, const EntrySource& next) const;

private:
    /// The entry from which listed answers alone have led to the exchange; null if there is none.
    const Exchange* listedEntryOf(const Exchange* last) const;

    std::vector<Entrance> m_all;
    int m_remembered = 1;
};

} // namespace sandtable
