#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// A band over the map that leads from a blank one to a battle: the party, then its foes, then what else to try.
class NextSteps : public QWidget {
    Q_OBJECT

public:
    explicit NextSteps(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    enum class Step : std::uint8_t { Party, Foes, Polish };

    Step step() const;
    void refresh();
    void act();

    Workspace& m_workspace;
    QLabel* m_advice = makeWrappingLabel({}, "", "nextStep");
    QPushButton* m_act = makePlainButton("takeNextStep", {});
    QToolButton* m_close;
};

} // namespace sandtable
