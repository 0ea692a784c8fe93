#pragma once

#include "widgets/models/campaign/campaign_odds.h"

#include <QWidget>

class QMenu;

namespace sandtable {

/// The campaign's encounters in order, with the ways to add, move and remove them.
class StageList : public QWidget {
    Q_OBJECT

public:
    StageList(CampaignDocument& document, CampaignOdds& odds, const ProjectFiles& files);

    std::optional<std::size_t> current() const;
    void setCurrent(std::size_t stage);
    /// The project's encounters that are not in the campaign, in the order in which a person would number their files.
    QStringList unusedPaths() const;
    void add(const QStringList& paths);

signals:
    void currentChanged();
    void openRequested(const QString& path);

private:
    class Rows;

    void refresh();
    void fillRow(std::size_t stage);
    void fillAddMenu(QMenu& menu);
    void moveCurrentTo(std::size_t place);
    void removeCurrent();
    void enableActions();

    CampaignDocument& m_document;
    CampaignOdds& m_odds;
    const ProjectFiles& m_files;
    Rows* m_rows;
    QAction* m_open;
    QAction* m_earlier;
    QAction* m_later;
    QAction* m_remove;
};

} // namespace sandtable
