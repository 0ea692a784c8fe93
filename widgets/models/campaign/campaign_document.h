#pragma once

#include "core/lab/campaigns/campaign.h"
#include "widgets/models/document/autosave_copy.h"
#include "widgets/models/document/document.h"
#include "widgets/models/support/file_watcher.h"

namespace sandtable {

/// A project file and its undo history. It follows the file on the disk, and keeps a copy of unsaved work.
class CampaignDocument : public QObject {
    Q_OBJECT

public:
    /// Unsaved work that a crash left behind.
    struct Leftover {
        /// The copy itself.
        QString file;
        /// The project file that it came from.
        QString path;
        QString title;
    };

    /// Why the file cannot be written, or what writing it would lose.
    struct Obstacle {
        enum class Kind : std::uint8_t { Refused, Newer, Unreadable, Comments, Encoding };

        Kind kind = Kind::Refused;
        /// The fault, for Refused and Unreadable.
        QString cause = {};
        std::string textOnDisk = {};

        bool operator==(const Obstacle&) const = default;
    };

    /// If there is no such file, it starts with no encounters, and with everything carrying over.
    explicit CampaignDocument(const QString& path);
    ~CampaignDocument() override;
    Q_DISABLE_COPY_MOVE(CampaignDocument)

    const QString& path() const { return m_path; }
    QString title() const;
    const Campaign& campaign() const { return m_held.campaign; }
    /// Of the project file itself, and not of its encounters.
    Diagnostics problems() const;
    QUndoStack& history() { return m_history; }
    bool isModified() const { return !m_history.isClean(); }

    /// A change that changes nothing leaves no undo step.
    void edit(const QString& stepName, const std::function<void(Campaign&)>& change, Gesture gesture = Gesture{});
    /// Writes the file, unless something stands in the way. `accepted` is what the user has agreed to lose, which holds
    /// only while the file stays as it was.
    std::optional<Obstacle> save(const std::optional<Obstacle>& accepted = {});
    /// Takes what the file holds as one undo step, if it can be read.
    void reload();

    /// Newest first, without those of windows that are still open.
    static std::vector<Leftover> leftovers();
    static void removeLeftover(const Leftover& leftover);
    /// Takes it as an unsaved edit. The old copy goes once this document has made its own.
    void recover(const Leftover& leftover);
    /// For when the user has chosen to lose the changes.
    void discardAutosave() { m_copy.discard(); }

signals:
    /// The campaign has changed, or its problems have.
    void changed();
    /// News that needs no answer.
    void noticed(const QString& message);

private:
    class Step;

    struct OnDisk {
        bool exists = false;
        std::string text = {};
        /// Empty if it cannot be read.
        std::optional<Campaign> campaign = {};
        Diagnostics problems = {};
        bool isEncodingInDoubt = false;

        std::string contents() const;
    };

    struct Held {
        Campaign campaign;
        /// What the file held when this last agreed with it, as Sandtable would write it; empty if it never did.
        std::string origin = {};
    };

    OnDisk readDisk() const;
    std::optional<Obstacle> lossBySaving() const;
    bool isEdited() const;
    void compareWithDisk();
    bool writeAutosave();

    QString m_path;
    /// As last looked at, so that each change is dealt with once.
    OnDisk m_disk;
    Held m_held;
    FileWatcher m_watcher;
    AutosaveCopy m_copy;
    QUndoStack m_history;
};

} // namespace sandtable
