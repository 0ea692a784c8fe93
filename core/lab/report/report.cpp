#include "core/lab/report/report.h"

#include "core/lab/causes/post_mortem.h"

namespace sandtable {
namespace {

Result<ExaminedBatch> examinedFor(const ReportOrder& order, const Study& study)
{
    if (order.postMortem)
        return *order.postMortem;
    return postMortemOf(order.scenario, study).map([](const PostMortem& found) {
        return ExaminedBatch{found.tally, findingsOf(found)};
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
            examined.findings =
                withFirstBattles(std::move(examined.findings), {report.played, study.seed, examined.tally}, study);
            report.postMortem = std::move(examined);
            return assessedFor(order, study, report);
        })
        .map([&](Assessment assessment) {
            report.assessment = std::move(assessment);
            return std::move(report);
        });
}

} // namespace sandtable
