#include "core/scenario/reckoner.h"

#include "core/base/strings.h"
#include "core/model/limits.h"
#include "core/scenario/bound_formula.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

// Which of a stacking group is the best: the one that changes most, or asks most.
double strengthOf(Operation how, double amount)
{
    if (how == Operation::Add || how == Operation::Multiply)
        return std::abs(how == Operation::Add ? amount : amount - 1);
    return how == Operation::AtMost ? -amount : amount;
}

void include(Adjustment& adjustment, Operation how, double amount)
{
    // So that no heap of factors can overflow.
    constexpr double largest = 1e12;
    amount = std::clamp(amount, -largest, largest);
    switch (how) {
    case Operation::Set:
        adjustment.set = std::max(adjustment.set.value_or(amount), amount);
        break;
    case Operation::Add:
        adjustment.add += amount;
        break;
    case Operation::Multiply:
        adjustment.factor = std::clamp(adjustment.factor * amount, -largest, largest);
        break;
    case Operation::AtLeast:
        adjustment.least = std::max(adjustment.least, amount);
        break;
    case Operation::AtMost:
        adjustment.most = std::min(adjustment.most, amount);
    }
}

bool changeTheSame(const Modifier& one, const Modifier& other)
{
    return one.figure == other.figure && one.stat == other.stat;
}

void contribute(const Arsenal& arsenal, const Contribution& next, std::vector<Contribution>& all)
{
    const Modifier& modifier = arsenal.modifiers[next.modifier];
    if (modifier.how <= Operation::Multiply && modifier.how != Operation::Set
        && strengthOf(modifier.how, next.amount) == 0)
        return;
    all.reserve(8);
    const auto rival = modifier.group.empty() ? all.end() : std::ranges::find_if(all, [&](const Contribution& earlier) {
        const Modifier& other = arsenal.modifiers[earlier.modifier];
        return other.group == modifier.group && other.how == modifier.how && changeTheSame(other, modifier)
            && earlier.changesTarget == next.changesTarget;
    });
    if (rival == all.end())
        all.push_back(next);
    else if (strengthOf(modifier.how, next.amount) > strengthOf(modifier.how, rival->amount))
        *rival = next;
}

void bear(std::span<const TraitId> traits, Stance& stance)
{
    for (const TraitId trait : traits)
        stance.traits.push_back({trait});
}

bool isOfHealth(const Modifier& modifier)
{
    return !modifier.figure && modifier.stat == Stat::Health;
}

} // namespace

Reckoner::Reckoner(const Arsenal& arsenal)
    : m_arsenal(arsenal)
    , m_formulas(arsenal.formulas.size())
    , m_calculators(1 + arsenal.abilityCount)
{
}

Reckoner::~Reckoner() = default;

StrikeCalculator& Reckoner::calculator(std::optional<ActionId> action)
{
    const bool isAbility = action && indexOf(*action) < m_arsenal.abilityCount;
    std::unique_ptr<StrikeCalculator>& made = m_calculators[isAbility ? 1 + indexOf(*action) : 0];
    if (!made)
        made = std::make_unique<StrikeCalculator>((isAbility ? calculatorFor(m_arsenal[*action], m_arsenal.lexicon)
                                                             : StrikeCalculator::compile(m_arsenal.lexicon))
                                                      .value());
    return *made;
}

bool Reckoner::trim()
{
    bool hasDropped = false;
    for (const std::unique_ptr<StrikeCalculator>& made : m_calculators)
        hasDropped = (made && made->forget()) || hasDropped;
    return hasDropped;
}

BoundFormula& Reckoner::bound(FormulaId formula)
{
    std::unique_ptr<BoundFormula>& made = m_formulas[indexOf(formula)];
    if (!made) {
        const FormulaEntry& entry = m_arsenal[formula];
        if (!m_names.contains(entry.naming))
            m_names[entry.naming] = partFormulaNames(m_arsenal.lexicon, entry.naming);
        made = std::make_unique<BoundFormula>(
            BoundFormula::compile(entry.text, m_names[entry.naming], entry.numbers, Formula::DiceUse::Allowed).value());
    }
    return *made;
}

std::optional<double> Reckoner::value(FormulaId formula, const Strike& strike, Luck* luck)
{
    const FormulaEntry& entry = m_arsenal[formula];
    if (entry.constant)
        return entry.constant;
    if (entry.rolls)
        return roll(formula, load(formula, strike), luck);
    BoundFormula& compiled = bound(formula);
    compiled.load(strike, false);
    return compiled.evaluate();
}

LoadedFormula Reckoner::load(FormulaId formula, const Strike& strike)
{
    return bound(formula).loadedFor(strike);
}

std::optional<double> Reckoner::roll(FormulaId formula, const LoadedFormula& loaded, Luck* luck)
{
    BoundFormula& compiled = bound(formula);
    compiled.roll(loaded, false, luck);
    return compiled.evaluate();
}

Diagnostic Reckoner::faultOf(FormulaId formula, const Strike& strike)
{
    return errorAt(m_arsenal[formula].path,
                   fmt::format("the formula has a division by zero, or a result that is not finite, for {}: {}",
                               inQuotes(strike.attacker.spec->id), bound(formula).filledIn(strike)));
}

template <typename Test>
void Reckoner::gather(const Strike& strike, Test isWanted)
{
    Particulars& more = *strike.more;
    const Bearing ofScene = more.bearing;
    const auto gatherFrom = [&](const Strike& view, bool isTargets) {
        const auto work = [&](FormulaId formula) {
            const std::optional<double> result = value(formula, view);
            if (!result && !more.fault)
                more.fault = faultOf(formula, view);
            return result.value_or(0);
        };
        for (const Bearing& bearing : view.attacker.stance->traits) {
            more.bearing = bearing;
            for (const std::size_t place : m_arsenal[bearing.trait].modifiers)
                if (const Modifier& modifier = m_arsenal.modifiers[place]; (more.hasOther || !modifier.needsOther)
                    && isWanted(modifier, isTargets) && (!modifier.condition || work(*modifier.condition) != 0))
                    contribute(m_arsenal, {place, work(modifier.amount), isTargets, isTargets != modifier.isOfOther},
                               more.contributions);
        }
    };
    gatherFrom(strike, false);
    if (more.hasOther)
        gatherFrom(strike.turned(), true);
    more.bearing = ofScene;
}

void Reckoner::adjustStats(Strike& strike)
{
    const std::vector<Contribution>& all = strike.more->contributions;
    for (auto first = all.begin(); first != all.end(); ++first) {
        const Modifier& modifier = m_arsenal.modifiers[first->modifier];
        const auto isAlike = [&](const Contribution& other) {
            return other.changesTarget == first->changesTarget
                && changeTheSame(m_arsenal.modifiers[other.modifier], modifier);
        };
        if (std::any_of(all.begin(), first, isAlike))
            continue;
        Adjustment adjustment;
        for (auto next = first; next != all.end(); ++next)
            if (isAlike(*next))
                include(adjustment, m_arsenal.modifiers[next->modifier].how, next->amount);
        Combatant& party = first->changesTarget ? strike.target : strike.attacker;
        if (party.stance->stats.empty()) {
            party.stance->stats.assign(party.stats.begin(), party.stats.end());
            party.stats = party.stance->stats;
        }
        double& stat = party.stance->stats[indexOf(modifier.stat)];
        stat = heldWithinLimits(modifier.stat, adjustment.appliedTo(stat));
    }
}

void Reckoner::modifyStats(Strike& strike)
{
    gather(strike, [&](const Modifier& modifier, bool) {
        return !modifier.figure && !isOfHealth(modifier) && !(modifier.isOfOther && strike.more->isOwnTarget);
    });
    adjustStats(strike);
    if (!strike.more->hasOther)
        strike.target.stats = strike.attacker.stats;
}

void Reckoner::modify(Strike& strike)
{
    Particulars& more = *strike.more;
    modifyStats(strike);
    const std::size_t ofStats = more.contributions.size();
    gather(strike, [&](const Modifier& modifier, bool isTargets) {
        if (!modifier.figure || modifier.isOfOther != isTargets || (!isTargets && !more.isOwnDoing))
            return false;
        const bool isAmount = modifier.figure == StrikeFigure::Damage || modifier.figure == StrikeFigure::Healing;
        return isAmount ? modifier.figure == more.amountFigure : more.isAction && more.isOwnDoing;
    });
    for (const Contribution& part : std::span(more.contributions).subspan(ofStats)) {
        const Modifier& modifier = m_arsenal.modifiers[part.modifier];
        include(more.figures[indexOf(modifier.figure.value())], modifier.how, part.amount);
    }
}

Result<void> Reckoner::settleStats(const UnitSpec& unit, const Kit& kit, std::span<double> stats, Luck* luck)
{
    const auto alone = [&] {
        const Combatant self{&unit, 0, m_arsenal.lexicon.legend.find(floorGlyph), stats};
        Strike strike{self, self};
        strike.addParticulars().hasOther = false;
        bear(kit.traits, *strike.attacker.stance);
        return strike;
    };
    for (const auto& [stat, formula] : kit.statFormulas) {
        Strike strike = alone();
        modifyStats(strike);
        const std::optional<double> result = value(formula, strike, luck);
        if (!result)
            return tl::make_unexpected(faultOf(formula, strike));
        const bool isMaximum = stat >= m_arsenal.maximumOf(ResourceId{});
        stats[indexOf(stat)] =
            isMaximum ? std::clamp(wholeAmount(*result), 0, limits::points) : heldWithinLimits(stat, *result);
    }
    Strike strike = alone();
    modifyStats(strike);
    strike.more->contributions.clear();
    strike.more->fault.reset();
    gather(strike, [](const Modifier& modifier, bool) { return isOfHealth(modifier); });
    adjustStats(strike);
    stats[indexOf(Stat::Health)] = strike.attacker.stats[indexOf(Stat::Health)];
    return strike.more->fault ? tl::make_unexpected(*strike.more->fault) : Result<void>();
}

Strike Reckoner::onPaper(Strike strike, const Kit& attacker, const Kit& target)
{
    if (!m_arsenal.hasMechanics)
        return strike;
    Particulars& more = strike.addParticulars();
    more.isAction = more.isWeapon = strike.attacker.stance->isAttacking = strike.attacker.stance->hasOpened = true;
    for (const auto& [party, kit] : {std::pair(&strike.attacker, &attacker), std::pair(&strike.target, &target)}) {
        bear(kit->traits, *party->stance);
        bear(m_arsenal.terrainTraits[static_cast<std::size_t>(party->terrain - m_arsenal.lexicon.legend.all().data())],
             *party->stance);
    }
    const Action& weapon = m_arsenal[attacker.weapons.front()];
    more.actionTraits = weapon.traits;
    if (weapon.deals)
        std::ranges::copy(m_arsenal[*weapon.deals].closure, std::back_inserter(more.actionTraits));
    bear(more.actionTraits, *strike.attacker.stance);
    modify(strike);
    return strike;
}

} // namespace sandtable
