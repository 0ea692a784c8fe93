#include "widgets/editor/type_list.h"

#include "widgets/art/art.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace sandtable {
namespace {

constexpr int isHeadingRole = Qt::UserRole;
constexpr int pictureSide = 2 * tilePixels;
constexpr int nameIndent = pictureSide + 7;
constexpr int narrowestCell = 96;
constexpr int widestCell = 150;
constexpr int arrowSide = 11;
constexpr int wholeName = static_cast<int>(Qt::AlignVCenter) | Qt::TextWrapAnywhere;

} // namespace

class TypeList::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(TypeList& list)
        : QStyledItemDelegate(&list)
        , m_list(list)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        // Room for a scroll bar is always left, so that its coming never changes the columns.
        const int room = std::max(narrowestCell, m_list.width() - m_list.verticalScrollBar()->sizeHint().width() - 4);
        const QFontMetrics metrics(option.font);
        if (index.data(isHeadingRole).toBool())
            return {room, metrics.height() + 6};
        const auto neededFor = [&](const QString& name) { return nameIndent + metrics.horizontalAdvance(name) + 3; };
        // The columns suit the longest usual name, and only a longer one takes several.
        int widest = narrowestCell;
        for (int row = 0; row < m_list.count(); ++row)
            if (const int own = neededFor(m_list.item(row)->text()); isType(m_list.item(row)) && own <= room / 2)
                widest = std::max(widest, std::min(own, widestCell));
        const int columns = room / widest;
        const int cell = room / columns;
        const int needed = neededFor(index.data().toString());
        const int width = cell * std::min(columns, (needed + cell - 1) / cell);
        const QRect text = metrics.boundingRect(0, 0, width - nameIndent - 2, 0, wholeName, index.data().toString());
        return {width, std::max(pictureSide, text.height()) + 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const ThemeColors& colors = themeColors();
        const bool isHeading = index.data(isHeadingRole).toBool();
        const bool isChosen = !isHeading && option.state.testFlag(QStyle::State_Selected);
        const auto icon = index.data(Qt::DecorationRole).value<QIcon>();
        const QRect cell = option.rect;
        painter->save();
        painter->setFont(option.font);
        if (index.flags().testFlag(Qt::ItemIsEnabled)
            && (isChosen || option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus))) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(isChosen ? QPen(colors.accent) : QPen(Qt::NoPen));
            painter->setBrush(isChosen ? colors.selection : colors.hover);
            painter->drawRoundedRect(QRectF(cell).adjusted(1.5, 0.5, -0.5, -0.5), 4, 4);
        }
        painter->setPen(isHeading ? colors.muted : colors.text);
        if (isHeading) {
            icon.paint(painter, {cell.x() + 6, cell.y(), arrowSide, cell.height()});
            const QRect text = cell.adjusted(icon.isNull() ? 8 : arrowSide + 10, 0, 0, 0);
            painter->drawText(text, Qt::AlignVCenter,
                              option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, text.width()));
        } else {
            icon.paint(painter, {cell.x() + 4, cell.y(), pictureSide, cell.height()});
            painter->drawText(cell.adjusted(nameIndent, 0, -2, 0), wholeName, index.data().toString());
        }
        painter->restore();
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override
    {
        QRect box = option.rect.adjusted(nameIndent - 4, 3, 0, -3);
        box.setWidth(std::max(box.width(), 120));
        box.moveRight(std::min(box.right(), m_list.viewport()->width() - 2));
        editor->setGeometry(box);
    }

    void setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const override
    {
        // The list is filled anew by the rename, which must wait until it has closed its editor.
        QMetaObject::invokeMethod(
            &m_list,
            [list = &m_list, from = index.data().toString(), to = static_cast<QLineEdit*>(editor)->text().trimmed()] {
                emit list->renamed(from, to);
            },
            Qt::QueuedConnection);
    }

private:
    TypeList& m_list;
};

TypeList::TypeList()
{
    setObjectName("palette");
    setAccessibleName(tr("Unit types"));
    setItemDelegate(new Delegate(*this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setMouseTracking(true);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(pictureSide + 2);
    setStyleSheet("QListWidget { font-size: 12px; }");
    keepKeys(*this, {Qt::Key_Delete, Qt::Key_F2, Qt::Key_Return, Qt::Key_Enter});
    connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (!isType(item) && !item->icon().isNull())
            emit foldClicked();
    });
}

QListWidgetItem* TypeList::addHeading(const QString& text, std::optional<bool> isFolded)
{
    auto* heading = new QListWidgetItem(text, this);
    heading->setData(isHeadingRole, true);
    heading->setFlags(isFolded ? Qt::ItemIsEnabled : Qt::NoItemFlags);
    if (isFolded)
        heading->setIcon(themedIcon(*isFolded ? "folded" : "unfolded", &ThemeColors::muted));
    return heading;
}

QListWidgetItem* TypeList::addType(const QString& name, const QIcon& icon)
{
    return new QListWidgetItem(icon, name, this);
}

QListWidgetItem* TypeList::itemOf(const QString& name) const
{
    const QList<QListWidgetItem*> named = findItems(name, Qt::MatchExactly);
    const auto found = std::ranges::find_if(named, isType);
    return found != named.end() ? *found : nullptr;
}

bool TypeList::isType(const QListWidgetItem* item)
{
    return item != nullptr && !item->data(isHeadingRole).toBool();
}

int TypeList::wantedHeight()
{
    doItemsLayout();
    return std::max(minimumHeight(), contentsSize().height() + 4);
}

void TypeList::resizeEvent(QResizeEvent* event)
{
    QListWidget::resizeEvent(event);
    doItemsLayout();
}

void TypeList::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && state() != EditingState && currentItem() != nullptr)
        emit itemClicked(currentItem());
    else
        QListWidget::keyPressEvent(event);
}

} // namespace sandtable
