#include "core/exchange/tiled/property_fields.h"

#include "core/base/strings.h"
#include "core/exchange/sheets/columns.h"
#include "core/model/formula_names.h"
#include "core/model/owner.h"

namespace sandtable::tiled {

PropertyFields::PropertyFields(Encounter& encounter)
    : m_encounter(encounter)
{
    for (const FieldInfo* field : fieldsOf(encounter, Owner::ofUnit(0)))
        if (!field->isBookkeeping && field->key != "at")
            addField(field);
    m_byName.emplace("hp", m_byName.at("health"));
    constexpr std::string_view owner = "attacker.";
    for (const FormulaName& known : formulaNames(lexiconOf(encounter), FormulaKind::HitChance))
        if (known.name.starts_with(owner))
            m_reserved.insert(known.name.substr(owner.size(), known.name.find('.', owner.size()) - owner.size()));
    m_reserved.insert({"has", "max"});
}

void PropertyFields::addField(const FieldInfo* field)
{
    m_byName.emplace(asciiLower(field->key), field);
    if (field->key.starts_with(statsPrefix))
        m_byName.emplace(asciiLower(field->key.substr(statsPrefix.size())), field);
    if (isNumeric(*field) && (field->key.starts_with(statsPrefix) || field->key.starts_with("weapon.")))
        m_stats.push_back(field);
}

PropertyFields::Match PropertyFields::knownField(const std::string& name) const
{
    const auto exact = m_byName.find(asciiLower(name));
    return exact != m_byName.end() ? Match{exact->second, true} : Match{};
}

PropertyFields::Match PropertyFields::newStat(const std::string& name)
{
    const bool isSpeltOut = name.starts_with(statsPrefix) && typeFieldFor(name) != nullptr;
    const std::string stat = isSpeltOut ? name.substr(statsPrefix.size()) : statNameFor(name);
    const FieldInfo* field = typeFieldFor(std::string(statsPrefix) + stat);
    const double most = findField(encounterFields(), "rules.stats")->max;
    if (field == nullptr || (!isSpeltOut && m_reserved.contains(stat))
        || static_cast<double>(extraStatsOf(m_encounter).size()) >= most)
        return {};
    declaredStatsIn(m_encounter.settings).emplace(stat, 0.0);
    addField(field);
    return {field, true};
}

PropertyFields::Match PropertyFields::matchFor(const std::string& name, const Property& property)
{
    const bool isNumber = property.type != "object" && parseNumber(trimmed(property.text));
    const auto [entry, isNew] = m_known.try_emplace({name, isNumber});
    Match& match = entry->second;
    if (!isNew)
        return match;
    // A class called combat may hold HP.
    const std::string member = property.holders.empty() ? name : name.substr(name.rfind('.') + 1);
    match = knownField(name);
    if (match.field == nullptr)
        match = {knownField(member).field};
    if (match.field != nullptr || !isNumber)
        return match;
    const bool isSpeltOut = name.starts_with(statsPrefix) && property.holders.empty();
    if (const std::optional<FieldMatch> like = isSpeltOut ? std::nullopt : matchField(member, m_stats))
        match = {like->field};
    else
        match = newStat(name);
    return match;
}

} // namespace sandtable::tiled
