#include "widgets/forms/game_use.h"

#include "core/editing/field_use.h"
#include "core/model/formula_names.h"

#include <algorithm>

namespace sandtable {
namespace {

bool isOneOf(std::string_view key, std::initializer_list<std::string_view> keys)
{
    return std::ranges::find(keys, key) != keys.end();
}

bool mayHoldNames(const FieldInfo& field)
{
    return field.isFormula || field.kind == FieldKind::Choice || field.kind == FieldKind::Records
        || (field.kind == FieldKind::Table && field.key != "rules.stats");
}

} // namespace

GameUse::GameUse(const Encounter& encounter)
    : m_rules(resolve(encounter).rules)
{
    for (const Owner& owner : allOwners(encounter)) {
        for (const auto& [key, value] : settingsOf(encounter, owner).values) {
            const FieldInfo* field = extraStatNameIn(key).empty() ? fieldOf(encounter, owner, key) : nullptr;
            if (field == nullptr || (value == field->initial && !dependsOnSide(key)))
                continue;
            m_set.emplace(sortOf(owner), key);
            if (mayHoldNames(*field))
                noteNamesIn(toText(value));
        }
    }
    for (const FormulaKind kind : formulaKinds)
        if (kind != FormulaKind::Initiative || m_rules.turnOrder == TurnOrder::Initiative)
            noteNamesIn(formulaText(m_rules, kind));
}

GameUse::Sort GameUse::sortOf(const Owner& owner)
{
    return {owner.kind == Owner::Kind::Unit ? Owner::Kind::UnitType : owner.kind, owner.catalog};
}

void GameUse::noteNamesIn(std::string_view text)
{
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789.";
    for (std::size_t at = text.find_first_of(letters); at != std::string_view::npos;
         at = text.find_first_of(letters, at)) {
        const std::string_view word = text.substr(at, text.find_first_not_of(letters, at) - at);
        m_names.emplace(word.starts_with("weapon.") ? word : word.substr(word.rfind('.') + 1));
        at += word.size();
    }
}

bool GameUse::isForOtherClock(const FieldInfo& field) const
{
    return field.usedBy != UsedBy::Both && (field.usedBy == UsedBy::RealTime) != (m_rules.clock == ClockKind::RealTime);
}

bool GameUse::needs(const Encounter& encounter, const Owner& like, const FieldInfo& field) const
{
    if (isForOtherClock(field))
        return false;
    if (m_set.contains({sortOf(like), std::string(field.key)}))
        return true;
    if (field.version > 1 || like.kind == Owner::Kind::Entry)
        return isInPlay(encounter, like, field);
    if (like.kind == Owner::Kind::Encounter)
        return readsOfRules(field);
    if (field.key == "facing" && isInPlay(encounter, {}, *findField(encounterFields(), "rules.facing")))
        return true;
    return field.key == "wave" ? !entriesIn(encounter, Catalog::Waves).empty() : readsOfUnit(field);
}

bool GameUse::anyUnitSets(std::initializer_list<std::string_view> keys) const
{
    return std::ranges::any_of(
        keys, [this](std::string_view key) { return m_set.contains({sortOf(Owner::ofUnit(0)), std::string(key)}); });
}

bool GameUse::readsStat(std::string_view stat) const
{
    if (stat == "speed")
        return m_rules.turnOrder == TurnOrder::Timer || names(stat);
    // A formula's power, evade and mind are one stat in a physical strike, and another in a magical one.
    constexpr std::array<std::array<std::string_view, 3>, 3> twofold{{{"power", "physicalPower", "magicPower"},
                                                                      {"evade", "physicalEvade", "magicEvade"},
                                                                      {"mind", "courage", "attunement"}}};
    for (const auto& [either, physical, magical] : twofold)
        if (stat == physical || stat == magical)
            return names(stat) || (names(either) && (stat == physical || names("magical")));
    return true;
}

bool GameUse::hasStealth() const
{
    return anyUnitSets({"hostile", "patrol", "awareness"});
}

bool GameUse::playsKnockEarly() const
{
    return m_rules.knockEarly.enabled || anyUnitSets({"faceDown"});
}

bool GameUse::readsOfUnit(const FieldInfo& field) const
{
    const std::string_view key = field.key;
    if (key.starts_with("stats."))
        return readsStat(key.substr(key.find('.') + 1));
    if (isOneOf(key, {"weapon.power", "weapon.multiplier", "weapon.dice"}))
        return names(key);
    if (key == "weapon.damageType")
        return names("power") || names("evade") || names("mind") || names("weapon.magical");
    if (key == "counters")
        return m_rules.counterAttacks;
    if (isOneOf(key, {"faceDown", "boldness"}))
        return playsKnockEarly();
    if (key == "actionTimer")
        return m_rules.turnOrder == TurnOrder::Timer;
    for (const auto& [habit, ai] :
         {std::pair("mistakeChance", "careless"), std::pair("guardRadius", "Guard"), std::pair("fleeBelow", "Flee")})
        if (key == habit)
            return names(ai);
    if (key.starts_with("story."))
        return anyUnitSets({"story.file"});
    return field.group != findField(unitFields(), "hostile")->group || hasStealth();
}

bool GameUse::readsOfRules(const FieldInfo& field) const
{
    const std::string_view key = field.key;
    const Formulas& own = m_rules.formulas;
    if (isOneOf(key, {"rules.baseHitChance", "rules.minHitChance", "rules.maxHitChance"}))
        return own.hitChance.empty();
    if (key == "rules.mindDivisor")
        return own.hitChance.empty() || own.damage.empty();
    if (key == "rules.criticalChance")
        return own.criticalChance.empty();
    if (key == "rules.formulas.initiative")
        return m_rules.turnOrder == TurnOrder::Initiative;
    if (isOneOf(key, {"rules.ticksPerRound", "rules.readyTies", "rules.readyTimer", "rules.delayTimer"}))
        return m_rules.turnOrder == TurnOrder::Timer;
    if (key.starts_with("rules.search") || key.starts_with("rules.watch") || key.starts_with("rules.calm"))
        return hasStealth();
    if (key.starts_with("rules.knockEarly."))
        return playsKnockEarly();
    if (isOneOf(key, {"rules.talkRange", "rules.choiceMs"}))
        return anyUnitSets({"story.file"});
    if (key.starts_with("map.tiled."))
        return m_set.contains({sortOf({}), "map.tiled.file"});
    return key != "rules.hearts" || m_rules.clock == ClockKind::RealTime;
}

} // namespace sandtable
