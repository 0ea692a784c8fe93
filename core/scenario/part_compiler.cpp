#include "core/scenario/part_compiler.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/limits.h"
#include "core/model/parts.h"
#include "core/scenario/bound_formula.h"

#include <fmt/format.h>

#include <numeric>

namespace sandtable {

namespace {

template <typename Kind>
std::optional<Kind> enumeratorCalled(const std::string& name)
{
    const auto found = std::ranges::find(enumeratorNames<Kind>(), name);
    return found != enumeratorNames<Kind>().end()
        ? std::optional(static_cast<Kind>(found - enumeratorNames<Kind>().begin()))
        : std::nullopt;
}

std::string noSuch(std::string_view noun, const std::string& name, std::span<const std::string> known)
{
    if (name.empty())
        return fmt::format("no {} is chosen", noun);
    return fmt::format("there is no {} {}{}", noun, inQuotes(name), suggestion(name, known));
}

// A stat of the user's own keeps a name that it shares with a figure.
bool resolveChange(const Lexicon& lexicon, Modifier& modifier)
{
    modifier.isOfOther = modifier.change.starts_with(otherPrefix);
    if (const auto stat =
            findStat(lexicon, std::string_view(modifier.change).substr(modifier.isOfOther ? otherPrefix.size() : 0))) {
        modifier.stat = *stat;
        return !modifier.isOfOther || *stat != Stat::Health;
    }
    const auto taken = std::ranges::find(takenFigureNames, modifier.change);
    modifier.isOfOther = taken != takenFigureNames.end();
    modifier.figure = modifier.isOfOther ? static_cast<StrikeFigure>(taken - takenFigureNames.begin())
                                         : enumeratorCalled<StrikeFigure>(modifier.change);
    return modifier.figure.has_value();
}

} // namespace

PartCompiler::PartCompiler(const Encounter& encounter, Arsenal& arsenal, Diagnostics& errors)
    : m_encounter(encounter)
    , m_arsenal(arsenal)
    , m_errors(errors)
{
}

void PartCompiler::refuse(std::string path, std::string message)
{
    // Every unit of a type meets the type's fault, and nobody reads past the first screens of them.
    constexpr std::size_t mostErrors = 100;
    if (Diagnostic error = errorAt(std::move(path), std::move(message));
        m_errors.size() < mostErrors && std::ranges::count(m_errors, error) == 0)
        m_errors.push_back(std::move(error));
}

FormulaId PartCompiler::formula(const std::string& text, const std::string& path, const Scope& scope,
                                Formula::DiceUse dice)
{
    FormulaEntry entry{
        text, path, scope.naming, scope.numbers, dice == Formula::DiceUse::Allowed, parseNumber(trimmed(text))};
    if (!entry.constant) {
        if (!m_names.contains(scope.naming))
            m_names[scope.naming] = partFormulaNames(m_arsenal.lexicon, scope.naming);
        const Result<BoundFormula> bound = BoundFormula::compile(text, m_names[scope.naming], scope.numbers, dice);
        if (bound && !entry.mayRoll && bound->reads(FormulaName::Source::WeaponDice))
            refuse(path, "weapon.dice is rolled, and only an effect's amount may roll dice");
        if (bound) {
            entry.isOfOneself = std::ranges::all_of(bound->names, &FormulaName::isOfOneself);
            entry.readsEvent = std::ranges::any_of(bound->names, [](const FormulaName& name) {
                return name.source == FormulaName::Source::Traits
                    && (name.name == "amount" || name.name == "critical" || name.name == "distanceAfter");
            });
            m_arsenal.countsUnits = m_arsenal.countsUnits || bound->reads(FormulaName::Source::Company);
            m_arsenal.readsFacing = m_arsenal.readsFacing || bound->reads(FormulaName::Source::Facing);
            entry.variables = bound->variables();
            entry.rolls = !bound->formula.dice().empty() || bound->reads(FormulaName::Source::WeaponDice);
            for (const FormulaName& name : bound->names)
                if (name.stat)
                    entry.statsRead.insert(entry.statsRead.end(), {name.stat->first, name.stat->second});
        } else {
            const bool isForDice = bound.error().message.find("cannot roll dice") != std::string::npos;
            refuse(path,
                   isForDice
                       ? "only an effect's amount may roll dice; for a chance, use a roll effect with a percentage"
                       : bound.error().message);
            entry.constant = 0;
        }
    }
    m_arsenal.formulas.push_back(std::move(entry));
    return static_cast<FormulaId>(m_arsenal.formulas.size() - 1);
}

std::optional<FormulaId> PartCompiler::condition(const std::string& text, const std::string& path, const Scope& scope)
{
    return trimmed(text).empty() ? std::nullopt
                                 : std::optional(formula(text, path + ".if", scope, Formula::DiceUse::Refused));
}

Costs PartCompiler::costs(const NamedValues& written, const std::string& path, Costs usual)
{
    for (const auto& [name, entry] : written) {
        const std::optional<ResourceId> resource = found(m_arsenal.findResource(name), path);
        const double* number = std::get_if<double>(&entry);
        const bool takesAll = entry == Scalar(std::string(wholeStock));
        if (!takesAll && (number == nullptr || !asWhole(*number) || *number < 0 || *number > limits::points)) {
            refuse(path,
                   foundButAllowed(excerpt(toText(NamedValues{{name, entry}})),
                                   fmt::format("a whole number from 0 to {}, or {}", limits::points, wholeStock)));
        } else if (resource) {
            std::erase_if(usual, [&](const Cost& cost) { return cost.resource == *resource; });
            if (takesAll || *number > 0)
                usual.push_back({*resource, takesAll ? 1 : static_cast<int>(*number), takesAll});
        }
    }
    // Wind-ups and cooldowns set the pace there.
    if (m_arsenal.lexicon.rules.clock == ClockKind::RealTime)
        std::erase_if(usual, [](const Cost& cost) { return cost.resource < ResourceId::FirstOwn; });
    return usual;
}

std::vector<TraitId> PartCompiler::traits(std::span<const Record> names, const std::string& path)
{
    std::vector<TraitId> ids;
    for (const Record& name : names)
        if (const std::optional<TraitId> trait = found(m_arsenal.findTrait(name.name), path))
            ids.push_back(*trait);
    return ids;
}

std::vector<TraitId> PartCompiler::closureOf(std::span<const TraitId> traits) const
{
    std::vector<TraitId> all;
    for (const TraitId trait : traits)
        for (const TraitId brought : m_arsenal[trait].closure)
            if (std::ranges::find(all, brought) == all.end())
                all.push_back(brought);
    return all;
}

EffectRange PartCompiler::effects(std::span<const Record> parts, const std::string& path, const Scope& scope,
                                  std::optional<std::vector<std::size_t>> rows)
{
    if (!rows) {
        rows.emplace(parts.size());
        std::iota(rows->begin(), rows->end(), 0);
    }
    // Those within them are added first, so that these lie side by side.
    const auto made =
        collected(*rows, [&](std::size_t row) { return effect(parts[row], fmt::format("{}[{}]", path, row), scope); });
    const auto first = static_cast<std::uint32_t>(m_arsenal.effects.size());
    m_arsenal.effects.insert(m_arsenal.effects.end(), made.begin(), made.end());
    return {first, static_cast<std::uint32_t>(m_arsenal.effects.size())};
}

Effect PartCompiler::effect(const Record& part, const std::string& path, const Scope& scope)
{
    Effect made{enumeratorCalled<EffectKind>(part.name).value(), effectOf(part), path};
    made.amount = made.kind == EffectKind::Roll
        ? formula(made.spec.chance, path + ".chance", scope, Formula::DiceUse::Refused)
        : formula(made.spec.amount, path + ".amount", scope, Formula::DiceUse::Allowed);
    made.condition = condition(made.spec.condition, path, scope);
    made.then = effects(std::exchange(made.spec.then, {}), path + ".then", scope);
    made.otherwise = effects(std::exchange(made.spec.otherwise, {}), path + ".otherwise", scope);
    resolveNames(made, scope);
    return made;
}

void PartCompiler::resolveNames(Effect& effect, const Scope& scope)
{
    const EffectSpec& spec = effect.spec;
    const auto at = [&](const char* key) { return effect.path + '.' + key; };
    if (const std::string& trait = spec.deals.empty() ? spec.with : spec.deals; !trait.empty())
        effect.trait = found(m_arsenal.findTrait(trait), at(spec.deals.empty() ? "with" : "deals"));
    if (effect.kind == EffectKind::Give || effect.kind == EffectKind::Take)
        effect.status = found(m_arsenal.findStatus(spec.status), at("status")).value_or(StatusId{});
    if (effect.kind == EffectKind::Resource)
        effect.resource = found(m_arsenal.findResource(spec.resource), at("resource")).value_or(ResourceId{});
    const std::span<const Action> abilities = m_arsenal.abilities();
    if (const auto named =
            std::ranges::find_if(abilities, [&](const Action& ability) { return ability.spec.name == spec.action; });
        named != abilities.end())
        effect.ability = static_cast<ActionId>(named - abilities.begin());
    if (effect.kind == EffectKind::Terrain) {
        const auto names = collected(m_arsenal.lexicon.legend.all(), &Terrain::name);
        effect.terrain =
            static_cast<std::size_t>(std::ranges::find(names, spec.terrain) - names.begin()) % names.size();
        if (!isAmong(names, spec.terrain))
            refuse(at("terrain"), noSuch("terrain", spec.terrain, names));
        else if (const char glyph = m_arsenal.lexicon.legend.all()[effect.terrain].glyph;
                 glyph == doorGlyph || glyph == exitGlyph)
            refuse(at("terrain"), "doors and exits are part of the map, and no effect can make one");
    }
    if (effect.kind == EffectKind::Summon && !findType(m_encounter, spec.type))
        refuse(at("type"), noSuch("unit type", spec.type, collected(typesIn(m_encounter), &Owner::name)));
    if (effect.kind == EffectKind::Summon && spec.most == 0)
        refuse(at("most"),
               fmt::format("summons of {} could go on without end; say how many may come in a battle, from 1 to 64",
                           inQuotes(spec.type)));
    if (effect.kind == EffectKind::Answer && scope.moment != Moment::Attacked)
        refuse(effect.path, R"(only a trigger for "attacked" can answer; elsewhere, attack with "use")");
}

void PartCompiler::addModifiers(TraitId trait, const BorneSpec& spec, const std::string& path)
{
    const Scope scope{Naming::Trait, spec.numbers};
    for (std::size_t row = 0; row < spec.modifiers.size(); ++row) {
        const std::string place = fmt::format("{}.modifiers[{}]", path, row);
        const ModifierSpec written = modifierOf(spec.modifiers[row]);
        Modifier modifier{.trait = trait,
                          .change = spec.modifiers[row].name,
                          .how = written.how,
                          .amount = formula(written.amount, place + ".amount", scope, Formula::DiceUse::Refused),
                          .condition = condition(written.condition, place, scope),
                          .group = written.group};
        if (!resolveChange(m_arsenal.lexicon, modifier)) {
            refuse(place + ".change", noSuch("stat or figure", modifier.change, changeableNames(m_arsenal.lexicon)));
            continue;
        }
        if (m_arsenal[modifier.amount].readsEvent || (modifier.condition && m_arsenal[*modifier.condition].readsEvent))
            refuse(place,
                   "a modifier is worked out before any roll, so it cannot read amount, critical or distanceAfter; a "
                   "trigger can");
        m_arsenal.modifiesMaxima = m_arsenal.modifiesMaxima || modifier.stat >= m_arsenal.maximumOf(ResourceId{});
        modifier.needsOther = modifier.figure || modifier.isOfOther || !m_arsenal[modifier.amount].isOfOneself
            || (modifier.condition && !m_arsenal[*modifier.condition].isOfOneself);
        const bool isPace =
            modifier.stat == Stat::Speed || modifier.stat == Stat::Movement || modifier.stat == Stat::TilesPerSecond;
        m_arsenal.modifiesPace = m_arsenal.modifiesPace || (isPace && !modifier.needsOther);
        m_arsenal.traits[indexOf(trait)].modifiers.push_back(m_arsenal.modifiers.size());
        m_arsenal.modifiers.push_back(std::move(modifier));
    }
}

void PartCompiler::addTriggers(TraitId trait, const BorneSpec& spec, const std::string& path)
{
    for (std::size_t row = 0; row < spec.triggers.size(); ++row) {
        const std::string place = fmt::format("{}.triggers[{}]", path, row);
        const TriggerSpec written = triggerOf(spec.triggers[row]);
        const Moment moment = enumeratorCalled<Moment>(spec.triggers[row].name).value();
        const Scope scope{Naming::Trait, spec.numbers, moment};
        if (moment == Moment::Attacked && written.of != Whose::Self
            && std::ranges::count(written.effects, nameOf(EffectKind::Answer), &Record::name) > 0)
            refuse(place + ".of", R"(only the unit that is attacked can answer; another can attack with "use")");
        addTrigger({trait, moment, written.of, effects(written.effects, place + ".effects", scope),
                    condition(written.condition, place, scope), written.limit, written.per,
                    costs(written.costs, place + ".costs"), place});
    }
}

void PartCompiler::addBuiltInTrigger(TraitId trait, Moment moment, std::span<const Record> parts)
{
    if (!parts.empty())
        addTrigger({trait, moment, Whose::Self, effects(parts, {}, {.moment = moment})});
}

void PartCompiler::addTrigger(Trigger trigger)
{
    m_arsenal.awaited.set(indexOf(trigger.moment));
    if (trigger.of != Whose::Self)
        m_arsenal.awaitedOfOthers.set(indexOf(trigger.moment));
    m_arsenal.traits[indexOf(trigger.trait)].triggers.push_back(static_cast<TriggerId>(m_arsenal.triggers.size()));
    m_arsenal.triggers.push_back(std::move(trigger));
}

ActionId PartCompiler::addWeapon(const Weapon& weapon, const std::string& path, const NamedValues& numbers)
{
    // Units of one type share its weapon, and with that the count of what it may summon.
    if (const auto same = std::ranges::find_if(
            m_arsenal.actions, [&](const Action& other) { return other.path == path && other.weapon == weapon; });
        same != m_arsenal.actions.end())
        return static_cast<ActionId>(same - m_arsenal.actions.begin());
    Action action{{.name = weapon.name, .minRange = weapon.minRange, .maxRange = weapon.maxRange}, weapon, path};
    action.affects = Affects::Everyone;
    action.costs = costs(weapon.costs, path + ".costs", {{ResourceId::Action}});
    action.traits = closureOf(traits(weapon.traits, path + ".traits"));
    if (!weapon.deals.empty())
        action.deals = found(m_arsenal.findTrait(weapon.deals), path + ".deals");
    action.effects = effects(weapon.effects, path + ".effects", {Naming::Trait, numbers});
    m_arsenal.forEachEffect(
        action.effects, [&](const Effect& effect) { action.movesUnits = action.movesUnits || effect.movesUnits(); });
    m_arsenal.actions.push_back(std::move(action));
    return static_cast<ActionId>(m_arsenal.actions.size() - 1);
}

void PartCompiler::checkNumbers(const NamedValues& numbers, const std::string& path)
{
    for (const auto& [name, entry] : numbers)
        if (!isPlainName(name) || parseDice(name) || !std::holds_alternative<double>(entry))
            refuse(path + ".numbers",
                   foundButAllowed(excerpt(toText(NamedValues{{name, entry}})),
                                   "a name of letters, digits and underscores, with a number"));
}

} // namespace sandtable
