#pragma once

#include <QJsonObject>
#include <QThread>

#include <chrono>
#include <memory>
#include <mutex>
#include <stop_token>

class QJSEngine;

namespace sandtable {

/// A JavaScript engine with inkjs and bridge.js in it, and no way out: no files, no network, no Qt objects.
/// It runs on its own thread so that the caller can stop it. One caller at a time.
class ScriptThread {
public:
    enum class Status : std::uint8_t { Done, Threw, TimedOut, Stopped };

    struct Answer {
        Status status = Status::Done;
        QJsonObject value = {};
        QString exception = {};
    };

    ScriptThread();
    ~ScriptThread();
    Q_DISABLE_COPY_MOVE(ScriptThread)

    /// Calls a function of the bridge. After anything but Done, the engine is in no state to be used again.
    Answer call(const QString& function, const QJsonObject& argument, std::chrono::seconds limit,
                const std::stop_token& stop);

private:
    QThread m_thread;
    /// Lives on the thread, and owns the engine.
    QObject* m_host;
    QJSEngine* m_engine = nullptr;
};

} // namespace sandtable
