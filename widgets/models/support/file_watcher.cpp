#include "widgets/models/support/file_watcher.h"

#include <QFileInfo>
#include <QSet>

namespace sandtable {

FileWatcher::FileWatcher(const std::function<void()>& onSettled)
{
    constexpr int settlingMs = 200;
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMs);
    m_settling.callOnTimeout(onSettled);
    QObject::connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, [this] { settle(); });
    QObject::connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, [this] { settle(); });
}

// An editor that saves by renaming ends the watch on a file, and a missing file may appear, so folders are watched too.
void FileWatcher::watch(const QStringList& files)
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    for (const QString& file : files)
        renew({file, QFileInfo(file).path()});
}

void FileWatcher::renew(const QStringList& files)
{
    const QStringList list = m_watcher.files() + m_watcher.directories();
    const QSet<QString> watched(list.begin(), list.end());
    for (const QString& path : files)
        if (!watched.contains(path) && QFileInfo::exists(path))
            m_watcher.addPath(path);
}

void FileWatcher::settle()
{
    if (!m_settling.isActive())
        m_settling.start();
}

} // namespace sandtable
