#include "widgets/models/document/save_plan.h"

#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/file_links.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "widgets/art/conversions.h"

#include <QDir>

namespace sandtable {
namespace {

using Kind = SaveObstacle::Kind;

bool isSameFile(const QString& one, const QString& other)
{
    return sandtable::isSameFile(one.toStdString(), other.toStdString());
}

QString unusedRulebookPath(const QFileInfo& encounter)
{
    return unusedPathFrom(encounter.dir().filePath(encounter.baseName() + "-rules"));
}

} // namespace

SavePlan::SavePlan(Document& document, SaveRequest request)
    : m_document(document)
    , m_request(std::move(request))
    , m_oldPath(document.path())
    , m_oldRulebookName(rulebookNameOf(document.encounter()))
    , m_saved(document.encounter())
{
    m_request.path = QFileInfo(m_request.path).absoluteFilePath();
    const QString rulebookPath = pathOf(document, FilePart::Rulebook);
    if (!m_saved.rulebook || isSameFile(m_request.rulebookPath, rulebookPath))
        m_request.rulebookPath.clear();
    if (m_saved.rulebook && rulebookPath.isEmpty() && m_request.rulebookPath.isEmpty())
        m_request.rulebookPath = unusedRulebookPath(QFileInfo(m_request.path));
    m_stories = document.storyFiles().unpack(m_saved, m_request.path);
    if (needsRelinking())
        relink(m_saved);
    addTargets();
}

bool SavePlan::needsRelinking() const
{
    return m_request.path != m_oldPath || !m_request.rulebookPath.isEmpty();
}

void SavePlan::relink(Encounter& encounter) const
{
    const std::string path = m_request.path.toStdString();
    Encounter before = encounter;
    if (m_request.path != m_oldPath)
        moveLinks(encounter, m_oldPath.toStdString(), path);
    if (!m_request.rulebookPath.isEmpty() && rulebookNameOf(before) == m_oldRulebookName)
        encounter.settings.values["rulebook"] = linkTo(m_request.rulebookPath.toStdString(), path);
    const std::vector<Settings*> named = allUnitSettings(before);
    const std::vector<Settings*> renamed = allUnitSettings(encounter);
    for (std::size_t index = 0; index < named.size(); ++index)
        if (const auto story = named[index]->values.find("story.file");
            story != named[index]->values.end() && m_stories.newNames.contains(toText(story->second)))
            renamed[index]->values["story.file"] = m_stories.newNames.at(toText(story->second));
}

void SavePlan::addTargets()
{
    const bool movesRulebook = !m_request.rulebookPath.isEmpty();
    if (m_saved.rulebook && (movesRulebook || isEdited(m_document, FilePart::Rulebook)))
        m_targets.push_back({FilePart::Rulebook,
                             movesRulebook ? m_request.rulebookPath : pathOf(m_document, FilePart::Rulebook),
                             writeRulebook(*m_saved.rulebook)});
    std::string contents = writeEncounter(m_saved);
    const bool isChanged = !isSameFile(m_request.path, m_oldPath) || contents != m_document.origins().encounter;
    // With no edit at all, a save can only mean to bring back a file that has gone or has been spoilt.
    if (isChanged || m_targets.empty() || !QFileInfo::exists(m_request.path))
        m_targets.push_back({FilePart::Encounter, m_request.path, std::move(contents)});
    std::erase_if(m_targets, [](const Target& target) {
        const DiskCopy disk = diskCopyOf(target.path, target.part);
        return disk.holds(target.contents) && (target.part == FilePart::Rulebook || !disk.read->rulebook);
    });
}

std::optional<SaveObstacle> SavePlan::refusalOf(const Target& target) const
{
    InputFiles others = filesOf(m_document.encounter(), m_oldPath.toStdString());
    const std::string own = pathOf(m_document, target.part).toStdString();
    std::erase_if(others, [&](const InputFile& file) { return file.path == own; });
    if (target.part == FilePart::Rulebook)
        others.push_back({m_request.path.toStdString(), "the encounter's own file"});
    Result<void> checked = checkOutput(target.path.toStdString(), others);
    if (checked && target.contents.size() > limits::encounterBytes) {
        checked = tl::make_unexpected(tooLarge(limits::encounterBytes));
        checked.error().file = target.path.toStdString();
    }
    if (checked)
        return std::nullopt;
    return SaveObstacle{.part = target.part, .refusal = checked.error()};
}

std::optional<SaveObstacle> SavePlan::lossBy(const Target& target) const
{
    // The dialog that chose any other file has asked about replacing it.
    if (!isSameFile(target.path, pathOf(m_document, target.part)))
        return std::nullopt;
    const DiskCopy disk = diskCopyOf(target.path, target.part);
    const auto coversIt = [&](const SaveObstacle& agreed) {
        return agreed.part == target.part && agreed.disk.text == disk.text;
    };
    if (!disk.exists || std::ranges::any_of(m_request.accepted, coversIt))
        return std::nullopt;
    if (!disk.holds(originOf(m_document, target.part)))
        return SaveObstacle{disk.read ? Kind::Newer : Kind::Unreadable, target.part, disk};
    if (hasComments(disk.text))
        return SaveObstacle{Kind::Comments, target.part, disk};
    return disk.problem ? std::optional(SaveObstacle{Kind::Encoding, target.part, disk}) : std::nullopt;
}

std::optional<SaveObstacle> SavePlan::write() const
{
    std::vector<FileContents> files = m_stories.files;
    for (const FileContents& file : files)
        QDir().mkpath(QFileInfo(toQt(file.path)).path());
    // The encounter is last, so that after a power cut it never names a file that is not there.
    for (const Target& target : m_targets)
        files.push_back({target.path.toStdString(), target.contents});
    const Result<void> written = writeFiles(files);
    if (written)
        return std::nullopt;
    for (const QString& folder : m_stories.folders)
        QDir(folder).removeRecursively();
    const bool isTheRulebooks = toQt(written.error().file) == pathOf(m_document, FilePart::Rulebook);
    return SaveObstacle{.part = isTheRulebooks ? FilePart::Rulebook : FilePart::Encounter, .refusal = written.error()};
}

std::optional<SaveObstacle> SavePlan::carryOut()
{
    // No question is asked for a save that would then be refused.
    for (const auto check : {&SavePlan::refusalOf, &SavePlan::lossBy})
        for (const Target& target : m_targets)
            if (std::optional<SaveObstacle> obstacle = (this->*check)(target))
                return obstacle;
    if (std::optional<SaveObstacle> failed = write())
        return failed;
    const std::function<void(Encounter&)> relinkAll = [this](Encounter& encounter) { relink(encounter); };
    m_document.markSaved(m_request.path, originsOf(m_saved, m_request.path), needsRelinking() ? relinkAll : nullptr);
    return std::nullopt;
}

QStringList SavePlan::paths() const
{
    QStringList paths;
    for (const Target& target : m_targets)
        paths.prepend(target.path);
    return paths;
}

} // namespace sandtable
