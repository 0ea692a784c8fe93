#pragma once

#include <QLabel>

namespace sandtable {

/// Plain text that wraps within whatever room it is given. It shows whole lines only, and ends in "…" if there is more.
class ClampedLabel : public QLabel {
public:
    explicit ClampedLabel(const char* name, const char* role = "");

    /// What it shows at its present size.
    QStringList shownLines() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

} // namespace sandtable
