#pragma once

#include "core/lab/campaigns/campaign.h"
#include "core/rules/world.h"

// The rules of carrying over.
namespace sandtable {

/// How one member stands between two battles.
struct MemberState {
    /// Its whole health in its last battle.
    int health = 0;
    /// Always fewer than that, so that whoever gets up has some health.
    int wounds = 0;
    bool isFallen = false;
    /// By resource: how far it is below what a battle starts it with. A gain is negative.
    std::map<std::string, int> spent = {};
    /// By ability, for those with limited uses.
    std::map<std::string, int> used = {};

    bool operator==(const MemberState&) const = default;
};

/// By the members' ids. One who has not fought yet has no entry.
using PartyState = std::map<std::string, MemberState>;

/// Changes the unit in `start`, which is a copy of the fresh world's state.
void bringToBattle(const MemberState& member, UnitId unit, const World& fresh, State& start);
/// `freshStocks` are the resources of the state that the battle would have begun with, had nothing carried over.
void takeFromBattle(MemberState& member, UnitId unit, const World& end, std::span<const int> freshStocks, Carry carry);
void takeRest(MemberState& member, const Rest& rest);

} // namespace sandtable
