#include "widgets/help/command_list.h"

#include "widgets/common/controls.h"
#include "widgets/common/word_search.h"
#include "widgets/look/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace sandtable {
namespace {

enum CommandColumn : std::uint8_t { NameColumn, PathColumn, TipColumn, KeysColumn, CommandColumns };

// Two lines in the first column: the name, its menu and its key, over the tip. The other columns only hold their text.
class CommandRow final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {0, 2 * option.fontMetrics.height() + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const ThemeColors& colors = themeColors();
        const bool isEnabled = index.flags().testFlag(Qt::ItemIsEnabled);
        const QColor greyed = option.palette.color(QPalette::Disabled, QPalette::Text);
        const auto write = [&](const QRect& place, int column, const QColor& color, Qt::Alignment side) {
            const QString text = option.fontMetrics.elidedText(index.siblingAtColumn(column).data().toString(),
                                                               Qt::ElideRight, place.width());
            painter->setPen(isEnabled ? color : greyed);
            painter->drawText(place, static_cast<int>(side | Qt::AlignVCenter), text);
            return option.fontMetrics.horizontalAdvance(text) + 12;
        };
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, colors.selection);
        QRect line(option.rect.x() + 32, option.rect.y() + 4, option.rect.width() - 40, option.fontMetrics.height());
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, {option.rect.x() + 8, line.y(), 16, 16}, Qt::AlignCenter,
                   isEnabled ? QIcon::Normal : QIcon::Disabled);
        write(line.translated(0, line.height()), TipColumn, colors.muted, Qt::AlignLeft);
        line.setRight(line.right() - write(line, KeysColumn, colors.accent, Qt::AlignRight));
        line.setLeft(line.left() + write(line, NameColumn, colors.text, Qt::AlignLeft));
        write(line, PathColumn, colors.muted, Qt::AlignLeft);
    }
};

// Lower is better: its name begins with what is typed, has every word, has them with its menus' help, or the rest.
int remotenessOf(const MenuCommand& command, const QStringList& words)
{
    const std::array isNear{command.name.startsWith(words.join(' '), Qt::CaseInsensitive),
                            hasAllWords(command.name, words),
                            hasAllWords(command.path.join(' ') + ' ' + command.name, words)};
    return static_cast<int>(std::ranges::find(isNear, true) - isNear.begin());
}

} // namespace

CommandList::CommandList(QWidget& owner, std::vector<MenuCommand> commands)
    : LookupWindow(owner, "commandList", tr("Find a Command"), CommandColumns)
    , m_commands(std::move(commands))
{
    list().setItemDelegate(new CommandRow(this));
    list().setUniformRowHeights(true);
    list().setFocusPolicy(Qt::NoFocus);
    for (const int column : {PathColumn, TipColumn, KeysColumn})
        list().hideColumn(column);
    connect(&list(), &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* row) {
        if (!row->isDisabled())
            acceptIfEnabled();
    });
    resizeWithinScreen(*this, {620, 460});
    CommandList::narrow();
}

void CommandList::addRow(std::size_t index)
{
    const MenuCommand& command = m_commands[index];
    auto* row = new QTreeWidgetItem(&list(), {command.name, command.path.join(" › "), command.tip, command.keys});
    row->setData(NameColumn, Qt::UserRole, qulonglong{index});
    row->setToolTip(NameColumn, plainTooltip(command.tip));
    row->setDisabled(!command.isEnabled || command.action.isNull());
    if (!command.action.isNull())
        row->setIcon(NameColumn, command.action->isChecked() ? themedIcon("check") : command.action->icon());
}

void CommandList::narrow()
{
    const QStringList wanted = words();
    std::vector<std::tuple<int, bool, qsizetype, std::size_t>> order;
    order.reserve(m_commands.size());
    for (std::size_t index = 0; index < m_commands.size(); ++index)
        order.emplace_back(remotenessOf(m_commands[index], wanted), !m_commands[index].isEnabled,
                           wanted.isEmpty() ? 0 : m_commands[index].path.size(), index);
    std::ranges::sort(order);
    list().clear();
    for (const auto& place : order)
        addRow(std::get<std::size_t>(place));
    LookupWindow::narrow();
    // Enter must not run some other command in place of a best match that is disabled.
    if (const QTreeWidgetItemIterator best(&list(), QTreeWidgetItemIterator::NotHidden);
        *best != nullptr && !(*best)->isDisabled())
        list().setCurrentItem(*best);
}

QAction* CommandList::chosen() const
{
    const QTreeWidgetItem* row = list().currentItem();
    if (row == nullptr || row->isHidden() || row->isDisabled())
        return nullptr;
    return m_commands[row->data(NameColumn, Qt::UserRole).toULongLong()].action;
}

void CommandList::acceptIfEnabled()
{
    if (chosen() != nullptr)
        accept();
}

void CommandList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        acceptIfEnabled();
    else
        LookupWindow::keyPressEvent(event);
}

} // namespace sandtable
