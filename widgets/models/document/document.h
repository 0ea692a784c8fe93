#pragma once

#include "core/editing/patch.h"
#include "core/scenario/scenario.h"
#include "widgets/art/art.h"
#include "widgets/models/document/story_files.h"
#include "widgets/models/support/background_job.h"

#include <QObject>
#include <QTimer>
#include <QUndoStack>

#include <functional>

namespace sandtable {

/// Edits that share a gesture, and follow one another, are one undo step: a stroke, or typing in one field.
struct Gesture {
    /// 0 for an edit that stands alone.
    std::uint64_t number = 0;

    bool operator==(const Gesture&) const = default;
};
Gesture newGesture();

/// What the document's files held when it last agreed with them, as Sandtable would write it. Whatever differs from
/// this in the document is the user's edit, and whatever differs on the disk is somebody else's.
struct Origins {
    /// Empty text where it is not known.
    std::string encounter;
    /// None if the rulebook came from no file of the user's, as a sample's or a replay's does.
    std::optional<std::string> rulebook;
};
/// For an encounter that has just been read from that path, which may be empty.
Origins originsOf(const Encounter& encounter, const QString& path);

/// The open encounter and its undo history, with all that follows from it alone: its units as resolved, its problems
/// and its scenario.
class Document : public QObject {
    Q_OBJECT

public:
    struct Change {
        /// False when only terrain has changed.
        bool touchesFields = true;
        /// More of the same undo step.
        bool continuesStep = false;
    };

    Document();

    /// Replaces everything and forgets the history. The path is empty for an encounter that has no file.
    void reset(Encounter encounter, const QString& path, StorySources carried = {},
               std::optional<Origins> origins = {});
    /// The only way to edit the encounter. A change that changes nothing leaves no undo step. One that names
    /// another rulebook reads it.
    void edit(const QString& stepName, const std::function<void(Encounter&)>& change, Gesture gesture = Gesture{});
    /// Takes what another program wrote. Undoing that also takes back the origins, so that it never counts as an edit.
    void reload(Encounter encounter, Origins origins);
    /// Notes a save. `relink` suits an encounter's links to where it now is, and is applied to every undo step too.
    void markSaved(const QString& path, Origins origins, const std::function<void(Encounter&)>& relink);
    /// Takes the rulebook as another document that shares it has it, with no undo step.
    void adoptRulebook(Rulebook rulebook, std::string origin);
    /// While it is out of view, an adopted rulebook is neither checked nor announced by `changed`.
    void setInView(bool isInView);
    /// For a file that has been renamed within its folder.
    void setPath(const QString& path);
    /// Warnings about the files themselves, to be listed among the problems.
    void setFileProblems(Diagnostics problems);
    /// Undoes the last step for good, if it is this gesture's.
    void abandon(Gesture gesture);
    /// Reads users' own pictures again.
    void reloadSprites();

    const Encounter& encounter() const { return m_encounter; }
    QUndoStack& history() { return m_history; }
    bool isModified() const { return !m_history.isClean(); }
    const QString& path() const { return m_path; }
    const Origins& origins() const { return m_origins; }
    /// What the encounter's own paths are counted from; empty while it has no file.
    QString folder() const;
    QString title() const;

    /// In list order.
    std::span<const UnitSpec> units() const { return m_units; }
    std::span<const UnitArt> unitArt() const { return m_unitArt; }
    SpriteStore& sprites() { return m_sprites; }

    /// Null while the encounter has errors, and between an edit and its check.
    const ScenarioPtr& scenario() const { return m_scenario; }
    const Diagnostics& problems() const { return m_problems; }
    const OpenedStories& stories() const { return m_stories; }
    const StoryFiles& storyFiles() const { return m_storyFiles; }
    bool isCheckPending() const { return m_checkTimer.isActive() || m_isOpeningStories; }

signals:
    /// Another encounter has been opened. `changed` and `checked` follow.
    void opened();
    void changed(sandtable::Document::Change change);
    /// The scenario and the problems are up to date again.
    void checked();
    void pathChanged();
    void saved();
    void rulebookAdopted();
    /// A step that is not the user's may follow, such as a reload.
    void interrupting();
    void spritesReloaded();

private:
    class Step;

    void announceRulebook();
    void apply(Patch& patch, bool continuesStep);
    void resolveUnits();
    void outdate();
    void check();
    void finishCheck(OpenedStories stories);

    Encounter m_encounter;
    QString m_path;
    Origins m_origins;
    Diagnostics m_fileProblems;
    std::vector<UnitSpec> m_units;
    std::vector<UnitArt> m_unitArt;
    SpriteStore m_sprites;
    ScenarioPtr m_scenario;
    Diagnostics m_problems;
    QTimer m_checkTimer;
    StoryFiles m_storyFiles;
    StoryShelf m_shelf;
    OpenedStories m_stories;
    bool m_isOpeningStories = false;
    BackgroundJob m_storyJob;
    Gesture m_lastGesture = Gesture{};
    bool m_isAbandoning = false;
    bool m_isInView = true;
    bool m_hasUnannouncedRulebook = false;
    QUndoStack m_history;
};

} // namespace sandtable
