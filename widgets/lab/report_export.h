#pragma once

#include "widgets/models/workspace.h"

namespace sandtable {

/// Saves a report, after playing in the lab whatever it lacks. It gives way to other work there, and then starts again.
class ReportExport : public QObject {
    Q_OBJECT

public:
    using StudyNames = std::array<QString, studyKindCount>;

    ReportExport(Workspace& workspace, StudyNames names, QObject* owner);

    void saveAs(const QString& path);
    /// Writes nothing.
    void abandon() { m_path.clear(); }
    bool isPending() const { return !m_path.isEmpty(); }

signals:
    /// The page, or why there is none.
    void made(const QString& path, const sandtable::Result<std::string>& page);

private:
    void beginIfFree();

    Workspace& m_workspace;
    StudyNames m_names;
    QString m_path;
};

} // namespace sandtable
