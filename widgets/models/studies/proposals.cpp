#include "widgets/models/studies/proposals.h"

#include "core/editing/variant_edits.h"
#include "widgets/art/conversions.h"

namespace sandtable {

Proposals::Proposals(Document& document, Lab& lab)
    : m_document(document)
    , m_lab(lab)
{
    connect(&document, &Document::changed, this, [this] { show(nullptr); });
    connect(&document, &Document::opened, this, [this] { m_applied.reset(); });
    connect(&lab, &Lab::finished, this, [this](StudyKind kind) {
        if (kind != StudyKind::Design)
            return;
        const std::vector<Proposal> all =
            canApply(kind) ? proposalsIn(m_lab.result(kind)->findings) : std::vector<Proposal>();
        show(all.empty() ? nullptr : all.front().scenario);
    });
}

bool Proposals::canApply(StudyKind kind) const
{
    const StudyResult* result = m_lab.result(kind);
    return result != nullptr
        && (areAlikeButForVariants(result->scenario->source(), m_document.encounter())
            || std::ranges::any_of(proposalsIn(result->findings),
                                   [this](const Proposal& one) { return isApplied(one); }));
}

bool Proposals::isApplied(const Proposal& proposal) const
{
    return areAlikeButForVariants(proposal.scenario->source(), m_document.encounter());
}

void Proposals::apply(StudyKind kind, const Proposal& proposal)
{
    const StudyResult& result = *m_lab.result(kind);
    m_applied = {kind, result.findings, result.scenario, proposal};
    m_document.edit(tr("Apply %1").arg(toQt(proposal.name)), [this](Encounter& edited) {
        adoptKeepingVariants(edited, m_applied->proposal.scenario->source());
    });
}

const Proposals::Applied* Proposals::lastApplied() const
{
    return m_applied && isApplied(m_applied->proposal) ? &*m_applied : nullptr;
}

void Proposals::show(ScenarioPtr proposed)
{
    m_shown = std::move(proposed);
    emit changed();
}

} // namespace sandtable
