#include "widgets/forms/records_dialog.h"

#include "core/base/lists.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QGridLayout>

namespace sandtable {
namespace {

QWidget* inputFor(const FieldInfo& member)
{
    if (member.kind > FieldKind::Number)
        return new QLineEdit;
    auto* box = new Summing<QDoubleSpinBox>;
    box->setRange(member.min, member.max);
    box->setDecimals(member.kind == FieldKind::Whole ? 0 : 2);
    box->setSingleStep(member.kind == FieldKind::Whole ? 1 : 0.1);
    return box;
}

std::optional<Value> valueIn(const FieldInfo& member, const QWidget* input)
{
    if (const auto* box = qobject_cast<const QDoubleSpinBox*>(input))
        return parseValue(member, toText(Value(box->value())));
    return fromTyped(member, static_cast<const QLineEdit*>(input)->text());
}

} // namespace

RecordsDialog::RecordsDialog(const FieldInfo& field, const std::vector<RecordKind>& kinds, const Value& start,
                             QWidget* parent)
    : QDialog(parent)
    , m_field(field)
{
    const RecordShape& shape = *field.shape;
    const int columns = static_cast<int>(shape.members.size()) + 2;
    setWindowTitle(toQt(shape.title));
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(3);
    QLabel* help = makeLabel(toQt(shape.help));
    help->setWordWrap(true);
    grid->addWidget(help, 0, 0, 1, columns);
    grid->addWidget(makeLabel(toQt(shape.name.label), "section"), 1, 0);
    for (int column = 1; const FieldInfo& member : shape.members)
        grid->addWidget(makeLabel(toQt(member.label), "section"), 1, column++);

    for (const RecordKind& kind : kinds) {
        const QString label = toQt(kind.label.empty() ? kind.usual.name : kind.label);
        Row& row = m_rows.emplace_back(Row{kind.usual, new QCheckBox(plainCaption(label))});
        row.isUsed->setObjectName(toQt(kind.usual.name));
        const int line = grid->rowCount();
        grid->addWidget(row.isUsed, line, 0);
        for (int column = 1; const FieldInfo& member : shape.members) {
            QWidget* input = row.inputs.emplace_back(inputFor(member));
            input->setObjectName(row.isUsed->objectName() + toQt(member.label));
            input->setAccessibleName(tr("%1 of %2").arg(toQt(member.label), label));
            grid->addWidget(input, line, column++);
            input->setVisible(kind.usual.values.contains(member.key));
            if (const auto* text = qobject_cast<QLineEdit*>(input))
                connect(text, &QLineEdit::textEdited, this, &RecordsDialog::refresh);
        }
        grid->addWidget(makeLabel(toQt(kind.help), "muted"), line, columns - 1);
        connect(row.isUsed, &QCheckBox::toggled, this, &RecordsDialog::refresh);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(tr("Use This List"), QDialogButtonBox::AcceptRole);
    for (const std::string& preset : shape.starts)
        connect(buttons->addButton(tr("Start from %1").arg(toQt(preset)), QDialogButtonBox::ResetRole),
                &QPushButton::clicked, this, [this, preset] { load(preset); });
    grid->addWidget(buttons, grid->rowCount(), 0, 1, columns);
    m_accept->setDefault(true);
    if (!m_rows.empty())
        m_rows.front().isUsed->setFocus();
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    load(start);
}

Value RecordsDialog::value() const
{
    const RecordShape& shape = *m_field.shape;
    // A multimap keeps equal ranks in the order shown.
    std::multimap<std::int64_t, Record, std::greater<>> ranked;
    for (const Row& row : m_rows) {
        Record record{row.usual.name};
        for (std::size_t index = 0; const FieldInfo& member : shape.members) {
            const std::optional<Value> value = valueIn(member, row.inputs[index++]);
            if (!value)
                record.garbled = member.key;
            else if (row.usual.values.contains(member.key))
                record.values.emplace(member.key, *value);
        }
        const auto rank = record.values.find(shape.rankedBy);
        if (row.isUsed->isChecked())
            ranked.emplace(rank != record.values.end() ? std::get<std::int64_t>(rank->second) : 0, record);
    }
    return tidied(m_field, collected(ranked, [](const auto& entry) { return entry.second; }));
}

void RecordsDialog::load(const Value& value)
{
    const RecordShape& shape = *m_field.shape;
    const Value& valid = isAllowed(m_field, value) ? value : m_field.initial;
    const auto* preset = std::get_if<std::string>(&valid);
    const std::vector<Record>& records = preset != nullptr ? shape.presets.at(*preset) : std::get<Records>(valid).rows;
    for (const Row& row : m_rows) {
        const auto found = std::ranges::find(records, row.usual.name, &Record::name);
        FieldValues values = found != records.end() ? found->values : row.usual.values;
        for (std::size_t index = 0; const FieldInfo& member : shape.members) {
            const Value& shown = values.emplace(member.key, member.initial).first->second;
            row.inputs[index++]->setProperty(member.kind > FieldKind::Number ? "text" : "value",
                                             member.kind > FieldKind::Number ? toTyped(shown) : toQt(toText(shown)));
        }
        row.isUsed->setChecked(found != records.end());
    }
    refresh();
}

void RecordsDialog::refresh()
{
    for (const Row& row : m_rows)
        for (QWidget* input : row.inputs)
            input->setEnabled(row.isUsed->isChecked());
    m_accept->setEnabled(isAllowed(m_field, value()));
}

} // namespace sandtable
