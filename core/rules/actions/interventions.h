#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

// A tester's commands, which are the same under any clock. Each `carryOut` expects its `check` to have passed.
namespace sandtable {

std::optional<Refusal> check(const World& world, const Damage& command);
std::optional<Refusal> check(const World& world, const Heal& command);
std::optional<Refusal> check(const World& world, const SetHealth& command);
std::optional<Refusal> check(const World& world, const Revive& command);
std::optional<Refusal> check(const World& world, const KnockOut& command);
std::optional<Refusal> check(const World& world, const Place& command);
std::optional<Refusal> check(const World& world, const SetTimer& command);
std::optional<Refusal> check(const World& world, const ForceRoll& command);
std::optional<Refusal> check(const World& world, const MakeHostile& command);
std::optional<Refusal> check(const World& world, const MakeCalm& command);
std::optional<Refusal> check(const World& world, const Afflict& command);

void carryOut(World& world, const Damage& command, Events& events);
void carryOut(World& world, const Heal& command, Events& events);
void carryOut(World& world, const SetHealth& command, Events& events);
void carryOut(World& world, const Revive& command, Events& events);
void carryOut(World& world, const KnockOut& command, Events& events);
void carryOut(World& world, const Place& command, Events& events);
void carryOut(World& world, const SetTimer& command, Events& events);
void carryOut(World& world, const ForceRoll& command, Events& events);
void carryOut(World& world, const MakeHostile& command, Events& events);
void carryOut(World& world, const MakeCalm& command, Events& events);
void carryOut(World& world, const Afflict& command, Events& events);

} // namespace sandtable
