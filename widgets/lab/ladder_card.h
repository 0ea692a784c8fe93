#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QFrame>
#include <QGridLayout>

namespace sandtable {

/// The corner's details: each player's odds and what a battle costs them, with a button to pick each.
class LadderCard : public QFrame {
    Q_OBJECT

public:
    LadderCard(Workspace& workspace, QWidget& parent);

    /// Opens it with its top right corner there, on the screen.
    void popUp(QPoint corner);

private:
    struct Row {
        /// Empty for as the file says.
        std::optional<AiProfile> player;
        QPushButton* pick;
        QLabel* who;
        QLabel* wins;
        QLabel* spread;
        QLabel* fallen;
        QLabel* health;
        QLabel* battles;
    };

    void addRow(QGridLayout& grid, std::optional<AiProfile> player);
    void refresh();
    void showBrief();
    QString whyUnknown(const Criterion& criterion) const;
    void fill(const Row& row) const;
    QString whyEmpty(const Row& row, const Odds& odds) const;
    QString noteText() const;
    QString stallWarning() const;
    bool isRealTime() const;

    Workspace& m_workspace;
    std::vector<Row> m_rows;
    QWidget* m_brief = new QWidget;
    QGridLayout* m_briefGrid = new QGridLayout(m_brief);
    QLabel* m_briefHeadline = makeLabel({}, "section", "ladderBrief");
    /// For each line: its mark, its words, what was found and the result.
    std::vector<std::array<QLabel*, 4>> m_briefLines;
    QPushButton* m_editBrief = makePlainButton("ladderEditBrief", tr("Brief…"));
    QLabel* m_note = makeLabel({}, "muted", "ladderNote");
    QLabel* m_stall = makeLabel({}, "fault", "ladderStall");
    QPushButton* m_count = makePlainButton("countExpert", {});
    QPoint m_corner;
};

} // namespace sandtable
