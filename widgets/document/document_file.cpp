#include "widgets/document/document_file.h"

#include "core/content/limits.h"
#include "core/io/encounter_file.h"
#include "core/io/text_file.h"
#include "widgets/look/controls.h"

#include <QDir>
#include <QSaveFile>
#include <QSettings>

namespace sandtable {
namespace {

// Other programs often write in several steps.
constexpr int settlingMs = 200;
constexpr qsizetype mostRecent = 10;

std::optional<std::string> textOf(const QString& path)
{
    Result<std::string> text = readTextFile(path.toStdString(), limits::encounterBytes);
    return text ? std::optional(std::move(*text)) : std::nullopt;
}

// Keeps users' own sprites and stories working from another folder.
void relinkFiles(Encounter& encounter, const QString& fromFile, const QString& toFile)
{
    for (Settings* settings : allUnitSettings(encounter)) {
        for (const std::string_view key : {"sprite", "story.file"}) {
            const auto link = settings->values.find(key);
            if (link == settings->values.end())
                continue;
            const QString name = toQt(toText(link->second));
            const QFileInfo file(QFileInfo(fromFile).dir(), name);
            if ((key != "sprite" || !SpriteStore::builtInNames().contains(name)) && file.isFile())
                link->second = QFileInfo(toFile).dir().relativeFilePath(file.absoluteFilePath()).toStdString();
        }
    }
}

} // namespace

DocumentFile::DocumentFile(Document& document)
    : m_document(document)
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMs);
    connect(&m_settling, &QTimer::timeout, this, &DocumentFile::compare);
    const auto settle = [this] {
        if (!m_settling.isActive())
            m_settling.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, settle);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, settle);
    connect(&document, &Document::pathChanged, this, &DocumentFile::follow);
}

Result<void> DocumentFile::saveAs(const QString& path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    Encounter saved = m_document.encounter();
    if (Result<void> unpacked = m_document.storyFiles().unpack(saved, absolute); !unpacked)
        return unpacked;
    if (absolute != m_document.path())
        relinkFiles(saved, m_document.path(), absolute);
    const QByteArray bytes = QByteArray::fromStdString(writeEncounter(saved));

    QSaveFile file(absolute);
    // Flushed by hand, since commit() overlooks a failure to write what is still buffered.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit()) {
        Diagnostic error = errorAt({}, tr("cannot be written: %1").arg(file.errorString()).toStdString());
        error.file = absolute.toStdString();
        return tl::make_unexpected(error);
    }
    m_document.setPath(absolute);
    m_document.edit(tr("Relink Files"), [&](Encounter& encounter) { encounter = saved; });
    m_document.history().setClean();
    addRecent(absolute);
    return {};
}

bool DocumentFile::wouldLoseComments(const QString& path) const
{
    return path == m_document.path() && m_text && hasComments(*m_text);
}

void DocumentFile::reload()
{
    Diagnostics diagnostics;
    const std::optional<Encounter> onDisk = m_text ? readEncounter(*m_text, diagnostics) : std::nullopt;
    if (!onDisk) {
        const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
        m_document.history().resetClean();
        emit noticed(error != diagnostics.end()
                         ? tr("The file changed on disk but was not reloaded: %1").arg(toQt(toText(*error)))
                         : tr("The file can no longer be read. Save to write it again."));
        return;
    }
    m_agreed = onDisk;
    const bool differs = m_document.encounter() != *onDisk;
    m_document.edit(tr("Reload"), [&](Encounter& encounter) { encounter = *onDisk; });
    m_document.history().setClean();
    if (differs)
        emit noticed(tr("The file changed on disk and was reloaded. Undo brings back what was here."));
}

QStringList DocumentFile::recentPaths()
{
    return QSettings().value("files/recent").toStringList();
}

void DocumentFile::addRecent(const QString& path)
{
    QStringList paths = recentPaths();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("files/recent", paths.mid(0, mostRecent));
}

void DocumentFile::follow()
{
    m_text = m_document.path().isEmpty() ? std::nullopt : textOf(m_document.path());
    Diagnostics unused;
    m_agreed = m_text ? readEncounter(*m_text, unused) : std::nullopt;
    watch();
}

void DocumentFile::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    // A program that saves by renaming ends the watch on the file, so its folder is watched too.
    const QFileInfo file(m_document.path());
    for (const QString& path : {file.filePath(), file.path()})
        if (!m_document.path().isEmpty() && QFileInfo::exists(path))
            m_watcher.addPath(path);
}

void DocumentFile::compare()
{
    if (m_document.path().isEmpty())
        return;
    watch();
    const std::optional<std::string> before = std::exchange(m_text, textOf(m_document.path()));
    if (before == m_text)
        return;
    // A file that was broken or missing for a moment made the document count as modified, but nothing was edited.
    const bool hasEdits = m_document.isModified() && m_document.encounter() != m_agreed;
    Diagnostics unused;
    if (!hasEdits || !m_text || !readEncounter(*m_text, unused)) {
        reload();
        return;
    }
    m_document.history().resetClean();
    emit conflicted();
}

} // namespace sandtable
