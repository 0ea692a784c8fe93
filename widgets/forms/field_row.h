#pragma once

#include "widgets/common/inputs.h"
#include "widgets/forms/form_target.h"

#include <QToolButton>
#include <QWidget>

class QLabel;

namespace sandtable {

class FieldEditor;

/// One field in a form: its label, an editor that suits its kind, its unit and a button to reset it.
/// Every keystroke that makes sense takes effect at once, so there is never a typed value to lose.
class FieldRow : public QWidget {
    Q_OBJECT

public:
    /// In a narrow place, long text goes beneath its label.
    enum class Room : std::uint8_t { Narrow, Wide };

    FieldRow(const FieldInfo& field, FormTarget& target, Room room = Room::Narrow);

    const FieldInfo& field() const { return m_field; }
    FormTarget& target() const { return m_target; }
    const FieldState& state() const { return m_state; }
    QWidget& input() const;
    /// From the row's left edge to its input, where there is wide room.
    int inputIndent() const;
    /// Help, limits and what is wrong, for the foot of the form.
    QString explanation() const;
    bool hasProblem() const { return !m_refusal.isEmpty() || !m_state.problem.isEmpty(); }
    /// It is still so while a dialog or another program has the keyboard.
    bool isInUse() const;

    /// A row that has the focus or a problem is never tucked away.
    RowPresence presence() const;
    /// Takes the focus. For a key within a part, it opens the editor there.
    void goTo(std::string_view key);

    /// Leaves the text alone if it already means the value.
    void refresh();
    /// Begins a new undo step. If the text was refused, all that was typed on the way to it is undone.
    void startOver();
    /// From now on it leaves the target alone, even as it loses the focus.
    void retire();

    // For its editor.

    /// Sets the value as part of the undo step that is being typed.
    void type(const Value& value);
    /// Marks the typed text as making no sense.
    void refuse(const QString& reason);
    /// Undoes the gesture, and tells the user why.
    void abandon(Gesture gesture, const QString& reason);
    bool isTyping() const { return m_isTyping; }
    bool keepsTypedText() const { return m_isTyping || !m_refusal.isEmpty(); }

signals:
    /// The row is in use, and its explanation may have changed.
    void attended();
    void left();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut();
    void restyle();

    const FieldInfo& m_field;
    FormTarget& m_target;
    Room m_room;
    FieldState m_state;
    /// Why the typed text has not been taken.
    QString m_refusal;
    Gesture m_gesture = newGesture();
    bool m_isTyping = false;
    bool m_isRetired = false;
    QLabel* m_label;
    /// Null unless the field is a number.
    QLabel* m_unit = nullptr;
    QToolButton* m_revert = new QToolButton;
    FieldEditor* m_editor;
};

} // namespace sandtable
