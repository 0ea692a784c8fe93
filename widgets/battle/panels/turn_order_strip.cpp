#include "widgets/battle/panels/turn_order_strip.h"

#include "core/rules/knock/reserves.h"
#include "core/wording/npc_text.h"
#include "widgets/art/status_art.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace sandtable {
namespace {

constexpr int margin = 4;
constexpr int cardHeight = 74;
constexpr int narrowestCard = 40;
constexpr int widestCard = 72;
constexpr int portraitSide = 2 * tilePixels;
constexpr int lineHeight = 15;

} // namespace

TurnOrderStrip::TurnOrderStrip(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("turnOrder");
    setAccessibleName(tr("Turn order"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
    viewport()->setBackgroundRole(QPalette::Window);
    updateScrolling();
    connect(&workspace.playback, &Playback::moved, this, &TurnOrderStrip::refresh);
    connect(&workspace.selection, &Selection::unitsChanged, viewport(), qOverload<>(&QWidget::update));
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
    updateScrolling();
    viewport()->update();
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

void TurnOrderStrip::updateScrolling()
{
    const int overflow = static_cast<int>(m_cards.size()) * cardWidth() + 2 * margin - viewport()->width();
    horizontalScrollBar()->setRange(0, std::max(0, overflow));
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setSingleStep(cardWidth());
    setFixedHeight(cardHeight + 2 * margin + (overflow > 0 ? horizontalScrollBar()->sizeHint().height() : 0));
}

int TurnOrderStrip::cardWidth() const
{
    const int share = (viewport()->width() - 2 * margin) / std::max(1, static_cast<int>(m_cards.size()));
    return std::clamp(share, narrowestCard, widestCard);
}

QRect TurnOrderStrip::cardRect(std::size_t index) const
{
    const int left = margin + static_cast<int>(index) * cardWidth() - horizontalScrollBar()->value();
    return {left + 1, margin, cardWidth() - 3, cardHeight};
}

QRect TurnOrderStrip::portraitRect(std::size_t index) const
{
    const QRect card = cardRect(index);
    return {card.x() + (card.width() - portraitSide) / 2, card.y() + lineHeight + 2, portraitSide, portraitSide};
}

QRect TurnOrderStrip::waitRect(std::size_t index) const
{
    const QRect card = cardRect(index);
    return {card.x(), card.bottom() - lineHeight - 2, card.width(), lineHeight + 1};
}

const TurnOrderStrip::Card* TurnOrderStrip::cardAt(QPoint point) const
{
    for (std::size_t index = 0; index < m_cards.size(); ++index)
        if (cardRect(index).contains(point))
            return &m_cards[index];
    return nullptr;
}

void TurnOrderStrip::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    for (std::size_t index = 0; index < m_cards.size(); ++index)
        if (event->rect().intersects(cardRect(index)))
            paintCard(painter, index);
}

void TurnOrderStrip::paintCard(QPainter& painter, std::size_t index) const
{
    const Card& card = m_cards[index];
    const Battle& battle = *m_workspace.playback.battle();
    const World& world = battle.world();
    const UnitArt& art = m_workspace.battleArt()[indexOf(card.unit)];
    const ThemeColors& colors = themeColors();
    const bool isDown = world.isKnockedOut(card.unit);
    const bool isActive = card.isActive;
    const bool isSecret = m_workspace.viewpoint.on(world).hides(card.unit);
    const bool isSelected = !isSecret && m_workspace.selection.contains(world.spec(card.unit).id);
    const QRect rect = cardRect(index);

    painter.setRenderHint(QPainter::Antialiasing);
    const QColor rim = isSelected ? colors.text : colors.border;
    painter.setPen(isActive ? QPen(colors.accent, 2) : QPen(rim, 1));
    painter.setBrush(isActive ? colors.selection : colors.base);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    const QRect portrait = portraitRect(index);
    const QRect wait = waitRect(index);
    if (!isDown || rect.width() > 50)
        painter.fillPath(art.side.outline(QRectF(wait.x() + 4, wait.y() + 4, 8, 8)), art.side.color);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (world.isFaceDown(card.unit) || isSecret)
        drawCard(painter, portrait, art, isSecret);
    else
        drawSprite(painter, portrait, isDown ? art.knockedOut : art.standing);
    painter.fillRect(QRectF(portrait).adjusted(0, portraitSide * (1 - card.cooldown), 0, 0), QColor(20, 24, 60, 110));

    QFont small = font();
    small.setPixelSize(rect.width() > 50 ? 11 : 10);
    painter.setFont(small);
    painter.setPen(isDown ? colors.muted : colors.text);
    painter.drawText(QRect(rect.x(), rect.y() + 2, rect.width(), lineHeight), Qt::AlignCenter | Qt::TextSingleLine,
                     QFontMetrics(small).elidedText(card.name, Qt::ElideMiddle, rect.width() - 3));
    if (isDown) {
        const QPixmap label = knockOutLabel(m_workspace.preferences.knockOutLook(false));
        QRect labelRect({}, label.size() * 2);
        labelRect.moveCenter(wait.center());
        painter.fillRect(labelRect.adjusted(-2, -1, 1, 1), QColor(0x1c1d26));
        drawSprite(painter, labelRect, label);
        return;
    }
    if (!isSecret)
        drawHealthBar(painter, QRectF(portrait.x(), portrait.bottom() + 2, portraitSide, 5),
                      world.healthLeft(card.unit), world.healthOf(card.unit));
    if (const auto affliction = std::ranges::find(world.state().afflictions, card.unit, &Affliction::unit);
        affliction != world.state().afflictions.end())
        drawSprite(painter, QRectF(rect.right() - 15, portrait.y(), 14, 14),
                   statusArt(world.isStunned(card.unit) ? StatusIcon::Stars
                                                        : iconOf(world.scenario().arsenal()[affliction->status])));
    small.setBold(true);
    const bool isWord = card.wait.size() > 3;
    small.setPixelSize(isWord ? 10 : 12);
    painter.setFont(small);
    painter.drawText(wait.adjusted(rect.width() > 50 && !isWord ? 0 : 11, 0, 0, 0), Qt::AlignCenter, card.wait);
}

void TurnOrderStrip::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrolling();
}

void TurnOrderStrip::mousePressEvent(QMouseEvent* event)
{
    if (const Card* card = cardAt(event->position().toPoint()))
        m_workspace.pick(card->unit);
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
    QApplication::sendEvent(horizontalScrollBar(), event);
}

bool TurnOrderStrip::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        m_workspace.selection.point({});
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Card* card = cardAt(help->pos());
    QToolTip::showText(help->globalPos(), card != nullptr ? plainTooltip(card->tooltip) : QString(), this);
    return true;
}

} // namespace sandtable
