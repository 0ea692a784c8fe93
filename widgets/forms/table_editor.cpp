#include "core/base/lists.h"
#include "widgets/common/controls.h"
#include "widgets/forms/field_editor.h"
#include "widgets/forms/field_row.h"
#include "widgets/forms/formula_box.h"
#include "widgets/forms/sentences.h"
#include "widgets/look/theme.h"

#include <QContextMenuEvent>
#include <QMenu>

namespace sandtable {
namespace {

// Whether a table's values are any text, and not amounts.
bool holdsWords(const FieldInfo& table)
{
    return table.key == "story.values" || table.key.starts_with("map.tiled.") || holdsFormula(table);
}

QString typedScalar(const Scalar& value)
{
    const auto* word = std::get_if<std::string>(&value);
    // Text that looks like a number keeps its quotes.
    if (word != nullptr && parseScalar(*word) != value && !word->empty())
        return toQt(toText(NamedValues{{{}, value}})).section("= ", 1);
    return std::visit([](const auto& plain) { return toTyped(plain); }, value);
}

std::optional<Scalar> scalarFrom(const FieldInfo& table, const QString& text)
{
    if (holdsWords(table) || (table.refers == Refers::Resource && text.trimmed() == "all"))
        return text.trimmed().isEmpty() ? std::nullopt : std::optional(parseScalar(text.toStdString()));
    const std::optional<Value> number = fromTyped({.kind = FieldKind::Number}, text);
    return number ? std::optional<Scalar>(std::get<double>(*number)) : std::nullopt;
}

// A name and its value.
class TableLine final : public QWidget {
public:
    std::string name;
    TextBox* nameBox = new TextBox;
    /// One of these two is null.
    TextBox* valueBox = nullptr;
    FormulaBox* formulaBox = nullptr;
    QToolButton* remove = new QToolButton;

    QWidget* value() const { return valueBox != nullptr ? static_cast<QWidget*>(valueBox) : formulaBox; }
    QString text() const { return valueBox != nullptr ? valueBox->text() : formulaBox->toPlainText(); }
};

class TableEditor final : public FieldEditor {
public:
    explicit TableEditor(FieldRow& row);

    QWidget& input() const override { return m_offer != nullptr ? static_cast<QWidget&>(*m_offer) : *m_add; }
    QWidget* below() const override { return m_list; }
    void refresh() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    NamedValues table() const { return std::get<NamedValues>(heldValue()); }
    std::vector<std::string> namesToShow(const NamedValues& held) const;
    TableLine* makeLine();
    void showLine(TableLine& line, const std::string& name, const Scalar& value);
    void showOffers(const NamedValues& held);
    void choose(int index);
    /// With no name, one is made up and left ready to be typed over.
    void add(const std::string& name, Gesture gesture);
    void rename(TableLine& line);
    void typeValue(const TableLine& line, const QString& text);

    /// One of these two is null: the box is for tables whose names come from a list.
    ChoiceBox* m_offer = nullptr;
    QPushButton* m_add = nullptr;
    QWidget* m_list = new QWidget;
    std::vector<TableLine*> m_lines;
};

TableEditor::TableEditor(FieldRow& row)
    : FieldEditor(row)
{
    makeColumn(m_list, {QMargins(16, 1, 2, 3), 2});
    if (target().optionsFor(field()).empty()) {
        m_add = makePlainButton("addRow", {});
        connect(m_add, &QPushButton::clicked, this, [this] { add({}, Gesture{}); });
    } else {
        m_offer = new ChoiceBox;
        connect(m_offer, &QComboBox::activated, this, &TableEditor::choose);
    }
}

TableLine* TableEditor::makeLine()
{
    auto* line = new TableLine;
    if (holdsFormula(field())) {
        line->formulaBox = new FormulaBox([this] { return target().wordsFor(field()); });
        connect(line->formulaBox, &FormulaBox::typed, this,
                [this, line](const QString& text) { typeValue(*line, text); });
        connect(line->formulaBox, &FormulaBox::finished, &row(), &FieldRow::startOver);
    } else {
        TextBox* box = line->valueBox = new TextBox;
        connect(box, &QLineEdit::textEdited, this, [this, line](const QString& text) { typeValue(*line, text); });
        connect(box, &QLineEdit::returnPressed, this, [this, line] {
            row().startOver();
            line->valueBox->setText(typedScalar(table()[line->name]));
        });
        connect(box, &TextBox::stepped, this, [this, line](int by) {
            if (const Scalar now = table()[line->name]; std::holds_alternative<double>(now)) {
                line->valueBox->setText(toTyped(std::get<double>(now) + by));
                typeValue(*line, line->text());
            }
        });
    }
    line->remove->setIcon(themedIcon("cross", &ThemeColors::muted));
    line->remove->setIconSize({12, 12});
    line->remove->setFocusPolicy(Qt::TabFocus);
    keepKeys(*line->remove, {Qt::Key_Space});
    makeRow(line, {QMargins(), 4},
            {{line->nameBox, 3, Qt::AlignTop},
             {line->value(), holdsWords(field()) ? 5 : 2},
             {line->remove, 0, Qt::AlignTop}});
    m_list->layout()->addWidget(line);
    QWidget* before = m_lines.empty() ? &input() : m_lines.back()->remove;
    for (QWidget* part : QList<QWidget*>{line->nameBox, line->value(), line->remove}) {
        QWidget::setTabOrder(std::exchange(before, part), part);
        part->installEventFilter(&row());
    }
    line->value()->installEventFilter(this);
    line->nameBox->installEventFilter(this);
    connect(line->nameBox, &QLineEdit::returnPressed, line->value(), qOverload<>(&QWidget::setFocus));
    connect(line->nameBox, &QLineEdit::returnPressed, this, [line] {
        if (line->valueBox != nullptr)
            line->valueBox->selectAll();
        else
            line->formulaBox->selectAll();
    });
    connect(line->remove, &QToolButton::clicked, this, [this, line] {
        input().setFocus();
        target().renameRow(field(), std::string(line->name), {});
        row().startOver();
    });
    line->show();
    return line;
}

bool TableEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::FocusOut && event->type() != QEvent::ContextMenu)
        return false;
    const auto found = std::ranges::find(m_lines, watched->parent());
    if (found == m_lines.end())
        return false;
    TableLine& line = **found;
    if (event->type() == QEvent::FocusOut) {
        // A name counts once it is finished, since whatever uses it follows.
        if (watched == line.nameBox && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
            rename(line);
        return false;
    }
    if (watched != line.value())
        return false;
    QMenu* menu = line.valueBox != nullptr ? line.valueBox->createStandardContextMenu()
                                           : line.formulaBox->createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::string key = std::string(field().key) + '.' + line.name;
    target().extendMenu(*menu, {.key = key});
    menu->popup(static_cast<QContextMenuEvent*>(event)->globalPos());
    return true;
}

std::vector<std::string> TableEditor::namesToShow(const NamedValues& held) const
{
    // The file keeps them by name, but no line moves while the user is among them.
    std::vector<std::string> names;
    for (const TableLine* line : row().isInUse() ? m_lines : std::vector<TableLine*>())
        if (held.contains(line->name))
            names.push_back(line->name);
    for (const auto& [name, value] : held)
        if (std::ranges::count(names, name) == 0)
            names.push_back(name);
    return names;
}

void TableEditor::refresh()
{
    const NamedValues held = table();
    const std::vector<std::string> names = namesToShow(held);
    while (m_lines.size() > names.size()) {
        // It may be in the middle of the click that did this.
        TableLine* spare = m_lines.back();
        m_lines.pop_back();
        for (QWidget* part : QList<QWidget*>{spare->nameBox, spare->value(), spare->remove}) {
            part->removeEventFilter(&row());
            part->setObjectName({});
        }
        spare->hide();
        spare->deleteLater();
    }
    while (m_lines.size() < names.size())
        m_lines.push_back(makeLine());
    for (std::size_t index = 0; index < names.size(); ++index)
        showLine(*m_lines[index], names[index], held.at(names[index]));
    m_list->setVisible(!m_lines.empty());
    m_list->setEnabled(state().isEnabled);
    if (m_offer != nullptr)
        showOffers(held);
    else
        m_add->setText(!state().value ? tr("mixed") : (field().key == "rules.stats" ? tr("Add a Stat") : tr("Add")));
}

void TableEditor::showLine(TableLine& line, const std::string& name, const Scalar& value)
{
    const bool isSame = std::exchange(line.name, name) == name;
    if ((!isSame || !line.nameBox->isModified()) && line.nameBox->text() != toQt(name)) {
        line.nameBox->setText(toQt(name));
        line.nameBox->home(false);
    }
    line.nameBox->setObjectName("name:" + toQt(name));
    line.nameBox->setAccessibleName(tr("Name of %1").arg(toQt(name)));
    line.value()->setObjectName("value:" + toQt(name));
    line.value()->setAccessibleName(tr("Value of %1").arg(toQt(name)));
    line.remove->setObjectName("remove:" + toQt(name));
    line.remove->setAccessibleName(tr("Remove %1").arg(toQt(name)));
    line.remove->setToolTip(plainTooltip(line.remove->accessibleName()));
    const bool isInUse = isSame && row().window()->focusWidget() == line.value();
    setFlag(*line.value(), "wrong", isInUse && row().hasProblem());
    if (isInUse && (row().keepsTypedText() || scalarFrom(field(), line.text()) == value))
        return;
    if (line.formulaBox != nullptr)
        line.formulaBox->showText(typedScalar(value), {});
    else if (line.text() != typedScalar(value))
        line.valueBox->setText(typedScalar(value));
}

void TableEditor::showOffers(const NamedValues& held)
{
    std::vector<FieldOption> options = target().optionsFor(field());
    std::erase_if(options,
                  [&](const FieldOption& option) { return option.value.empty() || held.contains(option.value); });
    const QStringList names = toQtList(collected(options, &FieldOption::value));
    m_offer->setPlaceholderText(state().value ? tr("Add…") : tr("mixed"));
    if (m_offer->count() == 0 || m_offer->property("values") != names) {
        m_offer->setProperty("values", names);
        m_offer->clear();
        for (const FieldOption& option : options)
            m_offer->addItem(option.text, toQt(option.value));
        if (const std::optional<Catalog> catalog = catalogFed())
            m_offer->addItem(themedIcon("new"), tr("New %1…").arg(nounOf(*catalog).toLower()));
        else
            m_offer->addItem(themedIcon("new"), tr("Another name"));
    }
    m_offer->setCurrentIndex(-1);
}

void TableEditor::choose(int index)
{
    const QVariant chosen = m_offer->itemData(index);
    const Gesture gesture = newGesture();
    if (chosen.isValid() || !catalogFed())
        add(chosen.toString().toStdString(), gesture);
    else if (const std::string name = createEntry(*catalogFed(), {}, gesture); !name.empty())
        add(name, gesture);
    m_offer->setCurrentIndex(-1);
}

void TableEditor::add(const std::string& name, Gesture gesture)
{
    NamedValues held = table();
    const bool isOfStats = field().key == "rules.stats";
    std::string added = name;
    for (int number = 1; name.empty() && (added.empty() || held.contains(added)); ++number)
        added = (isOfStats ? "stat" : "name") + std::to_string(number);
    held.emplace(added, field().key.starts_with("map.tiled.") ? Scalar("wall") : Scalar(isOfStats ? 0.0 : 1.0));
    target().set(field(), held, gesture);
    row().startOver();
    const auto found = std::ranges::find(m_lines, added, &TableLine::name);
    if (found == m_lines.end())
        return;
    QWidget* next = name.empty() ? (*found)->nameBox : (*found)->value();
    next->setFocus();
    QMetaObject::invokeMethod(next, "selectAll");
}

void TableEditor::rename(TableLine& line)
{
    const std::string from = line.name;
    const std::string to = line.nameBox->text().trimmed().toStdString();
    line.nameBox->setModified(false);
    if (to == from || !target().whyEmpty().isEmpty() || !table().contains(from))
        return;
    QString refusal = to.empty() ? tr("a row needs a name.") : tr("another row has that name.");
    if (!to.empty() && !table().contains(to)) {
        line.name = to;
        refusal = target().renameRow(field(), from, to);
    }
    if (!refusal.isEmpty()) {
        line.name = from;
        row().abandon(newGesture(), refusal);
    }
    refresh();
}

void TableEditor::typeValue(const TableLine& line, const QString& text)
{
    if (const std::optional<Scalar> value = scalarFrom(field(), text)) {
        NamedValues held = table();
        held.insert_or_assign(line.name, *value);
        row().type(held);
    } else {
        row().refuse(holdsWords(field()) ? tr("type a value.") : tr("type a number."));
    }
    setFlag(*line.value(), "wrong", row().hasProblem());
}

} // namespace

FieldEditor* makeTableEditor(FieldRow& row)
{
    return new TableEditor(row);
}

} // namespace sandtable
