#include "widgets/forms/unit_table.h"

#include "core/base/lists.h"
#include "core/editing/field_edits.h"
#include "core/editing/field_use.h"
#include "core/editing/part_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/field_order.h"
#include "widgets/forms/game_use.h"
#include "widgets/look/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace sandtable {

class UnitTable::Model final : public QAbstractTableModel {
public:
    Model(Workspace& workspace, UnitTable& table)
        : QAbstractTableModel(&table)
        , m_table(table)
        , m_workspace(workspace)
    {
    }

    const FieldInfo& fieldAt(int column) const { return *m_columns[static_cast<std::size_t>(column)]; }

    static Owner ownerAt(const QModelIndex& index) { return Owner::ofUnit(static_cast<std::size_t>(index.row())); }

    void reload()
    {
        const auto rows = static_cast<int>(m_workspace.document.units().size());
        const Encounter& encounter = m_workspace.document.encounter();
        const Owner anyUnit = Owner::ofUnit(0);
        std::vector<const FieldInfo*> fields = fieldsInFormOrder(encounter, anyUnit);
        // Parts would not fit a cell.
        std::erase_if(fields, [&](const FieldInfo* field) {
            return holdsParts(*field) || field->key == "sprite"
                || (field->version > 1 && !isWrittenForAny(encounter, anyUnit, *field));
        });
        // The numbers that tuners came for are first, and what the game has no use for is last.
        const GameUse use(encounter);
        std::multimap<std::pair<bool, bool>, const FieldInfo*> ranked;
        for (const FieldInfo* field : fields)
            ranked.emplace(std::pair(!use.needs(encounter, anyUnit, *field),
                                     !field->key.starts_with("stats.") && !field->key.starts_with("weapon.")),
                           field);
        std::vector<const FieldInfo*> columns = collected(ranked, [](const auto& entry) { return entry.second; });
        // No column moves from under the keyboard.
        if (m_table.isAncestorOf(m_table.window()->focusWidget()) && std::ranges::is_permutation(columns, m_columns))
            columns = m_columns;
        if (rows != m_rows || columns != m_columns) {
            beginResetModel();
            m_rows = rows;
            m_columns = std::move(columns);
            endResetModel();
        } else if (rows > 0) {
            emit dataChanged(index(0, 0), index(rows - 1, columnCount({}) - 1));
            emit headerDataChanged(Qt::Vertical, 0, rows - 1);
        }
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
    }
    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        const bool isFlag = index.isValid() && fieldAt(index.column()).kind == FieldKind::Flag;
        return QAbstractTableModel::flags(index) | Qt::ItemIsEditable
            | (isFlag ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const auto index = static_cast<std::size_t>(section);
        const Document& document = m_workspace.document;
        if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
            return fieldInWords(fieldAt(section)).replace(' ', '\n');
        if (orientation == Qt::Horizontal && role == Qt::ToolTipRole)
            return plainTooltip(helpInWords(fieldAt(section)));
        if (orientation == Qt::Horizontal || index >= document.units().size())
            return {};
        if (role == Qt::DisplayRole)
            return toQt(document.units()[index].name).left(24);
        return role == Qt::DecorationRole ? spriteIcon(document.unitArt()[index].standing) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Encounter& encounter = m_workspace.document.encounter();
        const Owner owner = ownerAt(index);
        if (owner.unitIndex >= encounter.units.size())
            return {};
        const FieldInfo& field = fieldAt(index.column());
        const Value value = shownValue(encounter, owner, field.key);
        const bool overrides = !encounter.units[owner.unitIndex].type.empty() && canRevert(encounter, owner, field.key);
        switch (role) {
        case Qt::DisplayRole:
        case Qt::EditRole:
            return valueInWords(field, value);
        case Qt::CheckStateRole:
            if (field.kind != FieldKind::Flag)
                return {};
            return value == Value(true) ? Qt::Checked : Qt::Unchecked;
        case Qt::TextAlignmentRole:
            return static_cast<int>(Qt::AlignCenter);
        case Qt::ForegroundRole:
            if (!isAllowed(field, value))
                return themeColors().bad;
            return overrides ? themeColors().accent : themeColors().text;
        case Qt::ToolTipRole:
            return overrides ? plainTooltip(UnitTable::tr("Replaces the type's %1")
                                                .arg(valueInWords(field, inheritedValue(encounter, owner, field.key))))
                             : QString();
        default:
            return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& typed, int role) override
    {
        const FieldInfo& field = fieldAt(index.column());
        if (typed == data(index, Qt::EditRole))
            return true;
        const auto chosen = std::ranges::find(field.choices, typed.toString(), [&](const std::string& choice) {
            return choiceInWords(field.key, choice);
        });
        const std::optional<Value> value = role == Qt::CheckStateRole
            ? Value(typed.toInt() == Qt::Checked)
            : fromTyped(field, chosen != field.choices.end() ? toQt(*chosen) : typed.toString());
        if (!value) {
            emit m_workspace.noticed(
                UnitTable::tr("%1 was not changed: type %2.").arg(fieldInWords(field), toQt(allowedText(field))));
            return false;
        }
        m_workspace.document.edit(UnitTable::tr("Change %1").arg(fieldInWords(field)), [&](Encounter& edited) {
            setField(edited, ownerAt(index), field.key, *value);
            if (field.kind == FieldKind::Position || !m_table.selectionModel()->isSelected(index))
                return;
            for (const QModelIndex& other : m_table.selectedIndexes())
                if (other.column() == index.column())
                    setField(edited, ownerAt(other), field.key, *value);
        });
        return true;
    }

private:
    UnitTable& m_table;
    Workspace& m_workspace;
    std::vector<const FieldInfo*> m_columns;
    int m_rows = 0;
};

class UnitTable::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(UnitTable& table)
        : QStyledItemDelegate(&table)
        , m_table(table)
    {
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const FieldInfo& field = m_table.m_model->fieldAt(index.column());
        if (field.choices.empty())
            return QStyledItemDelegate::createEditor(parent, option, index);
        auto* box = new ChoiceBox;
        box->setParent(parent);
        for (const std::string& choice : field.choices)
            box->addItem(choiceInWords(field.key, choice));
        connect(box, &QComboBox::activated, this, [table = &m_table, box] { table->commitData(box); });
        return box;
    }

private:
    UnitTable& m_table;
};

UnitTable::UnitTable(Workspace& workspace)
    : m_workspace(workspace)
    , m_model(new Model(workspace, *this))
{
    setObjectName("unitTable");
    setAccessibleName(tr("All units"));
    setModel(m_model);
    setItemDelegate(new Delegate(*this));
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setHorizontalScrollMode(ScrollPerPixel);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setMinimumHeight(48);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("Attunement") + 16);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setHighlightSections(false);
    keepKeys(*this, {Qt::Key_Delete, Qt::Key_Home, Qt::Key_End, Qt::Key_PageUp, Qt::Key_PageDown});
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);

    connect(&workspace.document, &Document::changed, this, [this](Document::Change change) {
        if (!change.touchesFields)
            return;
        {
            const QScopedValueRollback syncing(m_isSyncing, true);
            m_model->reload();
        }
        showSelection();
    });
    connect(&workspace.selection, &Selection::unitsChanged, this, &UnitTable::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &UnitTable::shareSelection);
}

int UnitTable::columnOf(std::string_view key) const
{
    for (int column = 0; column < m_model->columnCount({}); ++column)
        if (m_model->fieldAt(column).key == key)
            return column;
    return -1;
}

void UnitTable::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Delete) {
        QTableView::keyPressEvent(event);
        return;
    }
    m_workspace.document.edit(tr("Reset Cells"), [this](Encounter& edited) {
        for (const QModelIndex& index : selectedIndexes())
            revertField(edited, Model::ownerAt(index), m_model->fieldAt(index.column()).key);
    });
}

void UnitTable::showSelection()
{
    if (m_isSyncing || hasFocus() || state() == EditingState)
        return;
    const QScopedValueRollback syncing(m_isSyncing, true);
    QItemSelection rows;
    for (const Owner& owner : m_workspace.selectedOwners())
        if (const QModelIndex first = m_model->index(static_cast<int>(owner.unitIndex), 0); first.isValid())
            rows.select(first, first.siblingAtColumn(m_model->columnCount({}) - 1));
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void UnitTable::shareSelection()
{
    if (m_isSyncing)
        return;
    const QScopedValueRollback syncing(m_isSyncing, true);
    UnitIds ids;
    const std::span<const UnitSpec> units = m_workspace.document.units();
    for (std::size_t row = 0; row < units.size(); ++row)
        if (selectionModel()->rowIntersectsSelection(static_cast<int>(row)))
            ids.push_back(units[row].id);
    m_workspace.selection.select(ids);
}

} // namespace sandtable
