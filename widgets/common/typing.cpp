#include "widgets/common/typing.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>

namespace sandtable {
namespace {

bool editsOnAnyKey(const QObject* object)
{
    const auto* view = qobject_cast<const QAbstractItemView*>(object);
    return view != nullptr && view->editTriggers().testFlag(QAbstractItemView::AnyKeyPressed)
        && view->currentIndex().flags().testFlag(Qt::ItemIsEditable);
}

bool takesTyping(const QObject* object)
{
    if (const auto* lines = qobject_cast<const QPlainTextEdit*>(object))
        return !lines->isReadOnly();
    return qobject_cast<const QLineEdit*>(object) != nullptr || qobject_cast<const QComboBox*>(object) != nullptr
        || qobject_cast<const QAbstractSpinBox*>(object) != nullptr || editsOnAnyKey(object);
}

bool isTyped(const QKeyEvent& key)
{
    const Qt::KeyboardModifiers held = key.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    // Windows reports AltGr as both Ctrl and Alt.
    if (held != Qt::NoModifier && held != (Qt::ControlModifier | Qt::AltModifier))
        return false;
    return key.key() == Qt::Key_Backspace || key.key() == Qt::Key_Delete
        || (!key.text().isEmpty() && key.text().front().isPrint());
}

} // namespace

bool isTyping()
{
    return takesTyping(QApplication::focusWidget());
}

void finishTyping(const QWidget& window)
{
    const QPointer<QWidget> typing = window.focusWidget();
    if (typing.isNull())
        return;
    typing->clearFocus();
    if (!typing.isNull() && typing->isVisible())
        typing->setFocus();
}

TypingGuard::TypingGuard(QObject* owner)
    : QObject(owner)
{
    qApp->installEventFilter(this);
}

bool TypingGuard::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride || !takesTyping(watched))
        return false;
    const auto& key = static_cast<const QKeyEvent&>(*event);
    // No cell begins with a space, so that still plays the battle.
    const bool isKept = isTyped(key) && (key.key() != Qt::Key_Space || !editsOnAnyKey(watched));
    if (isKept)
        event->accept();
    return isKept;
}

} // namespace sandtable
