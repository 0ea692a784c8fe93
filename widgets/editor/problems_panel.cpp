#include "widgets/editor/problems_panel.h"

#include "core/model/field_path.h"
#include "core/model/variant_fields.h"
#include "widgets/common/controls.h"
#include "widgets/forms/designer_words.h"

#include <QFileInfo>

namespace sandtable {

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : NoteList("problems", tr("Problems"))
    , m_workspace(workspace)
{
    connect(&workspace, &Workspace::problemsChanged, this, &ProblemsPanel::refresh);
    connect(this, &NoteList::chosen, this, &ProblemsPanel::goTo);
}

void ProblemsPanel::refresh()
{
    const Encounter& encounter = m_workspace.document.encounter();
    std::vector<Note> notes;
    for (const Diagnostic& problem : m_workspace.problems()) {
        if (isNextStep(problem)) {
            notes.push_back(
                {.icon = themedIcon("unit", &ThemeColors::accent), .title = messageInWords(encounter, problem)});
            continue;
        }
        const bool isError = problem.severity == Severity::Error;
        QString place = QFileInfo(toQt(problem.file)).fileName();
        if (!place.isEmpty())
            place = problem.line > 0 ? tr("%1, line %2: ").arg(place).arg(problem.line) : place + ": ";
        notes.push_back(
            {.icon = isError ? themedIcon("error", &ThemeColors::bad) : themedIcon("warning", &ThemeColors::warning),
             .title = place + messageInWords(encounter, problem),
             .aside = pathInWords(encounter, problem.path)});
    }
    if (notes.empty())
        notes.push_back({.icon = themedIcon("check", &ThemeColors::good), .title = tr("No problems")});
    setNotes(std::move(notes));
}

void ProblemsPanel::goTo(std::size_t row)
{
    const Document& document = m_workspace.document;
    if (row >= m_workspace.problems().size())
        return;
    const Result<FieldPath> path = parsePath(document.encounter(), m_workspace.problems()[row].path);
    if (!path)
        return;
    if (path->owner == Owner{} && path->key.starts_with(variantsKey)) {
        emit m_workspace.lab.requested(StudyKind::Variants, {});
        return;
    }
    if (path->owner.kind == Owner::Kind::Unit)
        m_workspace.selection.select({document.units()[path->owner.unitIndex].id});
    emit m_workspace.editor.revealRequested(*path);
}

} // namespace sandtable
