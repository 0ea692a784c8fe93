#pragma once

#include "core/base/memory.h"
#include "core/rules/footstep.h"
#include "core/rules/ground_memory.h"
#include "core/rules/quote.h"
#include "core/rules/world.h"

#include <unordered_map>

namespace sandtable {

/// What the rules have worked out on one thread, kept from battle to battle. Each entry follows from its key and the
/// scenario alone, so none can make one battle depend on another.
struct Notebook {
    /// In each memory. It bounds them to some megabytes.
    static constexpr std::size_t mostEntries = 32'768;

    struct StatsAlone {
        std::vector<double> stats;
        bool hasFault = false;
    };
    struct Search {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    Reckoner reckoner;
    /// By ActionId: what its own formulas read.
    std::vector<std::optional<Variables>> variablesOfActions;
    Memory<Quote> quotes{mostEntries};
    Memory<Alteration> alterations{mostEntries / 4};
    /// Quotes and alterations point into it.
    std::unordered_map<std::uint64_t, ModifierList> modifierLists;
    /// Of formulas that roll no dice, and of those that do.
    Memory<std::optional<double>> values{mostEntries};
    Memory<LoadedFormula> rolls{mostEntries / 4};
    Memory<StatsAlone> statsAlone{mostEntries / 8};

    Memory<std::shared_ptr<const Ground>> grounds;
    /// Places in `footsteps`.
    Memory<Search> searches{mostEntries};
    std::vector<Footstep> footsteps;
    /// In real time.
    Memory<std::vector<Cell>> routes{mostEntries / 4};
    /// With no unit in the way.
    GroundMemory sight;
    GroundMemory shields;

    explicit Notebook(const Scenario& scenario);
    void keepSearch(const Digest& key, std::span<const Footstep> found);
    /// Drops what others point to, if it has grown large. Only between battles, since forecasts are held by reference.
    void trim();
};

} // namespace sandtable
