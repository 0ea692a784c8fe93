#include "widgets/models/project/new_files.h"

#include "core/editing/map_edits.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "widgets/art/conversions.h"
#include "widgets/models/document/disk_copy.h"
#include "widgets/models/support/bundled.h"

#include <QDir>
#include <QRegularExpression>

namespace sandtable {
namespace {

Result<void> fillNewFolder(const QString& folder, const std::vector<FileContents>& files)
{
    if (QDir(folder).exists() && !QDir(folder).isEmpty())
        return failureIn(folder.toStdString(), "this folder has files in it already; choose another name, or open it");
    if (!QDir().mkpath(folder))
        return failureIn(folder.toStdString(), "this folder cannot be made: " + lastSystemError());
    return writeFiles(files);
}

} // namespace

QString fileStemFor(const QString& title)
{
    static const QRegularExpression odd(R"([^\p{L}\p{N}]+)");
    const QString stem = title.toLower().split(odd, Qt::SkipEmptyParts).join('-').left(60);
    if (stem.isEmpty())
        return "untitled";
    return faultOfFileName(stem).isEmpty() ? stem : stem + "-1";
}

QString faultOfFileName(const QString& name)
{
    static const QRegularExpression unfit(R"(^\s*\.|[/\\:*?"<>|])");
    static const QRegularExpression device(R"(^\s*(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    if (name.contains(unfit))
        return tr("cannot begin with a dot, or have any of / \\ : * ? \" < > |");
    return name.contains(device) ? tr("cannot be that, which Windows keeps for a device") : QString();
}

QString unusedPathFor(const QString& folder, const QString& title)
{
    return unusedPathFrom(QDir(folder).filePath(fileStemFor(title)));
}

Result<void> createProject(const QString& folder, Rulebook rulebook)
{
    rulebook.settings.values["name"] = tr("%1 Rules").arg(QDir(folder).dirName().left(40)).toStdString();
    giveNewDefaults(rulebook);
    return fillNewFolder(folder, {{QDir(folder).filePath("rules.json").toStdString(), writeRulebook(rulebook)}});
}

const std::vector<SampleCampaign>& sampleCampaigns()
{
    static const std::vector<SampleCampaign> all = [] {
        std::vector<SampleCampaign> found;
        for (const QFileInfo& entry : QDir(":/campaigns").entryInfoList(QDir::Dirs)) {
            const QDir folder(entry.filePath());
            Diagnostics unused;
            const Campaign campaign =
                readCampaign(readResource(folder.filePath(toQt(campaignFileName)).toStdString()).value(), unused)
                    .value();
            found.push_back({folder.path(), toQt(campaign.name), toQt(campaign.description),
                             bundledEncounter(folder.filePath(toQt(campaign.stages.back().file)))});
        }
        return found;
    }();
    return all;
}

Result<void> copyProject(const SampleCampaign& sample, const QString& folder)
{
    std::vector<FileContents> files;
    for (const QFileInfo& file : QDir(sample.folder).entryInfoList(QDir::Files))
        files.push_back({QDir(folder).filePath(file.fileName()).toStdString(),
                         readResource(file.filePath().toStdString()).value()});
    return fillNewFolder(folder, files);
}

} // namespace sandtable
