#pragma once

#include "core/editing/rulebook_changes.h"
#include "widgets/models/document/disk_copy.h"

namespace sandtable {

/// The path with its folder resolved. A link to a file stays a name of its own, since its paths count from where it is.
QString canonicalPath(const QString& path);

/// Of the undo step with which a document follows a renaming elsewhere.
QString followingStepName();

/// The documents of a window's tabs. Those that use one rulebook file always hold the same version of it, and while
/// that is not saved, at least one of them counts as modified.
class OpenDocuments : public QObject {
    Q_OBJECT

public:
    OpenDocuments();

    void add(Document& document);
    void remove(Document& document);
    /// Takes its unsaved changes to the rulebook back from the others too.
    void discardChanges(Document& document);

    std::vector<Document*> all() const;
    /// Null if that file is not open.
    Document* find(const QString& path) const;
    /// One of those that use that rulebook file; null if none does.
    Document* holderOf(const QString& rulebookPath) const;
    /// False if it has been asked already, since every document that uses the file hears of its change.
    bool shouldAskAbout(const DiskCopy& rulebook);

signals:
    /// Sent once for a burst of changes.
    void changed();
    /// The open documents have followed it already.
    void renamed(const QString& rulebookPath, const sandtable::Renaming& renaming);

private:
    struct Change {
        Rulebook before;
        Rulebook after;
    };

    struct Member {
        Document* document = nullptr;
        /// Of the rulebook's file, as last seen; empty for none.
        QString rulebookPath = {};
        /// As last seen.
        Rulebook rulebook = {};
        std::string origin = {};
        /// What this document has done to it since it last agreed with its file.
        std::vector<Change> unsaved = {};
    };

    Member& memberOf(const Document& document);
    std::vector<Member*> othersSharingWith(const Member& member);
    void share(Document& document);
    static void noteOwnChange(Member& member, const Rulebook& now);
    static void handOver(const Member& from, Member& to, const std::optional<Renaming>& renaming);
    static void join(Document& document, const Document& holder);
    void settle();

    std::vector<Member> m_members;
    bool m_isSharing = false;
    QTimer m_settling;
    /// By path, the text that was last asked about.
    std::map<QString, std::string> m_asked;
};

} // namespace sandtable
