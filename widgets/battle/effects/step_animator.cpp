#include "widgets/battle/effects/step_animator.h"

#include "core/base/overloaded.h"
#include "widgets/board/board_geometry.h"
#include "widgets/common/controls.h"

#include <QGraphicsScene>
#include <QPen>

#include <cmath>
#include <numbers>

namespace sandtable {
namespace {

// Within one blow, from 0 to 1.
constexpr qreal impact = 0.45;
// How long a fall takes, in blows.
constexpr qreal fallLength = 0.6;
// In pixels of art.
constexpr qreal lunge = 5;
constexpr int flinchTicks = 4;

} // namespace

StepAnimator::StepAnimator(QGraphicsScene& scene, const Preferences& preferences)
    : m_preferences(preferences)
    , m_numbers(scene)
    , m_missile(scene.addEllipse(-1.5, -1.5, 3, 3, QPen(QColor(0x1a1423), 0.5)))
{
    m_missile->setZValue(zOf(Layer::Effects));
    m_missile->hide();
    m_animation.setStartValue(0.0);
    m_animation.setEndValue(1.0);
    connect(&m_animation, &QVariantAnimation::valueChanged, this, &StepAnimator::advance);
    connect(&m_animation, &QVariantAnimation::finished, this, [this] {
        m_missile->hide();
        emit finished();
    });
}

void StepAnimator::start(const Playback& playback, std::vector<UnitLook> before)
{
    m_animation.stop();
    m_missile->hide();
    m_before = std::move(before);
    m_path = playback.pathWalked();
    m_walker.reset();
    m_falling.clear();
    m_blows.clear();
    m_landed = 0;
    m_aftermath.clear();
    m_isTick = playback.battle()->scenario().isRealTime();
    m_flinches.resize(m_before.size());
    for (int& ticks : m_flinches)
        ticks = std::max(0, ticks - 1);
    for (const Event& event : playback.timeline()->eventsOf(playback.step()))
        collect(playback.battle()->world(), event);
    for (; m_isTick && m_landed < m_blows.size(); ++m_landed)
        land(m_blows[m_landed]);
    if (m_landed == m_blows.size())
        for (const Happening& happening : std::exchange(m_aftermath, {}))
            emit happened(happening);
    if (!m_isTick && m_blows.empty() && (!m_walker || m_preferences.isOn(Setting::ReduceMotion)))
        return;
    m_animation.setDuration(std::max(1, playback.animationMs()));
    m_animation.start();
}

void StepAnimator::cancel()
{
    m_animation.stop();
    m_missile->hide();
    m_numbers.clear();
    m_flinches.clear();
}

void StepAnimator::collect(const World& world, const Event& event)
{
    const auto add = [&](std::optional<UnitId> attacker, UnitId target, std::optional<int> left, bool hurts,
                         const QString& text, QColor color, qreal scale) {
        m_blows.push_back({attacker,
                           target,
                           world.tileOf(attacker.value_or(target)),
                           world.tileOf(target),
                           left,
                           hurts,
                           text,
                           {color, scale, !m_preferences.isOn(Setting::ReduceMotion)}});
        const bool isMagic = attacker && world.spec(*attacker).weapon.damageType == DamageType::Magical;
        m_missile->setBrush(QColor(isMagic ? 0x7ff0ff : 0xfff2c8));
    };
    const auto announce = [&](UnitId unit, const QString& text, QColor color) {
        add({}, unit, {}, false, text.left(16), color, 0.7);
    };
    const std::size_t blowsBefore = m_blows.size();
    std::visit(Overloaded{
                   [&](const Moved& moved) { m_walker = moved.unit; },
                   [&](const KnockedOut& fall) { m_falling.push_back(fall.unit); },
                   [&](const Hit& hit) {
                       add(hit.unit, hit.target, hit.healthLeft, true, QString::number(hit.amount),
                           hit.critical ? 0xff3030 : 0xffffff, hit.critical ? 1.5 : 1);
                   },
                   [&](const Missed& miss) { add(miss.unit, miss.target, {}, false, tr("MISS"), 0xb4b4b4, 1); },
                   [&](const Damaged& cut) {
                       add({}, cut.unit, cut.healthLeft, true, QString::number(cut.amount), 0xffffff, 1);
                   },
                   [&](const Healed& cure) {
                       add({}, cure.unit, cure.healthLeft, false, QString("+%1").arg(cure.amount), 0x7df09b, 1);
                   },
                   [&](const Used& use) {
                       announce(use.unit, toQt(world.scenario().arsenal()[use.ability].spec.name), 0x7ff0ff);
                   },
                   [&](const StatusGained& gain) {
                       announce(gain.unit, toQt(world.scenario().arsenal()[gain.status].name), 0xd9a0ff);
                   },
                   [&](const TurnLost& loss) { announce(loss.unit, tr("STUNNED"), 0xffd93d); },
                   [](const auto&) {},
               },
               event.what);
    if (m_blows.size() > blowsBefore)
        m_blows.back().happening = event.what;
    else
        m_aftermath.push_back(event.what);
}

void StepAnimator::land(const Blow& blow)
{
    if (m_preferences.isOn(Setting::DamageNumbers))
        m_numbers.show(blow.to, blow.text, blow.style);
    if (m_isTick && blow.hurts)
        m_flinches[indexOf(blow.target)] = flinchTicks;
    emit happened(blow.happening);
}

qreal StepAnimator::blowTime() const
{
    return m_animation.currentValue().toReal()
        * (static_cast<qreal>(m_blows.size()) + (m_falling.empty() ? 0 : fallLength));
}

void StepAnimator::advance()
{
    if (!isRunning())
        return;
    const qreal time = blowTime();
    for (; m_landed < m_blows.size() && time >= static_cast<qreal>(m_landed) + impact; ++m_landed)
        land(m_blows[m_landed]);
    if (m_landed == m_blows.size())
        for (const Happening& happening : std::exchange(m_aftermath, {}))
            emit happened(happening);

    const qreal flight = (time - static_cast<qreal>(m_landed)) / impact;
    const QLineF line =
        m_landed < m_blows.size() ? QLineF(centreOf(m_blows[m_landed].from), centreOf(m_blows[m_landed].to)) : QLineF();
    m_missile->setVisible(flight >= 0 && line.length() > 1.5 * tilePixels
                          && !m_preferences.isOn(Setting::ReduceMotion));
    m_missile->setPos(line.pointAt(flight));
    emit frame();
}

void StepAnimator::adjust(std::vector<UnitLook>& looks) const
{
    if (m_isTick && m_flinches.size() == looks.size())
        adjustTick(looks);
    if (!isActingOut())
        return;
    for (std::size_t index = 0; index < looks.size(); ++index) {
        looks[index].isActive = m_before[index].isActive;
        looks[index].facesLeft = m_before[index].facesLeft;
    }
    if (m_walker && m_path.size() > 1)
        adjustWalker(looks[indexOf(*m_walker)]);
    if (!m_blows.empty())
        adjustStrike(looks);
}

void StepAnimator::adjustTick(std::vector<UnitLook>& looks) const
{
    const qreal done = isRunning() ? m_animation.currentValue().toReal() : 1;
    for (std::size_t index = 0; index < looks.size(); ++index) {
        UnitLook& look = looks[index];
        look.at = QLineF(m_before[index].at, look.at).pointAt(done);
        const qreal flinch = look.fallen < 1 ? std::max(0.0, m_flinches[index] - done) / flinchTicks : 0;
        if (flinch > 0 && m_preferences.isOn(Setting::Flashes)) {
            look.flash = 0.9 * flinch;
            look.flashColor = Qt::white;
        }
        if (m_preferences.moves(Setting::Shakes))
            look.at.rx() += 1.5 * flinch * std::sin(flinch * 25);
    }
}

void StepAnimator::adjustWalker(UnitLook& look) const
{
    const qreal steps = m_animation.currentValue().toReal() * static_cast<qreal>(m_path.size() - 1);
    const std::size_t leg = std::min(static_cast<std::size_t>(steps), m_path.size() - 2);
    const QLineF line(rectOf(m_path[leg]).topLeft(), rectOf(m_path[leg + 1]).topLeft());
    const qreal part = steps - static_cast<qreal>(leg);
    look.at = line.pointAt(part) - QPointF(0, 1.5 * std::sin(part * std::numbers::pi));
    if (line.dx() != 0)
        look.facesLeft = line.dx() < 0;
}

void StepAnimator::adjustStrike(std::vector<UnitLook>& looks) const
{
    const qreal time = blowTime();
    const std::size_t index = std::min(static_cast<std::size_t>(time), m_blows.size() - 1);
    const Blow& blow = m_blows[index];
    const qreal phase = std::min(1.0, time - static_cast<qreal>(index));
    const qreal fading = phase < impact ? 0 : (1 - phase) / (1 - impact);
    const bool flashes = m_preferences.isOn(Setting::Flashes);

    UnitLook& target = looks[indexOf(blow.target)];
    for (const Blow& each : m_blows)
        looks[indexOf(each.target)].healthLeft = m_before[indexOf(each.target)].healthLeft;
    for (const Blow& landed : std::span(m_blows).first(m_landed))
        if (landed.healthLeft)
            looks[indexOf(landed.target)].healthLeft = *landed.healthLeft;
    for (const Blow& coming : std::span(m_blows).subspan(m_landed))
        if (std::holds_alternative<Healed>(coming.happening))
            looks[indexOf(coming.target)].fallen = m_before[indexOf(coming.target)].fallen;
    for (const UnitId unit : m_falling)
        looks[indexOf(unit)].fallen = std::clamp((time - static_cast<qreal>(m_blows.size())) / fallLength, 0.0, 1.0);
    if (blow.hurts && flashes)
        target.flash = 0.9 * fading;
    if (blow.hurts && m_preferences.moves(Setting::Shakes))
        target.at.rx() += 1.5 * fading * std::sin(phase * 40);

    if (!blow.attacker)
        return;
    UnitLook& attacker = looks[indexOf(*blow.attacker)];
    const QLineF way = QLineF(centreOf(blow.from), centreOf(blow.to)).unitVector();
    const qreal swing = phase < impact ? phase / impact : fading;
    if (way.dx() != 0)
        attacker.facesLeft = way.dx() < 0;
    if (m_preferences.moves(Setting::Swings))
        attacker.at += QPointF(way.dx(), way.dy()) * lunge * swing * swing;
    if (flashes) {
        attacker.flash = 0.45 * swing;
        attacker.flashColor = Qt::red;
    }
}

} // namespace sandtable
