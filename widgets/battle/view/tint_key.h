#pragma once

#include "widgets/battle/view/tinting.h"

#include <QWidget>

class QLabel;

namespace sandtable {

/// Says what a tinting's colours mean. It is hidden while there is none.
class TintKey : public QWidget {
public:
    TintKey();

    void describe(const std::optional<Tinting>& tinting);

private:
    class Ramp;

    QLabel* m_title;
    Ramp* m_ramp;
    QLabel* m_note;
};

} // namespace sandtable
