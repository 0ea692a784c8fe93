#include "widgets/battle/effects/screen_feedback.h"

#include "core/base/overloaded.h"
#include "core/rules/perception/hostility.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace sandtable {
namespace {

constexpr int lightShake = 2;
constexpr int mediumShake = 4;
constexpr int heavyShake = 6;
constexpr int shakeMs = 100;
// A flash fades within the first half of its period, and no other begins before the end. More than three a second can
// bring on a seizure.
constexpr int flashPeriodMs = 500;
constexpr float flashOpacity = 0.3F;
// Faster than this, sounds and flashes would only be noise.
constexpr double fastestWithFeedback = 4;

constexpr int heartScale = 3;
constexpr int lowestBoardForLargeHearts = 240;
constexpr std::array<std::string_view, 8> heartArt{" ## ##  ", "#oo#oo# ", "#ooooo# ", "#ooooo# ",
                                                   " #ooo#  ", "  #o#   ", "   #    ", "        "};

// The middle of the board stays clear.
void paintRim(QPainter& painter, const QRect& viewport, QColor color)
{
    QRadialGradient glow({0.5, 0.5}, 0.7);
    glow.setCoordinateMode(QGradient::ObjectMode);
    glow.setColorAt(1, color);
    color.setAlpha(0);
    glow.setColorAt(0.45, color);
    painter.fillRect(viewport, glow);
}

} // namespace

void paintHeart(QPainter& painter, QPoint corner, int halves)
{
    for (int y = 0; y < std::ssize(heartArt); ++y) {
        for (int x = 0; x < std::ssize(heartArt); ++x) {
            const char dot = heartArt[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)];
            const bool isFull = halves >= 2 || (halves == 1 && x <= 3);
            const QColor inside = isFull ? QColor(0xf0383c) : QColor(0x55505f);
            if (dot != ' ')
                painter.fillRect(QRect(corner + QPoint(x, y) * heartScale, QSize(heartScale, heartScale)),
                                 dot == '#' ? QColor(0x14101c) : inside);
        }
    }
}

ScreenFeedback::ScreenFeedback(const Workspace& workspace)
    : m_workspace(workspace)
{
    for (QVariantAnimation* animation : {&m_flash, &m_shake}) {
        animation->setStartValue(1.0);
        animation->setEndValue(0.0);
        connect(animation, &QVariantAnimation::valueChanged, this, &ScreenFeedback::changed);
        connect(animation, &QVariantAnimation::finished, this, &ScreenFeedback::changed);
    }
    m_flash.setParent(this);
    m_flash.setDuration(flashPeriodMs);
    m_shake.setDuration(shakeMs);
}

void ScreenFeedback::react(const Happening& happening)
{
    if (m_workspace.playback.speed() > fastestWithFeedback)
        return;
    const Scenario& scenario = m_workspace.playback.battle()->scenario();
    std::visit(
        Overloaded{
            [&](const Hit& hit) { reactToHit(hit); },
            [&](const Damaged& harm) {
                reactToHit({harm.unit, harm.unit, harm.amount, harm.healthLeft, {}, {}, false});
            },
            [&](const Missed&) { play(Sound::Miss); },
            [&](const Healed& cure) {
                play(Sound::Heal);
                if (isOurs(cure.unit))
                    flash(Qt::green);
            },
            [&](const WindUp& attack) {
                const bool warns = isOurs(attack.target) && scenario.unit(attack.unit).spec.pace.windUpMs > 0;
                play(warns ? Sound::Warning : Sound::Swing);
                if (warns)
                    flash(0xffaa00);
            },
            [&](const BecameHostile&) { play(Sound::Alarm); },
            [&](const KnockedOut& fall) {
                play(Sound::KnockOut);
                if (isOurs(fall.unit))
                    shake(heavyShake);
            },
            [&](const Ended& end) { play(end.outcome.winner == scenario.party() ? Sound::Victory : Sound::Defeat); },
            [](const auto&) {},
        },
        happening);
}

void ScreenFeedback::reactToHit(const Hit& hit)
{
    const bool hurtsUs = isOurs(hit.target);
    play(hurtsUs ? Sound::Hurt : Sound::Hit);
    if (hurtsUs)
        flash(Qt::red);
    if (hit.critical)
        shake(heavyShake);
    else if (hurtsUs || isOurs(hit.unit))
        shake(hurtsUs ? mediumShake : lightShake);
}

void ScreenFeedback::cancel()
{
    m_flash.stop();
    m_shake.stop();
    emit changed();
}

bool ScreenFeedback::isOurs(UnitId unit) const
{
    const Players& players = m_workspace.branches.current().players;
    return m_workspace.hero() == unit
        || (!players.hero && players.people.contains(m_workspace.playback.battle()->world().sideOf(unit)));
}

void ScreenFeedback::flash(const QColor& color)
{
    if (!m_workspace.preferences.isOn(Setting::ScreenFlashes))
        return;
    // A wound matters more than a warning, so it may recolour one.
    const bool isTooSoon = m_flash.state() == QAbstractAnimation::Running;
    if (!isTooSoon || color == Qt::red)
        m_flashColor = color;
    if (!isTooSoon)
        m_flash.start();
}

void ScreenFeedback::shake(int pixels)
{
    if (!m_workspace.preferences.moves(Setting::Shakes))
        return;
    m_shake.stop();
    m_shakePixels = pixels;
    m_shake.start();
}

void ScreenFeedback::play(Sound sound)
{
    if (m_workspace.preferences.isOn(Setting::Sounds))
        m_speaker.play(sound);
}

QColor ScreenFeedback::flashColor() const
{
    if (m_flash.state() != QAbstractAnimation::Running)
        return Qt::transparent;
    QColor color = m_flashColor;
    color.setAlphaF(flashOpacity * std::max(0.0F, 2 * m_flash.currentValue().toFloat() - 1));
    return color;
}

int ScreenFeedback::shakeOffset() const
{
    const bool isShaking = m_shake.state() == QAbstractAnimation::Running;
    return isShaking ? qRound(m_shakePixels * std::cos(m_shake.currentValue().toReal() * 4 * std::numbers::pi)) : 0;
}

std::optional<int> ScreenFeedback::halfHearts() const
{
    const std::optional<UnitId> hero = m_workspace.hero();
    if (!hero || !m_workspace.preferences.isOn(Setting::Hearts))
        return std::nullopt;
    const World& world = m_workspace.playback.battle()->world();
    const int health = world.healthOf(*hero);
    if (world.healthLeft(*hero) == health && !isHostileNear(world, *hero))
        return std::nullopt;
    // Rounded down, so that any wound shows, but never to nothing while the hero stands.
    return std::max(world.isStanding(*hero) ? 1 : 0, world.healthLeft(*hero) * 2 * world.rules().hearts / health);
}

void ScreenFeedback::paint(QPainter& painter, const QRect& viewport) const
{
    if (const QColor color = flashColor(); color.alpha() > 0)
        paintRim(painter, viewport, color);
    const std::optional<int> halves = halfHearts();
    if (!halves)
        return;
    const int hearts = m_workspace.playback.battle()->world().rules().hearts;
    const int pitch = static_cast<int>(heartArt.size()) * heartScale;
    const QRect plate(6, -pitch - 12, hearts * pitch + 9, pitch + 7);
    // At their full size they would hide much of a small board.
    const qreal zoom = viewport.height() < lowestBoardForLargeHearts ? (heartScale - 1.0) / heartScale : 1;
    painter.save();
    painter.translate(viewport.bottomLeft());
    painter.scale(zoom, zoom);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(44, 42, 58, 225));
    painter.drawRoundedRect(plate, 5, 5);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int heart = 0; heart < hearts; ++heart)
        paintHeart(painter, plate.topLeft() + QPoint(6 + heart * pitch, 5), *halves - 2 * heart);
    painter.restore();
}

} // namespace sandtable
