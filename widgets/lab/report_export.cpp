#include "widgets/lab/report_export.h"

#include "core/files/studies/html_report.h"

namespace sandtable {
namespace {

const StudyResult* upToDate(const Lab& lab, StudyKind kind)
{
    return lab.isStale(kind) ? nullptr : lab.result(kind);
}

ReportOrder reportOrderFor(const Workspace& workspace, const ReportExport::StudyNames& names)
{
    ReportOrder order{workspace.document.scenario()};
    for (std::size_t index = 0; index < studyKindCount; ++index) {
        const auto kind = static_cast<StudyKind>(index);
        const StudyResult* result = upToDate(workspace.lab, kind);
        if (result != nullptr && kind == StudyKind::Batch)
            order.postMortem = {result->tally.value(), result->findings};
        else if (result != nullptr)
            order.studies.push_back({names[index].toStdString(), result->findings});
    }
    if (const Proposals::Applied* applied = workspace.proposals.lastApplied()) {
        order.before = applied->before;
        order.proposer = {names[indexOf(applied->kind)].toStdString(), applied->findings};
    }
    return order;
}

std::uint64_t reportRunsFor(const Workspace& workspace)
{
    if (const StudyResult* batch = upToDate(workspace.lab, StudyKind::Batch))
        return batch->runs;
    return workspace.partyPlayer.isSlow() ? 200 : 2000;
}

} // namespace

ReportExport::ReportExport(Workspace& workspace, StudyNames names, QObject* owner)
    : QObject(owner)
    , m_workspace(workspace)
    , m_names(std::move(names))
{
    connect(&workspace.document, &Document::opened, this, &ReportExport::abandon);
    connect(&workspace.lab, &Lab::progressed, this, &ReportExport::beginIfFree, Qt::QueuedConnection);
    connect(&workspace.document, &Document::checked, this, &ReportExport::beginIfFree, Qt::QueuedConnection);
}

void ReportExport::saveAs(const QString& path)
{
    m_path = path;
    beginIfFree();
}

void ReportExport::beginIfFree()
{
    Lab& lab = m_workspace.lab;
    if (!isPending() || lab.isBusy() || !m_workspace.document.scenario())
        return;
    lab.run(lab.studyOf(reportRunsFor(m_workspace)),
            [this, order = reportOrderFor(m_workspace, m_names)](const Study& study) -> std::function<void()> {
                return [this, page = reportOn(order, study).map(htmlReport)] {
                    emit made(std::exchange(m_path, {}), page);
                };
            });
}

} // namespace sandtable
