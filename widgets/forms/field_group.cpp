#include "widgets/forms/field_group.h"

#include "widgets/common/controls.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/field_row.h"
#include "widgets/look/theme.h"

#include <QSettings>

namespace sandtable {
namespace {

QToolButton* makeHeadingButton(const QString& name, const char* role)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    keepKeys(*button, {Qt::Key_Space});
    return button;
}

} // namespace

FieldGroupBox::FieldGroupBox(const QString& formName, const QString& title)
    : m_title(title)
    , m_settingsKey(QString("folded/%1/%2").arg(formName, title))
    , m_isFolded(QSettings().value(m_settingsKey).toBool())
    , m_fold(makeHeadingButton("fold:" + title, "fold"))
    , m_more(makeHeadingButton("more:" + title, "link"))
{
    m_fold->setText(plainCaption(title));
    m_fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_fold->setIconSize({11, 11});
    m_fold->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_more->setCheckable(true);
    makeRow(m_heading, {QMargins(4, 5, 8, 1)}, {{m_fold, 1}, m_more});
    makeColumn(this, noGaps, {m_heading});
    connect(m_fold, &QToolButton::clicked, this, &FieldGroupBox::toggle);
    connect(m_more, &QToolButton::toggled, this, &FieldGroupBox::refresh);
}

void FieldGroupBox::add(FieldRow* row)
{
    layout()->addWidget(m_rows.emplace_back(row));
}

void FieldGroupBox::offer(QAction* action)
{
    QToolButton* link = makeButton(action, Qt::ToolButtonTextOnly);
    link->setProperty("role", "link");
    makeRow(m_offers.emplace_back(new QWidget), {QMargins(7, 2, 8, 0)}, {link, {}});
    layout()->addWidget(m_offers.back());
    refresh();
}

void FieldGroupBox::setFilter(const QString& wanted)
{
    m_wanted = wanted;
    refresh();
}

void FieldGroupBox::reveal(const FieldRow& row)
{
    if (m_isFolded)
        setFolded(false);
    if (row.presence() == RowPresence::Tucked)
        m_more->setChecked(true);
}

void FieldGroupBox::showEvent(QShowEvent* /*event*/)
{
    // The same form of another encounter may have been folded meanwhile.
    if (const bool isFolded = QSettings().value(m_settingsKey).toBool();
        std::exchange(m_isFolded, isFolded) != isFolded)
        refresh();
}

bool FieldGroupBox::matches(const FieldRow& row) const
{
    return row.presence() != RowPresence::Hidden
        && (m_wanted.isEmpty()
            || QStringList{fieldInWords(row.field()), toQt(row.field().key), m_title}.join('\n').contains(
                m_wanted, Qt::CaseInsensitive));
}

void FieldGroupBox::setFolded(bool isFolded)
{
    m_isFolded = isFolded;
    QSettings().setValue(m_settingsKey, isFolded);
    refresh();
}

void FieldGroupBox::toggle()
{
    if (m_isInUse)
        setFolded(!m_isFolded);
    else
        m_more->toggle();
}

void FieldGroupBox::refresh()
{
    const bool isFiltered = !m_wanted.isEmpty();
    QStringList tucked;
    int listed = 0;
    for (const FieldRow* row : m_rows) {
        listed += matches(*row) ? 1 : 0;
        if (row->presence() == RowPresence::Tucked && !isFiltered)
            tucked << fieldInWords(row->field());
    }
    m_isInUse = listed > tucked.size();
    const bool isOpen = isFiltered || (m_isInUse ? !m_isFolded : m_more->isChecked());
    for (FieldRow* row : m_rows) {
        const bool isAskedFor = row->presence() != RowPresence::Tucked || isFiltered || m_more->isChecked();
        row->setVisible(matches(*row) && ((isOpen && isAskedFor) || row->hasProblem()));
    }
    for (QWidget* offer : m_offers)
        offer->setVisible(isOpen && !isFiltered);
    m_heading->setVisible(listed > 0 && !m_title.isEmpty());
    if (m_fold->property("isOpen") != isOpen) {
        m_fold->setProperty("isOpen", isOpen);
        m_fold->setIcon(themedIcon(isOpen ? "unfolded" : "folded", &ThemeColors::muted));
    }
    setFlag(*m_fold, "unused", !m_isInUse);
    m_more->setVisible(!tucked.isEmpty() && (isOpen || !m_isInUse));
    const QString invitation = m_isInUse ? tr("%1 more").arg(tucked.size()) : tr("show %1").arg(tucked.size());
    m_more->setText(m_more->isChecked() ? (m_isInUse ? tr("fewer") : tr("hide")) : invitation);
    m_more->setToolTip(plainTooltip(tr("Not used in this game so far: %1").arg(tucked.join(", "))));
}

} // namespace sandtable
