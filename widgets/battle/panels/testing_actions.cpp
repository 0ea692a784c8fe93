#include "widgets/battle/panels/testing_actions.h"

#include "core/play/landmarks.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/look/theme.h"

#include <QMenu>
#include <QToolBar>

namespace sandtable {

TestingActions::TestingActions(Workspace& workspace, QMenu& menu)
    : QObject(&menu)
    , m_workspace(workspace)
    , m_players(new QMenu(tr("Pla&yers"), &menu))
    , m_runUntil(makeRunUntilMenu(menu))
{
    m_watch =
        makeAction(this,
                   {"watch", tr("Watch the &AI's Battle"),
                    tr("Go back to the battle that the AI plays; branches are kept"), "sight", tr("Ctrl+Shift+W")},
                   [this] { m_workspace.branches.switchTo(0); });
    m_playByHand = makeAction(
        this, {"playByHand", tr("Play by &Hand"), tr("Play the party yourself, from the start"), "hand", tr("Ctrl+P")},
        [this] {
            m_workspace.branches.switchTo(0);
            m_workspace.playback.seek(0);
            takeOver();
        });
    m_takeOver = makeAction(this,
                            {"takeOver", tr("Take &Over from Here"),
                             tr("Play on by hand from this moment, in a new branch"), "branch", tr("Ctrl+T")},
                            [this] { takeOver(); });
    m_oddsFromHere = makeAction(this,
                                {"oddsFromHere", tr("Odds from &Here"),
                                 tr("Let the AI finish the battle from this moment, many times"), "odds", tr("Ctrl+H")},
                                [this] { m_workspace.measureFromHere(); });
    m_takeOver->setIconText(tr("Take Over"));
    m_players->setObjectName("playersMenu");
    m_players->setIcon(themedIcon("unit"));
    m_players->menuAction()->setToolTip(tr("Give each side to the AI or to a person"));
    connect(m_players, &QMenu::aboutToShow, this, &TestingActions::fillPlayers);

    menu.addMenu(m_runUntil);
    menu.addSeparator();
    menu.addActions({m_playByHand, m_takeOver, m_players->menuAction(), m_watch});
    connect(&workspace.branches, &Branches::changed, this, &TestingActions::refresh);
    connect(&workspace.playback, &Playback::moved, this, &TestingActions::refresh);
}

void TestingActions::addTo(QToolBar& toolBar)
{
    m_branchBox = new ChoiceBox("branches", tr("Battle shown"));
    // A click leaves the keys with the battle.
    m_branchBox->setFocusPolicy(Qt::TabFocus);
    m_branchBox->setToolTip(tr("The AI's battle, and each branch that you have played"));
    m_branchBox->setMinimumContentsLength(15);
    connect(m_branchBox, &QComboBox::activated, this,
            [this](int index) { m_workspace.branches.switchTo(static_cast<std::size_t>(index)); });
    toolBar.addWidget(m_branchBox);
    for (QAction* action : {m_playByHand, m_takeOver, m_players->menuAction(), m_oddsFromHere}) {
        toolBar.addAction(action);
        static_cast<QToolButton*>(toolBar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    refresh();
}

void TestingActions::refresh()
{
    const Branches& branches = m_workspace.branches;
    const Battle* battle = m_workspace.playback.battle();
    const bool isUndecided = battle != nullptr && !battle->isOver();
    const TimelinePtr& aiBattle = branches.all().front().timeline;
    m_watch->setEnabled(branches.currentIndex() != 0);
    m_playByHand->setEnabled(aiBattle && aiBattle->sharedScenario() == m_workspace.partyPlayer.scenario());
    for (QAction* action : {m_takeOver, m_oddsFromHere, m_players->menuAction(), m_runUntil->menuAction()})
        action->setEnabled(isUndecided);
    if (m_branchBox == nullptr)
        return;
    if (m_branchBox->count() != std::ssize(branches.all()) || m_branchBox->itemText(0) != branches.all().front().name
        || m_branchBox->itemText(m_branchBox->count() - 1) != branches.all().back().name) {
        m_branchBox->clear();
        for (const Branch& branch : branches.all())
            m_branchBox->addItem(branch.name);
    }
    m_branchBox->setCurrentIndex(static_cast<int>(branches.currentIndex()));
}

void TestingActions::takeOver()
{
    const std::set<SideId>& people = m_workspace.branches.current().players.people;
    m_workspace.branches.takeOver(people.empty() ? std::set{m_workspace.playback.battle()->scenario().party()} : people,
                                  m_workspace.focusUnit());
    emit m_workspace.hand.tookOver();
}

void TestingActions::fillPlayers()
{
    m_players->clear();
    m_workspace.playback.pause();
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr)
        return;
    for (const SideId side : battle->scenario().sideIds()) {
        QAction* action =
            m_players->addAction(tr("A person plays %1").arg(plainCaption(toQt(battle->scenario().sideName(side)))));
        action->setCheckable(true);
        action->setChecked(m_workspace.branches.current().players.people.contains(side));
        connect(action, &QAction::triggered, this, [this, side](bool byPerson) {
            std::set<SideId> people = m_workspace.branches.current().players.people;
            if (byPerson)
                people.insert(side);
            else
                people.erase(side);
            m_workspace.branches.takeOver(people, m_workspace.focusUnit());
            emit m_workspace.hand.tookOver();
        });
    }
}

QMenu* TestingActions::makeRunUntilMenu(QMenu& parent)
{
    const Playback* playback = &m_workspace.playback;
    auto* menu = new QMenu(tr("&Run Until"), &parent);
    addNewAction(
        menu, {"untilKnockOut", tr("The Next &KO"), tr("Go on to the next knock-out"), {}, Qt::Key_K}, [=, this] {
            runUntil(playback->timeline() ? nextKnockOutStep(*playback->timeline(), playback->step()) : std::nullopt);
        });
    addNewAction(
        menu,
        {"untilSelected", tr("The &Selected Unit's Turn"), tr("Go on to the selected unit's next turn"), {}, Qt::Key_J},
        [=, this] {
            const std::optional<UnitId> unit = m_workspace.focusUnit();
            runUntil(unit ? nextTurnStepOf(*playback->timeline(), playback->step(), *unit) : std::nullopt);
        });
    menu->addSeparator();
    QMenu* choices = menu->addMenu(tr("The &AI Chooses"));
    for (const BehaviorInfo& info : allBehaviors()) {
        QAction* action =
            makeAction(menu, {"", toQt(info.label), tr("Go on to the next time that this behaviour is chosen")},
                       [=, this, behavior = info.behavior] {
                           runUntil(nextStepChoosing(*playback->timeline(), playback->step(), behavior));
                       });
        action->setObjectName("until" + toQt(info.name));
        choices->addAction(action);
    }
    return menu;
}

void TestingActions::runUntil(std::optional<std::size_t> step)
{
    if (step)
        m_workspace.playback.seek(*step);
    else
        emit m_workspace.noticed(tr("That does not happen in the rest of the battle as it has been played."));
}

} // namespace sandtable
