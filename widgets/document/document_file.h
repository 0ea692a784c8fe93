#pragma once

#include "widgets/document/document.h"

#include <QFileSystemWatcher>

namespace sandtable {

/// The document's file on disk: saving it, and noticing when another program changes it.
class DocumentFile : public QObject {
    Q_OBJECT

public:
    explicit DocumentFile(Document& document);

    /// Saves changes to the rulebook too. One that has no file is given one beside the encounter.
    /// Each file is replaced in one step: on failure its old bytes stay, and the document stays modified.
    Result<void> saveAs(const QString& path);
    /// Whether a save there would drop comments that somebody typed.
    bool wouldLoseComments(const QString& path) const;
    /// Takes the file's contents as one undo step.
    void reload();

    static QStringList recentPaths();
    static void addRecent(const QString& path);

signals:
    /// The file has changed, and so has the document: the user must choose.
    void conflicted();
    /// News that needs no answer.
    void noticed(const QString& message);

private:
    void follow();
    Result<void> saveRulebook(Encounter& encounter, const QString& path) const;
    std::optional<std::string> rulebookText() const;
    std::optional<Encounter> onDisk(Diagnostics& diagnostics) const;
    void watch();
    void compare();

    Document& m_document;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    /// The text last read or written; empty if the file could not be read.
    std::optional<std::string> m_text;
    std::optional<std::string> m_rulebookText;
    /// The rulebook that that text is of.
    QString m_rulebookPath;
    /// The file's encounter when it was last opened, saved or reloaded.
    std::optional<Encounter> m_agreed;
};

} // namespace sandtable
