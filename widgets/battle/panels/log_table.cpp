#include "widgets/battle/panels/log_table.h"

#include "widgets/look/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace sandtable {

LogTable::LogTable(Workspace& workspace)
    : m_workspace(workspace)
    , m_model(new LogModel(workspace, this))
{
    setObjectName("log");
    setAccessibleName(tr("Battle log"));
    setModel(m_model);
    setShowGrid(false);
    setWordWrap(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setMinimumHeight(40);
    setIconSize({13, 13});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(tr("tick %1").arg(9999)) + 10);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2);

    connect(&workspace.playback, &Playback::timelineChanged, m_model, &LogModel::load);
    connect(&workspace.playback, &Playback::moved, this, &LogTable::follow);
    connect(&workspace.branches, &Branches::bookmarksChanged, this, [this] {
        m_model->load();
        follow();
    });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) { seekTo(index.row()); });
    connect(this, &QTableView::entered, this,
            [this](const QModelIndex& index) { m_workspace.selection.highlight(m_model->tileAt(index.row())); });
}

void LogTable::setFilter(LogFilter filter)
{
    m_model->setFilter(std::move(filter));
    follow();
}

void LogTable::seekToNextLine(bool isForward)
{
    const int rows = m_model->rowCount();
    if (rows == 0)
        return;
    int row = m_model->followCursor() + (isForward ? 1 : 0);
    while (!isForward && row >= 0 && m_model->stepAt(row) == m_workspace.playback.step())
        --row;
    m_workspace.playback.pause();
    m_workspace.playback.seek(m_model->stepAt((row + rows) % rows));
}

void LogTable::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0 || m_model->filter().isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(themeColors().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No line of this battle matches."));
}

void LogTable::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    follow();
}

void LogTable::leaveEvent(QEvent* event)
{
    m_workspace.selection.point({});
    QTableView::leaveEvent(event);
}

void LogTable::keyPressEvent(QKeyEvent* event)
{
    QTableView::keyPressEvent(event);
    if ((event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) && currentIndex().isValid())
        seekTo(currentIndex().row());
}

void LogTable::follow()
{
    const int row = m_model->followCursor();
    // A clicked line stays under the pointer.
    if (!m_isSeeking) {
        executeDelayedItemsLayout();
        updateGeometries();
        scrollTo(m_model->index(std::max(0, row), 0), PositionAtCenter);
    }
    viewport()->update();
}

void LogTable::seekTo(int row)
{
    const QScopedValueRollback seeking(m_isSeeking, true);
    m_workspace.playback.seek(m_model->stepAt(row));
}

} // namespace sandtable
