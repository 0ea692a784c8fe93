#include "core/scenario/story_effects.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

// Traits that are no part of a unit's kit, and yet may act for it.
std::set<TraitId> passingTraits(const Arsenal& arsenal)
{
    std::set<TraitId> traits;
    const auto add = [&](const std::vector<TraitId>& more) { traits.insert(more.begin(), more.end()); };
    for (const Trait& trait : arsenal.traits)
        add(trait.status || trait.isTerrain ? trait.closure : trait.aura);
    for (const Action& action : arsenal.actions) {
        add(action.traits);
        if (action.deals)
            add(arsenal[*action.deals].closure);
    }
    return traits;
}

std::vector<UnitId> bearersOf(const Scenario& scenario, const Effect& effect)
{
    const Arsenal& arsenal = scenario.arsenal();
    const auto holdsIt = [&](const auto& effects) {
        bool isFound = false;
        arsenal.forEachEffect(effects, [&](const Effect& any) { isFound = isFound || &any == &effect; });
        return isFound;
    };
    const auto isInAction = [&](ActionId action) { return holdsIt(arsenal[action]); };
    const auto isInTrait = [&](TraitId trait) {
        return std::ranges::any_of(arsenal[trait].triggers, [&](TriggerId id) { return holdsIt(arsenal[id].effects); });
    };
    const bool isAnybodys = std::ranges::any_of(passingTraits(arsenal), isInTrait)
        || std::ranges::any_of(arsenal.effects,
                               [&](const Effect& use) { return use.ability && isInAction(*use.ability); });
    std::vector<UnitId> bearers;
    std::ranges::copy_if(scenario.unitIds(), std::back_inserter(bearers), [&](UnitId id) {
        const Kit& kit = scenario.unit(id);
        return isAnybodys || std::ranges::any_of(kit.traits, isInTrait) || std::ranges::any_of(kit.weapons, isInAction)
            || std::ranges::any_of(kit.abilities, isInAction);
    });
    return bearers;
}

bool hasNobodyToTalkTo(const Arsenal& arsenal, const Effect& effect)
{
    const auto befallsItsBearerAlone = [&](const Trigger& trigger) {
        return trigger.of == Whose::Self && (trigger.moment <= Moment::Step || trigger.moment == Moment::Roused)
            && std::ranges::any_of(arsenal.effectsIn(trigger.effects),
                                   [&](const Effect& any) { return &any == &effect; });
    };
    return effect.spec.to == Recipients::Self
        || (effect.spec.to == Recipients::Other && std::ranges::any_of(arsenal.triggers, befallsItsBearerAlone));
}

std::vector<UnitId> tellersOf(const Scenario& scenario, const Effect& effect)
{
    if (hasNobodyToTalkTo(scenario.arsenal(), effect))
        return {};
    const auto hasStory = [&](UnitId id) {
        return !scenario.unit(id).summonedBy && !scenario.unit(id).spec.story.file.empty();
    };
    std::vector<UnitId> tellers = bearersOf(scenario, effect);
    if (!std::ranges::all_of(tellers, hasStory))
        tellers.assign(scenario.unitIds().begin(), scenario.unitIds().end());
    std::erase_if(tellers, std::not_fn(hasStory));
    return tellers;
}

Entrance entranceOf(const Effect& effect)
{
    return {effect.spec.knot, effect.spec.choices};
}

EntrySource finderOf(const ScenarioUnit& teller, int storySeed)
{
    return [&teller, storySeed](const Exchange* last, const StoryInput& input) {
        return teller.dialogue->find(last, input, storySeed);
    };
}

// The entrance as the story's first words, under every seed.
std::optional<Diagnostic> tryEntrance(const ScenarioUnit& teller, const Effect& effect)
{
    const Entrance entrance = entranceOf(effect);
    std::optional<Diagnostic> complaint;
    for (int seed = 1; seed <= storySeedCount; ++seed) {
        const std::vector<const Exchange*> path = playEntrance(entrance, nullptr, finderOf(teller, seed));
        if (path.empty())
            continue;
        if (std::optional<Diagnostic> fault = path.back()->passage.fault) {
            fault->path = effect.path + (fault->path == missingKnot ? ".knot" : "");
            return fault;
        }
        if (!complaint && listedAnswer(entrance, *path.back()))
            complaint =
                warningAt(effect.path + ".choices",
                          "the AI may leave early: " + describeBadChoice({path, path.size() - 1}, entrance.choices));
    }
    return complaint;
}

Diagnostics checkStoryEffect(const Scenario& scenario, const Effect& effect)
{
    const std::vector<UnitId> tellers = tellersOf(scenario, effect);
    if (tellers.empty())
        return {warningAt(effect.path,
                          hasNobodyToTalkTo(scenario.arsenal(), effect)
                              ? R"(no conversation can begin, since there is no other unit here; set "to" to a group)"
                              : "no conversation can begin, since no unit that could tell it has a story")};
    Diagnostics found;
    Diagnostics lacks;
    for (const UnitId id : tellers) {
        const ScenarioUnit& teller = scenario.unit(id);
        std::optional<Diagnostic> problem = teller.dialogue ? tryEntrance(teller, effect) : std::nullopt;
        if (!problem)
            continue;
        problem->message = fmt::format("in {}, {}", inQuotes(teller.spec.story.file), problem->message);
        (problem->path == effect.path + ".knot" ? lacks : found).push_back(*problem);
    }
    // The knot may be meant for only some of those whom the effect can meet.
    for (Diagnostic& lack : lacks)
        lack.severity = lacks.size() < tellers.size() ? Severity::Warning : Severity::Error;
    append(found, lacks);
    return found;
}

// One that needs an earlier conversation to bring it about.
std::optional<Diagnostic> laterFaultOf(const ScenarioUnit& teller, UnitId id)
{
    std::optional<Diagnostic> fault;
    forEachListedPlace(teller, [&](const Exchange* place, int seed) {
        teller.entrances.explore(place, [&](const Exchange* last, const StoryInput& input) {
            const Exchange* next = teller.dialogue->find(last, input, seed);
            if (!fault && next != nullptr && next->passage.fault && next->passage.fault->path != missingKnot)
                fault = next->passage.fault;
            return next;
        });
    });
    if (fault) {
        fault->severity = Severity::Warning;
        fault->path = pathTo(Owner::ofUnit(indexOf(id)), "story.file");
        fault->message = "after an earlier conversation, an effect gets no further than this: " + fault->message;
    }
    return fault;
}

} // namespace

std::vector<std::vector<Entrance>> listEntrances(const Scenario& scenario)
{
    std::vector<std::vector<Entrance>> byUnit(scenario.unitIds().size());
    for (const std::size_t place : scenario.arsenal().storyEffects) {
        const Effect& effect = scenario.arsenal().effects[place];
        for (const UnitId teller : tellersOf(scenario, effect))
            if (std::ranges::count(byUnit[indexOf(teller)], entranceOf(effect)) == 0)
                byUnit[indexOf(teller)].push_back(entranceOf(effect));
    }
    return byUnit;
}

void forEachListedPlace(const ScenarioUnit& teller, const std::function<void(const Exchange*, int)>& visit)
{
    for (int seed = 1; seed <= storySeedCount && !teller.entrances.isEmpty(); ++seed) {
        visit(nullptr, seed);
        if (!teller.rehearsals.empty())
            for (const Exchange* place : teller.rehearsals[static_cast<std::size_t>(seed - 1)])
                visit(place, seed);
    }
}

void playEntrancesAhead(const Scenario& scenario, const std::stop_token& stop)
{
    for (const UnitId id : scenario.unitIds()) {
        const ScenarioUnit& teller = scenario.unit(id);
        forEachListedPlace(teller, [&](const Exchange* place, int seed) {
            teller.entrances.explore(place, [&](const Exchange* last, const StoryInput& input) {
                return teller.dialogue->fetch(last, input, seed, stop);
            });
        });
    }
}

Diagnostics checkStoryEffects(const Scenario& scenario)
{
    Diagnostics found;
    // The units of a type each have its weapons' effects, and may share a story.
    for (const std::size_t place : scenario.arsenal().storyEffects)
        for (const Diagnostic& problem : checkStoryEffect(scenario, scenario.arsenal().effects[place]))
            if (std::ranges::count(found, problem) == 0)
                found.push_back(problem);
    if (hasErrors(found))
        return found;
    for (const UnitId id : scenario.unitIds())
        if (const std::optional<Diagnostic> fault = laterFaultOf(scenario.unit(id), id))
            found.push_back(*fault);
    return found;
}

} // namespace sandtable
