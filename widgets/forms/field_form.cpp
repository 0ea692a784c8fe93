#include "widgets/forms/field_form.h"

#include "widgets/forms/field_group.h"
#include "widgets/forms/field_row.h"
#include "widgets/forms/sentences.h"

namespace sandtable {

FieldForm::FieldForm(const char* name, std::unique_ptr<FormTarget> target)
    : m_target(std::move(target))
{
    setObjectName(name);
    m_notice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setWordWrap(true);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_filter->setObjectName("filter");
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setAccessibleName(tr("Filter the fields"));
    m_filter->setClearButtonEnabled(true);
    m_empty->setAlignment(Qt::AlignTop);
    m_help->setWordWrap(true);
    m_help->setMinimumWidth(1);
    m_help->setAlignment(Qt::AlignTop);
    m_help->hide();
    for (QScrollArea* scroll : {m_scroll, m_summaryScroll}) {
        scroll->setWidgetResizable(true);
        scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroll->setFocusPolicy(Qt::NoFocus);
    }
    m_summary->setAlignment(Qt::AlignTop);
    m_summaryScroll->setWidget(m_summary);
    m_scroll->setObjectName("rows");
    m_scroll->setMinimumHeight(40);
    m_scroll->setWidget(new QWidget);

    QBoxLayout* top = makeRow(nullptr, {QMargins(8, 4, 8, 2)}, {{m_title, 1}, m_filter});
    makeColumn(this, noGaps, {top, m_notice, m_summaryScroll, {m_scroll, 1}, {m_empty, 1}, m_help});

    connect(m_filter, &QLineEdit::textChanged, this, &FieldForm::filter);
    connect(m_target.get(), &FormTarget::reopened, m_filter, &QLineEdit::clear);
    connect(m_target.get(), &FormTarget::changed, this, &FieldForm::refresh);
    connect(m_target.get(), &FormTarget::retargeted, this, [this] {
        m_help->hide();
        remakeRows();
        for (FieldRow* row : std::vector(m_rows))
            row->startOver();
        refresh();
    });
}

void FieldForm::prepare()
{
    if (!std::exchange(m_isPrepared, true))
        refresh();
}

FieldForm::~FieldForm()
{
    // The rows read the target as they lose the focus, so they must go before it.
    for (FieldRow* row : m_rows)
        row->retire();
    delete m_scroll;
}

void FieldForm::release()
{
    if (!std::exchange(m_isPrepared, false))
        return;
    forgetRows();
    m_scroll->setWidget(new QWidget);
}

void FieldForm::forgetRows()
{
    for (FieldRow* row : std::exchange(m_rows, {}))
        row->retire();
    m_fields.clear();
    m_groups.clear();
}

QWidget* FieldForm::makeRows()
{
    auto* rows = new QWidget;
    QBoxLayout* layout = makeColumn(rows, {QMargins(0, 0, 0, 6), 0});
    m_fields = m_target->fields();
    for (const FieldInfo* field : m_fields) {
        FieldGroupBox*& group = m_groups[field->group];
        if (group == nullptr)
            layout->addWidget(group = new FieldGroupBox(objectName(), m_target->headingOf(field->group)));
        FieldRow* row = m_rows.emplace_back(new FieldRow(*field, *m_target));
        group->add(row);
        connect(row, &FieldRow::left, this, [this, row] { m_help->setText(row->explanation()); });
        connect(row, &FieldRow::attended, this, [this, row] { explain(*row); });
    }
    for (const auto& [key, action] : std::exchange(m_offers, {}))
        offerNear(key, action);
    layout->addStretch();
    return rows;
}

void FieldForm::offerNear(std::string_view key, QAction* action)
{
    m_offers.emplace_back(key, action);
    if (const auto field = std::ranges::find(m_fields, key, &FieldInfo::key); field != m_fields.end())
        m_groups.at((*field)->group)->offer(action);
}

void FieldForm::explain(const FieldRow& row)
{
    m_help->setText(row.explanation());
    m_helpTellsAProblem = row.hasProblem();
    fitHelp();
    layout()->activate();
    // A row can be taller than the form, so it is the part in use that is brought into view.
    if (QWidget* inUse = window()->focusWidget(); row.isAncestorOf(inUse))
        m_scroll->ensureWidgetVisible(inUse, 0, 8);
}

void FieldForm::resizeEvent(QResizeEvent* event)
{
    fitSummary();
    if (!m_help->isHidden())
        fitHelp();
    QWidget::resizeEvent(event);
}

void FieldForm::fitHelp()
{
    m_help->setMinimumHeight(0);
    const int wanted = m_help->heightForWidth(width());
    m_help->setFixedHeight(std::min(wanted, height() / 2));
    // A low form needs its room for the fields, whose tooltips say the same.
    constexpr int lowestWithHelp = 260;
    m_help->setVisible((height() >= lowestWithHelp && wanted <= height() / 3) || m_helpTellsAProblem);
}

void FieldForm::fitSummary()
{
    // The fields keep most of the room, and the rest of the sentences scroll.
    m_summaryScroll->setFixedHeight(std::max(0, std::min(m_summary->heightForWidth(width()), height() / 4)));
}

void FieldForm::remakeRows()
{
    if (!m_isPrepared || m_target->fields() == m_fields)
        return;
    QString inUse;
    for (const FieldRow* row : m_rows)
        inUse = row->input().hasFocus() ? row->objectName() : inUse;
    forgetRows();
    // One of them may be in the middle of the edit that did this.
    m_scroll->takeWidget()->deleteLater();
    m_scroll->setWidget(makeRows());
    if (const auto same = std::ranges::find(m_rows, inUse, &QObject::objectName); same != m_rows.end()) {
        (*same)->refresh();
        (*same)->input().setFocus();
    }
}

void FieldForm::focusField(std::string_view key)
{
    prepare();
    for (FieldRow* row : m_rows) {
        if (!liesWithin(key, row->field().key) || !m_target->whyEmpty().isEmpty())
            continue;
        m_filter->clear();
        m_groups.at(row->field().group)->reveal(*row);
        m_scroll->widget()->layout()->activate();
        row->goTo(key);
        return;
    }
}

void FieldForm::refresh()
{
    if (!m_isPrepared)
        return;
    remakeRows();
    m_notice->setText(m_target->notice());
    m_notice->setVisible(!m_notice->text().isEmpty());
    m_summary->setText(asBullets(m_target->summary()));
    m_summaryScroll->setVisible(!m_summary->text().isEmpty());
    fitSummary();
    const QString whyEmpty = m_target->whyEmpty();
    const bool hasFields = whyEmpty.isEmpty();
    m_title->setText(hasFields ? m_target->title() : QString());
    m_empty->setText(whyEmpty);
    m_empty->setVisible(!hasFields);
    m_scroll->setVisible(hasFields);
    m_title->setVisible(!m_title->text().isEmpty());
    m_filter->setMaximumWidth(m_title->text().isEmpty() ? QWIDGETSIZE_MAX : 120);
    // A short form needs no filter, and one that has sentences needs the room.
    const bool isShort = m_fields.size() < 15 || m_groups.size() == 1 || !m_summary->text().isEmpty();
    const bool needsFilter = !isShort || !m_title->text().isEmpty();
    m_filter->setVisible(hasFields && needsFilter);
    if (!needsFilter)
        m_filter->clear();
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
    for (const auto& [name, group] : m_groups)
        group->setFilter(m_filter->text().trimmed());
}

} // namespace sandtable
