#include "widgets/models/studies/variant_draft.h"

#include "core/editing/variant_edits.h"
#include "widgets/art/conversions.h"

#include <QScopedValueRollback>

namespace sandtable {

VariantDraft::VariantDraft(Document& document)
    : m_document(document)
{
    connect(&document, &Document::opened, this, [this] {
        end();
        m_undone.reset();
    });
    connect(&document, &Document::interrupting, this, [this] { std::ignore = finish(); });
    connect(&document, &Document::rulebookAdopted, this, [this] { m_base.rulebook = m_document.encounter().rulebook; });
    connect(&document.history(), &QUndoStack::indexChanged, this, &VariantDraft::followHistory);
}

void VariantDraft::begin(const std::string& name)
{
    m_undone.reset();
    m_base = m_document.encounter();
    m_baseStep = m_document.history().index();
    if (const Result<std::size_t> variant = findVariant(m_base, name))
        edit(tr("Open the Variant %1").arg(toQt(name)), [&](Encounter& edited) { adoptVariant(edited, *variant); });
    m_firstStep = m_document.history().index();
    m_name = name;
    emit changed();
}

Result<void> VariantDraft::finish()
{
    if (!m_name || m_isFinishing)
        return {};
    const QScopedValueRollback finishing(m_isFinishing, true);
    return keepEditsSince(m_baseStep, std::string(*m_name)).map([this] { end(); });
}

void VariantDraft::discard()
{
    if (m_name)
        m_document.history().setIndex(m_baseStep);
    end();
}

Encounter VariantDraft::asIfFinished() const
{
    if (!m_name)
        return m_document.encounter();
    Encounter base = m_base;
    // If the draft cannot be kept, the encounter itself matters more.
    std::ignore = keepVariant(base, *m_name, m_document.encounter());
    return base;
}

bool VariantDraft::changesTheRulebook() const
{
    return m_name && m_base.rulebook != m_document.encounter().rulebook;
}

void VariantDraft::end()
{
    if (!m_name)
        return;
    const QUndoStack& history = m_document.history();
    if (history.canRedo())
        m_undone = {*m_name, history.count(), history.command(history.count() - 1)};
    m_name.reset();
    emit changed();
}

void VariantDraft::followHistory(int index)
{
    const QUndoStack& history = m_document.history();
    if (m_undone && (history.count() != m_undone->steps || history.command(history.count() - 1) != m_undone->lastStep))
        m_undone.reset();
    if (m_name && !m_isFinishing && index < m_firstStep) {
        end();
    } else if (m_undone && index > m_baseStep) {
        m_name = std::exchange(m_undone, std::nullopt).value().name;
        emit changed();
    }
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
