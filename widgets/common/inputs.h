#pragma once

#include "core/model/specs.h"
#include "core/model/value.h"

#include <QComboBox>
#include <QLineEdit>

#include <span>

namespace sandtable {

/// A value as the user would type it, with their locale's decimal mark.
QString toTyped(const Value& value);
/// Takes the locale's decimal mark or a point, and its thousands mark in a whole number, where that cannot be mistaken.
/// A number may be a sum, such as `8+2*3`.
std::optional<Value> fromTyped(const FieldInfo& field, const QString& text);

/// party and foes, then any other side in use.
QStringList sideNames(std::span<const UnitSpec> units);

/// True for the question whether a widget wants an undo or redo key for itself, which it then declines.
bool declinesHistoryKey(QEvent& event);

/// A line edit that leaves undo to the document, and steps a number with Up and Down.
class TextBox : public QLineEdit {
    Q_OBJECT

signals:
    void stepped(int by);

protected:
    bool event(QEvent* event) override;
};

/// A combo box that leaves the wheel to the form, so that scrolling never changes a value.
class ChoiceBox : public QComboBox {
    Q_OBJECT

public:
    explicit ChoiceBox(const QString& name = {}, const QString& accessibleName = {});

protected:
    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace sandtable
