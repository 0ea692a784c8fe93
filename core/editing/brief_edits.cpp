#include "core/editing/brief_edits.h"

#include "core/editing/field_edits.h"
#include "core/model/fields.h"
#include "core/model/parts.h"

namespace sandtable {

std::vector<Criterion> writtenCriteria(const Encounter& encounter)
{
    Expectations expected = resolve(encounter).expected;
    expected.brief = std::get<Records>(shownValue(encounter, {}, briefKey)).rows;
    std::erase_if(expected.brief,
                  [](const Record& part) { return faultInParts({&criterionShape(), {part}}, {}).has_value(); });
    return criteriaOf(expected);
}

void setBrief(Encounter& encounter, const std::vector<Criterion>& criteria)
{
    EncounterSpec spec = resolve(encounter);
    if (criteriaOf(spec.expected) == criteria && !criteria.empty())
        return;
    spec.expected = expectationsOf(criteria);
    for (const Field<EncounterSpec>& field : encounterFields())
        if (field.key.starts_with("expected."))
            setField(encounter, {}, field.key, field.get(spec));
}

} // namespace sandtable
