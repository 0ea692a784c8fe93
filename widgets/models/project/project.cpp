#include "widgets/models/project/project.h"

#include "core/files/encounters/rulebook_file.h"
#include "widgets/art/conversions.h"

#include <QCollator>
#include <QDir>

namespace sandtable {
namespace {

// So that a word or a number is listed once it has been typed, and not at each key.
constexpr int refreshDelayMs = 200;

} // namespace

Project::Project(OpenDocuments& documents)
    : m_documents(documents)
    , m_watcher([this] { rescan(); })
{
    m_refreshing.setSingleShot(true);
    m_refreshing.setInterval(refreshDelayMs);
    connect(&m_refreshing, &QTimer::timeout, this, &Project::refresh);
    connect(&documents, &OpenDocuments::changed, &m_refreshing, qOverload<>(&QTimer::start));
}

void Project::open(const QString& folder)
{
    m_job.cancel();
    m_folder = canonicalPath(folder);
    m_scan = {};
    m_watcher.watch({});
    refresh();
    rescan();
    emit opened();
}

void Project::rescan()
{
    m_isScanning = !m_folder.isEmpty();
    if (m_isScanning)
        m_job.start([this, folder = m_folder, before = m_scan](const std::stop_token& stop, const auto& post) {
            post([this, scan = scanFolder(folder, before, stop)] { takeScan(scan); });
        });
}

void Project::takeScan(FolderScan scan)
{
    m_scan = std::move(scan);
    m_isScanning = false;
    QStringList watched = m_scan.folders;
    for (const auto& [path, file] : m_scan.files)
        watched << path;
    m_watcher.renew(watched);
    refresh();
    emit scanned();
}

QString Project::name() const
{
    return QDir(m_folder).dirName();
}

const ProjectFile* Project::find(const QString& path) const
{
    auto place = m_places.find(path);
    if (place == m_places.end())
        place = m_places.find(canonicalPath(path));
    return place != m_places.end() ? &m_files[place->second] : nullptr;
}

bool Project::holds(const QString& path) const
{
    return !m_folder.isEmpty() && canonicalPath(path).startsWith(m_folder + '/');
}

QString Project::rulebookOf(const QString& path) const
{
    const auto rulebook = m_rulebookPaths.find(path);
    return rulebook != m_rulebookPaths.end() ? rulebook->second : QString();
}

QStringList Project::usersOf(const QString& path) const
{
    const ProjectFile* used = find(path);
    const bool isRulebook = used != nullptr && used->kind == ProjectFile::Kind::Rulebook;
    QStringList users;
    for (const ProjectFile& file : m_files) {
        if (rulebookOf(file.path) == path || (!isRulebook && stagesOf(file.path).contains(path)))
            users << file.path;
    }
    return users;
}

const QStringList& Project::stagesOf(const QString& path) const
{
    const auto unsaved = m_unsavedStages.find(path);
    return unsaved != m_unsavedStages.end() ? unsaved->second : m_scan.files.at(path).stages;
}

void Project::setUnsavedStages(const QString& path, std::optional<QStringList> stages)
{
    if (stages)
        m_unsavedStages[canonicalPath(path)] = std::move(*stages);
    else if (m_unsavedStages.erase(canonicalPath(path)) == 0)
        return;
    m_refreshing.start();
}

int Project::stageOf(const QString& path) const
{
    for (const ProjectFile& file : m_files) {
        if (file.kind != ProjectFile::Kind::Campaign)
            break;
        if (const qsizetype index = stagesOf(file.path).indexOf(path); index >= 0)
            return static_cast<int>(index) + 1;
    }
    return 0;
}

void Project::refresh()
{
    const QStringList wereModified = std::exchange(m_modified, {});
    for (const auto& [path, stages] : m_unsavedStages)
        m_modified << path;
    std::map<QString, const Document*> open;
    for (const Document* document : m_documents.all())
        open[canonicalPath(document->path())] = document;
    std::map<QString, ProjectFile> rulebooks;
    for (const auto& [path, scanned] : m_scan.files)
        if (scanned.kind == ProjectFile::Kind::Rulebook)
            rulebooks[path] = rulebookNow(scanned);

    m_rulebookPaths.clear();
    std::vector<ProjectFile> files;
    for (const auto& [path, scanned] : m_scan.files) {
        if (scanned.kind == ProjectFile::Kind::Encounter) {
            const Document* document = open[path];
            m_rulebookPaths[path] =
                document != nullptr ? canonicalPath(pathOf(*document, FilePart::Rulebook)) : scanned.rulebookPath;
            if (document != nullptr && document->isModified())
                m_modified << path;
            files.push_back(encounterNow(scanned, document, rulebooks));
        } else if (scanned.kind == ProjectFile::Kind::Rulebook) {
            files.push_back(rulebooks[path]);
        } else if (scanned.isInFolder) {
            files.push_back(campaignNow(scanned));
        }
    }
    publish(std::move(files));
    if (m_modified != wereModified || !m_unsavedStages.empty())
        emit modifiedChanged();
}

ProjectFile Project::rulebookNow(const ScannedFile& scanned)
{
    ProjectFile file = scanned;
    const Document* holder = m_documents.holderOf(file.path);
    if (holder == nullptr || holder->encounter().rulebook == file.encounter->rulebook)
        return file;
    m_modified << file.path;
    const Rulebook& edited = holder->encounter().rulebook.value();
    if (const ProjectFile* listed = find(file.path);
        listed != nullptr && listed->encounter && listed->encounter->rulebook == edited)
        return *listed;
    Encounter alone;
    alone.rulebook = edited;
    file.title = titleOf(edited.settings, file.path);
    file.encounter = std::make_shared<const Encounter>(std::move(alone));
    file.problems = checkRulebook(writeRulebook(edited), file.path.toStdString());
    return file;
}

ProjectFile Project::encounterNow(const ScannedFile& scanned, const Document* document,
                                  const std::map<QString, ProjectFile>& rulebooks) const
{
    Encounter now = document != nullptr ? document->encounter() : *scanned.encounter;
    if (const auto rulebook = rulebooks.find(scanned.rulebookPath); document == nullptr && rulebook != rulebooks.end())
        now.rulebook = rulebook->second.encounter->rulebook;
    // Those who follow the project tell a change by the pointer.
    if (const ProjectFile* listed = find(scanned.path);
        listed != nullptr && listed->kind == scanned.kind && *listed->encounter == now)
        return *listed;
    const QString title = titleOf(now.settings, scanned.path);
    return {scanned.path, scanned.kind, title, std::make_shared<const Encounter>(std::move(now))};
}

ProjectFile Project::campaignNow(const ScannedFile& scanned) const
{
    ProjectFile file = scanned;
    for (const QString& stage : stagesOf(scanned.path)) {
        const auto known = m_scan.files.find(stage);
        const bool isKnown = known != m_scan.files.end();
        if (isKnown ? known->second.kind == ProjectFile::Kind::Encounter : QFileInfo::exists(stage))
            continue;
        const QString fault = isKnown ? tr("%1 cannot be opened as an encounter") : tr("%1 is missing");
        file.problems.push_back(errorAt({}, fault.arg(QFileInfo(stage).fileName()).toStdString()));
    }
    return file;
}

void Project::publish(std::vector<ProjectFile> files)
{
    // "wave-2" before "wave-10".
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::ranges::sort(files, [&](const ProjectFile& one, const ProjectFile& other) {
        return one.kind != other.kind ? one.kind < other.kind : collator(one.path, other.path);
    });
    const bool isSameList = std::ranges::equal(files, m_files, [](const ProjectFile& one, const ProjectFile& other) {
        return one.path == other.path && one.kind == other.kind;
    });
    QStringList changed;
    for (const ProjectFile& file : files) {
        const auto place = m_places.find(file.path);
        const ProjectFile* old = place != m_places.end() ? &m_files[place->second] : nullptr;
        if (old != nullptr
            && (old->encounter != file.encounter || old->title != file.title || old->problems != file.problems))
            changed << file.path;
    }
    m_files = std::move(files);
    m_places.clear();
    for (std::size_t index = 0; index < m_files.size(); ++index)
        m_places[m_files[index].path] = index;
    if (!isSameList)
        emit listChanged();
    for (const QString& path : changed)
        emit fileChanged(path);
}

} // namespace sandtable
