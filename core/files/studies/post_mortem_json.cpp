#include "core/files/studies/post_mortem_json.h"

#include "core/base/lists.h"
#include "core/files/studies/chronicle_json.h"
#include "core/files/studies/outcome_json.h"

namespace sandtable {

std::string toJson(const PostMortem& postMortem, const Findings& findings)
{
    const Scenario& scenario = *postMortem.played;
    OutJson json = withTally({{"findings", nullptr}, {"seed", postMortem.seed}}, scenario, postMortem.tally);
    json["findings"] = mainFindingsJson(findings);
    const Inquest inquest = postMortem.inquest.value_or(Inquest());
    json["measure"] = nameOf(inquest.measure);
    json["trials"] = collected(inquest.trials, [&](const CauseTrial& trial) {
        return OutJson{
            {"kind", nameOf(trial.suspect.kind)},
            {"name", trial.suspect.key},
            {"units", collected(trial.suspect.units, [&](UnitId unit) { return scenario.unit(unit).spec.id; })},
            {"change", trial.change},
            {"cause", trial.isCause},
            {"runs", trial.runs},
            {"before", meanJson(trial.before)},
            {"after", meanJson(trial.after)},
            {"difference", meanJson(trial.difference)}};
    });
    json["untried"] = inquest.untried;
    return printed(json);
}

} // namespace sandtable
