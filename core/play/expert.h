#pragma once

#include "core/players/ai.h"

#include <memory>

namespace sandtable {

/// One thing that an expert thought of doing.
struct Option {
    Decision decision;
    /// The battles that it played on from there, and those of them that its side won. Poor options are dropped early.
    int playouts = 0;
    int wins = 0;
    /// It is what the unit's plan would have done.
    bool isPlanned = false;
};

/// Turn clock: plays on from each of a unit's best few options, on dice of its own, and leaves the plan only on
/// evidence. Each thread needs its own.
class Expert {
public:
    explicit Expert(const Scenario& scenario);
    Expert(const Expert&) = delete;
    Expert& operator=(const Expert&) = delete;
    ~Expert();

    /// For the unit whose turn it is, whatever its profile: the chosen one first, and then the best first. With no
    /// choice to make, or a battle too long to play out, there is one, with no playouts. The answer follows from the
    /// state alone. It takes some hundredths of a second, and with traits up to a second.
    std::vector<Option> weigh(const Battle& battle, UnitId unit);

private:
    /// Where one side thinks ahead, while the same units are hidden from it.
    struct Table;

    Table& tableFor(const World& world, SideId side);

    const Scenario& m_scenario;
    std::unique_ptr<Ai> m_ai;
    /// By side.
    std::vector<std::unique_ptr<Table>> m_tables;
};

} // namespace sandtable
