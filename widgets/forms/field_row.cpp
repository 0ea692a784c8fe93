#include "widgets/forms/field_row.h"

#include "core/editing/field_use.h"
#include "core/model/formula_names.h"
#include "widgets/common/controls.h"
#include "widgets/common/word_completer.h"
#include "widgets/forms/conditions.h"
#include "widgets/forms/records_dialog.h"
#include "widgets/forms/sentences.h"
#include "widgets/look/theme.h"

#include <QContextMenuEvent>
#include <QEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QScopedValueRollback>

#include <cmath>
#include <limits>

namespace sandtable {
namespace {

constexpr int labelWidth = 118;

struct FileChoice {
    QString entry;
    QString title;
    QString filter;
};

// Records whose names the user gives, picking them from a list or typing them.
bool isOpenList(const FieldInfo& field)
{
    return field.shape != nullptr && field.shape->kinds.empty();
}

// Its options are ticked, any number at a time.
bool isTickList(const FieldInfo& field)
{
    return isOpenList(field) || field.kind == FieldKind::Table;
}

bool isTicked(const Value& list, const std::string& name)
{
    const auto* table = std::get_if<NamedValues>(&list);
    return table != nullptr ? table->contains(name) : std::ranges::count(namesIn(list), name) > 0;
}

// The name joins the list, or leaves it if it was there. No name clears the list.
Value toggled(const Value& list, const std::string& name)
{
    if (const auto* table = std::get_if<NamedValues>(&list)) {
        NamedValues amounts = name.empty() ? NamedValues() : *table;
        if (!name.empty() && amounts.erase(name) == 0)
            amounts.emplace(name, 1.0);
        return amounts;
    }
    Records records = std::get<Records>(list);
    if (name.empty())
        records.rows.clear();
    else if (std::erase_if(records.rows, [&](const Record& record) { return record.name == name; }) == 0)
        records.rows.push_back({name});
    return records;
}

bool isFormula(const FieldInfo& field)
{
    return field.isFormula || formulaKindOf(field.key) || field.key.ends_with("statFormulas");
}

// The list that an entry can be added to from the field itself. A terrain needs more than a name.
std::optional<Catalog> catalogFedBy(const FieldInfo& field)
{
    return field.refers != Refers::Terrain ? catalogNamedAs(field.refers) : std::nullopt;
}

// Empty for a field that names no file.
std::optional<FileChoice> fileChoiceFor(const FieldInfo& field)
{
    if (field.key == "rulebook")
        return FileChoice{FieldRow::tr("A rulebook file…"), FieldRow::tr("Choose a Rulebook"),
                          FieldRow::tr("Rulebooks (*.json)")};
    if (field.key == "sprite" || field.key == "art")
        return FileChoice{FieldRow::tr("A PNG file…"), FieldRow::tr("Choose a Picture"),
                          FieldRow::tr("PNG pictures (*.png)")};
    if (field.key == "story.file")
        return FileChoice{FieldRow::tr("An Ink file…"), FieldRow::tr("Choose a Story"),
                          FieldRow::tr("Ink stories (*.ink *.json)")};
    return std::nullopt;
}

} // namespace

FieldRow::FieldRow(const FieldInfo& field, FormTarget& target)
    : m_field(field)
    , m_target(target)
    , m_label(makeLabel(toQt(field.label)))
{
    setObjectName(toQt(field.key));
    makeInput();
    input().setAccessibleName(toQt(field.label));
    input().setAccessibleDescription(toQt(field.help));
    input().installEventFilter(this);
    m_label->setFixedWidth(std::max(labelWidth, fontMetrics().horizontalAdvance('m') * 10));
    m_revert->setIcon(themedIcon("revert", &ThemeColors::muted));
    m_revert->setIconSize({14, 14});
    m_revert->setFocusPolicy(Qt::NoFocus);
    m_revert->setAccessibleName(tr("Reset %1").arg(toQt(field.label)));
    QSizePolicy keepsRoom = m_revert->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_revert->setSizePolicy(keepsRoom);
    connect(m_revert, &QToolButton::clicked, this, [this] {
        m_target.revert(m_field);
        startOver();
    });

    m_line = makeRow(nullptr, {QMargins(8, 1, 2, 1), 4}, {m_label, {&input(), 1}});
    QBoxLayout* lines = makeColumn(this, noGaps, {m_line});
    if (m_sentences != nullptr)
        lines->addWidget(m_sentences);
    if (field.kind == FieldKind::Whole || field.kind == FieldKind::Number) {
        m_unit = makeLabel({}, "muted");
        m_unit->setMinimumWidth(fontMetrics().horizontalAdvance(tr("per attack")));
        m_line->addWidget(m_unit);
    }
    m_line->addWidget(m_revert);
}

void FieldRow::makeInput()
{
    if (holdsParts(m_field)) {
        m_editParts = makePlainButton("editParts", {});
        m_sentences = makeWrappingLabel({}, "sentences", "sentences");
        m_sentences->setContentsMargins({});
        connect(m_editParts, &QPushButton::clicked, this,
                [this] { m_target.editParts(m_field, m_field.key, window()); });
        return;
    }
    if (m_field.kind == FieldKind::Choice || (m_field.shape != nullptr && !isOpenList(m_field))
        || (!m_field.isFormula && !m_target.optionsFor(m_field).empty())) {
        m_choice = new ChoiceBox;
        m_choice->setPlaceholderText(tr("mixed"));
        connect(m_choice, &QComboBox::activated, this, &FieldRow::choose);
        if ((m_field.kind != FieldKind::Text && !isTickList(m_field)) || fileChoiceFor(m_field)
            || m_field.refers == Refers::Changeable)
            return;
        m_choice->setEditable(true);
        m_choice->setInsertPolicy(QComboBox::NoInsert);
        m_choice->setCompleter(nullptr);
        m_text = m_choice->lineEdit();
        // Otherwise the box would choose a name that has been typed once more, and so untick it.
        connect(m_text, &QLineEdit::textChanged, this, [this](const QString& text) {
            if (const int index = m_choice->findText(text); index >= 0)
                m_choice->setCurrentIndex(index);
        });
    } else {
        auto* box = new TextBox;
        box->setMinimumWidth(40);
        connect(box, &TextBox::stepped, this, &FieldRow::step);
        m_text = box;
    }
    connect(m_text, &QLineEdit::textEdited, this, &FieldRow::type);
    if (isFormula(m_field))
        new WordCompleter(*m_text, [this] { return m_target.wordsFor(m_field); });
    if (isCondition(m_field)) {
        QAction* offer = makeAction(this, {"commonConditions", tr("Common Conditions"), tr("Common conditions (Down)")},
                                    [this] { offerConditions(); });
        offer->setIcon(themedIcon("drop-down", &ThemeColors::muted));
        m_text->addAction(offer, QLineEdit::TrailingPosition);
    }
    connect(m_text, &QLineEdit::returnPressed, this, [this] {
        startOver();
        if (m_text->completer() == nullptr)
            m_text->selectAll();
    });
}

void FieldRow::offerConditions()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillConditionMenu(*menu, m_target.optionsFor(m_field), m_text->text(), [this](const QString& formula) {
        m_target.set(m_field, formula.toStdString(), Gesture{});
        startOver();
    });
    menu->popup(m_text->mapToGlobal(m_text->rect().bottomLeft()));
}

RowPresence FieldRow::presence() const
{
    const bool isWanted =
        hasProblem() || (m_state.presence == RowPresence::Tucked && window()->focusWidget() == &input());
    return isWanted ? RowPresence::Shown : m_state.presence;
}

void FieldRow::goTo(std::string_view key)
{
    input().setFocus(Qt::ShortcutFocusReason);
    if (m_text != nullptr && m_field.isFormula && !hasProblem())
        m_text->selectAll();
    if (m_editParts != nullptr && key != m_field.key)
        m_target.editParts(m_field, key, window());
}

QWidget& FieldRow::input() const
{
    if (m_editParts != nullptr)
        return *m_editParts;
    return m_choice != nullptr ? static_cast<QWidget&>(*m_choice) : *m_text;
}

int FieldRow::inputIndent() const
{
    return m_line->contentsMargins().left() + m_label->width() + m_line->spacing();
}

QString FieldRow::explanation() const
{
    if (hasProblem())
        return tr("%1: %2").arg(toQt(m_field.label), m_refusal.isEmpty() ? m_state.problem : m_refusal);
    QString text = m_state.help.isEmpty() ? toQt(m_field.help) : m_state.help;
    if (m_state.isUnused)
        text.prepend((m_field.usedBy == UsedBy::Turns ? tr("Not used in real time.") : tr("Used only in real time."))
                     + ' ');
    else if (!m_state.whyInert.isEmpty())
        return tr("No effect on the odds: %1.").arg(m_state.whyInert) + ' ' + text;
    if (m_field.kind == FieldKind::Whole || m_field.kind == FieldKind::Number)
        text += ' ' + tr("From %L1 to %L2.").arg(m_field.min, 0, 'g', 10).arg(m_field.max, 0, 'g', 10);
    if (m_unit != nullptr && m_target.canBeStudied())
        text += ' ' + tr("Right-click to sweep or tune.");
    return m_state.canRevert ? text + ' ' + tr("Replaces %1.").arg(m_state.fallback) : text;
}

void FieldRow::refresh()
{
    const std::optional<Value> before = std::exchange(m_state, m_target.stateOf(m_field)).value;
    if (before != m_state.value)
        m_refusal.clear();
    // Making a choice box's list again empties its text.
    const int caret = m_text != nullptr && m_text->cursorPosition() < m_text->text().size()
        ? m_text->cursorPosition()
        : std::numeric_limits<int>::max();
    if (m_choice != nullptr && !m_isTyping)
        showChoice();
    if (m_text != nullptr)
        showText(caret);
    if (m_editParts != nullptr)
        showParts();
    const bool isInert = !m_state.whyInert.isEmpty();
    if (m_unit != nullptr)
        m_unit->setText(m_state.isUnused ? tr("not used") : (isInert ? tr("no effect") : toQt(m_field.unit)));
    m_label->setEnabled(!m_state.isUnused && !isInert && m_state.isEnabled);
    input().setEnabled(m_state.isEnabled);
    m_revert->setVisible(m_state.canRevert);
    m_revert->setToolTip(plainTooltip(tr("Go back to %1").arg(m_state.fallback)));
    restyle();
}

void FieldRow::startOver()
{
    const Gesture gesture = std::exchange(m_gesture, newGesture());
    if (const QString refusal = std::exchange(m_refusal, {}); !refusal.isEmpty())
        m_target.abandon(gesture, tr("%1 was not changed: %2").arg(toQt(m_field.label), refusal));
    if (m_target.whyEmpty().isEmpty())
        refresh();
}

bool FieldRow::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ContextMenu && (m_unit != nullptr || m_field.isFormula)) {
        showMenu(static_cast<QContextMenuEvent*>(event)->globalPos());
        return true;
    }
    if (event->type() == QEvent::FocusIn) {
        emit attended();
    } else if (event->type() == QEvent::FocusOut
               && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        startOver();
        // A long text shows its start once the user has gone on to something else.
        if (const QWidget* next = window()->focusWidget(); m_text != nullptr && next != nullptr && next != &input())
            m_text->home(false);
        emit left();
    }
    return QWidget::eventFilter(watched, event);
}

void FieldRow::showMenu(QPoint at)
{
    QMenu* menu = m_text->createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    m_target.extendMenu(*menu, m_field);
    menu->popup(at);
}

void FieldRow::showParts()
{
    m_editParts->setText(!m_state.value ? tr("mixed") : (m_state.sentences.isEmpty() ? tr("Add…") : tr("Edit…")));
    m_sentences->setText(asBullets(m_state.sentences));
    m_sentences->setVisible(!m_state.sentences.isEmpty());
    setFlag(*m_sentences, "wrong", hasProblem());
}

void FieldRow::showText(int caret)
{
    m_text->setPlaceholderText(m_state.value ? m_state.placeholder : tr("mixed"));
    // It is still in use while a dialog or another program has the keyboard.
    const bool isInUse = window()->focusWidget() == &input();
    const QString shown = m_state.value ? toTyped(*m_state.value) : QString();
    if (m_isTyping || !m_refusal.isEmpty() || m_text->text() == shown
        || (isInUse && fromTyped(m_field, m_text->text()) == m_state.value))
        return;
    m_text->setText(shown);
    m_text->setCursorPosition(isInUse ? std::min(caret, static_cast<int>(shown.size())) : 0);
}

void FieldRow::showChoice()
{
    std::vector<FieldOption> options = m_target.optionsFor(m_field);
    const std::optional<std::string> value = m_state.value ? std::optional(toText(*m_state.value)) : std::nullopt;
    if (value && m_text == nullptr && std::ranges::find(options, *value, &FieldOption::value) == options.end())
        options.push_back({m_field.shape != nullptr ? tr("own list") : toQt(*value), *value});
    QStringList values;
    for (const FieldOption& option : options)
        values << toQt(option.value);
    if (m_choice->property("values") != values) {
        m_choice->setProperty("values", values);
        m_choice->clear();
        for (const FieldOption& option : options)
            m_choice->addItem(option.icon, option.text, toQt(option.value));
        if (const std::optional<FileChoice> file = fileChoiceFor(m_field))
            m_choice->addItem(themedIcon("open"), file->entry);
        if (m_field.shape != nullptr && !m_field.shape->members.empty())
            m_choice->addItem(themedIcon("rename"), tr("Edit the list…"));
        if (const std::optional<Catalog> catalog = catalogFedBy(m_field))
            m_choice->addItem(themedIcon("new"), tr("New %1…").arg(nounOf(*catalog).toLower()));
    }
    if (isTickList(m_field))
        showTicks(values);
    if (m_text == nullptr)
        m_choice->setCurrentIndex(value ? static_cast<int>(values.indexOf(toQt(*value))) : -1);
}

void FieldRow::showTicks(const QStringList& names)
{
    const Value held = m_state.value.value_or(m_field.initial);
    for (int index = 0; index < names.size(); ++index) {
        const bool isHeld = isTicked(held, names[index].toStdString());
        if (isHeld == !m_choice->itemIcon(index).isNull())
            continue;
        // The box would replace what is being typed with the text of its current item.
        const QString typed = m_text->text();
        const int caret = m_text->cursorPosition();
        m_choice->setCurrentIndex(0);
        m_choice->setItemIcon(index, isHeld ? themedIcon("check") : QIcon());
        m_text->setText(typed);
        m_text->setCursorPosition(caret);
    }
}

void FieldRow::type(const QString& text)
{
    const QScopedValueRollback typing(m_isTyping, true);
    const std::optional<Value> value = fromTyped(m_field, text);
    m_refusal = value ? m_target.set(m_field, *value, m_gesture) : tr("type %1.").arg(toQt(allowedText(m_field)));
    restyle();
}

void FieldRow::step(int by)
{
    if (isCondition(m_field) && by < 0)
        offerConditions();
    if (!m_state.value)
        return;
    if (const auto* whole = std::get_if<std::int64_t>(&*m_state.value))
        m_text->setText(
            toTyped(static_cast<std::int64_t>(std::clamp(static_cast<double>(*whole + by), m_field.min, m_field.max))));
    else if (const auto* number = std::get_if<double>(&*m_state.value))
        m_text->setText(toTyped(std::clamp(std::round((*number + by * (m_field.unit == "x" ? 0.1 : 1)) * 1e6) / 1e6,
                                           m_field.min, m_field.max)));
    else
        return;
    type(m_text->text());
}

void FieldRow::choose(int index)
{
    const QVariant chosen = m_choice->itemData(index);
    const std::string name = chosen.toString().toStdString();
    if (chosen.isValid())
        pick(name, Gesture{});
    else if (const std::optional<Catalog> catalog = catalogFedBy(m_field))
        createEntry(*catalog);
    else if (m_field.shape != nullptr)
        editList();
    else
        chooseFile();
    startOver();
}

void FieldRow::pick(const std::string& name, Gesture gesture)
{
    const Value before = m_state.value.value_or(m_field.initial);
    m_target.set(m_field, isTickList(m_field) ? toggled(before, name) : fromTyped(m_field, toQt(name)).value_or(name),
                 gesture);
    startOver();
    // A table's new entry has an amount of 1, which is left ready to be typed over.
    const QString entry = "; " + toQt(name) + " = ";
    if (const qsizetype at = m_field.kind == FieldKind::Table ? ("; " + m_text->text()).indexOf(entry) : -1; at >= 0)
        m_text->setSelection(static_cast<int>(at + entry.size() - 2), 1);
}

void FieldRow::createEntry(Catalog catalog)
{
    // A name that was typed, and that nothing has yet, is likely the one that is meant.
    const Value before = m_state.value.value_or(m_field.initial);
    const std::vector<FieldOption> options = m_target.optionsFor(m_field);
    const bool isMissing =
        !isTickList(m_field) && std::ranges::count(options, toText(before), &FieldOption::value) == 0;
    const QString title = tr("New %1").arg(nounOf(catalog));
    startOver();
    const std::string name =
        QInputDialog::getText(this, title, tr("Name:"), QLineEdit::Normal, isMissing ? toTyped(before) : QString())
            .trimmed()
            .toStdString();
    if (name.empty() || !m_target.whyEmpty().isEmpty())
        return;
    const Gesture gesture = newGesture();
    if (const QString refusal = m_target.create(catalog, name, gesture); !refusal.isEmpty())
        m_target.abandon(gesture, tr("%1 was not changed: %2").arg(toQt(m_field.label), refusal));
    else if (!isTickList(m_field) || !isTicked(before, name))
        pick(name, gesture);
}

void FieldRow::editList()
{
    std::vector<RecordKind> kinds = m_field.shape->kinds;
    FieldValues usual;
    for (const FieldInfo& member : m_field.shape->members)
        usual.emplace(member.key, member.initial);
    for (const FieldOption& option : m_target.optionsFor(m_field))
        if (isOpenList(m_field) && !option.value.empty())
            kinds.push_back({{option.value, usual}});
    RecordsDialog dialog(m_field, kinds, m_state.value.value_or(m_field.initial), this);
    if (dialog.exec() == QDialog::Accepted && m_target.whyEmpty().isEmpty())
        m_target.set(m_field, dialog.value(), Gesture{});
}

void FieldRow::chooseFile()
{
    const FileChoice choice = fileChoiceFor(m_field).value();
    const QString file = QFileDialog::getOpenFileName(this, choice.title, m_target.folder(), choice.filter);
    const QString folder = m_target.folder();
    if (!file.isEmpty() && m_target.whyEmpty().isEmpty())
        m_target.set(m_field, (folder.isEmpty() ? file : QDir(folder).relativeFilePath(file)).toStdString(), Gesture{});
}

void FieldRow::restyle()
{
    setFlag(*m_label, "overrides", m_state.overridesType);
    setFlag(*m_label, "wrong", hasProblem());
    setFlag(input(), "wrong", hasProblem());
    setToolTip(plainTooltip(explanation()));
    if (input().hasFocus())
        emit attended();
}

} // namespace sandtable
