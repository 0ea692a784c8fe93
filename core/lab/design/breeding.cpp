#include "core/lab/design/breeding.h"

#include "core/lab/design/drafting.h"

#include <utility>

namespace sandtable {
namespace {

// The better are the likelier.
const Ancestor& parentIn(const Stock& stock, Dice& dice)
{
    const int count = static_cast<int>(stock.best.size());
    const int first = dice.below(count);
    return stock.best[static_cast<std::size_t>(std::min(first, dice.below(count)))];
}

// Where the two miss on opposite sides of the parent's worst criterion, something between them may hit.
void steer(Drafter& drafter, const Ancestor& parent, const Stock& stock)
{
    const auto worst = static_cast<std::size_t>(
        std::ranges::max_element(parent.offsets, {}, [](double offset) { return std::abs(offset); })
        - parent.offsets.begin());
    const double offset = parent.offsets[worst];
    std::vector<const Ancestor*> opposites;
    for (const Ancestor& other : stock.best)
        if (other.offsets[worst] * offset < 0)
            opposites.push_back(&other);
    if (stock.origin.offsets[worst] * offset < 0)
        opposites.push_back(&stock.origin);
    if (opposites.empty()) {
        drafter.changeOne();
        return;
    }
    const Ancestor& other = *drafter.anyOf(opposites);
    drafter.approach(other.draft, offset / (offset - other.offsets[worst]));
}

Draft freshDraft(const DesignSpace& space, const Stock& stock, Dice& dice)
{
    Drafter drafter(space, {}, dice);
    if (drafter.isLucky(std::min(60, 15 + 15 * static_cast<int>(stock.lull)))) {
        if (drafter.isLucky(50))
            drafter.march();
        for (std::size_t more = drafter.below(3 + 2 * stock.lull); more > 0; --more)
            drafter.changeOne();
    }
    drafter.changeOne();
    return drafter.finished();
}

Draft simplerDraft(const DesignSpace& space, const Draft& answer, Dice& dice)
{
    Drafter drafter(space, answer, dice);
    drafter.lessenOne();
    while (drafter.isLucky(30))
        drafter.lessenOne();
    if (drafter.isLucky(30))
        drafter.adjustOne();
    return drafter.finished();
}

} // namespace

Draft breed(const DesignSpace& space, const Stock& stock, Dice& dice)
{
    if (stock.best.empty() || std::cmp_less(dice.below(100), 25 + 5 * std::min<std::size_t>(stock.lull, 4)))
        return freshDraft(space, stock, dice);
    if (!stock.answers.empty() && dice.below(100) < 35)
        return simplerDraft(
            space, stock.answers[static_cast<std::size_t>(dice.below(static_cast<int>(stock.answers.size())))], dice);
    const Ancestor& parent = parentIn(stock, dice);
    Drafter drafter(space, parent.draft, dice);
    const int way = dice.below(100);
    if (way < 25)
        drafter.adjustOne();
    else if (way < 50)
        drafter.changeOne();
    else if (way < 65)
        drafter.takeFrom(parentIn(stock, dice).draft);
    else if (way < 85)
        steer(drafter, parent, stock);
    else
        drafter.lessenOne();
    return drafter.finished();
}

} // namespace sandtable
