#pragma once

#include "widgets/common/note_list.h"
#include "widgets/forms/sentences.h"

#include <QDialog>

namespace sandtable {

class DocumentTarget;
class FieldForm;
class PartTarget;

/// Edits a field of effects, modifiers, triggers or weapons: a tree of their sentences, and a form for the chosen one.
class PartsDialog : public QDialog {
    Q_OBJECT

public:
    PartsDialog(DocumentTarget& target, const FieldInfo& field, QWidget* parent);

    /// Chooses the part and the member that a key such as `triggers[0].effects[1].amount` leads to.
    void goTo(std::string_view key);
    void reject() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeButtons();
    void refresh();
    Note noteFor(const PartLine& line) const;
    const PartLine& chosenLine() const;
    void offerKinds();
    void add(const std::string& name);
    void shift(int by);

    DocumentTarget& m_outer;
    const FieldInfo& m_field;
    /// The form owns it.
    PartTarget* m_target;
    FieldForm* m_form;
    NoteList* m_tree = new NoteList("partTree", tr("Parts"));
    std::vector<PartLine> m_lines;
    QAction* m_duplicate = nullptr;
    QAction* m_up = nullptr;
    QAction* m_down = nullptr;
    QAction* m_remove = nullptr;
    bool m_isRefreshing = false;
};

} // namespace sandtable
