#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

/// A button for each of the weapons and abilities that a person can choose between, and a menu for those that do not
/// fit. Its `actions()` belong in a menu too.
class AbilityBar : public QWidget {
    Q_OBJECT

public:
    explicit AbilityBar(Workspace& workspace);

    /// For a pane that has little height: a line for each button.
    void setLow(bool isLow);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    /// Makes the action stand for that one of the choices.
    void dress(QAction& action, std::size_t index, bool hasTwoLines) const;
    void showThoseThatFit();
    void fillMore();

    Workspace& m_workspace;
    bool m_isLow = false;
    std::vector<ActionId> m_choices;
    QLabel* m_none = makeLabel(tr("No abilities"), "muted");
    std::vector<QToolButton*> m_buttons;
    QToolButton* m_more = new QToolButton;
    std::size_t m_buttonsShown = 0;
};

} // namespace sandtable
