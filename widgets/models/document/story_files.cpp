#include "widgets/models/document/story_files.h"

#include "core/files/encounters/story_files.h"
#include "widgets/art/conversions.h"
#include "widgets/models/support/bundled.h"

#include <QDir>
#include <QFile>

namespace sandtable {
namespace {

QString unusedName(const QDir& folder, const QString& wanted, const QStringList& takenPaths)
{
    QString name = wanted;
    for (int number = 2; folder.exists(name) || takenPaths.contains(folder.filePath(name)); ++number)
        name = QString("%1-%2").arg(wanted).arg(number);
    return name;
}

} // namespace

StoryFiles::StoryFiles()
    : m_watcher([this] {
        watch();
        if (load() != m_sources)
            emit changed();
    })
{
}

const StorySources& StoryFiles::read(const Encounter& encounter, const QString& path)
{
    m_encounter = {.settings = {}, .map = {}, .unitTypes = encounter.unitTypes, .units = encounter.units};
    m_path = path;
    m_sources = load();
    watch();
    return m_sources;
}

UnpackedStories StoryFiles::unpack(Encounter encounter, const QString& path) const
{
    const QDir beside = QFileInfo(path).dir();
    UnpackedStories unpacked;
    for (const Settings* settings : allUnitSettings(encounter)) {
        const auto file = settings->values.find("story.file");
        const std::string name = file != settings->values.end() ? toText(file->second) : "";
        const std::optional<StorySource> source = carried(name);
        if (!source || unpacked.newNames.contains(name))
            continue;
        const QString folder = unusedName(beside, QFileInfo(path).baseName() + "-story", unpacked.folders);
        unpacked.folders << beside.filePath(folder);
        unpacked.newNames[name] = folder.toStdString() + '/' + source->main;
        for (const auto& [part, text] : source->files)
            unpacked.files.push_back({pathBeside(unpacked.folders.back().toStdString() + '/', part), text});
    }
    return unpacked;
}

std::optional<StorySource> StoryFiles::carried(const std::string& name) const
{
    if (!m_path.isEmpty() || name.empty())
        return std::nullopt;
    const auto known = m_carried.find(name);
    Result<StorySource> source =
        known != m_carried.end() ? known->second : readStory(":/samples/" + name, readResource);
    if (!source)
        return std::nullopt;
    source->folder.clear();
    return *source;
}

StorySources StoryFiles::load() const
{
    StorySources sources = readStories(m_encounter, m_path.toStdString());
    for (auto& [name, source] : sources)
        if (std::optional<StorySource> own = carried(name))
            source = std::move(*own);
    return sources;
}

void StoryFiles::watch()
{
    QStringList files;
    for (const auto& [name, source] : m_sources) {
        if (!source)
            files << toQt(source.error().file);
        if (!source || carried(name))
            continue;
        for (const auto* names : {&source->files, &source->refusals})
            for (const auto& [file, text] : *names)
                if (staysInFolder(file))
                    files << toQt(source->folder + file);
    }
    m_watcher.watch(files);
}

StorySources storiesOf(const Scenario& scenario)
{
    StorySources sources;
    for (const UnitId id : scenario.unitIds())
        if (const ScenarioUnit& unit = scenario.unit(id); unit.dialogue)
            sources.emplace(unit.spec.story.file, unit.dialogue->source());
    return sources;
}

} // namespace sandtable
