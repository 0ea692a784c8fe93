#include "widgets/models/document/autosave_copy.h"

#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QUuid>

namespace sandtable {
namespace {

constexpr auto lockSuffix = ".lock";
constexpr auto originsSuffix = ".origins";

QDir autosaveFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave"};
}

} // namespace

AutosaveCopy::AutosaveCopy(const QString& suffix, const std::function<void()>& onDue)
    : m_file(autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + suffix))
    , m_lock(m_file + lockSuffix)
{
    constexpr int delayMs = 2000;
    m_timer.setSingleShot(true);
    m_timer.setInterval(delayMs);
    m_timer.callOnTimeout(onDue);
}

QStringList AutosaveCopy::abandoned(const QString& suffix)
{
    QStringList files;
    for (const QFileInfo& entry : autosaveFolder().entryInfoList({'*' + suffix}, QDir::Files, QDir::Time)) {
        QLockFile lock(entry.filePath() + lockSuffix);
        lock.setStaleLockTime(0);
        if (lock.tryLock())
            files << entry.filePath();
    }
    return files;
}

std::string AutosaveCopy::textOf(const QString& file)
{
    return readTextFile(file.toStdString(), limits::replayBytes).value_or("");
}

QJsonObject AutosaveCopy::originsOf(const QString& file)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(textOf(file + originsSuffix))).object();
}

void AutosaveCopy::remove(const QString& file)
{
    QFile::remove(file);
    QFile::remove(file + originsSuffix);
}

void AutosaveCopy::schedule()
{
    if (!m_timer.isActive())
        m_timer.start();
}

Result<void> AutosaveCopy::write(std::string text, const QJsonObject& origins)
{
    if (!m_lock.isLocked() && autosaveFolder().mkpath("."))
        m_lock.tryLock();
    std::vector<FileContents> files;
    if (origins != m_writtenOrigins)
        files.push_back({(m_file + originsSuffix).toStdString(), QJsonDocument(origins).toJson().toStdString()});
    files.push_back({m_file.toStdString(), std::move(text)});
    Result<void> saved = writeFiles(files);
    m_writtenOrigins = saved ? origins : QJsonObject();
    return saved;
}

void AutosaveCopy::discard()
{
    m_timer.stop();
    remove(m_file);
    m_writtenOrigins = {};
}

} // namespace sandtable
