#include "widgets/editor/preset_dialog.h"

#include "core/editing/field_edits.h"
#include "core/editing/preset_merge.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/sentences.h"

#include <QKeyEvent>

namespace sandtable {
namespace {

QString textOf(const Preset& preset, std::string_view key)
{
    const auto written = preset.book.settings.values.find(key);
    return written != preset.book.settings.values.end() ? toTyped(written->second) : QString();
}

// A line for each value that is written, or for each of its parts.
QStringList valuesInWords(const Encounter& model, const Owner& owner)
{
    QStringList lines;
    for (const FieldInfo* field : fieldsOf(model, owner)) {
        if (!settingsOf(model, owner).values.contains(field->key)
            || (owner.kind == Owner::Kind::Encounter && !field->key.starts_with("rules.")))
            continue;
        const Value value = shownValue(model, owner, field->key);
        for (const QString& text :
             holdsParts(*field) ? sentencesOfParts(*field, value, {}) : QStringList{valueInWords(*field, value)})
            lines << tr("%1: %2").arg(fieldInWords(*field), text);
    }
    return lines;
}

// For its entries and types in the order of `contentsOfPreset`, and then for its rules and its bearer.
std::vector<Note> notesOn(const Preset& preset)
{
    const Encounter model = modelOf(preset.book);
    std::vector<Note> notes;
    for (const Owner& owner : contentsOfPreset(model)) {
        const bool isType = owner.kind == Owner::Kind::UnitType;
        const QStringList sentences = sentencesOfEntry(model, owner);
        notes.push_back({.title = tr("%1: %2").arg(isType ? tr("Type") : nounOf(owner.catalog), toQt(owner.name)),
                         .detail = (sentences.isEmpty() ? valuesInWords(model, owner) : sentences).join('\n')});
    }
    for (const auto& [title, owner] :
         {std::pair(tr("Rules"), Owner{}), std::pair(tr("For its bearer"), Owner::ofType(std::string(presetBearer)))})
        if (const QStringList lines = exists(model, owner) ? valuesInWords(model, owner) : QStringList();
            !lines.isEmpty())
            notes.push_back({.title = title, .detail = lines.join('\n')});
    return notes;
}

bool mentions(const Preset& preset, const QStringList& words)
{
    QString all = QStringList{preset.group, textOf(preset, "name"), textOf(preset, "description")}.join('\n');
    for (const Note& note : words.isEmpty() ? std::vector<Note>() : notesOn(preset))
        all += '\n' + note.title + '\n' + note.detail;
    return std::ranges::all_of(words, [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

QString fateInWords(const MergedEntry& entry)
{
    if (entry.fate == MergedEntry::Fate::Yielded)
        return tr("yours differs, and is kept");
    if (entry.owner.name == entry.nameInPreset)
        return entry.fate == MergedEntry::Fate::Shared ? tr("already here") : QString();
    return (entry.fate == MergedEntry::Fate::Shared ? tr("already here, as %1") : tr("yours differs: added as %1"))
        .arg(toQt(entry.owner.name));
}

} // namespace

PresetDialog::PresetDialog(Workspace& workspace, const std::vector<Owner>& suggested, QWidget* parent)
    : QDialog(parent)
    , m_workspace(workspace)
{
    setObjectName("presetDialog");
    setWindowTitle(tr("Add a Preset"));
    m_search->setObjectName("presetSearch");
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search the presets"));
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_description->setContentsMargins({});
    m_bearer->setMinimumContentsLength(22);
    listBearers(suggested);

    QBoxLayout* body = makeRow(nullptr, {},
                               {{makeColumn(nullptr, {}, {m_search, {m_list, 1}}), 1},
                                {makeColumn(nullptr, {}, {m_description, {m_contents, 1}}), 2}});
    makeColumn(this, {},
               {{body, 1}, makeRow(nullptr, {}, {makeLabel(tr("Give it to")), m_bearer, m_notice, {}, m_buttons})});
    resize(fontMetrics().horizontalAdvance('m') * 70, fontMetrics().height() * 32);

    connect(m_search, &QLineEdit::textChanged, this, &PresetDialog::search);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& now, const QModelIndex& before) {
                // A heading is passed over in the direction of travel.
                if (!now.isValid() || m_listed[static_cast<std::size_t>(now.row())] != nullptr)
                    choose(now.row());
                else
                    choose(now.row() + (now.row() > 0 && before.row() == now.row() + 1 ? -1 : 1));
            });
    connect(m_bearer, &QComboBox::currentIndexChanged, this, &PresetDialog::preview);
    search();
    m_search->setFocus();
}

void PresetDialog::listBearers(const std::vector<Owner>& suggested)
{
    const Document& document = m_workspace.document;
    const auto offer = [this](const QString& text, std::vector<Owner> owners) {
        m_bearer->addItem(text);
        m_bearers.push_back(std::move(owners));
    };
    offer(tr("Nobody yet"), {});
    const std::vector<Owner> selected = m_workspace.selectedOwners();
    if (selected.size() > 1)
        offer(tr("The %1 selected units").arg(selected.size()), selected);
    for (const Owner& type : typesIn(document.encounter()))
        offer(tr("Type: %1").arg(toQt(type.name)), {type});
    for (std::size_t index = 0; index < document.units().size(); ++index)
        offer(tr("Unit: %1").arg(toQt(document.units()[index].name)), {Owner::ofUnit(index)});
    m_bearer->setCurrentIndex(static_cast<int>(std::ranges::find(m_bearers, suggested) - m_bearers.begin()));
}

bool PresetDialog::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Up && key != Qt::Key_Down)
        return QDialog::eventFilter(watched, event);
    QCoreApplication::sendEvent(m_list, event);
    return true;
}

void PresetDialog::search()
{
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    m_listed.clear();
    int best = -1;
    for (const Preset& preset : presets()) {
        if (!mentions(preset, words))
            continue;
        if (m_listed.empty() || m_listed.back()->group != preset.group)
            m_listed.push_back(nullptr);
        if (best < 0 && textOf(preset, "name").startsWith(words.join(' '), Qt::CaseInsensitive))
            best = static_cast<int>(m_listed.size());
        m_listed.push_back(&preset);
    }
    choose(m_listed.empty() ? -1 : std::max(best, 1));
}

void PresetDialog::choose(int row)
{
    m_chosen = row >= 0 ? m_listed[static_cast<std::size_t>(row)] : nullptr;
    std::vector<Note> notes;
    for (std::size_t index = 0; index < m_listed.size(); ++index) {
        if (const Preset* preset = m_listed[index])
            notes.push_back({.title = textOf(*preset, "name"), .isStrong = preset == m_chosen, .depth = 1});
        else
            notes.push_back({.title = m_listed[index + 1]->group, .titleColor = &ThemeColors::accent});
    }
    m_list->setNotes(std::move(notes));
    m_list->setCurrentIndex(m_list->model()->index(row, 0));
    preview();
}

void PresetDialog::preview()
{
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(m_chosen != nullptr);
    m_bearer->setEnabled(m_chosen != nullptr && m_chosen->book.unitTypes.contains(presetBearer));
    m_notice->setVisible(goesIntoRulebook());
    if (m_chosen == nullptr) {
        m_description->setText(tr("No preset has those words."));
        m_contents->setNotes({});
        return;
    }
    m_description->setText(textOf(*m_chosen, "description"));
    std::vector<Note> notes = notesOn(*m_chosen);
    for (Note& note : notes) {
        note.titleColor = &ThemeColors::accent;
        note.detailColor = &ThemeColors::text;
    }
    Encounter trial = m_workspace.document.encounter();
    const auto merged = mergePreset(trial, m_chosen->book, bearers(), goesIntoRulebook());
    for (std::size_t index = 0; merged && index < merged->size(); ++index)
        notes[index].aside = fateInWords((*merged)[index]);
    if (!merged)
        notes.insert(notes.begin(),
                     {.title = tr("It cannot be added: %1.").arg(toQt(merged.error().message)),
                      .titleColor = &ThemeColors::bad});
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(merged.has_value());
    m_contents->setNotes(std::move(notes));
}

std::vector<Owner> PresetDialog::bearers() const
{
    std::vector<Owner> owners =
        m_bearers[static_cast<std::size_t>(m_bearer->isEnabled() ? m_bearer->currentIndex() : 0)];
    // Another program may have changed the file meanwhile.
    std::erase_if(owners, [this](const Owner& owner) { return !exists(m_workspace.document.encounter(), owner); });
    return owners;
}

bool PresetDialog::goesIntoRulebook() const
{
    return m_workspace.rulesOwner().inRulebook || std::ranges::any_of(bearers(), &Owner::inRulebook);
}

void PresetDialog::accept()
{
    const QString name = textOf(*m_chosen, "name");
    std::vector<MergedEntry> entries;
    m_workspace.document.edit(tr("Add %1").arg(name), [&](Encounter& edited) {
        entries = mergePreset(edited, m_chosen->book, bearers(), goesIntoRulebook()).value_or(entries);
    });
    QDialog::accept();
    // The one with the most in it is the mechanic, and the rest serve it.
    const auto main = std::ranges::max_element(entries, {}, [this](const MergedEntry& entry) {
        return sentencesOfEntry(m_workspace.document.encounter(), entry.owner).join(' ').size();
    });
    if (main != entries.end())
        emit m_workspace.editor.revealRequested({main->owner, {}});
    emit m_workspace.noticed(bearers().empty() && m_bearer->isEnabled() ? tr("Added %1. No unit has it yet.").arg(name)
                                                                        : tr("Added %1.").arg(name));
}

} // namespace sandtable
