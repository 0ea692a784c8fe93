// A game in a terminal: you give the party's orders, and Sandtable keeps the rules and plays the foes.

#include <sandtable/sandtable.h>

#include <iostream>

namespace st = sandtable::api;

namespace {

void draw(const st::Battle& battle)
{
    std::vector<std::string> rows = battle.encounter().rows();
    for (const st::Unit& unit : battle.units())
        for (int y = unit.at.y; unit.isStanding && y < unit.at.y + unit.size; ++y)
            for (int x = unit.at.x; x < unit.at.x + unit.size; ++x)
                rows.at(static_cast<std::size_t>(y)).at(static_cast<std::size_t>(x)) = unit.name.front();
    for (const std::string& row : rows)
        std::cout << "  " << row << '\n';
}

// False once the input has ended.
bool askForOrder(st::Battle& battle, const st::Unit& unit)
{
    draw(battle);
    for (const std::string& target : battle.targets(unit.id)) {
        const st::Forecast odds = battle.forecast(unit.id, target);
        std::cout << "  attack " << unit.id << ' ' << target << ": " << 100 * odds.hitChance << "% for "
                  << odds.maxDamage << '\n';
    }
    std::cout << unit.name << ", health " << unit.healthLeft << ". Move, attack or end?\n";
    std::string line;
    if (!std::getline(std::cin, line))
        return false;
    if (const std::optional<std::string> refusal = battle.command(line))
        std::cout << "No: " << *refusal << '\n';
    return true;
}

void play(const st::Encounter& encounter)
{
    std::cout << encounter.name() << ": the AI wins this " << 100 * encounter.winRate("party", 1000).rate
              << "% of the time.\n";
    st::Battle battle(encounter);
    bool hasPlayer = true;
    while (!battle.isOver()) {
        const std::optional<st::Unit> unit = battle.activeUnit();
        if (hasPlayer && unit && unit->side == "party")
            hasPlayer = askForOrder(battle, *unit);
        else
            battle.advance();
        for (const st::Event& event : battle.takeEvents())
            if (event.type == "hit" || event.type == "missed" || event.type == "knockedOut")
                std::cout << event.text << '\n';
    }
    std::cout << "Winner: " << battle.winner().value_or("nobody") << '\n';
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::cerr << "Usage: game ENCOUNTER.json\n";
        return 2;
    }
    try {
        play(st::Encounter::load(argv[1]));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
