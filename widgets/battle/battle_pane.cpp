#include "widgets/battle/battle_pane.h"

#include "widgets/battle/cards/card_bar.h"
#include "widgets/battle/panels/ability_bar.h"
#include "widgets/battle/panels/dialogue_panel.h"
#include "widgets/battle/panels/forecast_card.h"
#include "widgets/battle/panels/goal_bar.h"
#include "widgets/battle/panels/hand_bar.h"
#include "widgets/battle/panels/summary_card.h"
#include "widgets/battle/panels/transport_bar.h"
#include "widgets/battle/panels/turn_order_strip.h"
#include "widgets/battle/view/battle_view.h"
#include "widgets/battle/view/tint_key.h"
#include "widgets/common/typing.h"

namespace sandtable {
namespace {

constexpr int lowestWithTallBars = 420;

QString whyWaiting(const Workspace& workspace)
{
    const PartyPlayer& partyPlayer = workspace.partyPlayer;
    if (!partyPlayer.isPractising())
        return workspace.branches.isThinking() ? tr("An expert is thinking this battle through…") : QString();
    return partyPlayer.scenario()->player() != partyPlayer.player()
        ? tr("Practising… Meanwhile, tactician plays the party.")
        : tr("Practising… Meanwhile, this is a battle before any practice.");
}

// In place of a banner that would cover a preview.
QString shortNews(const Workspace& workspace)
{
    if (workspace.branches.currentIndex() != 0)
        return workspace.branches.isOutdated() ? tr("Not as edited") : QString();
    return workspace.branches.isOutdated() ? tr("Out of date") : tr("Thinking…");
}

} // namespace

BattlePane::BattlePane(Workspace& workspace)
    : m_workspace(workspace)
    , m_view(new BattleView(workspace))
    , m_transport(new TransportBar(workspace))
    , m_hand(new HandBar(workspace))
    , m_cards(new CardBar(workspace))
    , m_order(new TurnOrderStrip(workspace))
    , m_goals(new GoalBar(workspace))
    , m_abilities(new AbilityBar(workspace))
{
    m_banner->setWordWrap(true);
    m_banner->hide();
    setFocusProxy(m_view);
    m_view->setMinimumSize(160, 32);
    m_hand->addActions(m_abilities->actions());
    makeColumn(m_above, noGaps, {m_order, m_cards, m_goals});
    makeColumn(m_below, noGaps, {m_abilities, m_hand});
    auto* key = new TintKey;
    connect(m_view, &BattleView::tinted, key, [this, key] { key->describe(m_view->tint().tinting()); });
    makeColumn(this, noGaps, {m_above, {m_view, 1}, key, m_below, m_transport});

    // The banner floats over the board, which would otherwise jump each time it came or went.
    makeColumn(m_view, noMargins, {{m_banner, 0, Qt::AlignTop}});
    m_banner->setAttribute(Qt::WA_TransparentForMouseEvents);

    m_view->keepTooltipsOff(*new ForecastCard(workspace, *m_view));
    new DialoguePanel(workspace, *m_view);
    m_summary = new SummaryCard(workspace, *m_view);
    connect(m_view, &BattleView::settled, m_summary, &SummaryCard::present);
    connect(&m_view->drama(), &KnockDrama::changed, m_cards,
            [this] { m_cards->holdBadge(m_view->drama().isBeforeFinalTurn()); });
    connect(m_cards, &CardBar::promptClicked, m_view, [this] { m_view->feedback().play(Sound::Click); });
    connect(&workspace.branches, &Branches::changed, this, &BattlePane::refreshBanner);
    connect(&workspace.hand, &Hand::turnCame, this, [&workspace](UnitId actor) {
        // A form must not change units under somebody who is typing in it.
        if (!isTyping())
            workspace.selection.select({workspace.playback.battle()->world().spec(actor).id});
    });
}

void BattlePane::setCompact(bool isCompact)
{
    m_isCompact = isCompact;
    m_above->setHidden(isCompact);
    m_below->setHidden(isCompact);
    m_transport->setCompact(isCompact);
    m_summary->setWanted(!isCompact);
    updateGeometry();
    refreshBanner();
}

// That of its lowest form whatever its form is now, or it could never be made low enough to take that one.
QSize BattlePane::minimumSizeHint() const
{
    return m_isCompact ? QSize(160, 120) : QSize(300, 220);
}

void BattlePane::resizeEvent(QResizeEvent* /*event*/)
{
    const bool isLow = height() < lowestWithTallBars;
    if (std::exchange(m_isLow, isLow) == isLow)
        return;
    m_order->setLow(isLow);
    m_goals->setLow(isLow);
    m_abilities->setLow(isLow);
    m_hand->setLow(isLow);
    setFlag(*m_banner, "small", isLow);
}

void BattlePane::refreshBanner()
{
    const Branch& branch = m_workspace.branches.current();
    QString text;
    if (branch.recording)
        text = tr("This version of the rules plays the replay differently after step %1. The board stops there, and "
                  "the log goes on with the recorded events.")
                   .arg(branch.timeline->lastStep());
    else if (branch.isVariant && !m_workspace.branches.isOutdated())
        text = tr("%1. Here the party is played by %2.")
                   .arg(branch.name, playerName(branch.timeline->scenario().player()));
    else if (branch.isVariant)
        text = tr("%1. This is not the encounter as it is edited.").arg(branch.name);
    else if (m_workspace.branches.isOutdated() && branch.isByHand)
        text = tr("This branch goes on with the encounter as it was before your edit. Play by Hand starts one with the "
                  "edit.");
    else if (m_workspace.branches.isOutdated() && m_workspace.branches.currentIndex() != 0)
        text = tr("This replay shows the encounter as it was recorded, without your edit.");
    else if (m_workspace.branches.isOutdated())
        text = hasErrors(m_workspace.document.problems())
            ? tr("Out of date: the battle is played again once Problems lists no errors.")
            : tr("Out of date: playing the battle again…");
    else if (m_workspace.branches.currentIndex() == 0)
        text = whyWaiting(m_workspace);
    if (m_isCompact && !text.isEmpty())
        text = shortNews(m_workspace);
    m_banner->setText(text);
    m_banner->setVisible(!text.isEmpty());
}

} // namespace sandtable
