#include "widgets/editor/edit_pane.h"

#include "core/content/fields.h"
#include "widgets/editor/map_view.h"
#include "widgets/look/controls.h"
#include "widgets/panels/note_list.h"

namespace sandtable {

EditPane::EditPane(Workspace& workspace)
    : QSplitter(Qt::Vertical)
    , m_workspace(workspace)
    , m_fields(new NoteList(tr("The selected unit")))
{
    addWidget(new MapView(workspace));
    addWidget(m_fields);
    setSizes({300, 500});
    connect(&workspace.document, &Document::changed, this, &EditPane::refresh);
    connect(&workspace.selection, &Selection::unitsChanged, this, &EditPane::refresh);
}

void EditPane::refresh()
{
    std::vector<Note> notes;
    for (const UnitSpec& unit : m_workspace.document.units())
        if (m_workspace.selection.contains(unit.id))
            for (const Field<UnitSpec>& field : unitFields())
                notes.push_back({.title = toQt(field.label), .aside = toQt(toText(field.get(unit)))});
    m_fields->setNotes(std::move(notes));
}

} // namespace sandtable
