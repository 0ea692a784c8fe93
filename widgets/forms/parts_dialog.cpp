#include "widgets/forms/parts_dialog.h"

#include "core/base/lists.h"
#include "widgets/forms/field_form.h"
#include "widgets/forms/kind_menu.h"
#include "widgets/forms/part_target.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace sandtable {

PartsDialog::PartsDialog(DocumentTarget& target, const FieldInfo& field, QWidget* parent)
    : QDialog(parent)
    , m_outer(target)
    , m_field(field)
    , m_target(new PartTarget(target, field))
    , m_form(new FieldForm("partForm", std::unique_ptr<FormTarget>(m_target)))
{
    setObjectName("partsDialog");
    setWindowTitle(tr("%1: %2").arg(target.subject(), toQt(field.label)));
    m_form->setFixedWidth(fontMetrics().horizontalAdvance('m') * 34);
    QLabel* notice = makeLabel(target.notice(), "shared");
    QLabel* help = makeWrappingLabel(toQt(field.help), "muted");
    QDialogButtonBox* buttons = makeDialogButtons(*this, tr("Done"));
    QBoxLayout* list = makeColumn(nullptr, {QMargins(), 4}, {{m_tree, 1}, makeButtons()});
    makeColumn(this, {},
               {notice, {makeRow(nullptr, {}, {{list, 1}, m_form}), 1}, makeRow(nullptr, {}, {{help, 1}, buttons})});
    notice->setVisible(!notice->text().isEmpty());
    resize(m_form->width() * 9 / 4, fontMetrics().height() * 30);

    connect(m_target, &FormTarget::changed, this, &PartsDialog::refresh);
    connect(m_target, &FormTarget::retargeted, this, &PartsDialog::refresh);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (!m_isRefreshing && index.isValid())
            m_target->choose(m_lines[static_cast<std::size_t>(index.row())].place);
    });
    connect(m_tree, &NoteList::chosen, this, [this] {
        if (m_target->part() == nullptr)
            offerKinds();
    });
    connect(&target.workspace().lab, &Lab::requested, this, &QDialog::accept);
    // Only another program can do this meanwhile, by changing the file.
    connect(&target.workspace().document, &Document::changed, this, [this] {
        if (m_target->isOutdated())
            accept();
    });
    refresh();
    m_tree->setFocus();
}

QLayout* PartsDialog::makeButtons()
{
    addNewAction(m_tree, {"addPart", tr("Add"), tr("Add one after this"), "new", Qt::Key_Insert},
                 [this] { offerKinds(); });
    m_duplicate = addNewAction(
        m_tree, {"duplicatePart", tr("Duplicate"), tr("Add a copy of this"), "duplicate", tr("Ctrl+D")}, [this] {
            m_target->editList([](Records& list, std::size_t row) {
                insertPart(list, row + 1, list.rows[row]);
                return row + 1;
            });
        });
    m_up = addNewAction(m_tree, {"raisePart", tr("Up"), tr("Move this up"), "move-up", tr("Ctrl+Up")},
                        [this] { shift(-1); });
    m_down = addNewAction(m_tree, {"lowerPart", tr("Down"), tr("Move this down"), "move-down", tr("Ctrl+Down")},
                          [this] { shift(1); });
    m_remove = addNewAction(
        m_tree, {"removePart", tr("Remove"), tr("Remove this, and all within it"), "delete", Qt::Key_Delete}, [this] {
            m_target->editList([](Records& list, std::size_t row) {
                list.rows.erase(list.rows.begin() + static_cast<std::ptrdiff_t>(row));
                return row > 0 && row == list.rows.size() ? row - 1 : row;
            });
        });
    QBoxLayout* row = makeRow(nullptr, {QMargins(), 2});
    for (QAction* action : m_tree->actions()) {
        action->setShortcutContext(Qt::WidgetShortcut);
        row->addWidget(makeButton(action, Qt::ToolButtonTextBesideIcon));
    }
    row->addStretch();
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    return row;
}

void PartsDialog::goTo(std::string_view key)
{
    key.remove_prefix(m_field.key.size());
    const PartLine* line = lineHolding(m_lines, key);
    if (line == nullptr)
        return;
    const PartPlace place = line->place;
    m_target->choose(place);
    m_form->focusField(key.substr(std::min(key.size(), place.key().size() + 1)));
}

void PartsDialog::reject()
{
    // A row that is half typed in would write again as it lost the focus.
    m_tree->setFocus();
    m_target->undoAll();
    QDialog::reject();
}

void PartsDialog::keyPressEvent(QKeyEvent* event)
{
    // Enter only ends a value, as it does in the forms.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
    else if (event->modifiers().testFlag(Qt::ControlModifier))
        accept();
}

void PartsDialog::refresh()
{
    if (!m_outer.whyEmpty().isEmpty())
        return;
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    m_lines = outlineOf(m_field, m_target->whole(), m_outer.numbers());
    m_tree->setNotes(collected(m_lines, [this](const PartLine& line) { return noteFor(line); }));
    m_tree->setCurrentIndex(m_tree->model()->index(static_cast<int>(&chosenLine() - m_lines.data()), 0));

    const PartPlace& place = m_target->place();
    const auto next = std::ranges::find(m_lines, PartPlace{place.list, place.row + 1}, &PartLine::place);
    const bool isPart = m_target->part() != nullptr;
    m_duplicate->setEnabled(isPart);
    m_remove->setEnabled(isPart);
    m_up->setEnabled(isPart && place.row > 0);
    m_down->setEnabled(next != m_lines.end() && next->isPart());
}

Note PartsDialog::noteFor(const PartLine& line) const
{
    const QString noun = toQt(line.list->shape->noun);
    const QString invitation = (line.list->shape == &effectShape() ? tr("Add an %1…") : tr("Add a %1…")).arg(noun);
    Note note{.title = line.isPart() ? toQt(line.sentence) : invitation,
              .titleColor = line.isPart() ? &ThemeColors::text : &ThemeColors::accent,
              .isStrong = line.place == m_target->place(),
              .detailColor = &ThemeColors::bad,
              .depth = line.depth};
    if (!line.occasion.empty())
        note.title = tr("%1: %2").arg(toQt(line.occasion), note.title);
    QStringList faults;
    for (const Diagnostic& problem : m_outer.problemsWithin(m_field.key))
        if (lineHolding(m_lines, problem.path) == &line || (problem.path.empty() && &line == &m_lines.back()))
            faults << m_outer.inWords(problem);
    faults.removeDuplicates();
    note.detail = faults.join('\n');
    return note;
}

const PartLine& PartsDialog::chosenLine() const
{
    return *std::ranges::find(m_lines, m_target->place(), &PartLine::place);
}

void PartsDialog::offerKinds()
{
    const RecordShape& shape = *chosenLine().list->shape;
    if (shape.kinds.empty()) {
        const std::vector<FieldOption> names = m_outer.optionsFor(shape.name);
        // Only a weapon's name is not chosen from a list.
        add(names.empty() ? std::string("newWeapon") : names.front().value);
        return;
    }
    const QPoint corner = m_tree->viewport()->mapToGlobal(m_tree->visualRect(m_tree->currentIndex()).bottomLeft());
    offerKindsOf(shape, this, corner, [this](const std::string& name) { add(name); });
}

void PartsDialog::add(const std::string& name)
{
    m_target->editList([&](Records& list, std::size_t row) {
        Record part;
        changeKind(*list.shape, part, name);
        row = std::min(row + 1, list.rows.size());
        insertPart(list, row, std::move(part));
        return row;
    });
    const RecordShape& shape = *chosenLine().list->shape;
    m_form->focusField(shape.kinds.empty() ? shape.name.key : membersOf(shape, *m_target->part()).front()->key);
}

void PartsDialog::shift(int by)
{
    m_target->editList([by](Records& list, std::size_t row) {
        const std::size_t other = by < 0 ? row - 1 : row + 1;
        std::swap(list.rows[row], list.rows[other]);
        return other;
    });
}

} // namespace sandtable
