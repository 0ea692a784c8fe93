#include "widgets/models/document/autosave.h"

#include "core/files/encounters/encounter_file.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "widgets/art/conversions.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace sandtable {
namespace {

constexpr int delayMs = 2000;
constexpr auto lockSuffix = ".lock";
constexpr auto originsSuffix = ".origins";
// Release 0.1 kept only the path.
constexpr auto pathSuffix = ".origin";

QDir folder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave"};
}

std::string textOf(const QString& file)
{
    return readTextFile(file.toStdString(), limits::replayBytes).value_or("");
}

std::string originsJson(const Document& document)
{
    const Origins& origins = document.origins();
    const QJsonObject json{{"path", document.path()},
                           {"encounter", toQt(origins.encounter)},
                           {"rulebook", origins.rulebook ? QJsonValue(toQt(*origins.rulebook)) : QJsonValue()}};
    return QJsonDocument(json).toJson().toStdString();
}

Autosave::Leftover leftoverOf(const QString& file, Encounter encounter)
{
    const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(textOf(file + originsSuffix)));
    const QString path = json.isObject() ? json["path"].toString() : toQt(textOf(file + pathSuffix));
    const bool hasRulebookFile =
        json.isObject() ? json["rulebook"].isString() : originsOf(encounter, path).rulebook.has_value();
    return {file,
            std::move(encounter),
            path,
            {json["encounter"].toString().toStdString(),
             hasRulebookFile ? std::optional(json["rulebook"].toString().toStdString()) : std::nullopt}};
}

} // namespace

Autosave::Autosave(Document& document)
    : m_document(document)
    , m_file(folder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".json"))
    , m_lock(m_file + lockSuffix)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(delayMs);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::write);
    // Not restarted by further edits, so that long unbroken work is saved too.
    const auto schedule = [this] {
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&document, &Document::changed, this, schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this,
            [this, schedule](bool isClean) { isClean ? discard() : schedule(); });
}

std::vector<Autosave::Leftover> Autosave::leftovers()
{
    std::vector<Leftover> found;
    for (const QFileInfo& entry : folder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        const QString file = entry.filePath();
        QLockFile lock(file + lockSuffix);
        lock.setStaleLockTime(0);
        if (!lock.tryLock())
            continue;
        Diagnostics unused;
        if (std::optional<Encounter> encounter = readEncounter(textOf(file), unused))
            found.push_back(leftoverOf(file, std::move(*encounter)));
    }
    return found;
}

void Autosave::remove(const QString& file)
{
    QFile::remove(file);
    QFile::remove(file + originsSuffix);
    QFile::remove(file + pathSuffix);
}

void Autosave::recover(const Leftover& leftover)
{
    m_document.reset(leftover.encounter, leftover.path, {}, leftover.origins);
    m_document.history().resetClean();
    if (write())
        remove(leftover.file);
}

void Autosave::discard()
{
    m_timer.stop();
    remove(m_file);
    m_writtenOrigins.clear();
}

bool Autosave::write()
{
    if (!m_document.isModified())
        return false;
    if (!m_lock.isLocked() && folder().mkpath("."))
        m_lock.tryLock();
    const std::string origins = originsJson(m_document);
    std::vector<FileContents> files;
    if (origins != m_writtenOrigins)
        files.push_back({(m_file + originsSuffix).toStdString(), origins});
    files.push_back({m_file.toStdString(), writeEncounter(m_document.encounter(), RulebookText::Embedded)});
    const Result<void> saved = writeFiles(files);
    m_writtenOrigins = saved ? origins : std::string();
    if (saved)
        emit written();
    else
        emit failed(tr("Autosave failed: %1").arg(toQt(toText(saved.error()))));
    return saved.has_value();
}

} // namespace sandtable
