#pragma once

#include "widgets/battle/panels/log_filter.h"
#include "widgets/models/workspace.h"

#include <QAbstractTableModel>

namespace sandtable {

/// The lines of the log that pass a filter: a time, and then an event or a bookmark.
class LogModel final : public QAbstractTableModel {
public:
    LogModel(const Workspace& workspace, QObject* parent);

    /// Reads the shown battle and its bookmarks again.
    void load();
    const LogFilter& filter() const { return m_filter; }
    void setFilter(LogFilter filter);
    /// Catches up with the cursor, and returns the last row that has happened by then, or -1.
    int followCursor();

    std::size_t stepAt(int row) const;
    bool isBookmark(int row) const { return rowAt(row).bookmark.has_value(); }
    /// The tile that a line is about, as the board is now.
    std::optional<Tile> tileAt(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        /// For a bookmark, the first event after it.
        std::size_t event = 0;
        /// Of the turns begun by then.
        int turn = 0;
        /// Its step.
        std::optional<std::size_t> bookmark = {};
    };

    const Row& rowAt(int row) const { return m_rows[static_cast<std::size_t>(row)]; }
    void listRows();
    bool passes(const Happening& happening, std::span<const UnitId> units) const;
    std::vector<UnitId> hiddenUnits() const;
    QString textOf(const Happening& happening) const;
    QString bookmarkLine(std::size_t step) const;
    QString timeOf(const Row& row) const;
    QVariant eventData(const Row& row, int column, int role) const;
    QVariant bookmarkData(const Row& row, int column, int role) const;

    const Workspace& m_workspace;
    TimelinePtr m_timeline;
    std::shared_ptr<const BattleReport> m_recording;
    std::span<const Event> m_events;
    Bookmarks m_bookmarks;
    LogFilter m_filter;
    /// From the viewer, when the rows were listed.
    std::vector<UnitId> m_hidden;
    std::vector<Row> m_rows;
    std::size_t m_step = 0;
    std::size_t m_eventsBefore = 0;
    std::size_t m_eventsShown = 0;
};

} // namespace sandtable
