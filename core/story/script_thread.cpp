#include "core/story/script_thread.h"

#include <QFile>
#include <QJSEngine>
#include <QJsonDocument>
#include <QLoggingCategory>

#include <future>

namespace sandtable {
namespace {

using namespace std::chrono_literals;

// Some platforms give a thread too little for the engine's own limit on depth to be met first.
constexpr uint stackBytes = 32U << 20U;

QString resourceText(const QString& name)
{
    QFile file(":/story/" + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QJSValue bridgeIn(QJSEngine& engine)
{
    if (!engine.globalObject().hasProperty("bridge")) {
        for (const char* name : {"quick_set.js", "ink-full.js", "luck.js", "scenes.js", "bridge.js"})
            if (QJSValue result = engine.evaluate(resourceText(name), name); result.isError())
                return result;
    }
    return engine.globalObject().property("bridge");
}

ScriptThread::Answer callBridge(QJSEngine& engine, const QString& function, const QJsonObject& argument)
{
    QJSValue result = bridgeIn(engine);
    if (!result.isError())
        result = result.property("call").call({function, QString::fromUtf8(QJsonDocument(argument).toJson())});
    if (!result.isString())
        return {.status = ScriptThread::Status::Threw, .exception = result.toString()};
    return {.value = QJsonDocument::fromJson(result.toString().toUtf8()).object()};
}

// The engine warns of harmless habits in the minified library each time that it loads it.
void silenceCompilerWarnings()
{
    static QLoggingCategory::CategoryFilter before = nullptr;
    static std::once_flag once;
    std::call_once(once, [] {
        before = QLoggingCategory::installFilter(nullptr);
        QLoggingCategory::installFilter([](QLoggingCategory* category) {
            before(category);
            if (QLatin1String(category->categoryName()).startsWith(QLatin1String("qt.qml.")))
                category->setEnabled(QtWarningMsg, false);
        });
    });
}

} // namespace

ScriptThread::ScriptThread()
    : m_host(new QObject)
{
    silenceCompilerWarnings();
    m_host->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, m_host, &QObject::deleteLater);
    m_thread.setStackSize(stackBytes);
    m_thread.start();
    QMetaObject::invokeMethod(m_host, [this] { m_engine = new QJSEngine(m_host); }, Qt::BlockingQueuedConnection);
}

ScriptThread::~ScriptThread()
{
    m_thread.quit();
    m_thread.wait();
}

ScriptThread::Answer ScriptThread::call(const QString& function, const QJsonObject& argument,
                                        std::chrono::seconds limit, const std::stop_token& stop)
{
    const auto promise = std::make_shared<std::promise<Answer>>();
    std::future<Answer> answer = promise->get_future();
    QMetaObject::invokeMethod(
        m_host, [=, this] { promise->set_value(callBridge(*m_engine, function, argument)); }, Qt::QueuedConnection);

    // A short call is let finish even when stopped, since an interruption costs the compiled story.
    const auto began = std::chrono::steady_clock::now();
    while (answer.wait_for(200ms) != std::future_status::ready) {
        if (!stop.stop_requested() && std::chrono::steady_clock::now() - began < limit)
            continue;
        m_engine->setInterrupted(true);
        answer.wait();
        return {stop.stop_requested() ? Status::Stopped : Status::TimedOut};
    }
    return answer.get();
}

} // namespace sandtable
