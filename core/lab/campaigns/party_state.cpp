#include "core/lab/campaigns/party_state.h"

#include "core/rules/circumstances.h"

namespace sandtable {
namespace {

// Calls `visit(name, id, place in a state's resources)`, leaving out those that come back whole each turn or round.
template <typename Visit>
void forEachLastingResource(const World& world, UnitId unit, const Visit& visit)
{
    const std::vector<ResourceSpec>& specs = world.arsenal().resources;
    for (std::size_t place = indexOf(ResourceId::FirstOwn); place < specs.size(); ++place)
        if (specs[place].per == Period::Battle || specs[place].refill >= 0)
            visit(specs[place].name, static_cast<ResourceId>(place), indexOf(unit) * specs.size() + place);
}

// Calls `visit(spec, place in a state's charges)`.
template <typename Visit>
void forEachLimitedAbility(const World& world, UnitId unit, const Visit& visit)
{
    const ScenarioUnit& owner = world.scenario().unit(unit);
    for (std::size_t place = 0; place < owner.abilities.size(); ++place)
        if (const AbilitySpec& spec = world.arsenal()[owner.abilities[place]].spec; spec.uses > 0)
            visit(spec, owner.firstCharge + place);
}

} // namespace

void bringToBattle(const MemberState& member, UnitId unit, const World& fresh, State& start)
{
    UnitState& state = start.units[indexOf(unit)];
    const int health = fresh.healthOf(unit);
    state.wounds = std::max<std::int64_t>(state.wounds, member.isFallen ? health : std::min(member.wounds, health - 1));
    // As for a unit that its file knocks out.
    if (member.isFallen) {
        state.timer = 0;
        state.presence = state.presence == Presence::FaceDown ? Presence::FaceUp : state.presence;
    }
    forEachLastingResource(fresh, unit, [&](const std::string& name, ResourceId resource, std::size_t place) {
        if (const auto spent = member.spent.find(name); spent != member.spent.end())
            start.resources[place] =
                std::clamp(start.resources[place] - spent->second, 0, std::max(0, maximumOf(fresh, unit, resource)));
    });
    forEachLimitedAbility(fresh, unit, [&](const AbilitySpec& spec, std::size_t place) {
        if (const auto used = member.used.find(spec.name); used != member.used.end())
            start.charges[place].timesUsed = std::min(used->second, spec.uses);
    });
}

void takeFromBattle(MemberState& member, UnitId unit, const World& end, std::span<const int> freshStocks, Carry carry)
{
    member.health = end.healthOf(unit);
    member.wounds = carry.wounds ? member.health - std::max(1, end.healthLeft(unit)) : 0;
    member.isFallen = carry.fallen && end.isKnockedOut(unit);
    if (!carry.resources)
        return;
    forEachLastingResource(end, unit, [&](const std::string& name, ResourceId /*resource*/, std::size_t place) {
        member.spent[name] = freshStocks[place] - end.state().resources[place];
    });
    forEachLimitedAbility(end, unit, [&](const AbilitySpec& spec, std::size_t place) {
        member.used[spec.name] = end.state().charges[place].timesUsed;
    });
}

void takeRest(MemberState& member, const Rest& rest)
{
    member.isFallen = member.isFallen && !rest.raisesFallen;
    if (member.isFallen)
        return;
    // Rounded up, so that a short rest helps a frail unit too.
    const auto healed = static_cast<int>((std::int64_t{member.health} * rest.healPercent + 99) / 100);
    member.wounds = std::max(0, member.wounds - healed);
    if (rest.restoresResources) {
        std::erase_if(member.spent, [](const auto& resource) { return resource.second > 0; });
        member.used.clear();
    }
}

} // namespace sandtable
