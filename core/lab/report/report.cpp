#include "core/lab/report/report.h"

#include "core/lab/findings/batch_findings.h"

namespace sandtable {
namespace {

Result<ExaminedBatch> examinedFor(const ReportOrder& order, const Study& study)
{
    if (order.postMortem)
        return *order.postMortem;
    study.expect(1);
    return measure(*order.scenario, study, Depth::Details).map([&](const Tally& tally) {
        Findings findings = detailSections(*order.scenario, tally);
        findings.insert(findings.begin(), outcomeSection(*order.scenario, tally, study.seed));
        return ExaminedBatch{tally, findings};
    });
}

Result<Assessment> assessedFor(const ReportOrder& order, const Study& study, Report& report)
{
    if (!order.before)
        return assess(*order.scenario, study, &report.postMortem.tally);
    return revisionOf(order.before, order.scenario, study).map([&](Revision revision) {
        return report.revision.emplace(std::move(revision)).assessments[1];
    });
}

} // namespace

Result<Report> reportOn(const ReportOrder& order, const Study& study)
{
    Report report{.played = {}, .seed = study.seed, .studies = order.studies, .proposer = order.proposer};
    return study.ready(order.scenario)
        .and_then([&](const ScenarioPtr& played) {
            report.played = played;
            return examinedFor(order, study);
        })
        .and_then([&](ExaminedBatch examined) {
            report.postMortem = std::move(examined);
            return assessedFor(order, study, report);
        })
        .map([&](Assessment assessment) {
            report.assessment = std::move(assessment);
            return std::move(report);
        });
}

} // namespace sandtable
