#include "app/gui/view_menu.h"

#include "app/gui/encounter_tab.h"
#include "widgets/board/board_view.h"

#include <QApplication>

namespace sandtable {

ViewMenu::ViewMenu(Preferences& preferences, Tabs& tabs, QWidget& window)
    : QMenu(tr("&View"), &window)
    , m_preferences(preferences)
    , m_tabs(tabs)
{
    addModes();
    addNewAction(
        this,
        {"zoomIn", tr("Zoom &In"), tr("Zoom in; the wheel zooms at the pointer"), "zoom-in", QKeySequence::ZoomIn},
        [this] { withBoardInUse([](BoardView& board) { board.zoomBy(1); }); });
    addNewAction(this,
                 {"zoomOut", tr("Zoom &Out"), tr("Zoom out; the middle button or Alt drags the board"), "zoom-out",
                  QKeySequence::ZoomOut},
                 [this] { withBoardInUse([](BoardView& board) { board.zoomBy(-1); }); });
    QAction* fit =
        addNewAction(this, {"zoomFit", tr("&Fit the Board"), tr("Show the whole map"), "zoom-fit", tr("Ctrl+0")},
                     [this] { withBoardInUse(&BoardView::fit); });
    addSeparator();

    m_toolActions = {
        makeSwitch(Setting::ShowReach,
                   {"showReach", tr("Show Re&ach"), tr("Tint in blue where the unit can move"), "reach", Qt::Key_F5}),
        makeSwitch(
            Setting::ShowRange,
            {"showRange", tr("Show Ran&ge"), tr("Outline in red what the unit can strike"), "range", Qt::Key_F6}),
        makeSwitch(Setting::ShowSight,
                   {"showSight", tr("Show &Sight"), tr("Shade what the selected unit cannot see, and draw its lines"),
                    "sight", Qt::Key_F7}),
        makeSwitch(Setting::ShowDecision,
                   {"showDecision", tr("Show the AI's &Choice"),
                    tr("Draw the AI's choice in gold, and each tile's steps to its opponent"), "decision", Qt::Key_F8}),
        makeSwitch(Setting::ShowThreat,
                   {"showThreat", tr("Show &Threats"),
                    tr("On the edited map, tint in orange what the foes can strike on their first turn"), "threat",
                    Qt::Key_F9}),
        makeSwitch(Setting::ShowCones,
                   {"showCones", tr("Show Co&nes"), tr("Tint what guards see: yellow while calm, red while hostile"),
                    "cone", Qt::Key_F4}),
    };
    addActions(m_toolActions);
    m_toolActions << fit;

    QMenu* effects = addMenu(tr("&Effects"));
    for (const SettingInfo& effect : effectSettings())
        if (effect.kind == FieldKind::Flag)
            effects->addAction(makeSwitch(effect.which, {"effect", toQt(effect.label), toQt(effect.help)}));
    addAction(makeSwitch(Setting::LightTheme,
                         {"lightTheme", tr("&Light Theme"), tr("Use light colours in place of dark ones"), "theme"}));
    addSeparator();
}

void ViewMenu::addModes()
{
    for (const ActionSpec& spec : std::initializer_list<ActionSpec>{
             {"designMode", tr("&Design"), tr("Build the encounter on a large map"), "brush", tr("Ctrl+1")},
             {"testMode", tr("Test"), tr("Watch or play the battle, beside its turn order, sight and reasons"), "play",
              tr("Ctrl+2")},
             {"balanceMode", tr("&Balance"), tr("Study the odds, and tune them"), "odds", tr("Ctrl+3")}}) {
        m_modes << addNewAction(this, spec, [this, mode = static_cast<Mode>(m_modes.size())] {
            m_preferences.setMode(mode);
            followTab();
        });
        m_modes.back()->setCheckable(true);
        m_modes.back()->setIconVisibleInMenu(false);
    }
    addSeparator();
    connect(&m_preferences, &Preferences::modeChanged, this, &ViewMenu::followTab);
    connect(&m_tabs, &Tabs::frontChanged, this, &ViewMenu::followTab);
    connect(&m_tabs, &Tabs::stateChanged, this, &ViewMenu::followTab);
}

void ViewMenu::followTab()
{
    const bool hasMode = m_tabs.current().inherits(EncounterTab::staticMetaObject.className());
    const bool canHaveOne = m_tabs.findChild<EncounterTab*>({}, Qt::FindDirectChildrenOnly) != nullptr;
    for (qsizetype index = 0; index < m_modes.size(); ++index) {
        m_modes[index]->setChecked(hasMode && static_cast<Mode>(index) == m_preferences.mode());
        m_modes[index]->setEnabled(canHaveOne);
    }
}

QAction* ViewMenu::makeSwitch(Setting which, const ActionSpec& spec)
{
    QAction* action = makeAction(this, spec, {});
    action->setCheckable(true);
    action->setChecked(m_preferences.isOn(which));
    action->setIconVisibleInMenu(false);
    connect(action, &QAction::toggled, this, [this, which](bool on) { m_preferences.set(which, on); });
    connect(&m_preferences, &Preferences::changed, action,
            [this, action, which] { action->setChecked(m_preferences.isOn(which)); });
    return action;
}

void ViewMenu::withBoardInUse(const std::function<void(BoardView&)>& work) const
{
    const QList<BoardView*> boards = m_tabs.current().findChildren<BoardView*>();
    const auto board = std::ranges::max_element(boards, {}, [](const BoardView* one) {
        return std::tuple(one->isVisible(), one->hasFocus(), one->width() * one->height());
    });
    if (board != boards.end())
        work(**board);
}

} // namespace sandtable
