#include "widgets/common/controls.h"
#include "widgets/forms/field_editor.h"
#include "widgets/forms/field_row.h"
#include "widgets/forms/records_dialog.h"
#include "widgets/forms/sentences.h"
#include "widgets/look/theme.h"

#include <QFileDialog>

#include <cmath>
#include <limits>

namespace sandtable {
namespace {

struct FileChoice {
    QString entry;
    QString title;
    QString filter;
};

// Records whose names the user gives, ticking any number in a list or typing them.
bool isOpenList(const FieldInfo& field)
{
    return field.shape != nullptr && field.shape->kinds.empty();
}

bool isTicked(const Value& list, const std::string& name)
{
    return std::ranges::count(namesIn(list), name) > 0;
}

// The name joins the list, or leaves it if it was there. No name clears the list.
Value toggled(const Value& list, const std::string& name)
{
    Records records = std::get<Records>(list);
    if (name.empty())
        records.rows.clear();
    else if (std::erase_if(records.rows, [&](const Record& record) { return record.name == name; }) == 0)
        records.rows.push_back({name});
    return records;
}

// Empty for a field that names no file.
std::optional<FileChoice> fileChoiceFor(const FieldInfo& field)
{
    if (field.key == "rulebook")
        return FileChoice{tr("A rulebook file…"), tr("Choose a Rulebook"), tr("Rulebooks (*.json)")};
    if (field.key == "sprite" || field.key == "art")
        return FileChoice{tr("A PNG file…"), tr("Choose a Picture"), tr("PNG pictures (*.png)")};
    if (field.key == "story.file")
        return FileChoice{tr("An Ink file…"), tr("Choose a Story"), tr("Ink stories (*.ink *.json)")};
    return std::nullopt;
}

class LineEditor final : public FieldEditor {
public:
    explicit LineEditor(FieldRow& row);

    QWidget& input() const override { return m_choice != nullptr ? static_cast<QWidget&>(*m_choice) : *m_text; }
    void refresh() override;
    void depart() override;
    QMenu* makeMenu() override;

private:
    bool isNumber() const { return field().kind == FieldKind::Whole || field().kind == FieldKind::Number; }
    void makeChoiceBox();
    /// If the text must change while it is in use, the caret goes there, or to its end.
    void showText(int caret);
    void showChoice();
    void showTicks(const QStringList& names);
    void type(const QString& text);
    void finish();
    void step(int by);
    void choose(int index);
    /// Sets the name or, in a list, adds it or takes it out.
    void pick(const std::string& name, Gesture gesture);
    void pickNew(Catalog catalog);
    void editList();
    void chooseFile();

    /// Null for a Choice field; inside the choice box for text with suggestions.
    QLineEdit* m_text = nullptr;
    ChoiceBox* m_choice = nullptr;
};

LineEditor::LineEditor(FieldRow& row)
    : FieldEditor(row)
{
    if (field().kind == FieldKind::Choice || (field().shape != nullptr && !isOpenList(field()))
        || !target().optionsFor(field()).empty()) {
        makeChoiceBox();
    } else {
        auto* box = new TextBox;
        box->setMinimumWidth(40);
        connect(box, &TextBox::stepped, this, &LineEditor::step);
        m_text = box;
    }
    if (m_text == nullptr)
        return;
    connect(m_text, &QLineEdit::textEdited, this, &LineEditor::type);
    connect(m_text, &QLineEdit::returnPressed, this, &LineEditor::finish);
}

void LineEditor::makeChoiceBox()
{
    m_choice = new ChoiceBox;
    m_choice->setPlaceholderText(tr("mixed"));
    connect(m_choice, &QComboBox::activated, this, &LineEditor::choose);
    if ((field().kind != FieldKind::Text && !isOpenList(field())) || fileChoiceFor(field())
        || field().refers == Refers::Changeable)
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
}

void LineEditor::refresh()
{
    // Making a choice box's list again empties its text.
    const int caret = m_text != nullptr && m_text->cursorPosition() < m_text->text().size()
        ? m_text->cursorPosition()
        : std::numeric_limits<int>::max();
    if (m_choice != nullptr && !row().isTyping())
        showChoice();
    if (m_text != nullptr)
        showText(caret);
}

void LineEditor::depart()
{
    // A long text shows its start again.
    if (m_text != nullptr)
        m_text->home(false);
}

QMenu* LineEditor::makeMenu()
{
    return isNumber() ? m_text->createStandardContextMenu() : nullptr;
}

void LineEditor::showText(int caret)
{
    const std::optional<Value>& value = state().value;
    m_text->setPlaceholderText(value ? state().placeholder : tr("mixed"));
    const QString shown = value ? toTyped(*value) : QString();
    if (row().keepsTypedText() || m_text->text() == shown
        || (row().isInUse() && fromTyped(field(), m_text->text()) == value))
        return;
    m_text->setText(shown);
    m_text->setCursorPosition(row().isInUse() ? std::min(caret, static_cast<int>(shown.size())) : 0);
}

void LineEditor::showChoice()
{
    std::vector<FieldOption> options = target().optionsFor(field());
    const std::optional<std::string> value = state().value ? std::optional(toText(*state().value)) : std::nullopt;
    if (value && m_text == nullptr && std::ranges::find(options, *value, &FieldOption::value) == options.end())
        options.push_back({field().shape != nullptr ? tr("own list") : toQt(*value), *value});
    QStringList values;
    for (const FieldOption& option : options)
        values << toQt(option.value);
    if (m_choice->property("values") != values) {
        m_choice->setProperty("values", values);
        m_choice->clear();
        for (const FieldOption& option : options)
            m_choice->addItem(option.icon, option.text, toQt(option.value));
        if (const std::optional<FileChoice> file = fileChoiceFor(field()))
            m_choice->addItem(themedIcon("open"), file->entry);
        if (field().shape != nullptr && !field().shape->members.empty())
            m_choice->addItem(themedIcon("rename"), tr("Edit the list…"));
        if (const std::optional<Catalog> catalog = catalogFed())
            m_choice->addItem(themedIcon("new"), tr("New %1…").arg(nounOf(*catalog).toLower()));
    }
    if (isOpenList(field()))
        showTicks(values);
    if (m_text == nullptr)
        m_choice->setCurrentIndex(value ? static_cast<int>(values.indexOf(toQt(*value))) : -1);
}

void LineEditor::showTicks(const QStringList& names)
{
    const Value held = heldValue();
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

void LineEditor::type(const QString& text)
{
    if (const std::optional<Value> value = fromTyped(field(), text))
        row().type(*value);
    else
        row().refuse(tr("type %1.").arg(toQt(allowedText(field()))));
}

void LineEditor::finish()
{
    row().startOver();
    // A sum gives way to its result.
    if (isNumber() && state().value)
        m_text->setText(toTyped(*state().value));
    m_text->selectAll();
}

void LineEditor::step(int by)
{
    if (!state().value)
        return;
    const FieldInfo& limits = field();
    if (const auto* whole = std::get_if<std::int64_t>(&*state().value))
        m_text->setText(
            toTyped(static_cast<std::int64_t>(std::clamp(static_cast<double>(*whole + by), limits.min, limits.max))));
    else if (const auto* number = std::get_if<double>(&*state().value))
        m_text->setText(toTyped(std::clamp(std::round((*number + by * (limits.unit == "x" ? 0.1 : 1)) * 1e6) / 1e6,
                                           limits.min, limits.max)));
    else
        return;
    type(m_text->text());
}

void LineEditor::choose(int index)
{
    const QVariant chosen = m_choice->itemData(index);
    if (chosen.isValid())
        pick(chosen.toString().toStdString(), Gesture{});
    else if (const std::optional<Catalog> catalog = catalogFed())
        pickNew(*catalog);
    else if (field().shape != nullptr)
        editList();
    else
        chooseFile();
    row().startOver();
}

void LineEditor::pick(const std::string& name, Gesture gesture)
{
    target().set(field(),
                 isOpenList(field()) ? toggled(heldValue(), name) : fromTyped(field(), toQt(name)).value_or(name),
                 gesture);
}

void LineEditor::pickNew(Catalog catalog)
{
    // A name that was typed, and that nothing has yet, is likely the one that is meant.
    const Value before = heldValue();
    const bool isMissing = !isOpenList(field())
        && std::ranges::count(target().optionsFor(field()), toText(before), &FieldOption::value) == 0;
    const Gesture gesture = newGesture();
    const std::string name = createEntry(catalog, isMissing ? toTyped(before) : QString(), gesture);
    if (!name.empty() && (!isOpenList(field()) || !isTicked(before, name)))
        pick(name, gesture);
}

void LineEditor::editList()
{
    std::vector<RecordKind> kinds = field().shape->kinds;
    FieldValues usual;
    for (const FieldInfo& member : field().shape->members)
        usual.emplace(member.key, member.initial);
    for (const FieldOption& option : target().optionsFor(field()))
        if (isOpenList(field()) && !option.value.empty())
            kinds.push_back({{option.value, usual}});
    RecordsDialog dialog(field(), kinds, heldValue(), &row());
    if (dialog.exec() == QDialog::Accepted && target().whyEmpty().isEmpty())
        target().set(field(), dialog.value(), Gesture{});
}

void LineEditor::chooseFile()
{
    const FileChoice choice = fileChoiceFor(field()).value();
    const QString file = QFileDialog::getOpenFileName(&row(), choice.title, target().folder(), choice.filter);
    const QString folder = target().folder();
    if (!file.isEmpty() && target().whyEmpty().isEmpty())
        target().set(field(), (folder.isEmpty() ? file : QDir(folder).relativeFilePath(file)).toStdString(), Gesture{});
}

} // namespace

FieldEditor* makeLineEditor(FieldRow& row)
{
    return new LineEditor(row);
}

} // namespace sandtable
