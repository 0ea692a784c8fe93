#pragma once

#include "widgets/battle/panels/health_chart.h"
#include "widgets/board/board_view.h"
#include "widgets/models/workspace.h"

#include <QFrame>
#include <QTimer>

namespace sandtable {

/// Floats in a corner of the board, and charts how the order under the pointer could end. Its accessible description
/// holds all of its text.
class ForecastCard : public QFrame {
    Q_OBJECT

public:
    ForecastCard(Workspace& workspace, BoardView& board);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// A paragraph, and for a unit the chart below it.
    struct Row {
        QString text;
        std::optional<UnitId> unit = {};
        HealthChart chart = {};
    };

    std::optional<Command> orderPointedAt() const;
    void present();
    std::vector<Row> rowsOf(const Foresight& seen, const Command& order) const;
    /// Leaves out charts and then rows, from the last, until the card is no higher than that.
    void shortenTo(int height);
    QRect textRect(const Row& row, int top) const;
    int heightOf(const Row& row) const;
    int wantedHeight() const;
    void place();

    Workspace& m_workspace;
    BoardView& m_board;
    std::vector<Row> m_rows;
    /// A forecast that comes sooner than this is not announced.
    QTimer m_patience;
};

} // namespace sandtable
