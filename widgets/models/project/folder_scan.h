#pragma once

#include "widgets/models/document/project_files.h"

#include <QDateTime>

#include <stop_token>

namespace sandtable {

struct Campaign;

/// Past either, the rest of a folder is left out.
inline constexpr int mostProjectFiles = 2000;
inline constexpr int mostFolderEntries = 50'000;

/// A file as it is on the disk. An encounter has a rulebook only if its own file holds one.
struct ScannedFile : ProjectFile {
    QDateTime changedAt = {};
    qint64 size = 0;
    /// Of the rulebook that an encounter names.
    QString rulebookPath = {};
    /// The encounters that a campaign names.
    QStringList stages = {};
    /// False for a rulebook from elsewhere that an encounter uses.
    bool isInFolder = true;
};

struct FolderScan {
    /// By canonical path.
    std::map<QString, ScannedFile> files;
    QStringList folders;
    bool isCutShort = false;
};

/// The JSON files in and below a folder, but for hidden ones, replays and results. It reads only what has changed.
FolderScan scanFolder(const QString& folder, const FolderScan& before, const std::stop_token& stop);

/// For a project file that is at that path.
QStringList stagePathsOf(const Campaign& campaign, const QString& path);
/// The name that the settings give, else the file's.
QString titleOf(const Settings& settings, const QString& path);

} // namespace sandtable
