#include "widgets/common/inputs.h"

#include "core/model/encounter.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"

#include <QKeyEvent>
#include <QRegularExpression>

namespace sandtable {

bool declinesHistoryKey(QEvent& event)
{
    if (event.type() != QEvent::ShortcutOverride)
        return false;
    const auto& key = static_cast<QKeyEvent&>(event);
    const bool isHistoryKey =
        key.modifiers().testFlag(Qt::ControlModifier) && (key.key() == Qt::Key_Z || key.key() == Qt::Key_Y);
    if (isHistoryKey)
        event.ignore();
    return isHistoryKey;
}

QString toTyped(const Value& value)
{
    if (const auto* tile = std::get_if<Tile>(&value))
        return QString("%1, %2").arg(tile->x).arg(tile->y);
    if (const auto* route = std::get_if<std::vector<Tile>>(&value)) {
        QStringList tiles;
        for (const Tile tile : *route)
            tiles << toQt(toText(tile));
        return tiles.join("; ");
    }
    QString text = toQt(toText(value));
    if (std::holds_alternative<std::vector<int>>(value))
        return text.mid(1).chopped(1);
    return std::holds_alternative<double>(value) ? text.replace('.', QLocale().decimalPoint()) : text;
}

std::optional<Value> fromTyped(const FieldInfo& field, const QString& text)
{
    if (field.kind == FieldKind::Text || field.kind == FieldKind::Choice)
        return text.toStdString();
    if (field.kind == FieldKind::Flag && (text.trimmed() == tr("yes") || text.trimmed() == tr("no")))
        return text.trimmed() == tr("yes");
    if (field.kind != FieldKind::Whole && field.kind != FieldKind::Number)
        return parseValue(field, text.toStdString());
    const QLocale locale;
    const QString group = locale.groupSeparator();
    const QRegularExpression grouped(
        QString(R"(^\s*-?[1-9]\d{0,2}(%1\d{3})+\s*$)").arg(QRegularExpression::escape(group)));
    if (grouped.match(text).hasMatch())
        return field.kind == FieldKind::Whole ? parseValue(field, QString(text).remove(group).toStdString())
                                              : std::nullopt;
    if (std::optional<Value> plain = parseValue(field, QString(text).replace(locale.decimalPoint(), ".").toStdString()))
        return plain;
    const std::optional<double> sum = resultOfSum(text);
    return sum ? parseValue(field, toText(Value(*sum))) : std::nullopt;
}

QStringList sideNames(std::span<const UnitSpec> units)
{
    QStringList names{toQt(partySide), toQt(foesSide)};
    for (const UnitSpec& unit : units)
        if (!unit.side.empty())
            names << toQt(unit.side);
    names.removeDuplicates();
    return names;
}

bool TextBox::event(QEvent* event)
{
    if (declinesHistoryKey(*event))
        return true;
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->key() == Qt::Key_Up || key->key() == Qt::Key_Down) {
            emit stepped((key->key() == Qt::Key_Up ? 1 : -1) * (key->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1));
            return true;
        }
    }
    return QLineEdit::event(event);
}

ChoiceBox::ChoiceBox(const QString& name, const QString& accessibleName)
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
    setMaxVisibleItems(20);
}

bool ChoiceBox::event(QEvent* event)
{
    return declinesHistoryKey(*event) || QComboBox::event(event);
}

void ChoiceBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace sandtable
