#include "widgets/battle/effects/knock_drama.h"

#include "widgets/common/controls.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace sandtable {
namespace {

constexpr QColor sandyBrown(0xf4, 0xa4, 0x60);
constexpr int shakePixels = 3;
constexpr int knockShakeMs = 300;

qreal progress(int ms, int from, int to)
{
    return std::clamp(static_cast<qreal>(ms - from) / (to - from), 0.0, 1.0);
}

void paintBanner(QPainter& painter, const QRect& viewport, const KnockDrama::Caption& banner)
{
    const QPixmap text = pixelText(banner.text, sandyBrown, TextEdge::Outline);
    const int dots = std::clamp(viewport.width() * 55 / 100 / text.width(), 2, 16);
    QRectF rect({}, QSizeF(text.size()) * dots * banner.scale);
    rect.moveCenter(QRectF(viewport).center());

    QLinearGradient band(0, rect.top() - 30, 0, rect.bottom() + 30);
    band.setStops(
        {{0, Qt::transparent}, {0.3, QColor(16, 12, 24, 170)}, {0.7, QColor(16, 12, 24, 170)}, {1, Qt::transparent}});
    painter.setOpacity(banner.opacity);
    painter.fillRect(QRectF(viewport.left(), rect.top() - 30, viewport.width(), rect.height() + 60), band);
    drawSprite(painter, rect, text);
}

void paintAnnouncement(QPainter& painter, const QRect& viewport, const KnockDrama::Caption& news)
{
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(22);
    painter.setFont(font);
    const QString text = QFontMetrics(font).elidedText(news.text, Qt::ElideMiddle, viewport.width() - 70);
    QRect plate(0, 0, QFontMetrics(font).horizontalAdvance(text) + 44, 48);
    plate.moveCenter({viewport.center().x(), viewport.top() + 42});

    painter.setOpacity(news.opacity);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(sandyBrown, 2));
    painter.setBrush(QColor(28, 22, 36, 235));
    painter.drawRoundedRect(plate, 8, 8);
    painter.drawText(plate, Qt::AlignCenter, text);
}

} // namespace

KnockDrama::KnockDrama(const Workspace& workspace)
    : m_workspace(workspace)
{
    m_clock.setStartValue(0);
    connect(&m_clock, &QVariantAnimation::valueChanged, this, &KnockDrama::advance);
    connect(&m_clock, &QVariantAnimation::finished, this, &KnockDrama::changed);
}

void KnockDrama::start()
{
    const Playback& playback = m_workspace.playback;
    KnockTiming timing(playback.timeline()->eventsOf(playback.step()));
    if (timing.flips.empty())
        return;
    m_clock.stop();
    m_timing = std::move(timing);
    m_flipsHeard = 0;
    m_isOurKnock = false;
    m_news.clear();
    if (m_timing.knocker) {
        const World& world = playback.battle()->world();
        const SideId side = world.sideOf(*m_timing.knocker);
        const std::set<SideId> audience = m_workspace.audience();
        m_isOurKnock = audience.contains(side);
        if (m_isOurKnock)
            emit sounded(Sound::Knock);
        if (audience != std::set{side}) {
            m_news = tr("%1 knocked!").arg(toQt(world.scenario().label(*m_timing.knocker)));
            emit sounded(Sound::Alert);
        }
    }
    m_clock.setCurrentTime(0);
    m_clock.setEndValue(m_timing.length);
    m_clock.setDuration(std::max(1, static_cast<int>(m_timing.length / playback.speed())));
    m_clock.start();
    advance();
}

void KnockDrama::cancel()
{
    m_clock.stop();
    emit changed();
}

void KnockDrama::advance()
{
    if (!isRunning())
        return;
    for (; m_flipsHeard < m_timing.flips.size() && m_timing.flips[m_flipsHeard].second <= now(); ++m_flipsHeard)
        emit sounded(Sound::Flip);
    emit changed();
}

std::optional<KnockDrama::Caption> KnockDrama::banner() const
{
    const int age = now() - m_timing.bannerAt;
    if (!isRunning() || !m_isOurKnock || age < 0 || age >= KnockTiming::bannerMs)
        return std::nullopt;
    const qreal grown = progress(age, 0, KnockTiming::bannerGrowsMs);
    const qreal faded = progress(age, KnockTiming::bannerFadesAtMs, KnockTiming::bannerMs);
    const qreal scale = (grown < 0.5 ? 2.4 * grown : 1.4 - 0.4 * grown) - 0.2 * faded;
    return Caption{tr("KNOCK!"), m_workspace.preferences.isOn(Setting::ReduceMotion) ? 1 : scale, 1 - faded};
}

std::optional<KnockDrama::Caption> KnockDrama::announcement() const
{
    if (!isRunning() || m_news.isEmpty() || now() >= KnockTiming::announcementMs)
        return std::nullopt;
    return Caption{m_news, 1, 1 - progress(now(), KnockTiming::announcementFadesAtMs, KnockTiming::announcementMs)};
}

int KnockDrama::shakeOffset() const
{
    if (!banner() || !m_workspace.preferences.moves(Setting::Shakes))
        return 0;
    const qreal done = progress(now() - m_timing.bannerAt, 0, knockShakeMs);
    return qRound(shakePixels * std::min(1.0, 1.6 * (1 - done)) * std::sin(done * 5 * std::numbers::pi));
}

void KnockDrama::adjust(std::vector<UnitLook>& looks) const
{
    if (!isRunning())
        return;
    for (const auto& [card, at] : m_timing.flips) {
        const qreal done = progress(now(), at, at + KnockTiming::flipMs);
        UnitLook& look = looks[indexOf(card)];
        look.turnedDown = m_workspace.preferences.isOn(Setting::ReduceMotion) ? (now() < at ? 1 : 0) : 1 - done;
        look.isSecret = true;
    }
}

void KnockDrama::paint(QPainter& painter, const QRect& viewport) const
{
    painter.save();
    if (const std::optional<Caption> caption = banner())
        paintBanner(painter, viewport, *caption);
    if (const std::optional<Caption> caption = announcement())
        paintAnnouncement(painter, viewport, *caption);
    painter.restore();
}

} // namespace sandtable
