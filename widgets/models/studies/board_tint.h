#pragma once

#include "widgets/models/studies/lab.h"

namespace sandtable {

/// Which of the lab's results colours the board.
class BoardTint : public QObject {
    Q_OBJECT

public:
    explicit BoardTint(Lab& lab);

    /// Empty when none is wanted, or the batch is out of date.
    std::optional<Heat> shownHeat() const;
    void showHeat(std::optional<Heat> heat);

signals:
    void changed();

private:
    Lab& m_lab;
    std::optional<Heat> m_heat;
};

} // namespace sandtable
