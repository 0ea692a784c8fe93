#include "widgets/models/document/document_file.h"

#include "core/files/encounters/file_links.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/file_writing.h"
#include "widgets/art/conversions.h"

#include <QSettings>

namespace sandtable {
namespace {

constexpr qsizetype mostRecent = 10;

QString faultOf(const DiskCopy& disk)
{
    if (!disk.exists)
        return DocumentFile::tr("%1 is no longer there.").arg(disk.name());
    return DocumentFile::tr("%1 has a fault, and was not reloaded: %2.").arg(disk.name(), disk.problemText());
}

} // namespace

DocumentFile::DocumentFile(Document& document)
    : m_document(document)
    , m_watcher([this] { compare(); })
{
    connect(&document, &Document::pathChanged, this, &DocumentFile::follow);
    connect(&document, &Document::checked, this, [this] {
        if (m_seen[indexOf(FilePart::Rulebook)].path != pathOf(m_document, FilePart::Rulebook))
            m_watcher.settle();
    });
}

void DocumentFile::reload(const std::vector<FilePart>& parts)
{
    emit m_document.interrupting();
    Encounter encounter = m_document.encounter();
    Origins origins = m_document.origins();
    QStringList names;
    for (const FilePart part : parts) {
        const DiskCopy disk = diskCopyOf(pathOf(m_document, part), part);
        if (!disk.read)
            continue;
        if (disk.contents != contentsOf(encounter, part))
            names << disk.name();
        if (part == FilePart::Rulebook) {
            encounter.rulebook = disk.read->rulebook;
            origins.rulebook = disk.contents;
            continue;
        }
        const Encounter before = std::exchange(encounter, *disk.read);
        origins.encounter = disk.contents.value();
        if (!encounter.rulebook && rulebookNameOf(encounter) == rulebookNameOf(before)) {
            encounter.rulebook = before.rulebook;
            continue;
        }
        // It names another rulebook now, or holds its own.
        if (Diagnostics unused; !disk.read->rulebook)
            attachRulebook(encounter, m_document.path().toStdString(), unused);
        origins.rulebook = disk.read->rulebook ? std::nullopt : contentsOf(encounter, FilePart::Rulebook);
        break;
    }
    const bool wasModified = m_document.isModified();
    m_document.reload(std::move(encounter), std::move(origins));
    if (!wasModified)
        m_document.history().setClean();
    markCleanIfUnedited();
    if (!names.isEmpty())
        emit noticed(tr("Reloaded %1, which another program changed. Undo brings back what was here.")
                         .arg(names.join(tr(" and "))));
}

QStringList DocumentFile::faults() const
{
    QStringList sentences;
    for (const FilePart part : fileParts)
        if (const QString path = pathOf(m_document, part); !path.isEmpty())
            if (const DiskCopy disk = diskCopyOf(path, part); !disk.read)
                sentences << faultOf(disk);
    return sentences;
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

// After an opening, a recovery or a save, either file may be newer than what the document has.
void DocumentFile::follow()
{
    for (DiskCopy& seen : m_seen)
        if (seen.read)
            seen = {};
    watch();
    m_watcher.settle();
}

void DocumentFile::watch()
{
    QStringList files{pathOf(m_document, FilePart::Encounter), pathOf(m_document, FilePart::Rulebook)};
    files.removeAll(QString());
    m_watcher.watch(files);
}

void DocumentFile::compare()
{
    watch();
    std::vector<FilePart> toReload;
    for (const FilePart part : fileParts) {
        const QString path = pathOf(m_document, part);
        const DiskCopy before =
            std::exchange(m_seen[indexOf(part)], path.isEmpty() ? DiskCopy() : diskCopyOf(path, part));
        const DiskCopy& disk = m_seen[indexOf(part)];
        if (path.isEmpty() || (before.path == path && before.exists == disk.exists && before.text == disk.text))
            continue;
        if (disk.read && !disk.holds(originOf(m_document, part)))
            emit m_document.interrupting();
        if (!disk.read) {
            // The window has the only good copy, so closing it must ask.
            if (part == FilePart::Encounter)
                m_document.history().resetClean();
            if (part == FilePart::Encounter || m_document.encounter().rulebook)
                emit noticed(faultOf(disk));
        } else if (disk.holds(originOf(m_document, part))) {
            markCleanIfUnedited();
        } else if (!wouldLoseEdits(part, disk)) {
            toReload.push_back(part);
        } else if (originOf(m_document, part) != "") {
            m_document.history().resetClean();
            emit conflicted(part);
        }
    }
    if (!toReload.empty())
        reload(toReload);
    listProblems();
}

bool DocumentFile::wouldLoseEdits(FilePart part, const DiskCopy& disk) const
{
    const bool changesRulebook =
        part == FilePart::Encounter && rulebookNameOf(*disk.read) != rulebookNameOf(m_document.encounter());
    return (isEdited(m_document, part) && disk.contents != contentsOf(m_document.encounter(), part))
        || (changesRulebook && isEdited(m_document, FilePart::Rulebook));
}

void DocumentFile::markCleanIfUnedited()
{
    if (m_seen[indexOf(FilePart::Encounter)].holds(m_document.origins().encounter)
        && std::ranges::none_of(fileParts, [this](FilePart part) { return isEdited(m_document, part); }))
        m_document.history().setClean();
}

void DocumentFile::listProblems()
{
    Diagnostics problems;
    for (const FilePart part : fileParts) {
        const DiskCopy& disk = m_seen[indexOf(part)];
        // A rulebook that was never read is the document's own error.
        if (!disk.problem || (part == FilePart::Rulebook && !m_document.encounter().rulebook))
            continue;
        const QString message = disk.read ? tr("%1, %2").arg(disk.name(), disk.problemText())
                                          : faultOf(disk) + ' ' + tr("What was read before is still in use");
        problems.push_back(warningAt({}, message.toStdString()));
    }
    m_document.setFileProblems(std::move(problems));
}

Result<void> writeExport(const Document& document, const QString& path, std::string_view bytes)
{
    return checkOutput(path.toStdString(), filesOf(document.encounter(), document.path().toStdString())).and_then([&] {
        return writeTextFile(path.toStdString(), bytes);
    });
}

} // namespace sandtable
