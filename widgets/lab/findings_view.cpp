#include "widgets/lab/findings_view.h"

#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTableWidget>

namespace sandtable {
namespace {

// As tall as its rows, so that the page scrolls and it does not.
class FindingsTable final : public QTableWidget {
public:
    FindingsTable(Table table, LinkHandler follow)
        : QTableWidget(static_cast<int>(table.rows.size()), static_cast<int>(table.headings.size()))
        , m_data(std::move(table))
        , m_follow(std::move(follow))
    {
        setEditTriggers(NoEditTriggers);
        setSelectionMode(SingleSelection);
        setTabKeyNavigation(false);
        setShowGrid(false);
        setMouseTracking(true);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        keepKeys(*this, {Qt::Key_Return, Qt::Key_Enter});
        verticalHeader()->hide();
        verticalHeader()->setMinimumSectionSize(1);
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
        horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
        horizontalHeader()->setHighlightSections(false);
        for (int column = 0; column < columnCount(); ++column) {
            setHorizontalHeaderItem(column,
                                    new QTableWidgetItem(toQt(m_data.headings[static_cast<std::size_t>(column)])));
            for (int row = 0; row < rowCount(); ++row)
                setItem(row, column, itemFor(cellAt(row, column)));
        }
        resizeColumnsToContents();
        for (int column = 0; column < columnCount() - 1; ++column)
            setColumnWidth(column, columnWidth(column) + fontMetrics().averageCharWidth() * 2);
        connect(this, &QTableWidget::cellClicked, this, &FindingsTable::choose);
        connect(this, &QTableWidget::cellEntered, this, [this](int row, int column) {
            viewport()->setCursor(cellAt(row, column).link ? Qt::PointingHandCursor : Qt::ArrowCursor);
        });
    }

protected:
    void resizeEvent(QResizeEvent* event) override
    {
        QTableWidget::resizeEvent(event);
        const int bar = horizontalHeader()->length() > width() ? horizontalScrollBar()->sizeHint().height() : 0;
        setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() + bar + 2);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentItem() != nullptr)
            choose(currentRow(), currentColumn());
        else
            QTableWidget::keyPressEvent(event);
    }

private:
    const TableCell& cellAt(int row, int column) const
    {
        return m_data.rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    }

    void choose(int row, int column)
    {
        if (const std::optional<Link>& link = cellAt(row, column).link)
            m_follow(*link);
    }

    static QTableWidgetItem* itemFor(const TableCell& cell)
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

    Table m_data;
    LinkHandler m_follow;
};

} // namespace

QWidget* makeFindingsView(const Findings& findings, const LinkHandler& follow,
                          const std::function<QWidget*(const Proposal&)>& buttonsFor)
{
    auto* page = new QWidget;
    page->setObjectName("findings");
    QBoxLayout* layout = makeColumn(page, {QMargins(2, 2, 6, 8), 2});
    for (const Section& section : findings) {
        QLabel* title = makeWrappingLabel(toQt(section.title), "headline");
        setFlag(*title, "wrong", section.isWarning);
        layout->addWidget(title);
        if (!section.note.empty())
            layout->addWidget(makeWrappingLabel(toQt(section.note), section.isWarning ? "" : "muted"));
        if (section.proposal && buttonsFor)
            layout->addWidget(buttonsFor(*section.proposal));
        for (QWidget* part :
             {section.chart ? makeChartView(*section.chart, follow) : nullptr,
              section.table ? static_cast<QWidget*>(new FindingsTable(*section.table, follow)) : nullptr}) {
            if (part == nullptr)
                continue;
            part->setAccessibleName(toQt(section.title));
            layout->addWidget(part);
        }
        layout->addSpacing(6);
    }
    layout->addStretch();
    return page;
}

} // namespace sandtable
