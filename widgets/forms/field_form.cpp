#include "widgets/forms/field_form.h"

#include "widgets/forms/field_row.h"
#include "widgets/forms/sentences.h"

namespace sandtable {

namespace {

QString moreText(bool isOpen, bool hasShown, qsizetype tucked)
{
    if (isOpen)
        return hasShown ? FieldForm::tr("fewer") : FieldForm::tr("hide");
    return (hasShown ? FieldForm::tr("%1 more") : FieldForm::tr("show %1")).arg(tucked);
}

} // namespace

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
    for (QScrollArea* scroll : {m_scroll, m_summaryScroll}) {
        scroll->setWidgetResizable(true);
        scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroll->setFocusPolicy(Qt::NoFocus);
    }
    m_summary->setAlignment(Qt::AlignTop);
    m_summaryScroll->setWidget(m_summary);
    m_scroll->setMinimumHeight(40);
    m_scroll->setWidget(makeRows());

    QBoxLayout* top = makeRow(nullptr, {QMargins(8, 4, 8, 2)}, {{m_title, 1}, m_filter});
    makeColumn(this, noGaps, {top, m_notice, m_summaryScroll, {m_scroll, 1}, {m_empty, 1}, m_help});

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
        layout->addWidget(m_headings.emplace(first->group, makeHeading(first->group)).first->second.whole);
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

FieldForm::Heading FieldForm::makeHeading(std::string_view group)
{
    const Heading heading{new QWidget, new QToolButton};
    heading.more->setObjectName("more:" + toQt(group));
    heading.more->setProperty("role", "link");
    heading.more->setCheckable(true);
    heading.more->setFocusPolicy(Qt::TabFocus);
    makeRow(heading.whole, {QMargins(8, 6, 8, 2)}, {{makeLabel(toQt(group), "section"), 1}, heading.more});
    connect(heading.more, &QToolButton::toggled, this, &FieldForm::filter);
    return heading;
}

void FieldForm::resizeEvent(QResizeEvent* event)
{
    fitSummary();
    QWidget::resizeEvent(event);
}

void FieldForm::fitSummary()
{
    // The fields keep most of the room, and the rest of the sentences scroll.
    m_summaryScroll->setFixedHeight(std::max(0, std::min(m_summary->heightForWidth(width()), height() / 4)));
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
}

void FieldForm::focusField(std::string_view key)
{
    for (FieldRow* row : m_rows) {
        if (!liesWithin(key, row->field().key) || !m_target->whyEmpty().isEmpty())
            continue;
        m_filter->clear();
        if (row->presence() == RowPresence::Tucked)
            m_headings.at(row->field().group).more->setChecked(true);
        m_scroll->widget()->layout()->activate();
        row->goTo(key);
        return;
    }
}

void FieldForm::refresh()
{
    remakeRows();
    m_notice->setText(m_target->notice());
    m_notice->setVisible(!m_notice->text().isEmpty());
    m_summary->setText(asBullets(m_target->summary()));
    m_summaryScroll->setVisible(!m_summary->text().isEmpty());
    fitSummary();
    const QString whyEmpty = m_target->whyEmpty();
    const bool hasFields = whyEmpty.isEmpty();
    m_title->setText(hasFields ? fontMetrics().elidedText(m_target->title(), Qt::ElideMiddle, 130) : QString());
    m_empty->setText(whyEmpty);
    m_empty->setVisible(!hasFields);
    for (QWidget* part : QList<QWidget*>{m_title, m_filter, m_scroll})
        part->setVisible(hasFields);
    // A short form needs no filter, and one that has sentences needs the room.
    if ((m_fields.size() < 15 || m_headings.size() == 1 || !m_summary->text().isEmpty()) && m_title->text().isEmpty()) {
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
    filter();
}

void FieldForm::filter()
{
    const QString wanted = m_filter->text().trimmed();
    for (const auto& [group, heading] : m_headings) {
        QStringList tucked;
        bool hasRows = false;
        bool hasShown = false;
        for (FieldRow* row : m_rows) {
            const FieldInfo& field = row->field();
            if (field.group != group)
                continue;
            const bool isTucked = row->presence() == RowPresence::Tucked && wanted.isEmpty();
            const bool matches = row->presence() != RowPresence::Hidden
                && QStringList{toQt(field.label), toQt(field.key), toQt(group)}.join('\n').contains(
                    wanted, Qt::CaseInsensitive);
            row->setVisible(matches && (!isTucked || heading.more->isChecked()));
            hasRows = hasRows || matches;
            hasShown = hasShown || (matches && !isTucked);
            if (isTucked)
                tucked << toQt(field.label);
        }
        heading.whole->setVisible(hasRows && !group.empty());
        heading.more->setVisible(!tucked.isEmpty());
        heading.more->setText(moreText(heading.more->isChecked(), hasShown, tucked.size()));
        heading.more->setToolTip(plainTooltip(tr("Not used in this game so far: %1").arg(tucked.join(", "))));
    }
}

} // namespace sandtable
