#include "widgets/common/note_list.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace sandtable {
namespace {

constexpr int sideMargin = 8;
constexpr int topMargin = 3;
constexpr int iconSide = 16;
constexpr int gap = 7;
constexpr int wrapping = Qt::TextWordWrap;

} // namespace

class NoteList::Model final : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    const std::vector<Note>& notes() const { return m_notes; }
    const Note& noteAt(const QModelIndex& index) const { return m_notes[static_cast<std::size_t>(index.row())]; }

    void setNotes(std::vector<Note> notes)
    {
        // A reset would lose the scroll position, many times a second in a running fight.
        if (notes.size() == m_notes.size() && !notes.empty()) {
            emit layoutAboutToBeChanged();
            m_notes = std::move(notes);
            emit layoutChanged();
            return;
        }
        beginResetModel();
        m_notes = std::move(notes);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_notes.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != Qt::AccessibleTextRole)
            return {};
        const Note& note = noteAt(index);
        return QStringList{note.title, note.aside, note.detail}.join(' ').simplified();
    }

private:
    std::vector<Note> m_notes;
};

class NoteList::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(NoteList& list)
        : QStyledItemDelegate(&list)
        , m_list(list)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const int width = m_list.viewport()->width();
        const Layout layout = layOut(m_list.m_model->noteAt(index), option.font, {0, 0, width, 0});
        return {width, layout.detail.y() + layout.detail.height() + topMargin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Note& note = m_list.m_model->noteAt(index);
        const ThemeColors& colors = themeColors();
        const Layout layout = layOut(note, option.font, option.rect);
        painter->save();
        if (note.isStrong)
            painter->fillRect(option.rect, colors.selection);
        else if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus))
            painter->fillRect(option.rect, colors.window);
        note.icon.paint(painter, {layout.title.x() - gap - iconSide, layout.title.y(), iconSide, iconSide});
        painter->setFont(layout.titleFont);
        painter->setPen(colors.*note.titleColor);
        painter->drawText(layout.title, wrapping, note.title);
        painter->setFont(option.font);
        painter->setPen(colors.*note.asideColor);
        painter->drawText(layout.aside, Qt::AlignRight | wrapping, note.aside);
        painter->setPen(note.detailColor != nullptr ? colors.*note.detailColor
                                                    : (note.isStrong ? colors.text : colors.muted));
        painter->drawText(layout.detail, wrapping, note.detail);
        painter->restore();
    }

private:
    struct Layout {
        QFont titleFont;
        QRect title;
        QRect aside;
        QRect detail;
    };

    static int heightOf(const QString& text, const QFont& font, int width)
    {
        return text.isEmpty() ? 0 : QFontMetrics(font).boundingRect(0, 0, width, 0, wrapping, text).height();
    }

    static Layout layOut(const Note& note, const QFont& font, const QRect& row)
    {
        QFont titleFont = font;
        titleFont.setBold(note.isStrong);
        const int left =
            row.x() + sideMargin + note.depth * (iconSide + gap) + (note.icon.isNull() ? 0 : iconSide + gap);
        const int width = row.x() + row.width() - sideMargin - left;
        const int top = row.y() + topMargin;
        const int asideWidth = std::min(QFontMetrics(font).horizontalAdvance(note.aside) + 1, width * 2 / 3);
        const int titleWidth = width - asideWidth - (note.aside.isEmpty() ? 0 : gap);
        const int height =
            std::max(heightOf(note.title, titleFont, titleWidth), heightOf(note.aside, font, asideWidth));
        return {titleFont,
                {left, top, titleWidth, height},
                {left + width - asideWidth, top, asideWidth, height},
                {left, top + height, width, heightOf(note.detail, font, width)}};
    }

    NoteList& m_list;
};

NoteList::NoteList(const char* name, const QString& accessibleName)
    : m_model(new Model(this))
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(new Delegate(*this));
    setSelectionMode(NoSelection);
    setResizeMode(Adjust);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // If the bar came and went, rows would wrap again and might make it come and go for ever.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int least, int most) { verticalScrollBar()->setEnabled(most > least); });
    setMouseTracking(true);
    setMinimumHeight(48);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::clicked, this,
            [this](const QModelIndex& index) { emit chosen(static_cast<std::size_t>(index.row())); });
}

const std::vector<Note>& NoteList::notes() const
{
    return m_model->notes();
}

void NoteList::setNotes(std::vector<Note> notes)
{
    m_model->setNotes(std::move(notes));
}

void NoteList::mouseMoveEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->position().toPoint());
    emit tileHovered(index.isValid() ? m_model->noteAt(index).tile : std::nullopt);
    QListView::mouseMoveEvent(event);
}

void NoteList::leaveEvent(QEvent* event)
{
    emit tileHovered(std::nullopt);
    QListView::leaveEvent(event);
}

void NoteList::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid())
        emit chosen(static_cast<std::size_t>(currentIndex().row()));
    else
        QListView::keyPressEvent(event);
}

} // namespace sandtable
