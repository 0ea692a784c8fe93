#include "widgets/lab/findings_table.h"

#include "core/base/lists.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

#include <numeric>

namespace sandtable {
namespace {

constexpr int cellPadding = 14;
/// The part of that which the style keeps clear as it wraps a cell.
constexpr int cellMargins = 6;
/// In characters: a longer cell is a sentence, and no column is wrapped to less than the second.
constexpr int longestPhrase = 34;
constexpr int narrowestWrap = 14;

int totalWidthOf(const std::vector<int>& widths)
{
    return std::reduce(widths.begin(), widths.end());
}

QTableWidgetItem* itemShowing(const TableCell& cell)
{
    auto* item = new QTableWidgetItem(toQt(cell.text));
    if (cell.link) {
        item->setForeground(themeColors().accent);
        item->setToolTip(plainTooltip(toQt(cell.link->title)));
    }
    if (cell.shade) {
        item->setBackground(QColor(colorOfShade(*cell.shade)));
        item->setForeground(QColor(0x14101c));
        item->setTextAlignment(Qt::AlignCenter);
    }
    return item;
}

} // namespace

FindingsTable::FindingsTable(Table table, LinkHandler follow)
    : QTableWidget(static_cast<int>(table.rows.size()), static_cast<int>(table.headings.size()))
    , m_data(std::move(table))
    , m_follow(std::move(follow))
{
    setObjectName("findingsTable");
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollMode(ScrollPerPixel);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    keepKeys(*this, {Qt::Key_Return, Qt::Key_Enter});
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignBottom | Qt::Alignment(Qt::TextWordWrap));
    horizontalHeader()->setHighlightSections(false);
    for (std::vector<TableCell>& row : m_data.rows)
        row.resize(m_data.headings.size());
    m_needs.reserve(m_data.headings.size());
    for (int column = 0; column < columnCount(); ++column) {
        setHorizontalHeaderItem(column, new QTableWidgetItem(toQt(m_data.headings[static_cast<std::size_t>(column)])));
        for (int row = 0; row < rowCount(); ++row)
            setItem(row, column, itemShowing(cellAt(row, column)));
        m_needs.push_back(needsOf(column));
    }
    connect(this, &QTableWidget::cellClicked, this, &FindingsTable::choose);
    connect(this, &QTableWidget::cellEntered, this, [this](int row, int column) {
        viewport()->setCursor(cellAt(row, column).link ? Qt::PointingHandCursor : Qt::ArrowCursor);
    });
}

const TableCell& FindingsTable::cellAt(int row, int column) const
{
    return m_data.rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
}

void FindingsTable::choose(int row, int column)
{
    if (const std::optional<Link>& link = cellAt(row, column).link)
        m_follow(*link);
}

FindingsTable::ColumnNeeds FindingsTable::needsOf(int column) const
{
    const auto widthOf = [metrics = fontMetrics()](const QString& text) {
        return metrics.horizontalAdvance(text) + cellPadding;
    };
    const QString heading = horizontalHeaderItem(column)->text();
    ColumnNeeds needs{.heading = widthOf(heading)};
    for (const QString& word : heading.split(' '))
        needs.longestWord = std::max(needs.longestWord, widthOf(word));
    for (int row = 0; row < rowCount(); ++row)
        needs.cells = std::max(needs.cells, widthOf(item(row, column)->text()));
    return needs;
}

std::vector<int> FindingsTable::widthsCappedAt(int cap) const
{
    return collected(
        m_needs, [cap](const ColumnNeeds& needs) { return std::max(needs.longestWord, std::min(needs.cells, cap)); });
}

int FindingsTable::fullWidth() const
{
    return totalWidthOf(
        collected(m_needs, [](const ColumnNeeds& needs) { return std::max(needs.heading, needs.cells); }));
}

int FindingsTable::comfortableWidth() const
{
    return totalWidthOf(widthsCappedAt(longestPhrase * fontMetrics().averageCharWidth()));
}

std::vector<int> FindingsTable::widthsFor(int width) const
{
    const int narrowest = narrowestWrap * fontMetrics().averageCharWidth();
    int cap = std::max(width, narrowest);
    while (cap > narrowest && totalWidthOf(widthsCappedAt(cap)) > width)
        cap -= 4;
    std::vector<int> widths = widthsCappedAt(cap);
    // What is left goes first to unwrap the headings, and then to all alike.
    int spare = std::max(0, width - totalWidthOf(widths));
    for (std::size_t column = 0; column < widths.size(); ++column) {
        const int more = std::clamp(m_needs[column].heading - widths[column], 0, spare);
        widths[column] += more;
        spare -= more;
    }
    for (std::size_t column = 0; column < widths.size(); ++column) {
        const int more = spare / static_cast<int>(widths.size() - column);
        widths[column] += more;
        spare -= more;
    }
    return widths;
}

int FindingsTable::wrappedHeight(const QString& text, int width) const
{
    const QRect room(0, 0, width, 0);
    return std::max(fontMetrics().height(), fontMetrics().boundingRect(room, Qt::TextWordWrap, text).height());
}

int FindingsTable::headingHeight(const std::vector<int>& widths) const
{
    int height = 0;
    for (int column = 0; column < columnCount(); ++column)
        height = std::max(height,
                          wrappedHeight(horizontalHeaderItem(column)->text(),
                                        widths[static_cast<std::size_t>(column)] - cellPadding + 1));
    return height + 7;
}

int FindingsTable::heightOfRow(int row, const std::vector<int>& widths) const
{
    int height = fontMetrics().height();
    for (std::size_t column = 0; column < widths.size(); ++column)
        if (m_needs[column].cells > widths[column])
            height = std::max(height,
                              wrappedHeight(item(row, static_cast<int>(column))->text(), widths[column] - cellMargins));
    return height + 5;
}

int FindingsTable::heightForWidth(int width) const
{
    const std::vector<int> widths = widthsFor(width);
    int height =
        headingHeight(widths) + (totalWidthOf(widths) > width ? horizontalScrollBar()->sizeHint().height() : 0);
    for (int row = 0; row < rowCount() && !isRowHidden(row); ++row)
        height += heightOfRow(row, widths);
    return height + 1;
}

void FindingsTable::showRows(int count)
{
    for (int row = 0; row < rowCount(); ++row)
        setRowHidden(row, row >= count);
    fit();
    updateGeometry();
}

void FindingsTable::fit()
{
    const std::vector<int> widths = widthsFor(width());
    horizontalHeader()->setFixedHeight(headingHeight(widths));
    for (int column = 0; column < columnCount(); ++column)
        setColumnWidth(column, widths[static_cast<std::size_t>(column)]);
    for (int row = 0; row < rowCount() && !isRowHidden(row); ++row)
        setRowHeight(row, heightOfRow(row, widths));
}

void FindingsTable::resizeEvent(QResizeEvent* event)
{
    fit();
    QTableWidget::resizeEvent(event);
}

void FindingsTable::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentItem() != nullptr)
        choose(currentRow(), currentColumn());
    else
        QTableWidget::keyPressEvent(event);
}

void FindingsTable::wheelEvent(QWheelEvent* event)
{
    if (std::abs(event->angleDelta().x()) > std::abs(event->angleDelta().y()))
        QTableWidget::wheelEvent(event);
    else
        event->ignore();
}

} // namespace sandtable
