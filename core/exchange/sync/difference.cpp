#include "core/exchange/sync/difference.h"

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

constexpr auto present = "present";

template <typename Map>
std::set<std::string> keysOf(std::initializer_list<const Map*> maps)
{
    std::set<std::string> keys;
    for (const Map* map : maps)
        for (const auto& entry : *map)
            keys.insert(entry.first);
    return keys;
}

void compareValues(const std::string& item, Agreed& agreed, const Facts& here, const Facts& there, Differences& found)
{
    for (const std::string& key : keysOf<Facts>({&agreed.here, &agreed.there, &here, &there})) {
        Difference difference{item, key, factIn(agreed.there, key), factIn(here, key), factIn(there, key)};
        const bool isChangedHere = difference.here != factIn(agreed.here, key);
        const bool isChangedThere = difference.there != difference.was;
        if (!isChangedHere && !isChangedThere)
            continue;
        if (difference.here == difference.there) {
            setFact(agreed.here, key, difference.here);
            setFact(agreed.there, key, difference.there);
            continue;
        }
        if (isChangedThere)
            difference.changedIn = isChangedHere ? ChangedIn::Both : ChangedIn::There;
        else
            difference.was = factIn(agreed.here, key);
        found.push_back(std::move(difference));
    }
}

} // namespace

Differences differencesBetween(Ledger& ledger, const FactsByItem& here, const FactsByItem& there)
{
    std::erase_if(ledger,
                  [&](const auto& entry) { return !here.contains(entry.first) && !there.contains(entry.first); });
    Differences found;
    for (const std::string& item : keysOf<FactsByItem>({&here, &there})) {
        const bool isHere = here.contains(item);
        if (isHere && there.contains(item)) {
            compareValues(item, ledger[item], here.at(item), there.at(item), found);
            continue;
        }
        const auto agreed = ledger.find(item);
        Difference whole{item, {}, agreed != ledger.end() ? present : "", isHere ? present : "", isHere ? "" : present};
        if (agreed == ledger.end())
            whole.changedIn = isHere ? ChangedIn::Here : ChangedIn::There;
        else if (isHere)
            whole.changedIn = here.at(item) != agreed->second.here ? ChangedIn::Both : ChangedIn::There;
        else
            whole.changedIn = there.at(item) != agreed->second.there ? ChangedIn::Both : ChangedIn::Here;
        found.push_back(std::move(whole));
    }
    return found;
}

Treatment treatmentOf(const Difference& difference, SyncWay way, std::optional<Winner> winner)
{
    const bool canGive = way == SyncWay::WriteBack && difference.obstacle.empty();
    if (difference.changedIn == ChangedIn::Here)
        return canGive ? Treatment::Give : Treatment::Leave;
    if (difference.changedIn == ChangedIn::There)
        return way == SyncWay::Reload ? Treatment::Take : Treatment::Leave;
    if (!winner)
        return Treatment::Leave;
    if (winner == Winner::Theirs)
        return Treatment::Take;
    return canGive ? Treatment::Give : Treatment::Keep;
}

Differences withTreatments(Differences differences, SyncWay way, std::optional<Winner> winner)
{
    for (Difference& difference : differences)
        difference.treatment = treatmentOf(difference, way, winner);
    return differences;
}

std::ptrdiff_t conflictsLeftIn(std::span<const Difference> differences)
{
    return std::ranges::count_if(differences, [](const Difference& difference) {
        return difference.changedIn == ChangedIn::Both && difference.treatment == Treatment::Leave;
    });
}

} // namespace sandtable
