#include "widgets/battle/panels/turn_order_strip.h"

#include "core/rules/knock/reserves.h"
#include "core/wording/npc_text.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sandtable {
namespace {

constexpr int margin = 4;
constexpr int moreWidth = 34;

} // namespace

TurnOrderStrip::TurnOrderStrip(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("turnOrder");
    setAccessibleName(tr("Turn order"));
    setMouseTracking(true);
    setLow(false);
    connect(&workspace.playback, &Playback::moved, this, &TurnOrderStrip::refresh);
    // Whoever acts next must be in view as a battle plays.
    connect(&workspace.playback, &Playback::playingChanged, this, [this] { scrollTo(0); });
    connect(&workspace.selection, &Selection::unitsChanged, this, qOverload<>(&QWidget::update));
}

void TurnOrderStrip::refresh()
{
    m_cards.clear();
    QStringList spoken;
    const Battle* battle = m_workspace.playback.battle();
    if (battle != nullptr && battle->scenario().isRealTime()) {
        for (const UnitId unit : realtime::order(battle->world()))
            m_cards.push_back(realTimeCardFor(*battle, unit));
    } else if (battle != nullptr) {
        for (const turns::OrderEntry& entry : turns::order(battle->world()))
            m_cards.push_back(cardFor(*battle, entry));
    }
    for (const Card& card : m_cards)
        spoken << card.name + ' ' + card.wait;
    setAccessibleDescription(spoken.join(", "));
    scrollTo(static_cast<std::ptrdiff_t>(m_first));
}

TurnOrderStrip::Card TurnOrderStrip::cardFor(const Battle& battle, const turns::OrderEntry& entry) const
{
    const World& world = battle.world();
    const UnitSpec& spec = world.spec(entry.unit);
    const QString label = toQt(world.scenario().label(entry.unit));
    if (world.isKnockedOut(entry.unit))
        return {entry.unit, toQt(spec.name), tr("KO"), tr("%1 is knocked out").arg(label)};
    if (world.isAway(entry.unit) && !m_workspace.viewpoint.on(world).hides(entry.unit))
        return {entry.unit, toQt(spec.name),
                tr("wave"), tr("%1 arrives with the wave %2").arg(label, toQt(spec.wave)),
                false,      1};
    if (m_workspace.viewpoint.on(world).hides(entry.unit))
        return {entry.unit, "?", tr("reserve"), tr("A face-down unit of %1").arg(toQt(spec.side))};
    if (world.isFaceDown(entry.unit))
        return {entry.unit, toQt(spec.name), tr("reserve"), tr("%1 is face down").arg(label)};
    if (world.state().finale && !awaitsLastTurn(world, entry.unit) && battle.activeUnit() != entry.unit)
        return {entry.unit, toQt(spec.name), tr("done"), tr("%1 has no turn left").arg(label)};
    if (world.scenario().hasRounds()) {
        const bool hasActed = entry.ticksUntilReady != 0;
        const bool isRolled = world.rules().turnOrder == TurnOrder::Initiative;
        const QString roll = QString::number(world.unit(entry.unit).initiative);
        const QString when = hasActed ? tr("%1 acts next round") : tr("%1 acts this round");
        return {entry.unit,
                toQt(spec.name),
                isRolled ? roll : (hasActed ? tr("done") : tr("ready")),
                when.arg(label) + (isRolled ? '\n' + tr("Initiative %1").arg(roll) : QString()),
                battle.activeUnit() == entry.unit,
                hasActed ? 1.0 : 0.0};
    }
    const QString wait = entry.ticksUntilReady ? QString::number(*entry.ticksUntilReady) : QString("∞");
    const QString figures = tr("Ticks until ready: %1\nTimer %2 of %3, speed %4\nHealth %5 of %6")
                                .arg(wait)
                                .arg(world.unit(entry.unit).timer)
                                .arg(world.rules().readyTimer)
                                .arg(world.speedOf(entry.unit))
                                .arg(world.healthLeft(entry.unit))
                                .arg(world.healthOf(entry.unit));
    return {entry.unit, toQt(spec.name), wait, label + '\n' + figures, battle.activeUnit() == entry.unit};
}

TurnOrderStrip::Card TurnOrderStrip::realTimeCardFor(const Battle& battle, UnitId unit) const
{
    const World& world = battle.world();
    if (!world.isStanding(unit))
        return cardFor(battle, {unit, std::nullopt});
    const realtime::AttackProgress progress = realtime::progressOf(world, unit);
    const bool isCooling = progress.phase == realtime::Phase::Cooldown;
    // In the order of the Phase enumerators.
    const QStringList waits{tr("wind-up"), tr("swing"),
                            tr("%1 s").arg(realtime::secondsOf(static_cast<Tick>(progress.ticksLeft)), 0, 'f', 1),
                            world.isHostile(unit) ? tr("ready") : tr("calm")};
    const QString tooltip =
        toQt(world.scenario().label(unit)) + '\n' + (isCooling ? tr("Cooling down") : toQt(alertName(world, unit)));
    return {unit,
            toQt(world.spec(unit).name),
            waits[static_cast<int>(progress.phase)],
            tooltip,
            progress.phase < realtime::Phase::Cooldown,
            isCooling ? 1 - progress.done : 0};
}

void TurnOrderStrip::setLow(bool isLow)
{
    setFixedHeight((isLow ? lowTurnCard : tallTurnCard) + 2 * margin - (isLow ? 2 : 0));
}

void TurnOrderStrip::scrollTo(std::ptrdiff_t first)
{
    // At the far end only the count before them takes room.
    const int lastPage = std::max(1, (width() - 2 * margin - moreWidth) / narrowestCard());
    const bool allFit = std::ssize(m_cards) * narrowestCard() <= width() - 2 * margin;
    const std::ptrdiff_t last = allFit ? 0 : std::max<std::ptrdiff_t>(0, std::ssize(m_cards) - lastPage);
    m_first = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(first, 0, last));
    update();
}

// Wide enough for the longest word that this battle can put on a card.
int TurnOrderStrip::narrowestCard() const
{
    const Battle* battle = m_workspace.playback.battle();
    const bool hasLongWords =
        battle != nullptr && (battle->scenario().isRealTime() || !battle->scenario().reserves().empty());
    return hasLongWords ? 48 : 40;
}

int TurnOrderStrip::room() const
{
    const int room = width() - 2 * margin - (m_first > 0 ? moreWidth : 0);
    return static_cast<int>(m_cards.size() - m_first) * narrowestCard() <= room ? room : room - moreWidth;
}

std::size_t TurnOrderStrip::shownCount() const
{
    return std::min(m_cards.size() - m_first, static_cast<std::size_t>(std::max(1, room() / narrowestCard())));
}

int TurnOrderStrip::cardWidth() const
{
    const int widest = height() < tallTurnCard ? 96 : 80;
    return std::clamp(room() / std::max(1, static_cast<int>(shownCount())), narrowestCard(), widest);
}

QRect TurnOrderStrip::cardRect(std::size_t index) const
{
    const int place = static_cast<int>(index) - static_cast<int>(m_first);
    return {margin + (m_first > 0 ? moreWidth : 0) + place * cardWidth() + 1, margin, cardWidth() - 3,
            height() < tallTurnCard ? lowTurnCard : tallTurnCard};
}

QRect TurnOrderStrip::portraitRect(std::size_t index) const
{
    return TurnCardLayout(cardRect(index)).portrait;
}

QRect TurnOrderStrip::waitRect(std::size_t index) const
{
    return TurnCardLayout(cardRect(index)).wait;
}

QRect TurnOrderStrip::moreRect(bool isAfter) const
{
    if (isAfter ? m_first + shownCount() == m_cards.size() : m_first == 0)
        return {};
    return {isAfter ? width() - margin - moreWidth : margin, margin, moreWidth, cardRect(0).height()};
}

const TurnOrderStrip::Card* TurnOrderStrip::cardAt(QPoint point) const
{
    for (std::size_t index = m_first; isShown(index); ++index)
        if (cardRect(index).contains(point))
            return &m_cards[index];
    return nullptr;
}

TurnCardLook TurnOrderStrip::lookOf(const Card& card) const
{
    const World& world = m_workspace.playback.battle()->world();
    const bool isSecret = m_workspace.viewpoint.on(world).hides(card.unit);
    TurnCardLook look{.art = m_workspace.battleArt()[indexOf(card.unit)],
                      .name = card.name,
                      .wait = card.wait,
                      .healthLeft = world.healthLeft(card.unit),
                      .health = world.healthOf(card.unit),
                      .isActive = card.isActive,
                      .isSelected = !isSecret && m_workspace.selection.contains(world.spec(card.unit).id),
                      .isFaceDown = world.isFaceDown(card.unit),
                      .isSecret = isSecret,
                      .cooldown = card.cooldown};
    if (world.isKnockedOut(card.unit))
        look.knockOut = m_workspace.preferences.knockOutLook(false);
    if (const auto affliction = std::ranges::find(world.state().afflictions, card.unit, &Affliction::unit);
        affliction != world.state().afflictions.end())
        look.status =
            world.isStunned(card.unit) ? StatusIcon::Stars : iconOf(world.scenario().arsenal()[affliction->status]);
    return look;
}

void TurnOrderStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    for (std::size_t index = m_first; isShown(index); ++index)
        paintTurnCard(painter, cardRect(index), lookOf(m_cards[index]));
    paintMore(painter, false);
    paintMore(painter, true);
}

void TurnOrderStrip::paintMore(QPainter& painter, bool isAfter) const
{
    if (moreRect(isAfter).isEmpty())
        return;
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setPen(themeColors().accent);
    painter.drawText(moreRect(isAfter), Qt::AlignCenter,
                     isAfter ? tr("+%1\nmore").arg(m_cards.size() - m_first - shownCount())
                             : tr("+%1\nback").arg(m_first));
}

void TurnOrderStrip::resizeEvent(QResizeEvent* /*event*/)
{
    scrollTo(static_cast<std::ptrdiff_t>(m_first));
}

void TurnOrderStrip::mousePressEvent(QMouseEvent* event)
{
    const QPoint point = event->position().toPoint();
    const auto first = static_cast<std::ptrdiff_t>(m_first);
    const auto page = static_cast<std::ptrdiff_t>(shownCount());
    if (const Card* card = cardAt(point))
        m_workspace.pick(card->unit);
    else if (moreRect(true).contains(point))
        scrollTo(first + page);
    else if (moreRect(false).contains(point))
        scrollTo(first - std::max<std::ptrdiff_t>(1, page - (moreRect(true).isEmpty() && first > page ? 1 : 0)));
}

void TurnOrderStrip::mouseMoveEvent(QMouseEvent* event)
{
    std::optional<Selection::Pointer> pointer;
    if (const Card* card = cardAt(event->position().toPoint()))
        pointer = {m_workspace.playback.battle()->world().tileOf(card->unit), false};
    m_workspace.selection.point(pointer);
}

void TurnOrderStrip::wheelEvent(QWheelEvent* event)
{
    m_wheelRemainder += event->angleDelta().y() + event->angleDelta().x();
    scrollTo(static_cast<std::ptrdiff_t>(m_first) - m_wheelRemainder / QWheelEvent::DefaultDeltasPerStep);
    m_wheelRemainder %= QWheelEvent::DefaultDeltasPerStep;
}

bool TurnOrderStrip::event(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        m_workspace.selection.point({});
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Card* card = cardAt(help->pos());
    const bool isOnMore = moreRect(false).contains(help->pos()) || moreRect(true).contains(help->pos());
    const QString other = isOnMore ? tr("Click, or turn the wheel, for the other cards") : QString();
    QToolTip::showText(help->globalPos(), card != nullptr ? plainTooltip(card->tooltip) : other, this);
    return true;
}

} // namespace sandtable
