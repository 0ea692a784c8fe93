#pragma once

#include "widgets/models/project/folder_scan.h"
#include "widgets/models/project/open_documents.h"

namespace sandtable {

/// A folder's encounters, rulebooks and campaigns, kept up to date with the disk and with the open documents.
class Project : public ProjectFiles {
    Q_OBJECT

public:
    explicit Project(OpenDocuments& documents);

    /// The files follow with `scanned`. An empty folder closes the project.
    void open(const QString& folder);
    /// Looks at the disk now, without waiting to hear of a change.
    void rescan();
    /// Takes the open documents' changes now, and not a moment after the last of them.
    void refresh();
    /// A campaign's encounters while it has unsaved changes, and otherwise none.
    void setUnsavedStages(const QString& path, std::optional<QStringList> stages);

    const QString& folder() const override { return m_folder; }
    bool holds(const QString& path) const override;
    QString name() const;
    bool isScanning() const { return m_isScanning; }
    /// Whether the folder holds more than a project can.
    bool isCutShort() const { return m_scan.isCutShort; }

    std::span<const ProjectFile> files() const override { return m_files; }
    const ProjectFile* find(const QString& path) const override;
    /// The file of an encounter's rulebook; empty for none.
    QString rulebookOf(const QString& path) const;
    /// The encounters that use that rulebook, or the campaigns that have that encounter.
    QStringList usersOf(const QString& path) const;
    /// Where the first campaign that has the encounter puts it, from 1; 0 if none has it.
    int stageOf(const QString& path) const;
    /// Whether a file has unsaved changes.
    bool isModified(const QString& path) const { return m_modified.contains(path); }

signals:
    /// Another folder is open, or none.
    void opened();
    void scanned();
    /// Which files have unsaved changes, or the order that those give a campaign.
    void modifiedChanged();

private:
    void takeScan(FolderScan scan);
    const QStringList& stagesOf(const QString& path) const;
    ProjectFile rulebookNow(const ScannedFile& scanned);
    ProjectFile encounterNow(const ScannedFile& scanned, const Document* document,
                             const std::map<QString, ProjectFile>& rulebooks) const;
    ProjectFile campaignNow(const ScannedFile& scanned) const;
    void publish(std::vector<ProjectFile> files);

    OpenDocuments& m_documents;
    QString m_folder;
    FolderScan m_scan;
    bool m_isScanning = false;
    std::vector<ProjectFile> m_files;
    /// Into `m_files`, by path.
    std::map<QString, std::size_t> m_places;
    /// By encounter, with its unsaved changes.
    std::map<QString, QString> m_rulebookPaths;
    std::map<QString, QStringList> m_unsavedStages;
    QStringList m_modified;
    FileWatcher m_watcher;
    QTimer m_refreshing;
    BackgroundJob m_job;
};

} // namespace sandtable
