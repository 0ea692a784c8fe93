#include "app/gui/view_menu.h"

#include "widgets/board/board_view.h"

#include <QApplication>
#include <QToolBar>

namespace sandtable {

ViewMenu::ViewMenu(Preferences& preferences, BoardView& battle, QWidget& window)
    : QMenu(tr("&View"), &window)
    , m_preferences(preferences)
    , m_battle(battle)
{
    addNewAction(
        this,
        {"zoomIn", tr("Zoom &In"), tr("Zoom in; the wheel zooms at the pointer"), "zoom-in", QKeySequence::ZoomIn},
        [this] { boardInUse().zoomBy(1); });
    addNewAction(this,
                 {"zoomOut", tr("Zoom &Out"), tr("Zoom out; the middle button or Alt drags the board"), "zoom-out",
                  QKeySequence::ZoomOut},
                 [this] { boardInUse().zoomBy(-1); });
    QAction* fit =
        addNewAction(this, {"zoomFit", tr("&Fit the Board"), tr("Show the whole map"), "zoom-fit", tr("Ctrl+0")},
                     [this] { boardInUse().fit(); });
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

void ViewMenu::addTo(QToolBar& toolBar) const
{
    toolBar.addActions(m_toolActions);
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

BoardView& ViewMenu::boardInUse() const
{
    auto* focused = qobject_cast<BoardView*>(QApplication::focusWidget());
    return focused != nullptr ? *focused : m_battle;
}

} // namespace sandtable
