#pragma once

#include "widgets/common/inputs.h"
#include "widgets/forms/form_target.h"

#include <QToolButton>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace sandtable {

/// One field in a form: its label, an input that suits its kind, its unit and a button to reset it.
/// Every keystroke that makes sense takes effect at once, so there is never a typed value to lose.
class FieldRow : public QWidget {
    Q_OBJECT

public:
    FieldRow(const FieldInfo& field, FormTarget& target);

    const FieldInfo& field() const { return m_field; }
    QWidget& input() const;
    /// From the row's left edge to its input.
    int inputIndent() const;
    /// Help, limits and what is wrong, for the foot of the form.
    QString explanation() const;
    bool hasProblem() const { return !m_refusal.isEmpty() || !m_state.problem.isEmpty(); }

    /// A row that has the focus or a problem is never tucked away.
    RowPresence presence() const;
    /// Takes the focus. For a key within a part, it opens the editor there.
    void goTo(std::string_view key);

    /// Leaves the text alone if it already means the value.
    void refresh();
    /// Begins a new undo step. If the text was refused, all that was typed on the way to it is undone.
    void startOver();

signals:
    /// The row is in use, and its explanation may have changed.
    void attended();
    void left();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeInput();
    void offerConditions();
    void showParts();
    /// If the text must change while it is in use, the caret goes there, or to its end.
    void showText(int caret);
    void showChoice();
    void showTicks(const QStringList& names);
    void showMenu(QPoint at);
    void type(const QString& text);
    void step(int by);
    void choose(int index);
    /// Sets the name or, in a list or a table, adds it or takes it out.
    void pick(const std::string& name, Gesture gesture);
    void createEntry(Catalog catalog);
    void editList();
    void chooseFile();
    void restyle();

    const FieldInfo& m_field;
    FormTarget& m_target;
    FieldState m_state;
    /// Why the typed text has not been taken.
    QString m_refusal;
    Gesture m_gesture = newGesture();
    bool m_isTyping = false;
    QLabel* m_label;
    /// Null unless the field is a number.
    QLabel* m_unit = nullptr;
    /// Null for a Choice field or parts; inside the choice box for text with suggestions.
    QLineEdit* m_text = nullptr;
    ChoiceBox* m_choice = nullptr;
    /// Both null unless the field holds parts.
    QPushButton* m_editParts = nullptr;
    QLabel* m_sentences = nullptr;
    QBoxLayout* m_line = nullptr;
    QToolButton* m_revert = new QToolButton;
};

} // namespace sandtable
