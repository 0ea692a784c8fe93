#pragma once

#include "core/grid/shapes.h"
#include "core/players/might.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/movement/movement.h"

// What height, cover and facing are worth, as the forecasts have it.
namespace sandtable {

/// One unit's attacks on another from many places. Places that are alike to the formulas share a forecast.
class Vantage {
public:
    Vantage(const World& world, UnitId attacker, UnitId target);

    /// The mean damage of an attack with the weapon for that distance, leaving range and sight aside.
    double damageFrom(Cell from, Cell at, std::optional<Tile> targetFacing = {});
    /// The same for equal positions and grounds, whatever the distance.
    std::uint64_t likenessOf(const Placing& placing) const;

private:
    const World& m_world;
    UnitId m_attacker;
    UnitId m_target;
    /// Null until the first is asked for. Where alike places give the very same damage, it lasts from battle to battle.
    std::shared_ptr<Damages> m_known;
};

/// What an opponent could do to a unit in its next turn, wherever that stood: it may walk round to a flank or a back.
class Menace {
public:
    /// `reach` is only borrowed for the moment.
    Menace(const World& world, UnitId opponent, UnitId unit, Reach& reach);

    /// In health; 0 where it could not strike.
    double at(Cell cell, Tile facing);

private:
    void listStands(Reach& reach);
    bool canStrike(Cell from, Cell cell) const;

    const World& m_world;
    UnitId m_opponent;
    UnitId m_unit;
    Vantage m_vantage;
    /// Its own cell first. For one that shoots, only the farthest that it can go each way, and the highest.
    std::vector<Cell> m_stands;
    /// For each stand, and for them all: the tiles that it could have in range, and some more.
    std::vector<Region> m_ranges;
    Region m_range;
};

/// Which way a unit would be left facing on that cell of its reach, with an opponent to attend to.
Tile likelyFacing(const World& world, UnitId unit, const Reach& reach, Cell cell, UnitId opponent);

/// The order that ends the unit's turn: where facing is chosen, with its back where it is in the least danger.
Command endOfTurn(const World& world, UnitId unit);

} // namespace sandtable
