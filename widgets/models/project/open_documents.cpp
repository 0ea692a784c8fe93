#include "widgets/models/project/open_documents.h"

#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/paths.h"

#include <QDir>
#include <QScopedValueRollback>

namespace sandtable {
namespace {

std::optional<Rulebook> savedRulebookOf(const Document& document)
{
    Diagnostics unused;
    return readRulebook(document.origins().rulebook.value_or(""), unused);
}

// Another tab may have saved all that this one had changed.
void markCleanIfSaved(Document& document)
{
    if (document.isModified()
        && std::ranges::none_of(fileParts, [&](FilePart part) { return isEdited(document, part); })
        && diskCopyOf(document.path(), FilePart::Encounter).holds(document.origins().encounter))
        document.history().setClean();
}

} // namespace

QString canonicalPath(const QString& path)
{
    if (path.isEmpty())
        return {};
    const QFileInfo file(path);
    const auto spelled = [](const QString& found) {
        return QString::fromStdString(spelledAsOnDisk(found.toStdString()));
    };
    if (file.isDir())
        return spelled(file.canonicalFilePath());
    const QString folder = file.dir().canonicalPath();
    return folder.isEmpty() ? QDir::cleanPath(file.absoluteFilePath())
                            : spelled(QDir(folder).filePath(file.fileName()));
}

QString followingStepName()
{
    return OpenDocuments::tr("Follow a Renaming");
}

OpenDocuments::OpenDocuments()
{
    m_settling.setSingleShot(true);
    connect(&m_settling, &QTimer::timeout, this, &OpenDocuments::settle);
}

void OpenDocuments::add(Document& document)
{
    m_members.push_back({&document});
    connect(&document, &Document::opened, this, [this, &document] { memberOf(document).rulebookPath.clear(); });
    connect(&document, &Document::changed, this, [this, &document](Document::Change change) {
        if (change.touchesFields)
            share(document);
    });
    connect(&document, &Document::saved, this, [this, &document] { share(document); });
    const auto settleSoon = [this] { m_settling.start(); };
    connect(&document, &Document::checked, this, settleSoon);
    connect(&document, &Document::pathChanged, this, settleSoon);
    connect(&document.history(), &QUndoStack::cleanChanged, this, settleSoon);
}

void OpenDocuments::remove(Document& document)
{
    document.disconnect(this);
    document.history().disconnect(this);
    std::erase_if(m_members, [&](const Member& member) { return member.document == &document; });
    m_settling.start();
}

void OpenDocuments::discardChanges(Document& document)
{
    if (!document.isModified() || othersSharingWith(memberOf(document)).empty())
        return;
    // One at a time, so that the others can tell a renaming and follow it back.
    for (std::vector<Change> unsaved = memberOf(document).unsaved; !unsaved.empty(); unsaved.pop_back()) {
        Rulebook without = document.encounter().rulebook.value();
        carryChanges(unsaved.back().after, unsaved.back().before, without);
        document.adoptRulebook(std::move(without), document.origins().rulebook.value());
        share(document);
    }
    const std::vector<Member*> others = othersSharingWith(memberOf(document));
    const std::optional<Rulebook> saved = savedRulebookOf(document);
    if (saved && std::ranges::none_of(others, [](const Member* other) { return other->document->isModified(); })) {
        document.adoptRulebook(*saved, document.origins().rulebook.value());
        share(document);
    }
}

std::vector<Document*> OpenDocuments::all() const
{
    std::vector<Document*> documents;
    std::ranges::transform(m_members, std::back_inserter(documents), &Member::document);
    return documents;
}

Document* OpenDocuments::find(const QString& path) const
{
    const QString wanted = canonicalPath(path);
    const auto found = std::ranges::find_if(
        m_members, [&](const Member& member) { return canonicalPath(member.document->path()) == wanted; });
    return found != m_members.end() && !wanted.isEmpty() ? found->document : nullptr;
}

Document* OpenDocuments::holderOf(const QString& rulebookPath) const
{
    const auto found = std::ranges::find(m_members, canonicalPath(rulebookPath), &Member::rulebookPath);
    return found != m_members.end() && !rulebookPath.isEmpty() ? found->document : nullptr;
}

bool OpenDocuments::shouldAskAbout(const DiskCopy& rulebook)
{
    return std::exchange(m_asked[canonicalPath(rulebook.path)], rulebook.text) != rulebook.text;
}

OpenDocuments::Member& OpenDocuments::memberOf(const Document& document)
{
    return *std::ranges::find(m_members, &document, &Member::document);
}

std::vector<OpenDocuments::Member*> OpenDocuments::othersSharingWith(const Member& member)
{
    std::vector<Member*> others;
    for (Member& other : m_members)
        if (&other != &member && !member.rulebookPath.isEmpty() && other.rulebookPath == member.rulebookPath)
            others.push_back(&other);
    return others;
}

// Only recovered work arrives with changes of its own.
void OpenDocuments::join(Document& document, const Document& holder)
{
    const bool hasChanges = isEdited(document, FilePart::Rulebook);
    if (hasChanges && !isEdited(holder, FilePart::Rulebook))
        return;
    Rulebook joined = holder.encounter().rulebook.value();
    if (hasChanges)
        carryChanges(savedRulebookOf(document).value_or(joined), document.encounter().rulebook.value(), joined);
    document.adoptRulebook(std::move(joined), holder.origins().rulebook.value());
}

void OpenDocuments::noteOwnChange(Member& member, const Rulebook& now)
{
    if (member.rulebook == now)
        return;
    Change* last = member.unsaved.empty() ? nullptr : &member.unsaved.back();
    const bool goesOn = last != nullptr && last->after == member.rulebook && !renamingBetween(last->before, last->after)
        && !renamingBetween(member.rulebook, now);
    if (goesOn)
        last->after = now;
    else
        member.unsaved.push_back({member.rulebook, now});
}

void OpenDocuments::handOver(const Member& from, Member& to, const std::optional<Renaming>& renaming)
{
    const bool hasNewOrigin = std::exchange(to.origin, from.origin) != from.origin;
    if (!hasNewOrigin && to.rulebook == from.rulebook)
        return;
    if (renaming)
        emit to.document->interrupting();
    to.rulebook = from.rulebook;
    to.document->adoptRulebook(from.rulebook, from.origin);
    if (renaming)
        to.document->edit(followingStepName(), [&](Encounter& edited) { followRenaming(edited, *renaming); });
    if (hasNewOrigin)
        to.unsaved.clear();
    if (hasNewOrigin || renaming)
        markCleanIfSaved(*to.document);
}

void OpenDocuments::share(Document& document)
{
    if (m_isSharing)
        return;
    const QScopedValueRollback sharing(m_isSharing, true);
    Member& member = memberOf(document);
    const std::optional<Rulebook>& rulebook = document.encounter().rulebook;
    const QString path = rulebook ? canonicalPath(pathOf(document, FilePart::Rulebook)) : QString();
    const bool joins = std::exchange(member.rulebookPath, path) != path;
    if (path.isEmpty())
        return;
    const std::vector<Member*> others = othersSharingWith(member);
    if (joins && !others.empty())
        join(document, *others.front()->document);
    const std::optional<Renaming> renaming = joins ? std::nullopt : renamingBetween(member.rulebook, *rulebook);
    if (const std::string origin = document.origins().rulebook.value();
        std::exchange(member.origin, origin) != origin || joins)
        member.unsaved.clear();
    else
        noteOwnChange(member, *rulebook);
    member.rulebook = *rulebook;
    for (Member* other : others)
        handOver(member, *other, renaming);
    if (renaming)
        emit renamed(path, *renaming);
    m_settling.start();
}

// Undoing in one tab can leave another's change behind, with every history at its saved step.
void OpenDocuments::settle()
{
    for (const Member& member : m_members) {
        const auto answersForIt = [&](const Member& other) {
            return other.rulebookPath == member.rulebookPath && other.document->isModified();
        };
        if (!member.rulebookPath.isEmpty() && holderOf(member.rulebookPath) == member.document
            && std::ranges::none_of(m_members, answersForIt) && isEdited(*member.document, FilePart::Rulebook))
            member.document->history().resetClean();
    }
    emit changed();
}

} // namespace sandtable
