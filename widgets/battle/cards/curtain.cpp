#include "widgets/battle/cards/curtain.h"

#include "widgets/common/controls.h"

#include <QStackedWidget>

namespace sandtable {

QWidget* behindCurtain(Workspace& workspace, QWidget* pane)
{
    QLabel* reason = makeWrappingLabel({}, "muted");
    reason->setAlignment(Qt::AlignCenter);
    auto* lift = new QPushButton(tr("View as the Designer"));
    lift->setFocusPolicy(Qt::TabFocus);
    QObject::connect(lift, &QPushButton::clicked, &workspace, [&workspace] { workspace.viewpoint.set({}); });
    auto* notice = new QWidget;
    makeColumn(notice, noMargins, {{}, reason, {lift, 0, Qt::AlignHCenter}, {}});

    auto* stack = new QStackedWidget;
    stack->addWidget(pane);
    stack->addWidget(notice);
    stack->setFocusProxy(pane);
    const auto refresh = [=, &workspace] {
        reason->setText(tr("This would show other sides' face-down units, so it is closed while you view as %1.")
                            .arg(toQt(workspace.viewpoint.sideName().value_or(""))));
        const bool isDrawn = workspace.keepsSecrets();
        pane->setEnabled(!isDrawn);
        stack->setCurrentWidget(isDrawn ? notice : pane);
    };
    QObject::connect(&workspace.viewpoint, &Viewpoint::changed, stack, refresh);
    QObject::connect(&workspace.document, &Document::changed, stack, refresh);
    QObject::connect(&workspace.branches, &Branches::changed, stack, refresh);
    return stack;
}

} // namespace sandtable
