#pragma once

#include "widgets/look/theme.h"
#include "widgets/models/project/project_odds.h"

#include <QAbstractListModel>

namespace sandtable {

struct ProjectRow {
    enum class Role : std::uint8_t { Heading, File, NewEncounter, NewCampaign };

    Role role = Role::File;
    /// A file's path, or the row's text.
    QString key;

    bool operator==(const ProjectRow&) const = default;
};

/// What a file's row says. All of it is plain text.
struct FileSummary {
    QString title;
    /// "62%"; empty for none.
    QString odds = {};
    /// Whether the odds are from before a change, or of few battles so far.
    bool isRough = false;
    /// Empty where no brief is stated, or it is not yet known.
    std::optional<bool> meetsBrief = {};
    QString remark = {};
    QColor ThemeColors::* remarkColor = &ThemeColors::muted;
};

/// A project's files under their headings, with the encounters in the campaign's order.
class ProjectRows : public QAbstractListModel {
    Q_OBJECT

public:
    ProjectRows(const Project& project, const ProjectOdds& odds, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    const ProjectRow& rowAt(const QModelIndex& index) const { return m_rows[static_cast<std::size_t>(index.row())]; }
    /// Null for a row that is no file.
    const ProjectFile* fileAt(const QModelIndex& index) const;
    QModelIndex indexOf(const QString& path) const;
    FileSummary summaryOf(const ProjectFile& file) const;
    /// Keeps the files whose name or file name has that text.
    void setFilter(const QString& text);

private:
    void arrange();
    QString plainRemarkOn(const ProjectFile& file) const;
    QString detailsOf(const ProjectFile& file) const;

    const Project& m_project;
    const ProjectOdds& m_odds;
    QString m_filter;
    std::vector<ProjectRow> m_rows;
};

} // namespace sandtable
