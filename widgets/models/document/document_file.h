#pragma once

#include "widgets/models/document/disk_copy.h"
#include "widgets/models/support/file_watcher.h"

namespace sandtable {

/// Follows the document's files on the disk. One that another program changes is reloaded, unless the user has edited
/// that same file.
class DocumentFile : public QObject {
    Q_OBJECT

public:
    explicit DocumentFile(Document& document);

    /// Takes those files' contents as one undo step, as far as they can be read.
    void reload(const std::vector<FilePart>& parts);
    /// A sentence for each file that cannot be read now.
    QStringList faults() const;

    static QStringList recentPaths();
    static void addRecent(const QString& path);

signals:
    /// The file has changed, and the user has edited it too: they must choose.
    void conflicted(sandtable::FilePart part);
    /// News that needs no answer.
    void noticed(const QString& message);

private:
    void follow();
    void watch();
    void compare();
    bool wouldLoseEdits(FilePart part, const DiskCopy& disk) const;
    void markCleanIfUnedited();
    void listProblems();

    Document& m_document;
    FileWatcher m_watcher;
    /// By part, as last looked at, so that each change is dealt with once.
    std::array<DiskCopy, fileParts.size()> m_seen;
};

/// Writes anything else that the window saves, such as a replay or a picture. It never replaces a file that the
/// document uses.
Result<void> writeExport(const Document& document, const QString& path, std::string_view bytes);

} // namespace sandtable
