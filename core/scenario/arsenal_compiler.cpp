#include "core/scenario/arsenal_compiler.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/model/limits.h"
#include "core/scenario/formula_checks.h"
#include "core/scenario/muster.h"
#include "core/scenario/reckoner.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

Record partOf(EffectKind kind, FieldValues values = {})
{
    return {nameOf(kind), std::move(values)};
}

// What the plain `damage` and `healing` of a status or a terrain stand for.
std::vector<Record> tollOf(int damage, int healing)
{
    std::vector<Record> parts;
    for (const auto& [kind, amount] : {std::pair(EffectKind::Damage, damage), std::pair(EffectKind::Heal, healing)})
        if (amount > 0)
            parts.push_back(partOf(kind, {{"amount", std::to_string(amount)}, {"to", nameOf(Recipients::Self)}}));
    return parts;
}

// The lead is worked out with the hit, so it must be one that every unit hit is sure to get.
BasicEffect leadAmong(std::span<const Record> parts)
{
    const auto lead = std::ranges::find(enumeratorNames<BasicEffect>(), parts.empty() ? "" : parts.front().name);
    const bool isSure = lead != enumeratorNames<BasicEffect>().end() && effectOf(parts.front()).to == Recipients::Other
        && trimmed(effectOf(parts.front()).condition).empty();
    return isSure ? static_cast<BasicEffect>(lead - enumeratorNames<BasicEffect>().begin()) : BasicEffect::Status;
}

bool isDoneAtAim(const Record& part)
{
    return (part.name == nameOf(EffectKind::Summon) || part.name == nameOf(EffectKind::Terrain)
            || part.name == nameOf(EffectKind::Teleport))
        && effectOf(part).to <= Recipients::Self;
}

class ArsenalCompiler {
public:
    ArsenalCompiler(const Encounter& encounter, Diagnostics& errors)
        : m_encounter(encounter)
        , m_parts(encounter, m_arsenal, errors)
    {
        m_arsenal.lexicon = lexiconOf(encounter);
    }

    Arsenal compile() &&
    {
        // Anything may name anything, so all are listed before any is filled in.
        listResources();
        listStatuses();
        for (const Owner& owner : entriesIn(m_encounter, Catalog::Abilities))
            m_arsenal.actions.push_back({resolveEntry(m_encounter, owner, abilityFields()), {}, pathTo(owner, {})});
        m_arsenal.abilityCount = m_arsenal.actions.size();
        listTraits();
        for (std::size_t trait = 0; trait < m_borne.size(); ++trait)
            fillTrait(static_cast<TraitId>(trait));
        for (std::size_t ability = 0; ability < m_arsenal.abilityCount; ++ability)
            fillAbility(m_arsenal.actions[ability]);
        m_arsenal.moveCosts = m_parts.costs(rules().moveCosts, pathToRule(m_encounter, "rules.moveCosts"),
                                            rules().moveCosts.empty() ? Costs{{ResourceId::Move}} : Costs());
        std::optional<TraitId> countering;
        if (rules().counterAttacks) {
            countering = static_cast<TraitId>(m_arsenal.traits.size());
            m_arsenal.traits.push_back({.name = "counter-attack", .closure = {*countering}});
            m_parts.addBuiltInTrigger(*countering, Moment::Attacked, std::array{partOf(EffectKind::Answer)});
        }
        m_arsenal.hasMechanics = usesMechanics(m_encounter, false) || usesMechanics(m_encounter, true);
        muster(m_encounter, countering, m_arsenal, m_parts);
        noteConcerns(m_arsenal);
        return std::move(m_arsenal);
    }

private:
    const Rules& rules() const { return m_arsenal.lexicon.rules; }
    bool isRealTime() const { return rules().clock == ClockKind::RealTime; }
    static int ticksIn(int ms) { return (ms * realTimeTicksPerSecond + 999) / 1000; }

    void checkListable(const std::string& name, const std::string& path)
    {
        if (splitAt(name, ',') != std::vector{name})
            m_parts.refuse(path, foundButAllowed(inQuotes(name), "a name with no comma, and no space at either end"));
    }

    void listResources()
    {
        for (const std::string& name : m_arsenal.lexicon.resources)
            m_arsenal.resources.push_back({name});
        for (const Owner& owner : entriesIn(m_encounter, Catalog::Resources)) {
            const Result<ResourceId> id = m_arsenal.findResource(owner.name);
            if (!id)
                m_parts.refuse(pathTo(owner, {}), fmt::format("the limit is {} resources", limits::resources));
            else if (!isPlainName(owner.name))
                m_parts.refuse(
                    pathTo(owner, {}),
                    foundButAllowed(
                        inQuotes(owner.name),
                        "a name of up to 40 letters, digits and underscores that does not begin with a digit"));
            else if (*id >= ResourceId::FirstOwn && (isBuiltInStat(owner.name) || rules().stats.contains(owner.name)))
                m_parts.refuse(pathTo(owner, {}),
                               fmt::format("{} is already a stat; choose another name", inQuotes(owner.name)));
            else
                m_arsenal.resources[indexOf(*id)] = resolveEntry(m_encounter, owner, resourceFields());
        }
    }

    void listStatuses()
    {
        const ExtraStats own = extraStatsOf(m_encounter);
        for (const StatusSpec& spec : resolveEntries(m_encounter, Catalog::Statuses, statusFields())) {
            Status& status = m_arsenal.statuses.emplace_back(
                Status{spec, isRealTime() ? spec.seconds * realTimeTicksPerSecond : spec.turns});
            for (const auto& [name, change] : spec.changes)
                if (const std::optional<Stat> stat = changeableStat(own, name);
                    stat && std::holds_alternative<double>(change))
                    status.statChanges.push_back({*stat, std::get<double>(change)});
        }
    }

    TraitId listTrait(const BorneSpec& spec, const std::string& path)
    {
        const auto id = static_cast<TraitId>(m_arsenal.traits.size());
        m_borne.push_back(spec);
        m_arsenal.traits.push_back({spec.name, path, {id}});
        return id;
    }

    void listTraits()
    {
        for (const Owner& owner : entriesIn(m_encounter, Catalog::Traits))
            listTrait(m_written.emplace_back(resolveEntry(m_encounter, owner, traitFields())), pathTo(owner, {}));
        for (std::size_t index = 0; const Owner& owner : entriesIn(m_encounter, Catalog::Statuses)) {
            Status& status = m_arsenal.statuses[index];
            status.trait = listTrait(status, pathTo(owner, {}));
            m_arsenal.traits.back().status = static_cast<StatusId>(index++);
            m_parts.addBuiltInTrigger(status.trait, Moment::TurnStart, tollOf(status.damage, status.healing));
        }
        const auto grounds = collected(m_arsenal.lexicon.legend.all(), &Terrain::name);
        m_arsenal.terrainTraits.resize(grounds.size());
        for (const Owner& owner : entriesIn(m_encounter, Catalog::Terrain)) {
            const TerrainSpec spec = resolveEntry(m_encounter, owner, terrainFields());
            const auto place = std::find(grounds.rbegin(), grounds.rend(), spec.name);
            if (place == grounds.rend()
                || (spec.damage == 0 && spec.traits.empty() && spec.modifiers.empty() && spec.triggers.empty()))
                continue;
            const TraitId trait = listTrait(spec, pathTo(owner, {}));
            m_arsenal.traits.back().isTerrain = true;
            m_arsenal.terrainTraits[static_cast<std::size_t>(grounds.rend() - place - 1)] = {trait};
            m_parts.addBuiltInTrigger(trait, Moment::Step, tollOf(spec.damage, 0));
        }
        closeTraits();
        for (std::vector<TraitId>& traits : m_arsenal.terrainTraits)
            traits = m_parts.closureOf(traits);
    }

    // Traits that bring each other are harmless: each is borne once.
    void closeTraits()
    {
        std::vector<std::vector<TraitId>> brought;
        brought.reserve(m_borne.size());
        for (std::size_t trait = 0; trait < m_borne.size(); ++trait)
            brought.push_back(m_parts.traits(m_borne[trait].traits, m_arsenal.traits[trait].path + ".traits"));
        for (Trait& trait : m_arsenal.traits) {
            std::vector<bool> isIn(brought.size());
            isIn[indexOf(trait.closure.front())] = true;
            for (std::size_t next = 0; next < trait.closure.size(); ++next) {
                for (const TraitId more : brought[indexOf(trait.closure[next])]) {
                    if (!isIn[indexOf(more)])
                        trait.closure.push_back(more);
                    isIn[indexOf(more)] = true;
                }
            }
        }
    }

    void fillTrait(TraitId id)
    {
        Trait& trait = m_arsenal.traits[indexOf(id)];
        m_parts.checkNumbers(m_borne[indexOf(id)].numbers, trait.path);
        m_parts.addModifiers(id, m_borne[indexOf(id)], trait.path);
        m_parts.addTriggers(id, m_borne[indexOf(id)], trait.path);
        if (indexOf(id) >= m_written.size())
            return;
        const TraitSpec& spec = m_written[indexOf(id)];
        checkListable(spec.name, trait.path);
        for (const Record& name : spec.abilities)
            if (const auto ability = m_parts.found(m_arsenal.findAbility(name.name), trait.path + ".abilities"))
                trait.abilities.push_back(*ability);
        for (const Record& name : spec.immuneTo)
            if (const auto status = m_parts.found(m_arsenal.findStatus(name.name), trait.path + ".immuneTo"))
                trait.immuneTo.push_back(*status);
        for (const Record& weapon : spec.weapons)
            trait.weapons.push_back(m_parts.addWeapon(
                weaponOf(weapon), fmt::format("{}.weapons[{}]", trait.path, trait.weapons.size()), spec.numbers));
        trait.aura = m_parts.closureOf(m_parts.traits(spec.aura, trait.path + ".aura"));
        trait.auraRange = spec.auraRange;
        trait.auraAffects = spec.auraAffects == Affects::Auto ? Affects::Allies : spec.auraAffects;
        m_arsenal.hasAuras = m_arsenal.hasAuras || !trait.aura.empty();
    }

    void fillAbility(Action& action)
    {
        AbilitySpec& spec = action.spec;
        const bool isShort = spec.effects.empty();
        checkListable(spec.name, action.path);
        if (isShort && spec.status.empty() && spec.effect == BasicEffect::Status)
            m_parts.refuse(action.path + ".status", foundButAllowed("nothing", "a name from statuses"));
        else if (isShort && !spec.status.empty()
                 && !m_parts.found(m_arsenal.findStatus(spec.status), action.path + ".status"))
            spec.status.clear();
        const std::vector<Record> parts = isShort ? shortWayAsEffects(spec).rows : spec.effects;
        action.amountPath = action.path + (isShort ? ".amount" : ".effects[0].amount");
        spec.effect = isShort ? spec.effect : leadAmong(parts);
        if (!isShort && action.hasLead()) {
            const EffectSpec lead = effectOf(parts.front());
            spec.amount = lead.amount;
            if (!lead.deals.empty())
                action.deals = m_parts.found(m_arsenal.findTrait(lead.deals), action.path + ".effects[0].deals");
        }
        std::array<std::vector<std::size_t>, 2> rows;
        for (std::size_t row = action.hasLead() ? 1 : 0; row < parts.size(); ++row)
            rows[isDoneAtAim(parts[row]) ? 1 : 0].push_back(row);
        const PartCompiler::Scope scope{Naming::Ability, spec.numbers};
        m_parts.checkNumbers(spec.numbers, action.path);
        action.effects = m_parts.effects(parts, action.path + ".effects", scope, rows.front());
        action.atAim = m_parts.effects(parts, action.path + ".effects", scope, rows.back());
        action.onMiss = m_parts.effects(spec.onMiss, action.path + ".onMiss", scope);
        action.condition = m_parts.condition(spec.condition, action.path, scope);
        if (!trimmed(spec.sharedRoll).empty())
            action.sharedRoll =
                m_parts.formula(spec.sharedRoll, action.path + ".sharedRoll", scope, Formula::DiceUse::Allowed);
        action.costs = m_parts.costs(spec.costs, action.path + ".costs", {{ResourceId::Action}});
        action.traits = m_parts.closureOf(m_parts.traits(spec.traits, action.path + ".traits"));
        action.cooldown = isRealTime() ? ticksIn(spec.cooldownMs) : spec.cooldown + 1;
        action.delay = isRealTime() ? ticksIn(spec.delayMs) : spec.delay;
        survey(action, isShort);
    }

    // What its effects say of whom it is for.
    void survey(Action& action, bool isShort) const
    {
        bool harms = action.spec.effect == BasicEffect::Damage;
        bool isUnclear = false;
        action.revives = action.spec.effect == BasicEffect::Revive;
        m_arsenal.forEachEffect(action, [&](const Effect& effect) {
            using enum EffectKind;
            action.movesUnits = action.movesUnits || effect.movesUnits();
            if (effect.spec.to != Recipients::Other)
                return;
            const Status* status =
                effect.kind == Give && !m_arsenal.statuses.empty() ? &m_arsenal[effect.status] : nullptr;
            const bool isPlain =
                status != nullptr && status->traits.empty() && status->modifiers.empty() && status->triggers.empty();
            if (status != nullptr && !action.status)
                action.status = effect.status;
            action.revives = action.revives || effect.kind == Revive;
            harms = harms || effect.kind == Damage || effect.kind == Push || effect.kind == Pull || effect.kind == Use
                || (isPlain && !isBoon(*status) && !(isShort && action.hasLead()));
            isUnclear = isUnclear || (status != nullptr && !isPlain)
                || (effect.kind != Give && effect.kind != Heal && effect.kind != Revive && effect.kind != Roll);
        });
        const bool helps = action.revives || action.spec.effect == BasicEffect::Heal
            || (!isShort && action.spec.maxRange == 0 && !action.hasArea());
        const Affects usual = harms ? Affects::Opponents : (isUnclear ? Affects::Everyone : Affects::Allies);
        action.affects = action.spec.affects != Affects::Auto ? action.spec.affects : (helps ? Affects::Allies : usual);
    }

    const Encounter& m_encounter;
    Arsenal m_arsenal;
    PartCompiler m_parts;
    /// By TraitId.
    std::vector<BorneSpec> m_borne;
    std::vector<TraitSpec> m_written;
};

} // namespace

Arsenal compileArsenal(const Encounter& encounter, Diagnostics& errors)
{
    Arsenal arsenal = ArsenalCompiler(encounter, errors).compile();
    const auto noteNames = [&](const Result<StrikeCalculator>& calculator) {
        arsenal.countsUnits = arsenal.countsUnits || (calculator && calculator->reads(FormulaName::Source::Company));
        arsenal.readsFacing = arsenal.readsFacing || (calculator && calculator->reads(FormulaName::Source::Facing));
        arsenal.hasMechanics = arsenal.hasMechanics || arsenal.countsUnits
            || (calculator && calculator->reads(FormulaName::Source::Traits));
    };
    if (hasOwnFormulas(arsenal.lexicon.rules))
        noteNames(StrikeCalculator::compile(arsenal.lexicon));
    for (const Action& ability : arsenal.abilities()) {
        const Result<StrikeCalculator> calculator = calculatorFor(ability, arsenal.lexicon);
        noteNames(calculator);
        if (!calculator)
            errors.push_back(calculator.error());
    }
    return arsenal;
}

Result<void> settleRecruits(Arsenal& arsenal)
{
    Reckoner reckoner(arsenal);
    for (Recruit& unit : arsenal.hasMechanics ? std::span(arsenal.recruits) : std::span<Recruit>()) {
        unit.kit.writtenStats = unit.spec.flatStats;
        if (Result<void> settled = reckoner.settleStats(unit.spec, unit.kit, unit.spec.flatStats, nullptr); !settled)
            return settled;
        takeFlatStats(unit.spec);
    }
    return {};
}

Result<Arsenal> arsenalOfTypes(Encounter model, std::span<const std::string> types)
{
    model.units = collected(types, [](const std::string& type) { return UnitEntry{type, type, {}}; });
    Diagnostics errors;
    Arsenal arsenal = compileArsenal(model, errors);
    if (!errors.empty() && arsenal.hasMechanics)
        return tl::make_unexpected(errors.front());
    return settleRecruits(arsenal).map([&] { return std::move(arsenal); });
}

} // namespace sandtable
