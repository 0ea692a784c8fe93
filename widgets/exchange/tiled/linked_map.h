#pragma once

#include "core/exchange/tiled/import.h"
#include "widgets/models/document/document.h"
#include "widgets/models/support/file_watcher.h"

namespace sandtable {

/// The Tiled map that the document is linked to, watched on disk. A change is taken at once, unless that would undo
/// terrain that was painted here.
class LinkedMap : public QObject {
    Q_OBJECT

public:
    explicit LinkedMap(Document& document);

    /// Empty if there is no link.
    QString path() const;
    Result<tiled::Map> load() const;
    /// One undo step. On failure nothing changes.
    Result<void> reload();

signals:
    void noticed(const QString& message);

private:
    void follow();
    void compare();
    void watch(const Result<tiled::Map>& map);
    /// Whether a reload from that map would change nothing.
    bool agreesWith(const tiled::Map& map) const;
    Result<void> take(const tiled::Map& map);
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
