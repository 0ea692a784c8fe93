// Prints two times in microseconds for each encounter named: the exact forecast of its first unit's attack on its
// second, in a battle that is new and so has compiled no formula, and the same forecast again.
#include "core/battle/battle.h"
#include "core/files/encounters/encounter_file.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace {

using namespace sandtable;

double microsecondsToForesee(Battle& battle)
{
    const Attack attack{UnitId{0}, UnitId{1}, WeaponId{0}};
    const auto began = std::chrono::steady_clock::now();
    if (const auto forecast = battle.foresee(attack); !forecast || !*forecast)
        throw std::runtime_error("an attack has no forecast");
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();
}

void timeDuel(const std::string& path)
{
    Diagnostics diagnostics;
    const ScenarioPtr scenario = loadScenario(path, {}, diagnostics);
    if (!scenario)
        throw std::runtime_error(toText(diagnostics.front()));
    Events events;
    Battle battle(*scenario, {}, events);
    if (battle.submit(NextTurn{}, events))
        throw std::runtime_error("no turn begins in " + path);
    const double first = microsecondsToForesee(battle);
    fmt::print("{:.1f} {:.1f}\n", first, microsecondsToForesee(battle));
}

} // namespace

int main(int argc, char** argv)
{
    try {
        for (const char* path : std::span(argv, static_cast<std::size_t>(argc)).subspan(1))
            timeDuel(path);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
