#include "widgets/battle/panels/hand_bar.h"

#include "core/battle/real_time_clock.h"
#include "core/rules/resources.h"
#include "core/wording/ability_text.h"
#include "core/wording/position_text.h"

#include <QApplication>

namespace sandtable {
namespace {

constexpr int narrowestWithCaptions = 560;

// Space strikes whoever is under the crosshair, who need not be the listener.
QString talkPrompt(const World& world, UnitId hero, UnitId listener)
{
    const auto nameOf = [&](UnitId unit) { return toQt(world.scenario().label(unit)); };
    const std::optional<UnitId> marked = realtime::markedTarget(world, hero);
    if (!marked)
        return HandBar::tr("E talks to %1.").arg(nameOf(listener));
    return (world.isHostile(*marked) ? HandBar::tr("E talks to %1. Space punches %2.")
                                     : HandBar::tr("E talks to %1. Space would start a fight with %2."))
        .arg(nameOf(listener), nameOf(*marked));
}

} // namespace

HandBar::HandBar(Workspace& workspace)
    : m_workspace(workspace)
{
    Hand* hand = &workspace.hand;
    m_nextTarget = makeAction(
        this, {"nextTarget", tr("Next Tar&get"), tr("Point at the next target; Enter attacks it"), "attack", Qt::Key_N},
        [this] {
            const Aiming& aiming = m_workspace.aiming;
            m_workspace.selection.pointAtNext(aiming.picked() ? aiming.targetTiles() : m_workspace.hand.targetTiles());
        });
    m_takeBack = makeAction(this, {"takeBack", tr("Take Bac&k"), tr("Take the move back"), "undo", Qt::Key_Backspace},
                            [=] { hand->order<TakeBack>(); });
    m_delay =
        makeAction(this, {"delay", tr("&Delay"), tr("Give up this turn for an earlier next one"), "delay", Qt::Key_D},
                   [=] { hand->order<Delay>(); });
    m_endTurn = makeAction(this, {"endTurn", tr("End T&urn"), tr("End this unit's turn"), "end-turn", Qt::Key_T},
                           [=] { hand->endTurn(); });
    m_talk = makeAction(
        this, {"talk", tr("Tal&k"), tr("Talk to the nearest unit that has a story (E, on the board)"), "talk"},
        [this] { m_workspace.talker.talk(); });
    m_begin = makeAction(
        this, {"beginBattle", tr("Be&gin"), tr("End the deployment, and start the battle"), "play", tr("Ctrl+Return")},
        [this] { m_workspace.branches.begin(); });
    addActions({m_begin, m_nextTarget, m_talk, m_takeBack, m_delay, m_endTurn});

    setObjectName("handBar");
    setAttribute(Qt::WA_StyledBackground);
    m_prompt->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QBoxLayout* layout = makeRow(this, {QMargins(10, 0, 4, 0), 2}, {{m_prompt, 1}, m_resources});
    for (QAction* action : {m_begin, m_talk, m_takeBack, m_delay, m_endTurn})
        layout->addWidget(makeButton(action, Qt::ToolButtonTextUnderIcon));

    connect(hand, &Hand::changed, this, &HandBar::refresh);
    connect(&workspace.aiming, &Aiming::changed, this, &HandBar::refresh);
    connect(&workspace.selection, &Selection::pointerChanged, this, &HandBar::refresh);
    fit();
    refresh();
}

void HandBar::setLow(bool isLow)
{
    m_isLow = isLow;
    fit();
}

void HandBar::resizeEvent(QResizeEvent* /*event*/)
{
    fit();
}

void HandBar::fit()
{
    const bool isNarrow = width() < narrowestWithCaptions;
    for (QWidget* part : QWidgetList{m_prompt, m_resources})
        setFlag(*part, "small", isNarrow || m_isLow);
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setToolButtonStyle(isNarrow && button->defaultAction() != m_begin ? Qt::ToolButtonIconOnly
                                                                                  : Qt::ToolButtonTextUnderIcon);
    // A fixed height, or the board would jump under the pointer as the text changed.
    setFixedHeight(3 * (m_isLow ? m_prompt->fontMetrics() : fontMetrics()).height() + 2);
}

void HandBar::refresh()
{
    const Hand& hand = m_workspace.hand;
    const Branch& branch = m_workspace.branches.current();
    m_nextTarget->setEnabled(hand.actor().has_value());
    m_takeBack->setEnabled(hand.can<TakeBack>());
    m_delay->setEnabled(hand.can<Delay>());
    m_endTurn->setEnabled(hand.can<EndTurn>());
    m_endTurn->setIconText(hand.offeredHeading() ? tr("Keep Facing") : tr("End Turn"));
    setVisible(!branch.players.people.empty() || hand.actor());
    for (QToolButton* button : findChildren<QToolButton*>()) {
        const QAction* action = button->defaultAction();
        const bool isForTurns = !branch.players.hero && !branch.isDeploying;
        button->setVisible(action == m_talk ? m_workspace.talker.speaker().has_value()
                                            : (action == m_begin ? branch.isDeploying : isForTurns));
    }
    m_begin->setEnabled(branch.isDeploying);
    m_talk->setEnabled(m_workspace.talker.listener().has_value());
    m_prompt->setText(prompt());
    if (const std::optional<UnitId> user = m_workspace.aiming.user())
        m_resources->display(m_workspace.playback.battle()->world(), *user);
    else
        m_resources->hide();
}

QString HandBar::prompt() const
{
    const Playback& playback = m_workspace.playback;
    const std::optional<UnitId> actor = m_workspace.hand.actor();
    if (playback.battle() == nullptr || playback.battle()->isOver())
        return tr("The battle is over. Step back and play on from any moment to try something else.");
    if (m_workspace.branches.current().isDeploying)
        return tr("Deploy: click one of your units, then a tile of the start zone. Shift-click an ally to swap.");
    if (const std::optional<Tile> heading = m_workspace.hand.offeredHeading())
        return tr("End the turn facing %1? Click an arrow, or use the arrow keys and Enter. T keeps the old facing.")
            .arg(toQt(headingName(*heading)));
    if (m_workspace.aiming.picked())
        return aimingPrompt();
    if (m_workspace.talker.canAnswer())
        return tr("Click an answer, or press its number. Esc, or any other order, ends the conversation.");
    if (const std::optional<UnitId> listener = m_workspace.talker.listener(); listener && !actor)
        return talkPrompt(playback.battle()->world(), m_workspace.talker.speaker().value(), *listener);
    if (const std::optional<UnitId> hero = m_workspace.hero(); hero && m_workspace.branches.current().players.hero) {
        if (!playback.battle()->world().isStanding(*hero))
            return tr("Your hero is knocked out. The others fight on.");
        if (!m_workspace.pilot.hero())
            return tr("This is the fight so far. P plays it; Take Over starts a branch here.");
        return playback.isPlaying()
            ? tr("WASD, arrows or a click to move. Space punches the marked opponent. P pauses.")
            : tr("Paused. P goes on; the full stop plays one tick, with any key that you have pressed.");
    }
    if (!actor)
        return playback.isPlaying() || playback.isAtEnd() ? tr("The AI is playing…")
                                                          : tr("The AI is to act. Press Play to go on.");
    return promptFor(*actor);
}

// What to do comes first, since a long summary is cut off.
QString HandBar::aimingPrompt() const
{
    const Aiming& aiming = m_workspace.aiming;
    const Scenario& scenario = m_workspace.playback.battle()->scenario();
    const QString summary = toQt(abilitySummary(scenario, *aiming.picked()));
    if (const std::optional<Tile> own = aiming.fixedAim()) {
        const Hand::Intent intent = aiming.intentAt(*own);
        return intent.command ? tr("Pick it again, or press Enter, to use it. %1.").arg(summary) : intent.text;
    }
    const std::optional<Selection::Pointer>& pointer = m_workspace.selection.pointer();
    if (QString text = pointer ? aiming.intentAt(pointer->tile).text : QString(); !text.isEmpty())
        return text;
    return (scenario.arsenal()[*aiming.picked()].weapon ? tr("Click a target on a lit tile; Esc puts it away. %1.")
                                                        : tr("Click a lit tile; Esc puts it away. %1."))
        .arg(summary);
}

QString HandBar::promptFor(UnitId actor) const
{
    const Playback& playback = m_workspace.playback;
    if (const std::optional<Selection::Pointer>& pointer = m_workspace.selection.pointer();
        pointer && pointer->withLine) {
        const bool mayStrikeAlly = QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
        if (QString text = m_workspace.hand.intentAt(pointer->tile, mayStrikeAlly).text; !text.isEmpty())
            return text;
    }
    const World& world = playback.battle()->world();
    const Aiming& aiming = m_workspace.aiming;
    const auto isPayable = [&](ActionId weapon) { return !checkCosts(world, actor, world.arsenal()[weapon].costs); };
    const bool canMove = turns::allowanceOf(world, actor).move;
    QString choices = canMove ? tr("click a blue tile to move") : tr("end the turn");
    if (std::ranges::any_of(world.scenario().unit(actor).weapons, isPayable))
        choices = canMove ? tr("click a blue tile to move, or a target to attack") : tr("click a target to attack");
    else if (std::ranges::any_of(aiming.choices(),
                                 [&](ActionId action) { return aiming.obstacleTo(action).isEmpty(); }))
        choices = tr("pick an ability, or %1").arg(choices);
    const QString form = playback.isAtEnd() ? tr("%1 (%2): %3.") : tr("%1 (%2): %3. An order here starts a branch.");
    return form.arg(fontMetrics().elidedText(toQt(world.scenario().label(actor)), Qt::ElideRight, 140),
                    toQt(world.spec(actor).side), choices);
}

} // namespace sandtable
