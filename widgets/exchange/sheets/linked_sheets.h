#pragma once

#include "core/exchange/sync/counterpart.h"
#include "widgets/models/document/document.h"
#include "widgets/models/support/file_watcher.h"

namespace sandtable {

/// The sheets that the document and its rulebook are linked to, watched on disk. A change is taken at once, unless the
/// same value has been changed here.
class LinkedSheets : public QObject {
    Q_OBJECT

public:
    LinkedSheets(Document& document, QObject* owner);

    bool hasAny() const { return !links().empty(); }
    /// Each asks what it must.
    Result<void> reload(QWidget& parent) { return take(&parent); }
    Result<void> writeBack(QWidget& parent);
    void unlink();

signals:
    void noticed(const QString& message);

private:
    struct Link {
        bool inRulebook;
        QString path;
    };

    std::vector<Link> links() const;
    QStringList paths() const;
    Result<CounterpartPtr> compare(const Link& link) const;
    /// With no parent, conflicts are left.
    Result<void> take(QWidget* parent);
    void follow();
    void takeSaved();

    Document& m_document;
    QStringList m_files;
    QString m_stamp;
    FileWatcher m_watcher;
};

} // namespace sandtable
