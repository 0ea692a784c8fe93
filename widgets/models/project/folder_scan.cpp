#include "widgets/models/project/folder_scan.h"

#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/studies/mission_folder.h"
#include "widgets/art/conversions.h"
#include "widgets/models/project/open_documents.h"

#include <QCoreApplication>
#include <QDirIterator>

namespace sandtable {
namespace {

using FileKind = ProjectFile::Kind;

void takeEncounter(ScannedFile& file, const std::string& text)
{
    std::optional<Encounter> encounter = readEncounter(text, file.problems);
    if (!encounter)
        return;
    file.kind = FileKind::Encounter;
    file.title = titleOf(encounter->settings, file.path);
    if (!encounter->rulebook)
        file.rulebookPath = canonicalPath(toQt(rulebookPathOf(*encounter, file.path.toStdString())));
    file.encounter = std::make_shared<const Encounter>(std::move(*encounter));
    // Checking it finds these again.
    file.problems.clear();
}

void takeRulebook(ScannedFile& file, const std::string& text)
{
    file.problems = checkRulebook(text, file.path.toStdString());
    Diagnostics unused;
    Encounter holder;
    holder.rulebook = readRulebook(text, unused);
    if (!holder.rulebook)
        return;
    file.kind = FileKind::Rulebook;
    file.title = titleOf(holder.rulebook->settings, file.path);
    file.encounter = std::make_shared<const Encounter>(std::move(holder));
}

void takeCampaign(ScannedFile& file, const std::string& text)
{
    const std::optional<Campaign> campaign = readCampaign(text, file.problems);
    if (!campaign)
        return;
    file.kind = FileKind::Campaign;
    file.title = campaign->name.empty() ? QCoreApplication::translate("sandtable::Project", "Campaign")
                                        : toQt(campaign->name).simplified();
    file.stages = stagePathsOf(*campaign, file.path);
}

// Empty for a file of Sandtable's that is no part of a project.
std::optional<ScannedFile> readScanned(const QFileInfo& info)
{
    ScannedFile file{
        {.path = canonicalPath(info.filePath()), .title = info.fileName()}, info.lastModified(), info.size()};
    const Result<std::string> text = readOrdinaryFile(file.path.toStdString());
    if (!text)
        file.problems = {text.error()};
    else if (onlyHoldsAnEncounter(*text))
        return std::nullopt;
    else if (namesFormat(*text, encounterFormat))
        takeEncounter(file, *text);
    else if (namesFormat(*text, rulebookFormat))
        takeRulebook(file, *text);
    else if (namesFormat(*text, campaignFormat))
        takeCampaign(file, *text);
    else
        file.problems = {warningAt({}, "not a Sandtable encounter, rulebook or campaign")};
    return file;
}

void addScanned(FolderScan& scan, const QFileInfo& info, const FolderScan& before, bool isInFolder)
{
    const auto known = before.files.find(canonicalPath(info.filePath()));
    const bool isUnchanged = known != before.files.end() && known->second.changedAt == info.lastModified()
        && known->second.size == info.size();
    if (std::optional<ScannedFile> file = isUnchanged ? std::optional(known->second) : readScanned(info)) {
        file->isInFolder = isInFolder;
        scan.files.emplace(file->path, *file);
    }
}

// A long battle's would be listed as too large to read.
bool isNamedAsARecording(const QString& name)
{
    return name.endsWith(".replay.json") || name.endsWith(".fight.json");
}

} // namespace

FolderScan scanFolder(const QString& folder, const FolderScan& before, const std::stop_token& stop)
{
    FolderScan scan{.files = {}, .folders = {folder}};
    QDirIterator entries(folder, QDir::Files | QDir::Dirs | QDir::System | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    for (int seen = 0; entries.hasNext() && !stop.stop_requested(); ++seen) {
        if (seen == mostFolderEntries || std::ssize(scan.files) == mostProjectFiles) {
            scan.isCutShort = true;
            break;
        }
        const QFileInfo entry = entries.nextFileInfo();
        if (entry.isDir() && scan.folders.size() < mostProjectFiles)
            scan.folders << entry.filePath();
        else if (!entry.isDir() && entry.suffix().toLower() == "json" && !isNamedAsARecording(entry.fileName()))
            addScanned(scan, entry, before, true);
    }
    QStringList rulebooks;
    for (const auto& [path, file] : scan.files)
        rulebooks << file.rulebookPath;
    for (const QString& path : rulebooks)
        if (!scan.files.contains(path) && QFileInfo(path).isFile())
            addScanned(scan, QFileInfo(path), before, false);
    return scan;
}

QStringList stagePathsOf(const Campaign& campaign, const QString& path)
{
    QStringList paths;
    for (const CampaignStage& stage : campaign.stages)
        paths << canonicalPath(toQt(pathBeside(path.toStdString(), stage.file)));
    return paths;
}

QString titleOf(const Settings& settings, const QString& path)
{
    const auto name = settings.values.find("name");
    const QString title = name != settings.values.end() ? toQt(toText(name->second)).simplified() : QString();
    return title.isEmpty() ? QFileInfo(path).completeBaseName() : title;
}

} // namespace sandtable
