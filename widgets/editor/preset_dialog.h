#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/common/note_list.h"
#include "widgets/models/support/bundled.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// Picks a mechanic from those that ship with the program, and adds it to the document as one undo step.
class PresetDialog : public QDialog {
    Q_OBJECT

public:
    /// It offers first to give the preset to those suggested: the selected units, a type or nobody.
    PresetDialog(Workspace& workspace, const std::vector<Owner>& suggested, QWidget* parent);

    void accept() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listBearers(const std::vector<Owner>& suggested);
    void search();
    void choose(int row);
    void preview();
    std::vector<Owner> bearers() const;
    bool goesIntoRulebook() const;

    Workspace& m_workspace;
    QLineEdit* m_search = new QLineEdit;
    NoteList* m_list = new NoteList("presetList", tr("Presets"));
    QLabel* m_description = makeWrappingLabel({}, "banner", "presetDescription");
    NoteList* m_contents = new NoteList("presetContents", tr("What the preset adds"));
    QComboBox* m_bearer = new ChoiceBox("presetBearer", tr("Give it to"));
    QLabel* m_notice = makeLabel(tr("Edits the shared rulebook"), "shared");
    QDialogButtonBox* m_buttons = makeDialogButtons(*this, tr("Add"));
    /// By row of the list; null for a group's heading.
    std::vector<const Preset*> m_listed;
    const Preset* m_chosen = nullptr;
    /// By item of the choice box.
    std::vector<std::vector<Owner>> m_bearers;
};

} // namespace sandtable
