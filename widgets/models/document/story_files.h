#pragma once

#include "core/files/text/file_writing.h"
#include "core/scenario/scenario.h"
#include "core/scenario/story_shelf.h"
#include "widgets/models/support/file_watcher.h"

#include <QObject>

namespace sandtable {

/// What a save must write of the stories that a document carries.
struct UnpackedStories {
    std::vector<FileContents> files;
    /// One for each story, beside the encounter. None exists yet.
    QStringList folders;
    /// What each `story.file` becomes.
    std::map<std::string, std::string> newNames;
};

/// The text of the document's stories: read from disk and watched, or carried by a sample or a replay that has no
/// folder yet.
class StoryFiles : public QObject {
    Q_OBJECT

public:
    StoryFiles();

    void carry(StorySources sources) { m_carried = std::move(sources); }

    /// Also watches what it has read. The path is empty for an encounter that has no file.
    const StorySources& read(const Encounter& encounter, const QString& path);

    /// For an encounter that has no file yet, and is to be saved at that path. No file would be replaced.
    UnpackedStories unpack(Encounter encounter, const QString& path) const;

signals:
    /// Another program has changed a story.
    void changed();

private:
    std::optional<StorySource> carried(const std::string& name) const;
    StorySources load() const;
    void watch();

    StorySources m_carried;
    /// As last read.
    Encounter m_encounter;
    QString m_path;
    StorySources m_sources;
    FileWatcher m_watcher;
};

/// Those of a replay.
StorySources storiesOf(const Scenario& scenario);

} // namespace sandtable
