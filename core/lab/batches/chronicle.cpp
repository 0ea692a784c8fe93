#include "core/lab/batches/chronicle.h"

#include <algorithm>

namespace sandtable {

void Occurrences::add(const Occurrences& other)
{
    for (const auto sum : occurrenceSums)
        this->*sum += other.*sum;
}

void Chronicle::add(const Chronicle& other)
{
    for (const auto& [fact, occurrences] : other.facts)
        facts[fact].add(occurrences);
    for (const auto& [place, count] : other.heat)
        heat[place] += count;
    healthChanges.resize(std::max(healthChanges.size(), other.healthChanges.size()));
    for (std::size_t course = 0; course < other.healthChanges.size(); ++course) {
        const std::vector<std::int64_t>& more = other.healthChanges[course];
        healthChanges[course].resize(std::max(healthChanges[course].size(), more.size()));
        for (std::size_t round = 0; round < more.size(); ++round)
            healthChanges[course][round] += more[round];
    }
}

Occurrences Chronicle::of(const Fact& fact) const
{
    const auto found = facts.find(fact);
    return found == facts.end() ? Occurrences() : found->second;
}

Occurrences Chronicle::of(std::span<const Fact> some) const
{
    Occurrences sum;
    for (const Fact& fact : some)
        sum.add(of(fact));
    return sum;
}

std::vector<Fact> Chronicle::about(Topic topic) const
{
    std::vector<Fact> found;
    for (auto next = facts.lower_bound({topic, 0, 0}); next != facts.end() && next->first.topic == topic; ++next)
        found.push_back(next->first);
    return found;
}

} // namespace sandtable
