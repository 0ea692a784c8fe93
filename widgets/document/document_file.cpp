#include "widgets/document/document_file.h"

#include "core/content/limits.h"
#include "core/io/encounter_file.h"
#include "core/io/file_links.h"
#include "core/io/rulebook_file.h"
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

QString rulebookPathOf(const Document& document)
{
    return toQt(sandtable::rulebookPathOf(document.encounter(), document.path().toStdString()));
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
    connect(&document, &Document::checked, this, [this] {
        if (m_rulebookPath == rulebookPathOf(m_document))
            return;
        m_rulebookPath = rulebookPathOf(m_document);
        m_rulebookText = rulebookText();
        watch();
    });
}

Result<void> DocumentFile::saveAs(const QString& path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    Encounter saved = m_document.encounter();
    if (Result<void> unpacked = m_document.storyFiles().unpack(saved, absolute); !unpacked)
        return unpacked;
    if (Result<void> written = saveRulebook(saved, absolute); !written)
        return written;
    if (absolute != m_document.path() || rulebookNameOf(saved) != rulebookNameOf(m_document.encounter()))
        moveLinks(saved, m_document.path().toStdString(), absolute.toStdString());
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

Result<void> DocumentFile::saveRulebook(Encounter& encounter, const QString& path) const
{
    if (!encounter.rulebook)
        return {};
    // A sample's or a replay's rulebook has a name, but that leads to no file of the user's.
    const bool hasFolder = !m_document.path().isEmpty() || QDir::isAbsolutePath(toQt(rulebookNameOf(encounter)));
    Diagnostics unused;
    const std::optional<Rulebook> there = hasFolder ? readRulebook(rulebookText().value_or(""), unused) : std::nullopt;
    QString target = rulebookPathOf(m_document);
    if (there && writeRulebook(*there) == writeRulebook(*encounter.rulebook))
        return {};
    if (!there) {
        const QString stem = QFileInfo(path).dir().filePath(QFileInfo(path).baseName() + "-rules");
        target = stem + ".json";
        for (int number = 2; QFileInfo::exists(target); ++number)
            target = QString("%1-%2.json").arg(stem).arg(number);
        encounter.settings.values["rulebook"] = target.toStdString();
    }
    return writeTextFile(target.toStdString(), writeRulebook(*encounter.rulebook));
}

std::optional<std::string> DocumentFile::rulebookText() const
{
    Result<std::string> text = readOrdinaryFile(rulebookPathOf(m_document).toStdString());
    return text ? std::optional(std::move(*text)) : std::nullopt;
}

std::optional<Encounter> DocumentFile::onDisk(Diagnostics& diagnostics) const
{
    std::optional<Encounter> encounter = m_text ? readEncounter(*m_text, diagnostics) : std::nullopt;
    if (encounter)
        attachRulebook(*encounter, m_document.path().toStdString(), diagnostics);
    return hasErrors(diagnostics) ? std::nullopt : encounter;
}

bool DocumentFile::wouldLoseComments(const QString& path) const
{
    Diagnostics unused;
    const std::string shared = rulebookText().value_or("");
    const bool dropsTheRulebooks =
        hasComments(shared) && readRulebook(shared, unused) != m_document.encounter().rulebook;
    return path == m_document.path() && ((m_text && hasComments(*m_text)) || dropsTheRulebooks);
}

void DocumentFile::reload()
{
    Diagnostics diagnostics;
    const std::optional<Encounter> read = onDisk(diagnostics);
    if (!read) {
        const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
        m_document.history().resetClean();
        emit noticed(error != diagnostics.end()
                         ? tr("The file changed on disk but was not reloaded: %1").arg(toQt(toText(*error)))
                         : tr("The file can no longer be read. Save to write it again."));
        return;
    }
    m_agreed = read;
    const bool differs = m_document.encounter() != *read;
    m_document.edit(tr("Reload"), [&](Encounter& encounter) { encounter = *read; });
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
    m_agreed = onDisk(unused);
    m_rulebookPath = rulebookPathOf(m_document);
    m_rulebookText = rulebookText();
    watch();
}

void DocumentFile::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    // A program that saves by renaming ends the watch on the file, so its folder is watched too.
    const QFileInfo file(m_document.path());
    for (const QString& path : {file.filePath(), file.path(), m_rulebookPath,
                                m_rulebookPath.isEmpty() ? QString() : QFileInfo(m_rulebookPath).path()})
        if (!m_document.path().isEmpty() && QFileInfo::exists(path) && !m_watcher.directories().contains(path))
            m_watcher.addPath(path);
}

void DocumentFile::compare()
{
    if (m_document.path().isEmpty())
        return;
    watch();
    const std::optional<std::string> before = std::exchange(m_text, textOf(m_document.path()));
    const std::optional<std::string> rulebookBefore = std::exchange(m_rulebookText, rulebookText());
    if (before == m_text && rulebookBefore == m_rulebookText)
        return;
    // A file that was broken or missing for a moment made the document count as modified, but nothing was edited.
    const bool hasEdits = m_document.isModified() && m_document.encounter() != m_agreed;
    Diagnostics unused;
    if (!hasEdits || !onDisk(unused)) {
        reload();
        return;
    }
    m_document.history().resetClean();
    emit conflicted();
}

} // namespace sandtable
