#pragma once

#include "core/files/text/file_writing.h"
#include "widgets/models/document/disk_copy.h"

namespace sandtable {

/// Why a file cannot be written, or what writing it would lose.
struct SaveObstacle {
    enum class Kind : std::uint8_t { Refused, Newer, Unreadable, Comments, Encoding };

    Kind kind = Kind::Refused;
    FilePart part = FilePart::Encounter;
    DiskCopy disk = {};
    Diagnostic refusal = {};
};

struct SaveRequest {
    QString path;
    /// Empty for where it is.
    QString rulebookPath = {};
    /// What the user has agreed to lose. That holds only while the file stays as it was.
    std::vector<SaveObstacle> accepted = {};
};

/// One save of an encounter, its rulebook and the stories that it carries: only the files that the user has changed,
/// and all of them or none. A rulebook or a story that has no file is given one beside the encounter.
class SavePlan {
public:
    SavePlan(Document& document, SaveRequest request);

    /// What stands in the way. If nothing does, the files are written and the document counts as saved.
    std::optional<SaveObstacle> carryOut();
    /// The encounter's file and the rulebook's, as far as they are written.
    QStringList paths() const;

private:
    struct Target {
        FilePart part;
        QString path;
        std::string contents;
    };

    bool needsRelinking() const;
    void relink(Encounter& encounter) const;
    void addTargets();
    std::optional<SaveObstacle> refusalOf(const Target& target) const;
    std::optional<SaveObstacle> lossBy(const Target& target) const;
    std::optional<SaveObstacle> write() const;

    Document& m_document;
    SaveRequest m_request;
    QString m_oldPath;
    std::string m_oldRulebookName;
    UnpackedStories m_stories;
    Encounter m_saved;
    std::vector<Target> m_targets;
};

} // namespace sandtable
