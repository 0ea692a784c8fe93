#pragma once

#include "core/exchange/tiled/import.h"
#include "widgets/common/controls.h"

#include <QCheckBox>
#include <QDialog>
#include <QListWidget>

namespace sandtable {

class MappingForm;
class StillBoard;

/// A map, and the encounter that it is to go into.
struct ImportPlan {
    tiled::Map map;
    tiled::Link link;
    /// What the link and the encounter's own paths are counted from.
    QString folder;
    /// For a new encounter, the rules that it may take over. Otherwise the one whose mapping is being changed.
    Encounter base;
    bool isNew = true;
    /// Whether a new encounter takes the base's rules unless the user says otherwise.
    bool keepsRules = false;
};

/// The plan of a new encounter, with the mapping guessed. Paths in `rules` must be absolute.
ImportPlan planImport(tiled::Map map, const QString& path, Encounter rules, bool keepsRules);
/// `isOptionOn` is `keepsRules` for a new encounter, and otherwise whether the map's units replace the encounter's.
Result<tiled::Imported> carryOut(const ImportPlan& plan, bool isOptionOn);

/// Maps a map's layers and classes, beside a preview of the result.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(ImportPlan plan, QWidget* parent);

    /// Once the dialog has been accepted.
    const Encounter& encounter() const { return m_result->encounter; }
    void accept() override;

private:
    QLayout* makeLevels();
    void takeLevel(const std::string& level);
    void showForm();
    void refresh();
    QString summary() const;
    QStringList artNotes() const;

    ImportPlan m_plan;
    /// Why the level that was chosen cannot be read.
    std::optional<Diagnostic> m_levelFault;
    QBoxLayout* m_choices = nullptr;
    MappingForm* m_form = nullptr;
    tiled::Mapping m_offered;
    StillBoard* m_preview;
    QLabel* m_summary = makeWrappingLabel({}, "headline", "importSummary");
    QListWidget* m_ignored = new QListWidget;
    QCheckBox* m_art = new QCheckBox(tr("Draw with the map's own &art"));
    QCheckBox* m_option;
    QPushButton* m_accept = nullptr;
    Result<tiled::Imported> m_result;
};

} // namespace sandtable
