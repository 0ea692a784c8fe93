#include "widgets/forms/field_row.h"

#include "widgets/common/controls.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/field_editor.h"
#include "widgets/look/theme.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScopedValueRollback>

namespace sandtable {
namespace {

constexpr QMargins rowMargins(8, 1, 2, 1);
constexpr int rowSpacing = 4;
// In widths of the letter m.
constexpr int narrowestLabel = 7;
constexpr int usualLabel = 10;
constexpr int widestLabel = 13;

} // namespace

FieldRow::FieldRow(const FieldInfo& field, FormTarget& target, Room room)
    : m_field(field)
    , m_target(target)
    , m_room(room)
    , m_label(makeLabel(fieldInWords(field)))
    , m_editor(makeEditor(*this))
{
    setObjectName(toQt(field.key));
    input().setAccessibleName(m_label->text());
    input().setAccessibleDescription(helpInWords(field));
    input().installEventFilter(this);
    m_revert->setIcon(themedIcon("revert", &ThemeColors::muted));
    m_revert->setIconSize({14, 14});
    m_revert->setFocusPolicy(Qt::NoFocus);
    m_revert->setAccessibleName(tr("Reset %1").arg(m_label->text()));
    QSizePolicy keepsRoom = m_revert->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_revert->setSizePolicy(keepsRoom);
    connect(m_revert, &QToolButton::clicked, this, [this] {
        m_target.revert(m_field);
        startOver();
    });
    layOut();
}

void FieldRow::layOut()
{
    // The form gives the width, and the row makes do with it.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_label->setWordWrap(true);
    m_label->setFixedWidth(fontMetrics().horizontalAdvance('m') * usualLabel);
    QBoxLayout* line = makeRow(nullptr, {rowMargins, rowSpacing}, {m_label});
    QBoxLayout* lines = makeColumn(this, noGaps, {line});
    if (m_room == Room::Narrow && isLongText(m_field)) {
        line->addStretch();
        lines->addLayout(makeRow(nullptr, {QMargins(rowMargins.left(), 0, rowMargins.left(), 3)}, {&input()}));
    } else {
        line->addWidget(&input(), 1);
    }
    if (QWidget* below = m_editor->below())
        lines->addWidget(below, 0, qobject_cast<QToolButton*>(below) != nullptr ? Qt::AlignRight : Qt::Alignment());
    if (m_field.kind == FieldKind::Whole || m_field.kind == FieldKind::Number) {
        m_unit = makeLabel({}, "muted");
        m_unit->setMinimumWidth(fontMetrics().horizontalAdvance(tr("per attack")));
        line->addWidget(m_unit);
    }
    line->addWidget(m_revert);
}

void FieldRow::resizeEvent(QResizeEvent* event)
{
    const int em = fontMetrics().horizontalAdvance('m');
    if (m_room == Room::Narrow)
        m_label->setFixedWidth(std::clamp(width() * 2 / 5, em * narrowestLabel, em * widestLabel));
    QWidget::resizeEvent(event);
}

bool FieldRow::isInUse() const
{
    return isAncestorOf(window()->focusWidget());
}

RowPresence FieldRow::presence() const
{
    const bool isWanted = hasProblem() || (m_state.presence == RowPresence::Tucked && isInUse());
    return isWanted ? RowPresence::Shown : m_state.presence;
}

void FieldRow::goTo(std::string_view key)
{
    input().setFocus(Qt::ShortcutFocusReason);
    m_editor->arrive(key);
}

QWidget& FieldRow::input() const
{
    return m_editor->input();
}

int FieldRow::inputIndent() const
{
    return rowMargins.left() + m_label->width() + rowSpacing;
}

QString FieldRow::explanation() const
{
    if (hasProblem())
        return tr("%1: %2").arg(m_label->text(), m_refusal.isEmpty() ? m_state.problem : m_refusal);
    QString text = m_state.help.isEmpty() ? helpInWords(m_field) : m_state.help;
    if (m_state.isUnused)
        text.prepend((m_field.usedBy == UsedBy::Turns ? tr("Not used in real time.") : tr("Used only in real time."))
                     + ' ');
    else if (!m_state.whyInert.isEmpty())
        return tr("No effect on the odds: %1.").arg(m_state.whyInert) + ' ' + text;
    if (holdsFormula(m_field))
        text += ' ' + tr("Shift+Enter starts a new line.");
    if (m_unit != nullptr && extraStatNameIn(m_field.key).empty())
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
    m_editor->refresh();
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
    if (m_isRetired)
        return;
    const Gesture gesture = std::exchange(m_gesture, newGesture());
    if (const QString refusal = std::exchange(m_refusal, {}); !refusal.isEmpty())
        abandon(gesture, refusal);
    if (!m_isRetired && m_target.whyEmpty().isEmpty())
        refresh();
}

void FieldRow::retire()
{
    m_isRetired = true;
    setObjectName({});
    for (QWidget* part : findChildren<QWidget*>()) {
        part->removeEventFilter(this);
        part->removeEventFilter(m_editor);
    }
}

void FieldRow::type(const Value& value)
{
    const QScopedValueRollback typing(m_isTyping, true);
    m_refusal = m_target.set(m_field, value, m_gesture);
    restyle();
}

void FieldRow::refuse(const QString& reason)
{
    m_refusal = reason;
    restyle();
}

void FieldRow::abandon(Gesture gesture, const QString& reason)
{
    m_target.abandon(gesture, tr("%1 was not changed: %2").arg(m_label->text(), reason));
}

bool FieldRow::eventFilter(QObject* watched, QEvent* event)
{
    if (QMenu* menu = event->type() == QEvent::ContextMenu ? m_editor->makeMenu() : nullptr) {
        menu->setAttribute(Qt::WA_DeleteOnClose);
        m_target.extendMenu(*menu, m_field);
        menu->popup(static_cast<QContextMenuEvent*>(event)->globalPos());
        return true;
    }
    if (event->type() == QEvent::FocusIn) {
        emit attended();
    } else if (event->type() == QEvent::FocusOut
               && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        startOver();
        if (window()->focusWidget() != nullptr && !isInUse())
            m_editor->depart();
        emit left();
    }
    return QWidget::eventFilter(watched, event);
}

void FieldRow::restyle()
{
    setFlag(*m_label, "overrides", m_state.overridesType);
    setFlag(*m_label, "wrong", hasProblem());
    setFlag(input(), "wrong", hasProblem());
    setToolTip(plainTooltip(explanation()));
    if (isInUse() && window()->focusWidget()->hasFocus())
        emit attended();
}

} // namespace sandtable
