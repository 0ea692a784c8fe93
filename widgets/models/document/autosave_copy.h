#pragma once

#include "core/base/diagnostic.h"

#include <QJsonObject>
#include <QLockFile>
#include <QTimer>

#include <functional>

namespace sandtable {

/// One document's copy in the application's data folder, with a note beside it of where the work came from.
class AutosaveCopy {
public:
    /// The suffix tells one kind of document from another. `onDue` is called a little after `schedule`.
    AutosaveCopy(const QString& suffix, const std::function<void()>& onDue);

    /// Newest first, without those of windows that are still open.
    static QStringList abandoned(const QString& suffix);
    /// Empty if it cannot be read.
    static std::string textOf(const QString& file);
    static QJsonObject originsOf(const QString& file);
    static void remove(const QString& file);

    /// Calling it again does not put the time off, so that long unbroken work is saved too.
    void schedule();
    Result<void> write(std::string text, const QJsonObject& origins);
    void discard();

private:
    QString m_file;
    /// Tells other windows that the copy is in use. It goes stale when the process dies.
    QLockFile m_lock;
    QTimer m_timer;
    /// They seldom need writing again.
    QJsonObject m_writtenOrigins;
};

} // namespace sandtable
