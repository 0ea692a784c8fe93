#include "widgets/exchange/sheets/import_preview.h"

#include "widgets/common/controls.h"
#include "widgets/exchange/sheets/column_list.h"
#include "widgets/look/theme.h"

#include <algorithm>

namespace sandtable {
namespace {

using Kind = ColumnUse::Kind;

constexpr qsizetype longestTooltip = 1000;

QVariant faultData(const Diagnostic& fault, int role)
{
    const bool isError = fault.severity == Severity::Error;
    const auto color = isError ? &ThemeColors::bad : &ThemeColors::warning;
    switch (role) {
    case Qt::ToolTipRole:
        return plainTooltip(toQt(fault.message));
    case Qt::DecorationRole:
        return themedIcon(isError ? "error" : "warning", color);
    case Qt::ForegroundRole:
        return themeColors().*color;
    default:
        return {};
    }
}

QString onOneLine(std::string_view text)
{
    constexpr qsizetype longest = 40;
    const QString line = toQt(text).simplified();
    return line.size() > longest ? line.left(longest - 1) + QChar(0x2026) : line;
}

} // namespace

void ImportPreview::rehearse(const Sheet& sheet, const ColumnUses& uses, const Encounter& into, ImportOptions options)
{
    beginResetModel();
    m_sheet = sheet;
    m_uses = uses;
    m_import = importTypes(sheet, uses, into, options);
    m_columns.clear();
    for (std::size_t column = 0; column < uses.size(); ++column)
        if (uses[column].kind != Kind::Skip)
            m_columns.push_back(column);
    std::ranges::sort(m_columns, {}, [&](std::size_t column) {
        return std::tuple(uses[column].kind != Kind::TypeName, uses[column].kind == Kind::Keep, column);
    });
    m_flags.clear();
    for (const FlaggedCell& cell : m_import.flaggedCells)
        m_flags.emplace(std::pair(cell.rowIndex, cell.column), &cell.diagnostic);
    endResetModel();
}

QModelIndex ImportPreview::indexOf(const Diagnostic& diagnostic) const
{
    const auto cell = std::ranges::find(m_import.flaggedCells, diagnostic, &FlaggedCell::diagnostic);
    if (cell == m_import.flaggedCells.end())
        return {};
    return index(static_cast<int>(cell->rowIndex),
                 static_cast<int>(std::ranges::find(m_columns, cell->column) - m_columns.begin()) + 1);
}

int ImportPreview::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_sheet.rows.size());
}

int ImportPreview::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size()) + 1;
}

QVariant ImportPreview::data(const QModelIndex& index, int role) const
{
    const auto row = static_cast<std::size_t>(index.row());
    return index.column() == 0 ? outcomeData(row, role)
                               : cellData(row, m_columns[static_cast<std::size_t>(index.column() - 1)], role);
}

QVariant ImportPreview::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    if (orientation == Qt::Vertical)
        return QString::number(m_sheet.rows[static_cast<std::size_t>(section)].number);
    if (section == 0)
        return tr("Result");
    const std::size_t column = m_columns[static_cast<std::size_t>(section - 1)];
    const ColumnUse& use = m_uses[column];
    if (use.kind == Kind::TypeName)
        return tr("Unit type");
    return use.kind == Kind::Keep ? tr("Note: %1").arg(onOneLine(m_sheet.headings[column])) : captionOf(use);
}

const ImportedType* ImportPreview::typeIn(std::size_t row) const
{
    const auto type = std::ranges::lower_bound(m_import.types, row, {}, &ImportedType::rowIndex);
    return type != m_import.types.end() && type->rowIndex == row ? &*type : nullptr;
}

QVariant ImportPreview::outcomeData(std::size_t row, int role) const
{
    const ImportedType* type = typeIn(row);
    const auto isError = [](const auto& flag) { return flag.second->severity == Severity::Error; };
    std::pair shown(tr("Left out"), themeColors().muted);
    if (std::any_of(m_flags.lower_bound({row, 0}), m_flags.lower_bound({row + 1, 0}), isError))
        shown = {tr("Error"), themeColors().bad};
    else if (type != nullptr && type->outcome == ImportedType::Outcome::Added)
        shown = {tr("New"), themeColors().good};
    else if (type != nullptr && type->outcome == ImportedType::Outcome::Changed)
        shown = {tr("Changed"), themeColors().accent};
    else if (type != nullptr)
        shown.first = tr("Same");
    if (role == Qt::DisplayRole)
        return shown.first;
    return role == Qt::ForegroundRole ? shown.second : QVariant();
}

// Empty if the cell changes nothing.
QString ImportPreview::changeText(const ImportedType& type, std::size_t column) const
{
    const Kind kind = m_uses[column].kind;
    const auto side = [&](const std::optional<std::string>& text) {
        if (text && !text->empty())
            return onOneLine(*text);
        return kind == Kind::Field ? tr("default") : tr("none");
    };
    const bool isAdded = type.outcome == ImportedType::Outcome::Added;
    QStringList parts;
    for (const ValueChange& change : type.changes) {
        if (change.column != column)
            continue;
        const bool replaces = !isAdded && (change.from || kind == Kind::Field);
        const QString text = replaces ? tr("%1 → %2").arg(side(change.from), side(change.to)) : side(change.to);
        parts << (!isAdded && kind == Kind::Damage && change.key == "weapon.power" ? tr("power %1").arg(text) : text);
    }
    return isAdded ? parts.join(" + ").replace(" + -", " - ") : parts.join(", ");
}

QVariant ImportPreview::cellData(std::size_t row, std::size_t column, int role) const
{
    const ImportedType* type = typeIn(row);
    const std::string_view cell = m_sheet.rows[row].cell(column);
    const QString change = type != nullptr ? changeText(*type, column) : QString();
    if (role == Qt::DisplayRole) {
        const bool isName = type != nullptr && m_uses[column].kind == Kind::TypeName;
        return change.isEmpty() ? onOneLine(isName ? std::string_view(type->name) : cell) : change;
    }
    if (const auto flag = m_flags.find({row, column}); flag != m_flags.end())
        return faultData(*flag->second, role);
    if (role == Qt::ToolTipRole)
        return plainTooltip(toQt(cell).left(longestTooltip));
    if (role != Qt::ForegroundRole)
        return {};
    if (!change.isEmpty() && type->outcome == ImportedType::Outcome::Changed)
        return themeColors().accent;
    return type == nullptr || m_uses[column].kind == Kind::Keep ? themeColors().muted : themeColors().text;
}

} // namespace sandtable
