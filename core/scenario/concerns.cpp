#include "core/scenario/concerns.h"

#include "core/base/lists.h"
#include "core/scenario/arsenal.h"

namespace sandtable {

namespace {

Concerns ownConcernsOf(const Arsenal& arsenal, const Trait& trait)
{
    Concerns concerns;
    for (const std::size_t place : trait.modifiers) {
        const Modifier& modifier = arsenal.modifiers[place];
        concerns.read |=
            arsenal[modifier.amount].variables | arsenal[modifier.condition.value_or(modifier.amount)].variables;
        concerns.modifyAlone = concerns.modifyAlone || !modifier.needsOther;
    }
    for (const TriggerId id : trait.triggers) {
        const Trigger& trigger = arsenal[id];
        concerns.own |= trigger.of == Whose::Self || trigger.of == Whose::Anyone ? Concerns::bitOf(trigger.moment) : 0;
        concerns.ofOthers |= trigger.of != Whose::Self ? Concerns::bitOf(trigger.moment) : 0;
    }
    return concerns;
}

} // namespace

void noteConcerns(Arsenal& arsenal)
{
    const auto own = collected(arsenal.traits, [&](const Trait& trait) { return ownConcernsOf(arsenal, trait); });
    const auto sumOf = [&](std::span<const TraitId> traits) {
        Concerns sum;
        for (const TraitId trait : traits)
            sum |= own[indexOf(trait)];
        return sum;
    };
    Concerns ofAuras;
    for (Trait& trait : arsenal.traits) {
        trait.concerns = sumOf(trait.closure);
        ofAuras |= sumOf(trait.aura);
    }
    for (Action& action : arsenal.actions) {
        action.concerns = sumOf(action.traits);
        if (action.deals)
            action.concerns |= arsenal[*action.deals].concerns;
    }
    arsenal.terrainConcerns = collected(arsenal.terrainTraits, sumOf);
    for (Recruit& recruit : arsenal.recruits)
        (recruit.kit.concerns = sumOf(recruit.kit.traits)) |= ofAuras;
}

} // namespace sandtable
