#include "app/gui/encounter_tools.h"

#include "widgets/battle/panels/testing_actions.h"
#include "widgets/common/controls.h"
#include "widgets/forms/designer_words.h"
#include "widgets/look/theme.h"

namespace sandtable {

EncounterTools::EncounterTools(Workspace& workspace, const Contents& contents)
    : m_workspace(workspace)
    , m_problems(makeButton(contents.problems, Qt::ToolButtonTextBesideIcon))
    , m_tables(makeButton(contents.tables))
{
    QBoxLayout* row = makeRow(this, {QMargins(2, 0, 6, 0), 0});
    QToolBar* files = addBar();
    files->addActions(contents.files);
    files->addSeparator();
    files->addActions(contents.history);
    m_overlays = addBar();
    m_overlays->addSeparator();
    m_overlays->addActions(contents.overlays);
    m_seed = addBar();
    m_seed->addSeparator();
    m_seed->addWidget(contents.seed);
    m_testing = addBar();
    contents.testing.addTo(*m_testing);
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setPopupMode(QToolButton::InstantPopup);
    row->addStretch();
    row->addWidget(m_problems);
    row->addWidget(m_tables);
    connect(&workspace.preferences, &Preferences::modeChanged, this, &EncounterTools::refresh);
    connect(&workspace, &Workspace::problemsChanged, this, &EncounterTools::refresh);
    refresh();
}

QToolBar* EncounterTools::addBar()
{
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    bar->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    bar->setStyleSheet("QToolBar { padding: 2px 0; }");
    layout()->addWidget(bar);
    return bar;
}

void EncounterTools::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

void EncounterTools::refresh()
{
    constexpr int narrowestWithCaptions = 1200;
    const Mode mode = m_workspace.preferences.mode();
    m_overlays->setVisible(mode != Mode::Balance);
    m_seed->setVisible(mode != Mode::Design);
    m_testing->setVisible(mode == Mode::Test);
    for (QAction* action : m_testing->actions())
        if (auto* button = qobject_cast<QToolButton*>(m_testing->widgetForAction(action)))
            button->setToolButtonStyle(width() >= narrowestWithCaptions ? Qt::ToolButtonTextBesideIcon
                                                                        : Qt::ToolButtonIconOnly);
    m_tables->setVisible(mode != Mode::Test);
    m_tables->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    // A map that lacks a side says what to do next by itself, and Test has the list in view.
    Diagnostics problems = m_workspace.problems();
    std::erase_if(problems, isNextStep);
    m_problems->setVisible(mode != Mode::Test && !problems.empty());
    QAction* action = m_problems->defaultAction();
    action->setIcon(hasErrors(problems) ? themedIcon("error", &ThemeColors::bad)
                                        : themedIcon("warning", &ThemeColors::warning));
    action->setIconText((problems.size() == 1 ? tr("%1 problem") : tr("%1 problems")).arg(problems.size()));
}

} // namespace sandtable
