#include "core/files/studies/brief_json.h"

#include "core/base/lists.h"
#include "core/files/studies/outcome_json.h"
#include "core/wording/measure_text.h"

namespace sandtable {

OutJson assessmentJson(const Assessment& assessment)
{
    if (assessment.rulings.empty())
        return {};
    const auto rulingJson = [&](const Ruling& ruling) {
        OutJson json{{"text", toText(ruling.criterion, assessment.isRealTime)},
                     {"measure", nameOf(ruling.criterion.measure)},
                     {"player", orNull(playerNameOf(ruling.lineup))},
                     {"atLeast", orNull(ruling.criterion.least)},
                     {"atMost", orNull(ruling.criterion.most)}};
        json.update(meanJson(ruling.estimate));
        json.update({{"runs", ruling.runs}, {"met", ruling.isMet()}});
        return json;
    };
    return {{"met", assessment.isMet()}, {"criteria", collected(assessment.rulings, rulingJson)}};
}

} // namespace sandtable
