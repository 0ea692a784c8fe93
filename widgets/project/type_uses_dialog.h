#pragma once

#include "core/model/owner.h"
#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"
#include "widgets/models/document/project_files.h"

#include <QComboBox>

namespace sandtable {

/// Lists the encounters that use a unit type. Choosing one accepts the dialog.
class TypeUsesDialog : public QDialog {
    Q_OBJECT

public:
    struct Use {
        /// Empty for an encounter that has no file.
        QString path;
        /// Units, or whatever names the type.
        std::vector<Owner> owners;
    };

    TypeUsesDialog(std::vector<ProjectFile> encounters, const QString& type, QWidget* parent);

    const Use& chosen() const { return m_uses[m_chosen]; }

private:
    void search();

    std::vector<ProjectFile> m_encounters;
    QComboBox* m_type = new QComboBox;
    QLabel* m_total = makeLabel({}, "muted", "typeUsesTotal");
    NoteList* m_list = new NoteList("typeUses", tr("Encounters that use the type"));
    std::vector<Use> m_uses;
    std::size_t m_chosen = 0;
};

} // namespace sandtable
