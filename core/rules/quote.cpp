#include "core/rules/quote.h"

#include "core/rules/circumstances.h"
#include "core/rules/likeness.h"
#include "core/rules/notebook.h"

#include <bit>

namespace sandtable {

namespace {

inline Variables variablesOf(const World& world, ActionId action)
{
    std::optional<Variables>& known = world.notebook().variablesOfActions[indexOf(action)];
    if (!known) [[unlikely]]
        known = world.calculator(action).variables();
    return *known;
}

// Many strikes have the same modifiers.
const ModifierList* keptList(const World& world, std::vector<Modified> modifiers)
{
    std::uint64_t key = 0;
    std::uint64_t mark = 0;
    for (const Modified& modifier : modifiers) {
        mark = scramble(mark + Dice::streamFor(modifier.trait) + indexOf(modifier.unit))
            + std::bit_cast<std::uint64_t>(modifier.value);
        // A trait and a status may share a name, but each modifier has its own text.
        key = blend(blend(key, mark), std::bit_cast<std::uintptr_t>(modifier.change.data()));
    }
    return &world.notebook().modifierLists.try_emplace(key, ModifierList{std::move(modifiers), mark}).first->second;
}

[[gnu::noinline]] Quote makeQuote(const World& world, const Scene& scene, const Placing& placing, bool isOnFloor)
{
    Strike strike = strikeIn(world, scene, placing);
    if (isOnFloor) {
        strike.target.position.shield = Cover::None;
        strike.target.terrain = world.grid().legend().find(floorGlyph);
    }
    StrikeCalculator& calculator = world.calculator(scene.action);
    const Forecast& odds = calculator.forecast(strike);
    return {.odds = &odds,
            .modifiers = strike.more ? keptList(world, modifiersIn(world, scene, strike, &calculator)) : nullptr,
            .precedence = strike.adjusted(StrikeFigure::Precedence, 0),
            .hits = static_cast<std::int16_t>(hitsOf(strike)),
            .bouts = static_cast<std::int16_t>(
                std::clamp(wholeAmount(strike.adjusted(StrikeFigure::Bouts, 1)), 1, limits::bouts)),
            .hasFault = odds.fault || (strike.more && strike.more->fault)};
}

inline const Quote& recallQuote(const World& world, const Scene& scene, const Placing& placing, bool isOnFloor)
{
    const Variables read = variablesOf(world, *scene.action) | readByModifiers(world, scene, placing);
    return world.notebook().quotes.recall(likenessOf(world, scene, placing, read, isOnFloor ? 1 : 0),
                                          [&] { return makeQuote(world, scene, placing, isOnFloor); });
}

} // namespace

Strike strikeIn(const World& world, const Scene& scene, const Placing& placing)
{
    const Action& action = world.arsenal()[scene.action.value()];
    Strike strike = circumstancesOf(world, scene, placing);
    strike.distance =
        std::clamp(strike.distance, action.weapon ? action.spec.minRange : 0, action.spec.maxRange + action.spec.area);
    if (strike.more) {
        strike.more->amountFigure =
            action.spec.effect == BasicEffect::Damage ? StrikeFigure::Damage : StrikeFigure::Healing;
        world.reckoner().modify(strike);
    }
    return strike;
}

int hitsOf(const Strike& strike)
{
    return std::clamp(wholeAmount(strike.adjusted(StrikeFigure::Hits, strike.weapon->hits)), 0, limits::hits);
}

std::vector<Modified> modifiersIn(const World& world, const Scene& scene, const Strike& strike,
                                  const StrikeCalculator* calculator)
{
    std::vector<Modified> modifiers;
    for (const Contribution& part : strike.more ? std::span(strike.more->contributions) : std::span<Contribution>()) {
        const Modifier& modifier = world.arsenal().modifiers[part.modifier];
        if (modifier.figure
            || (calculator != nullptr && calculator->readsStat(part.changesTarget, modifier.stat, *strike.weapon)))
            modifiers.push_back({part.isBorneByTarget ? scene.other.value_or(scene.self) : scene.self,
                                 world.arsenal()[modifier.trait].name, modifier.change, modifier.how, part.amount});
    }
    return modifiers;
}

Quote quoteOf(const World& world, const Scene& scene, const Placing& placing)
{
    return recallQuote(world, scene, placing, false);
}

const Forecast& forecastOnFloor(const World& world, const Scene& scene, const Placing& placing)
{
    return *recallQuote(world, scene, placing, true).odds;
}

bool variesOnlyByTerrain(const World& world, ActionId action)
{
    return !world.arsenal().hasMechanics && !world.scenario().isPositional()
        && !variablesOf(world, action).has(Variable::Distance);
}

std::optional<Digest> likenessOfPair(const World& world, UnitId attacker, UnitId target)
{
    const Arsenal& arsenal = world.arsenal();
    Variables read = world.concernsOf(attacker).read | world.concernsOf(target).read.turned();
    for (const ActionId weapon : world.scenario().unit(attacker).weapons)
        read |= variablesOf(world, weapon) | arsenal[weapon].concerns.read;
    for (const Concerns& ofTerrain : arsenal.terrainConcerns)
        read |= ofTerrain.read | ofTerrain.read.turned();
    if (arsenal.hasAuras || read.has(Variable::Coordinates) || read.has(Variable::Company))
        return std::nullopt;
    return likenessOf(world, {attacker, target}, {}, read.without(Variable::Distance).without(Variable::Position), 0);
}

const Alteration& alterationOf(const World& world, const Scene& scene, StrikeFigure figure)
{
    const Placing placing = placingOf(world, scene);
    const Digest key = likenessOf(world, scene, placing, readByModifiers(world, scene, placing), indexOf(figure));
    return world.notebook().alterations.recall(key, [&] {
        Strike strike = circumstancesOf(world, scene, placing);
        Particulars& more = *strike.more;
        more.amountFigure = figure;
        // The user's own modifiers count for an ability's effects, but not again for those that follow a weapon's.
        more.isOwnDoing = scene.action && !world.arsenal()[*scene.action].weapon;
        world.reckoner().modify(strike);
        std::erase_if(more.contributions, [&](const Contribution& part) {
            return world.arsenal().modifiers[part.modifier].figure != figure;
        });
        return Alteration{more.figures[indexOf(figure)], keptList(world, modifiersIn(world, scene, strike, nullptr)),
                          more.fault};
    });
}

} // namespace sandtable
