#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>

namespace sandtable {

/// Calls back a little after a file changes, since other programs often write in several steps.
class FileWatcher {
public:
    explicit FileWatcher(const std::function<void()>& onSettled);

    /// In place of those watched so far.
    void watch(const QStringList& files);
    /// Watches again any of these that an editor has replaced by renaming.
    void renew(const QStringList& files);
    /// As if a file had changed.
    void settle();

private:
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace sandtable
