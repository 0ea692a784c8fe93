#pragma once

#include <QScrollArea>

namespace sandtable {

/// Holds a study's settings at their own height, and scrolls them only where the pane has less.
class SettingsShelf : public QScrollArea {
public:
    explicit SettingsShelf(QWidget* settings);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, 20}; }
    /// More than a few rows.
    bool isTall() const { return sizeHint().height() > 7 * fontMetrics().height(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace sandtable
