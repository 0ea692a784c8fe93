#include "widgets/forms/field_form.h"

#include "widgets/forms/field_row.h"

namespace sandtable {

FieldForm::FieldForm(const char* name, std::unique_ptr<FormTarget> target)
    : m_target(std::move(target))
{
    setObjectName(name);
    m_notice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_filter->setObjectName("filter");
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setAccessibleName(tr("Filter the fields"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(130);
    m_empty->setAlignment(Qt::AlignTop);
    m_help->setWordWrap(true);
    m_help->setMinimumWidth(1);
    m_help->setAlignment(Qt::AlignTop);
    m_help->setFixedHeight(50);
    m_help->hide();
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setMinimumHeight(40);
    m_scroll->setWidget(makeRows());

    QBoxLayout* top = makeRow(nullptr, {QMargins(8, 4, 8, 2)}, {{m_title, 1}, m_filter});
    makeColumn(this, noGaps, {top, m_notice, {m_scroll, 1}, {m_empty, 1}, m_help});

    connect(m_filter, &QLineEdit::textChanged, this, &FieldForm::filter);
    connect(m_target.get(), &FormTarget::reopened, m_filter, &QLineEdit::clear);
    connect(m_target.get(), &FormTarget::changed, this, &FieldForm::refresh);
    connect(m_target.get(), &FormTarget::retargeted, this, [this] {
        m_help->hide();
        remakeRows();
        for (FieldRow* row : m_rows)
            row->startOver();
        refresh();
    });
    refresh();
}

FieldForm::~FieldForm()
{
    // The rows read the target as they lose the focus, so they must go before it.
    for (FieldRow* row : m_rows)
        row->input().removeEventFilter(row);
    delete m_scroll;
}

QWidget* FieldForm::makeRows()
{
    auto* rows = new QWidget;
    QBoxLayout* layout = makeColumn(rows, {QMargins(0, 0, 0, 6), 0});
    const std::vector<const FieldInfo*>& fields = m_fields = m_target->fields();
    for (const FieldInfo* first : fields) {
        if (m_headings.contains(first->group))
            continue;
        QLabel* heading = m_headings[first->group] = makeLabel(toQt(first->group), "section");
        heading->setContentsMargins(8, 6, 0, 2);
        layout->addWidget(heading);
        for (const FieldInfo* field : fields) {
            if (field->group != first->group)
                continue;
            FieldRow* row = m_rows.emplace_back(new FieldRow(*field, *m_target));
            layout->addWidget(row);
            connect(row, &FieldRow::left, this, [this, row] { m_help->setText(row->explanation()); });
            connect(row, &FieldRow::attended, this, [this, row] {
                m_help->setText(row->explanation());
                m_help->show();
                this->layout()->activate();
                m_scroll->ensureWidgetVisible(row, 0, 2);
            });
        }
    }
    layout->addStretch();
    return rows;
}

void FieldForm::remakeRows()
{
    if (m_target->fields() == m_fields)
        return;
    for (FieldRow* row : std::exchange(m_rows, {})) {
        row->input().removeEventFilter(row);
        row->setObjectName({});
    }
    m_headings.clear();
    // One of them may be in the middle of the edit that did this.
    m_scroll->takeWidget()->deleteLater();
    m_scroll->setWidget(makeRows());
    filter();
}

void FieldForm::focusField(std::string_view key)
{
    for (FieldRow* row : m_rows) {
        if (row->field().key != key || !m_target->whyEmpty().isEmpty())
            continue;
        m_filter->clear();
        m_scroll->widget()->layout()->activate();
        row->input().setFocus(Qt::ShortcutFocusReason);
    }
}

void FieldForm::refresh()
{
    remakeRows();
    m_notice->setText(m_target->notice());
    m_notice->setVisible(!m_notice->text().isEmpty());
    const QString whyEmpty = m_target->whyEmpty();
    const bool hasFields = whyEmpty.isEmpty();
    m_title->setText(hasFields ? fontMetrics().elidedText(m_target->title(), Qt::ElideMiddle, 130) : QString());
    m_empty->setText(whyEmpty);
    m_empty->setVisible(!hasFields);
    for (QWidget* part : QList<QWidget*>{m_title, m_filter, m_scroll})
        part->setVisible(hasFields);
    // A short form needs no filter.
    if (m_fields.size() < 15 && m_title->text().isEmpty()) {
        m_filter->clear();
        m_filter->hide();
        m_title->hide();
    }
    if (!hasFields) {
        m_help->hide();
        return;
    }
    for (FieldRow* row : m_rows)
        row->refresh();
}

void FieldForm::filter()
{
    const QString wanted = m_filter->text().trimmed();
    for (const auto& [group, heading] : m_headings)
        heading->hide();
    for (FieldRow* row : m_rows) {
        const FieldInfo& field = row->field();
        const bool matches = QStringList{toQt(field.label), toQt(field.key), toQt(field.group)}.join('\n').contains(
            wanted, Qt::CaseInsensitive);
        row->setVisible(matches);
        if (matches)
            m_headings[field.group]->show();
    }
}

} // namespace sandtable
