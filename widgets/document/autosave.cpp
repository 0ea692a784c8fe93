#include "widgets/document/autosave.h"

#include "core/content/limits.h"
#include "core/io/encounter_file.h"
#include "core/io/text_file.h"
#include "widgets/look/controls.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace sandtable {
namespace {

constexpr int delayMs = 2000;
constexpr auto lockSuffix = ".lock";
constexpr auto originSuffix = ".origin";

QDir folder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave"};
}

std::string textOf(const QString& file)
{
    return readTextFile(file.toStdString(), limits::encounterBytes).value_or("");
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
            found.push_back({file, std::move(*encounter), toQt(textOf(file + originSuffix))});
    }
    return found;
}

void Autosave::remove(const QString& file)
{
    QFile::remove(file);
    QFile::remove(file + originSuffix);
}

void Autosave::recover(const Leftover& leftover)
{
    m_document.reset(leftover.encounter, leftover.path);
    m_document.history().resetClean();
    if (write())
        remove(leftover.file);
}

void Autosave::discard()
{
    m_timer.stop();
    remove(m_file);
}

bool Autosave::write()
{
    if (!m_document.isModified())
        return false;
    if (!m_lock.isLocked() && folder().mkpath("."))
        m_lock.tryLock();
    Result<void> saved = writeTextFile((m_file + originSuffix).toStdString(), m_document.path().toStdString());
    if (saved)
        saved = writeTextFile(m_file.toStdString(), writeEncounter(m_document.encounter(), RulebookText::Embedded));
    if (saved)
        emit written();
    else
        emit failed(tr("Autosave failed: %1").arg(toQt(toText(saved.error()))));
    return saved.has_value();
}

} // namespace sandtable
