#include "widgets/lab/odds_badge.h"

#include "core/base/percent.h"
#include "core/lab/findings/measure_findings.h"
#include "widgets/forms/brief_dialog.h"
#include "widgets/forms/designer_words.h"
#include "widgets/lab/ladder_card.h"
#include "widgets/lab/odds_range.h"
#include "widgets/lab/player_text.h"

#include <QMenuBar>

#include <cmath>

namespace sandtable {
namespace {

using Basis = LastEdit::Change::Basis;

QString changeText(const LastEdit::Change& change)
{
    const double points = std::round(change.amount() * 1000) / 10;
    const QString sign = points == 0 ? "±" : (points > 0 ? "+" : "−");
    QString amount = sign + QString::number(std::abs(points), 'f', 1);
    switch (change.basis) {
    case Basis::CountsToBeChecked:
        return OddsBadge::tr("%1? checking…").arg(amount);
    case Basis::EqualPractice:
        return OddsBadge::tr("%1 on equal practice").arg(amount);
    case Basis::Counts:
        break;
    }
    return amount;
}

QString changeTip(const LastEdit::Change& change)
{
    switch (change.basis) {
    case Basis::CountsToBeChecked:
        return OddsBadge::tr(
            "The figure has moved this far since before the last edit, but a practice can miss a plan.\n"
            "More practice of both versions will show how much of it comes of the edit.");
    case Basis::EqualPractice:
        return OddsBadge::tr(
                   "After more practice, and learning from each other's plans, the party wins %1 before the last "
                   "edit and %2 after it.\nThe large figure comes of one practice, so it can differ. Grey "
                   "if chance alone could explain the change.")
            .arg(toQt(percentText(change.before.rate)), toQt(percentText(change.after.rate)));
    case Basis::Counts:
        break;
    }
    return OddsBadge::tr(
        "The change since before the last edit, in percentage points. Grey if chance alone could explain it.");
}

QString whyThereAreNoOdds(const Document& document)
{
    return std::ranges::any_of(document.problems(), isNextStep) ? OddsBadge::tr("once both sides have units")
                                                                : OddsBadge::tr("once there are no errors");
}

} // namespace

OddsBadge::OddsBadge(Workspace& workspace)
    : m_workspace(workspace)
    , m_odds(workspace.odds)
    , m_range(new OddsRange(workspace.odds))
    , m_card(new LadderCard(workspace, *this))
{
    setObjectName("oddsBadge");
    const auto openCard = [this] {
        m_card->popUp(mapToGlobal(rect().bottomRight()) + QPoint(-4, 2));
        // While the card holds the pointer, these would never hear that it has left them.
        for (QWidget* opener : QList<QWidget*>{m_range, m_player, m_brief}) {
            opener->setAttribute(Qt::WA_UnderMouse, false);
            opener->update();
        }
    };
    const auto makeLink = [this](const ActionSpec& spec, const std::function<void()>& handler) {
        QToolButton* link = makeButton(makeAction(this, spec, handler), Qt::ToolButtonTextOnly);
        link->setProperty("role", "link");
        return link;
    };
    m_plan = makeLink({"cornerPlan", tr("How to beat it"), tr("Read the practised player's plan, and watch it win")},
                      [this] { emit m_workspace.planWanted(); });
    m_count =
        makeLink({"cornerCount", {}, tr("Experts think ahead, which is slow, so their battles wait for you")}, [this] {
            OddsLadder& odds = m_workspace.odds;
            odds.isRequested(*odds.slowOdds()) ? odds.cancelRequest() : odds.request(*odds.slowOdds());
        });
    m_player = makeButton(
        makeAction(this, {"cornerPlayer", {}, tr("Pick who plays the party, and see every player's odds")}, openCard),
        Qt::ToolButtonTextOnly);
    m_player->setAccessibleName(tr("Who plays the party"));
    m_player->setStyleSheet("QToolButton { font-weight: bold; padding: 2px 0; }");
    m_brief = makeButton(makeAction(this, {"cornerBrief", tr("Brief"), tr("Whether the brief is met")}, openCard),
                         Qt::ToolButtonTextBesideIcon);
    m_brief->setIconSize({14, 14});
    m_brief->setStyleSheet("QToolButton { padding: 2px; }");
    QBoxLayout* row = makeRow(this, {QMargins(8, 3, 10, 0), 6}, {{}, m_range, m_plan});
    row->addSpacing(14);
    for (QWidget* part :
         QList<QWidget*>{m_side, m_player, m_caption, m_rate, m_interval, m_change, m_draws, m_count, m_brief})
        row->addWidget(part);
    m_draws->setToolTip(tr("Draws are not losses. These battles reach the limit, or stall."));
    setFlag(*m_draws, "wrong", true);
    connect(m_range, &OddsRange::clicked, this, openCard);
    connect(&m_odds, &OddsLadder::changed, this, &OddsBadge::refresh);
    refresh();
}

QSize OddsBadge::sizeHint() const
{
    const int height = QWidget::sizeHint().height();
    const auto* bar = qobject_cast<const QMenuBar*>(parentWidget());
    if (bar == nullptr)
        return {fontMetrics().averageCharWidth() * 70, height};
    // All the room beside the menus, since a menu bar does not ask again when the text changes.
    constexpr int roundATitle = 24;
    int menus = roundATitle;
    for (const QAction* menu : bar->actions())
        menus += bar->fontMetrics().size(Qt::TextShowMnemonic, menu->text()).width() + roundATitle;
    return {std::max(0, bar->width() - menus), height};
}

void OddsBadge::resizeEvent(QResizeEvent* /*event*/)
{
    fit();
}

void OddsBadge::fit()
{
    const std::array<QWidget*, 4> spare{m_plan, m_range, m_side, m_interval};
    const auto roomFor = [this](const QWidget* part) { return part->sizeHint().width() + layout()->spacing(); };
    layout()->invalidate();
    int wanted = layout()->sizeHint().width();
    for (const QWidget* part : spare)
        wanted += part->isHidden() ? roomFor(part) : 0;
    for (QWidget* part : spare) {
        part->setVisible(wanted <= width());
        wanted -= wanted <= width() ? 0 : roomFor(part);
    }
}

void OddsBadge::refresh()
{
    const Odds::Figures* figures = m_odds.figures();
    const std::string side = figures != nullptr ? figures->scenario->sideName(figures->scenario->party()) : "party";
    m_side->setText(side == partySide ? tr("Party as")
                                      : tr("%1 as").arg(fontMetrics().elidedText(toQt(side), Qt::ElideRight, 120)));
    const std::optional<AiProfile> player = m_workspace.partyPlayer.player();
    const QString name = player ? playerName(player) : tr("written");
    m_player->defaultAction()->setText(name + " ▾");
    m_caption->setText(captionText());
    showFigure();
    showChange();
    showCount();
    showBrief();
    setAccessibleName(
        QStringList{m_side->text(), name, m_caption->text(), m_rate->text(), m_interval->text(), m_change->text()}.join(
            ' '));
    fit();
}

QString OddsBadge::captionText() const
{
    const Odds::Figures* figures = m_odds.figures();
    if (figures == nullptr)
        return tr("wins");
    const std::optional<AiProfile> shown = figures->scenario->player();
    const std::optional<AiProfile> wanted = m_workspace.partyPlayer.player();
    switch (m_odds.shortfall()) {
    case OddsLadder::Shortfall::Practice:
        return shown != wanted ? tr("(practising) – %1 wins").arg(playerName(shown)) : tr("wins, before any practice,");
    case OddsLadder::Shortfall::Thinking:
        return shown != wanted ? tr("(not counted) – %1 wins").arg(playerName(shown))
                               : tr("wins, if no expert thinks ahead,");
    case OddsLadder::Shortfall::None:
        break;
    }
    return tr("wins");
}

void OddsBadge::showFigure()
{
    const Odds::Figures* figures = m_odds.figures();
    m_rate->setEnabled(!m_odds.isStale());
    if (figures == nullptr) {
        m_rate->setText("–");
        m_interval->setText(m_odds.fault()
                                ? tr("a formula fails; see Problems")
                                : (m_odds.isRunning() ? tr("measuring…") : whyThereAreNoOdds(m_workspace.document)));
        setToolTip({});
    } else {
        m_rate->setText(toQt(percentText(figures->partyWins().rate)));
        m_interval->setText(m_odds.isStale() ? tr("(out of date)") : spreadText(*figures));
        setToolTip((figures->tally.areAllAlike() ? tr("All %L1 battles went alike, so this is one battle's result")
                                                 : tr("The share of %L1 battles won, with its 95% interval"))
                       .arg(figures->tally.runs));
    }
    const double drawn = figures != nullptr && !m_odds.isStale() ? figures->tally.drawRate().rate * 100 : 0;
    m_draws->setText(tr("%1% drawn").arg(toQt(percentFigure(drawn, 0))));
    m_draws->setVisible(drawn >= 2);
}

void OddsBadge::showChange()
{
    const std::optional<LastEdit::Change> change = m_odds.changeByEdit();
    m_change->setVisible(change.has_value());
    m_change->setText(change ? changeText(*change) : QString());
    m_change->setToolTip(change ? changeTip(*change) : QString());
    const bool isSure = change && change->basis != Basis::CountsToBeChecked && change->isBeyondTheDice();
    setFlag(*m_change, "good", isSure && change->amount() > 0);
    setFlag(*m_change, "wrong", isSure && change->amount() < 0);
}

void OddsBadge::showCount()
{
    const Odds* slow = m_odds.slowOdds();
    m_count->setVisible(slow != nullptr && slow->lacks(Odds::slowRuns));
    if (m_count->isHidden())
        return;
    const std::uint64_t done = slow->freshFigures() != nullptr ? slow->freshFigures()->tally.runs : 0;
    if (m_odds.isRequested(*slow))
        m_count->defaultAction()->setText(tr("%1 of %2: cancel").arg(done).arg(Odds::slowRuns));
    else
        m_count->defaultAction()->setText(done > 0 ? tr("Count on") : tr("Count"));
}

void OddsBadge::showBrief()
{
    const Assessment brief = m_odds.brief();
    m_brief->setVisible(!brief.rulings.empty() && (m_odds.figures() != nullptr || m_odds.isRunning()));
    if (brief.rulings.empty())
        return;
    const auto missed = std::ranges::find_if(brief.rulings, &Ruling::isMissed);
    QAction& action = *m_brief->defaultAction();
    if (brief.isMet() || brief.isMissed()) {
        action.setText(brief.isMet() ? tr("Brief met") : tr("Brief missed"));
        action.setIcon(markOf(brief.isMet() ? brief.rulings.front() : *missed));
    } else {
        action.setText(tr("Brief not yet known"));
        action.setIcon({});
    }
    action.setToolTip(plainTooltip(toQtList(linesOf(brief)).join('\n')));
}

} // namespace sandtable
