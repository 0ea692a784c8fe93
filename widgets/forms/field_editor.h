#pragma once

#include "widgets/forms/form_target.h"

namespace sandtable {

class FieldRow;

/// The part of a row that depends on the kind of its field.
class FieldEditor : public QObject {
    Q_OBJECT

public:
    /// The row owns it.
    explicit FieldEditor(FieldRow& row);

    /// It stands beside the label, and takes the focus.
    virtual QWidget& input() const = 0;
    /// Whatever has a line of its own beneath; usually null.
    virtual QWidget* below() const { return nullptr; }
    /// Shows the row's state.
    virtual void refresh() = 0;
    /// The user has been sent to the field, or to a key within it.
    virtual void arrive(std::string_view /*key*/) { }
    /// The user has gone on to something else.
    virtual void depart() { }
    /// For a right-click, before the target adds to it; null leaves that to the input.
    virtual QMenu* makeMenu() { return nullptr; }

protected:
    FieldRow& row() const { return m_row; }
    const FieldInfo& field() const;
    FormTarget& target() const;
    const FieldState& state() const;
    /// The value, or the default where those being edited disagree.
    Value heldValue() const;
    /// The list that an entry can be added to from the field itself.
    std::optional<Catalog> catalogFed() const;
    /// Asks for a name, and adds such an entry as part of the gesture. Empty if nothing came of it.
    std::string createEntry(Catalog catalog, const QString& suggestion, Gesture gesture);

private:
    FieldRow& m_row;
};

bool holdsFormula(const FieldInfo& field);
/// Whether its text wants the whole width of a form.
bool isLongText(const FieldInfo& field);

/// Numbers, short text and choices.
FieldEditor* makeLineEditor(FieldRow& row);
FieldEditor* makeTableEditor(FieldRow& row);
/// Whichever suits the row's field.
FieldEditor* makeEditor(FieldRow& row);

} // namespace sandtable
