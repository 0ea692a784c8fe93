#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

#include <QObject>

#include <memory>
#include <span>

namespace sandtable {

/// One of a project's files, with any edits that are not saved yet.
struct ProjectFile {
    /// In the order in which they are listed.
    enum class Kind : std::uint8_t { Campaign, Encounter, Rulebook, Unreadable };

    /// Absolute.
    QString path;
    Kind kind = Kind::Unreadable;
    QString title = {};
    /// With its rulebook attached. A rulebook's file has an otherwise empty one; other kinds have none.
    std::shared_ptr<const Encounter> encounter = {};
    Diagnostics problems = {};
};

/// The files of the open project, as pages and panels see them.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    /// Empty while no project is open.
    virtual const QString& folder() const = 0;
    /// Whether a file is in or below that folder, listed yet or not.
    virtual bool holds(const QString& path) const = 0;
    /// By kind, then by path.
    virtual std::span<const ProjectFile> files() const = 0;
    /// Null for a file that is not in the project.
    virtual const ProjectFile* find(const QString& path) const = 0;

signals:
    /// Files have come or gone.
    void listChanged();
    /// What it holds has changed, or what its rulebook holds.
    void fileChanged(const QString& path);
};

} // namespace sandtable
