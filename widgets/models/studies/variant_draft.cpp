#include "widgets/models/studies/variant_draft.h"

#include "core/editing/variant_edits.h"
#include "widgets/art/conversions.h"

namespace sandtable {

VariantDraft::VariantDraft(Document& document)
    : m_document(document)
{
    connect(&document, &Document::opened, this, &VariantDraft::end);
    connect(&document.history(), &QUndoStack::indexChanged, this, [this](int index) {
        if (index < m_firstStep)
            end();
    });
}

void VariantDraft::begin(const std::string& name)
{
    m_baseStep = m_document.history().index();
    if (const Result<std::size_t> variant = findVariant(m_document.encounter(), name))
        edit(tr("Open the Variant %1").arg(toQt(name)),
             [&](Encounter& edited) { adoptHoldingVariants(edited, applyVariant(edited, *variant).encounter); });
    m_firstStep = m_document.history().index();
    m_name = name;
    emit changed();
}

Result<void> VariantDraft::finish()
{
    if (!m_name)
        return {};
    const std::string name = *m_name;
    const int firstStep = std::exchange(m_firstStep, 0);
    const Result<void> kept = keepEditsSince(m_baseStep, name);
    if (kept)
        end();
    else
        m_firstStep = firstStep;
    return kept;
}

void VariantDraft::discard()
{
    if (m_name)
        m_document.history().setIndex(m_baseStep);
    end();
}

void VariantDraft::end()
{
    m_firstStep = 0;
    if (std::exchange(m_name, std::nullopt))
        emit changed();
}

int VariantDraft::earliestStep() const
{
    const QUndoStack& history = m_document.history();
    int step = history.index();
    while (step > 0 && !m_ownSteps.contains(history.text(step - 1)))
        --step;
    return step;
}

Result<void> VariantDraft::keepEditsSince(int step, const std::string& name)
{
    QUndoStack& history = m_document.history();
    const Encounter wanted = m_document.encounter();
    const int present = history.index();
    history.setIndex(step);
    const Result<void> kept = keep(name, wanted);
    if (!kept)
        history.setIndex(present);
    return kept;
}

void VariantDraft::edit(const QString& stepName, const std::function<void(Encounter&)>& change)
{
    m_ownSteps.insert(stepName);
    m_document.edit(stepName, change);
}

Result<void> VariantDraft::keep(const std::string& name, const Encounter& wanted)
{
    Result<void> kept;
    edit(tr("Keep the Variant %1").arg(toQt(name)),
         [&](Encounter& edited) { kept = keepVariant(edited, name, wanted); });
    return kept;
}

} // namespace sandtable
