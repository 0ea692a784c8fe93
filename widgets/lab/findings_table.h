#pragma once

#include "widgets/lab/chart_view.h"

#include <QTableWidget>

namespace sandtable {

/// As tall as its rows, so that the page scrolls and it does not. Short of room it wraps its headings and then its
/// longest cells, and only then scrolls sideways. A click or Enter on a cell follows its link.
class FindingsTable final : public QTableWidget {
public:
    FindingsTable(Table table, LinkHandler follow);

    /// With nothing wrapped.
    int fullWidth() const;
    /// With only headings and sentences wrapped.
    int comfortableWidth() const;
    /// Hides the rest.
    void showRows(int count);
    int heightForWidth(int width) const override;
    QSize minimumSizeHint() const override { return {0, 0}; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// In pixels, with the padding.
    struct ColumnNeeds {
        int heading = 0;
        int longestWord = 0;
        int cells = 0;
    };

    const TableCell& cellAt(int row, int column) const;
    void choose(int row, int column);
    ColumnNeeds needsOf(int column) const;
    std::vector<int> widthsCappedAt(int cap) const;
    std::vector<int> widthsFor(int width) const;
    int wrappedHeight(const QString& text, int width) const;
    int headingHeight(const std::vector<int>& widths) const;
    int heightOfRow(int row, const std::vector<int>& widths) const;
    void fit();

    Table m_data;
    LinkHandler m_follow;
    std::vector<ColumnNeeds> m_needs;
};

} // namespace sandtable
