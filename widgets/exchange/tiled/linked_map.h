#pragma once

#include "core/exchange/sync/counterpart.h"
#include "core/exchange/tiled/import.h"
#include "widgets/models/document/document.h"
#include "widgets/models/support/file_watcher.h"

namespace sandtable {

/// The map that the document is linked to, watched on disk. A change is taken at once, unless that would undo terrain
/// that was painted here, or a change to the same value of a unit.
class LinkedMap : public QObject {
    Q_OBJECT

public:
    explicit LinkedMap(Document& document);

    /// Empty if there is no link.
    QString path() const;
    Result<tiled::Map> load() const;
    /// One undo step, which asks about any conflict. On failure nothing changes.
    Result<void> reload(QWidget& parent);
    /// Shows what would be written, and asks.
    Result<void> writeBack(QWidget& parent);

signals:
    void noticed(const QString& message);

private:
    void follow();
    void compare();
    void watch(const Result<tiled::Map>& map);
    /// Whether a reload from that map would change nothing.
    bool agreesWith(const tiled::Map& map) const;
    Result<CounterpartPtr> compareUnits(const Encounter& encounter) const;
    /// The terrain too, if there is a map. With no parent, nothing is asked and conflicts are left.
    Result<void> take(const tiled::Map* map, QWidget* parent);
    void announce(bool hasNewBoard, QString news);
    void noticeDifference();

    Document& m_document;
    QString m_path;
    /// As last read; empty if it never could be.
    std::optional<tiled::Map> m_map;
    QStringList m_files;
    QString m_stamp;
    FileWatcher m_watcher;
};

} // namespace sandtable
