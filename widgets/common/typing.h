#pragma once

#include <QObject>

class QWidget;

namespace sandtable {

/// Whether the keyboard is in a text field, a choice box or a table that can be typed in.
bool isTyping();

/// Makes what is being typed in the window count now, as leaving the field would. The field keeps its caret.
void finishTyping(const QWidget& window);

/// While it lives, a key that is typed into anything fires no shortcut.
class TypingGuard final : public QObject {
public:
    explicit TypingGuard(QObject* owner);

    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace sandtable
