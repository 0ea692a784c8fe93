#include "widgets/battle/effects/step_animator.h"

#include "core/base/overloaded.h"
#include "widgets/board/board_geometry.h"
#include "widgets/board/tints.h"
#include "widgets/common/controls.h"

#include <QGraphicsScene>
#include <QPen>

#include <cmath>
#include <numbers>

namespace sandtable {
namespace {

// Within one beat, from 0 to 1.
constexpr qreal impact = 0.45;
// In the time that a strike takes.
constexpr qreal fallLength = 0.6;
constexpr qreal slideLength = 0.6;
constexpr qreal stepLength = 0.25;
constexpr qreal longestWalk = 2.2;
// In pixels of art.
constexpr qreal lunge = 5;
constexpr int flinchTicks = 4;

} // namespace

StepAnimator::StepAnimator(QGraphicsScene& scene, const BoardGeometry& geometry, const Preferences& preferences)
    : m_geometry(geometry)
    , m_preferences(preferences)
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
    m_falling.clear();
    m_beats.clear();
    m_length = 0;
    m_landed = 0;
    m_aftermath.clear();
    m_isTick = playback.battle()->scenario().isRealTime();
    m_tiles.clear();
    if (!m_isTick && !m_preferences.isOn(Setting::ReduceMotion))
        for (const UnitLook& look : m_before)
            m_tiles.push_back(m_geometry.tileUnder(look.at + QPointF(tilePixels, tilePixels) / 2));
    m_flinches.resize(m_before.size());
    for (int& ticks : m_flinches)
        ticks = std::max(0, ticks - 1);
    for (const Event& event : playback.timeline()->eventsOf(playback.step())) {
        if (const auto* fall = std::get_if<KnockedOut>(&event.what))
            m_falling.push_back(fall->unit);
        std::optional<Beat> beat = beatOf(playback.battle()->world(), event.what);
        if (!beat) {
            m_aftermath.push_back(event.what);
            continue;
        }
        beat->happening = event.what;
        beat->start = std::exchange(m_length, m_length + beat->length);
        m_beats.push_back(std::move(*beat));
    }
    for (; m_isTick && m_landed < m_beats.size(); ++m_landed)
        land(m_beats[m_landed]);
    if (m_landed == m_beats.size())
        for (const Happening& happening : std::exchange(m_aftermath, {}))
            emit happened(happening);
    if (!m_isTick && m_beats.empty())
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

bool StepAnimator::isMoving(UnitId unit) const
{
    return isActingOut()
        && std::ranges::any_of(m_beats, [&](const Beat& beat) { return beat.target == unit && !beat.path.empty(); });
}

QPointF StepAnimator::middleOf(const World& world, UnitId unit) const
{
    return m_geometry.centreOf(m_tiles.empty() ? world.tileOf(unit) : m_tiles[indexOf(unit)], world.sizeOf(unit));
}

bool StepAnimator::isBeyondTouch(const World& world, UnitId one, UnitId other) const
{
    const QPointF way = middleOf(world, one) - middleOf(world, other);
    const qreal touching = (world.sizeOf(one) + world.sizeOf(other)) * m_geometry.stepLength() / 2;
    return std::max(std::abs(way.x()), std::abs(way.y())) > 1.25 * touching;
}

std::optional<StepAnimator::Beat> StepAnimator::beatOf(const World& world, const Happening& happening)
{
    const auto blow = [&](std::optional<UnitId> attacker, UnitId target, std::optional<int> left, bool hurts,
                          const QString& text, QColor color, qreal scale) {
        const bool isMagic = attacker && world.spec(*attacker).weapon.damageType == DamageType::Magical;
        m_missile->setBrush(QColor(isMagic ? 0x7ff0ff : 0xfff2c8));
        return std::optional(Beat{target,
                                  middleOf(world, attacker.value_or(target)),
                                  middleOf(world, target),
                                  text,
                                  {color, scale, !m_preferences.isOn(Setting::ReduceMotion)},
                                  attacker,
                                  left,
                                  hurts,
                                  attacker && isBeyondTouch(world, *attacker, target)});
    };
    return std::visit(
        Overloaded{
            [&](const Hit& hit) {
                return blow(hit.unit, hit.target, hit.healthLeft, true, QString::number(hit.amount),
                            hit.critical ? ink::critical : QColor(Qt::white), hit.critical ? 1.5 : 1);
            },
            [&](const Missed& miss) { return blow(miss.unit, miss.target, {}, false, tr("MISS"), 0xb4b4b4, 1); },
            [&](const Damaged& cut) {
                return blow({}, cut.unit, cut.healthLeft, true, QString::number(cut.amount), 0xffffff, 1);
            },
            [&](const Healed& cure) {
                return blow({}, cure.unit, cure.healthLeft, false, QString("+%1").arg(cure.amount), 0x7df09b, 1);
            },
            [&](const auto&) {
                const std::optional<Beat> motion = motionOf(world, happening);
                return motion ? motion : announcementOf(world, happening);
            },
        },
        happening);
}

std::optional<StepAnimator::Beat> StepAnimator::announcementOf(const World& world, const Happening& happening) const
{
    const auto over = [&](UnitId unit, const QString& text, QColor color, qreal lift = 0) {
        const QPointF at = middleOf(world, unit);
        const DamageNumbers::Style style{color, 0.7, !m_preferences.isOn(Setting::ReduceMotion), lift};
        return text.isEmpty() ? std::nullopt : std::optional(Beat{unit, at, at, text.left(16), style});
    };
    // In a tick, a cause and its effect are shown at once.
    const qreal aloft = m_isTick ? 7 : 0;
    const Arsenal& arsenal = world.arsenal();
    return std::visit(
        Overloaded{
            [&](const Used& use) { return over(use.unit, toQt(arsenal[use.ability].spec.name), 0x7ff0ff); },
            [&](const StatusGained& gain) { return over(gain.unit, toQt(arsenal[gain.status].name), 0xd9a0ff); },
            [&](const TurnLost& loss) { return over(loss.unit, tr("STUNNED"), 0xffd93d); },
            [&](const Triggered& trigger) { return over(trigger.unit, toQt(trigger.trait), 0xffb45c, aloft); },
            [&](const Wielded& attack) { return over(attack.unit, toQt(attack.weapon), 0xfff2c8, aloft); },
            [&](const Rolled& roll) { return over(roll.unit, roll.passed ? tr("PASS") : tr("FAIL"), 0xb4b4b4, aloft); },
            [&](const Interrupted& halt) { return over(halt.unit, tr("STOPPED"), 0xffd93d, aloft); },
            [&](const Fell& fall) { return over(fall.unit, tr("FALLS %1").arg(fall.amount), 0xff9a3c); },
            [&](const Resisted& ward) { return over(ward.unit, tr("IMMUNE"), 0xb4b4b4, aloft); },
            [&](const ResourceChanged& change) {
                const int gain = change.left - change.before;
                return over(change.unit, gain > 0 ? QString("+%1 ").arg(gain) + toQt(change.resource) : QString(),
                            0x5ce1e6, aloft);
            },
            [&](const Landed& landing) {
                std::optional<Beat> beat =
                    over(landing.unit, toQt(arsenal[landing.ability].spec.name), 0xff9a3c, aloft);
                if (beat)
                    beat->from = beat->to = m_geometry.centreOf(landing.to);
                return beat;
            },
            [](const auto&) { return std::optional<Beat>(); },
        },
        happening);
}

std::optional<StepAnimator::Beat> StepAnimator::motionOf(const World& world, const Happening& happening)
{
    if (m_tiles.empty())
        return std::nullopt;
    const auto along = [&](UnitId unit, std::vector<Tile> path, qreal length) {
        m_tiles[indexOf(unit)] = path.back();
        const QPointF end = middleOf(world, unit);
        return std::optional(Beat{.target = unit, .from = end, .to = end, .path = std::move(path), .length = length});
    };
    return std::visit(
        Overloaded{
            [&](const Moved& move) {
                const auto first = std::ranges::find(m_path, move.from);
                const auto last = std::find(first, m_path.end(), move.to);
                const std::vector<Tile> path = last == m_path.end() || last == first ? std::vector{move.from, move.to}
                                                                                     : std::vector(first, last + 1);
                return along(move.unit, path, std::min(longestWalk, stepLength * static_cast<qreal>(path.size() - 1)));
            },
            [&](const Shifted& shift) { return along(shift.unit, {shift.from, shift.to}, slideLength); },
            [&](const Faced& turn) {
                return along(turn.unit, std::vector(2, m_tiles[indexOf(turn.unit)]), slideLength);
            },
            [&](const Arrived& arrival) {
                const std::optional<Beat> beat = along(arrival.unit, {arrival.to, arrival.to}, slideLength);
                return world.scenario().unit(arrival.unit).summonedBy ? beat : std::nullopt;
            },
            [](const auto&) { return std::optional<Beat>(); },
        },
        happening);
}

void StepAnimator::land(const Beat& beat)
{
    if (m_preferences.isOn(Setting::DamageNumbers) && !beat.text.isEmpty())
        m_numbers.show(beat.to, beat.text, beat.style);
    if (m_isTick && beat.hurts)
        m_flinches[indexOf(beat.target)] = flinchTicks;
    emit happened(beat.happening);
}

qreal StepAnimator::beatTime() const
{
    return m_animation.currentValue().toReal() * (m_length + (m_falling.empty() ? 0 : fallLength));
}

void StepAnimator::advance()
{
    if (!isRunning())
        return;
    const qreal time = beatTime();
    for (; m_landed < m_beats.size() && m_beats[m_landed].phaseAt(time) >= impact; ++m_landed)
        land(m_beats[m_landed]);
    if (m_landed == m_beats.size())
        for (const Happening& happening : std::exchange(m_aftermath, {}))
            emit happened(happening);

    const Beat* next = m_landed < m_beats.size() ? &m_beats[m_landed] : nullptr;
    const qreal flight = next != nullptr ? (time - next->start) / impact : 0;
    const QLineF line = next != nullptr ? QLineF(next->from, next->to) : QLineF();
    m_missile->setVisible(flight >= 0 && next != nullptr && next->isShot && !m_preferences.isOn(Setting::ReduceMotion));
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
    adjustPlaces(looks);
    adjustVitals(looks);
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

// From the last beat back, so that a unit ends up where the first that it has yet to finish puts it.
void StepAnimator::adjustPlaces(std::vector<UnitLook>& looks) const
{
    for (std::size_t left = m_beats.size(); left > 0; --left) {
        const auto& beat = m_beats[left - 1];
        const qreal phase = beat.phaseAt(beatTime());
        if (beat.path.empty() || phase >= 1)
            continue;
        UnitLook& look = looks[indexOf(beat.target)];
        const qreal steps = phase * static_cast<qreal>(beat.path.size() - 1);
        const std::size_t leg = std::min(static_cast<std::size_t>(steps), beat.path.size() - 2);
        const QLineF line(m_geometry.cornerOf(beat.path[leg]), m_geometry.cornerOf(beat.path[leg + 1]));
        const qreal part = steps - static_cast<qreal>(leg);
        look.at = line.pointAt(part);
        if (std::holds_alternative<Arrived>(beat.happening))
            look.presence = phase;
        const bool isTurning = std::holds_alternative<Faced>(beat.happening);
        if (!isTurning && !std::holds_alternative<Moved>(beat.happening))
            continue;
        look.at.ry() -= 1.5 * std::sin(part * std::numbers::pi);
        // It turns at the top of its hop.
        if (isTurning && phase < 0.5)
            look.heading = m_before[indexOf(beat.target)].heading;
        if (!isTurning && look.heading != Tile{})
            look.heading = signsOf(m_geometry.lattice().wayBetween(beat.path[leg], beat.path[leg + 1]));
        if (line.dx() != 0)
            look.facesLeft = line.dx() < 0;
    }
}

void StepAnimator::adjustVitals(std::vector<UnitLook>& looks) const
{
    for (const Beat& each : m_beats)
        looks[indexOf(each.target)].healthLeft = m_before[indexOf(each.target)].healthLeft;
    for (const Beat& landed : std::span(m_beats).first(m_landed))
        if (landed.healthLeft)
            looks[indexOf(landed.target)].healthLeft = *landed.healthLeft;
    for (const Beat& coming : std::span(m_beats).subspan(m_landed))
        if (std::holds_alternative<Healed>(coming.happening))
            looks[indexOf(coming.target)].fallen = m_before[indexOf(coming.target)].fallen;
    for (const UnitId unit : m_falling)
        looks[indexOf(unit)].fallen = std::clamp((beatTime() - m_length) / fallLength, 0.0, 1.0);
}

void StepAnimator::adjustStrike(std::vector<UnitLook>& looks) const
{
    const qreal time = beatTime();
    const Beat& blow = *std::prev(std::ranges::upper_bound(m_beats, time, {}, &Beat::start));
    const qreal phase = blow.phaseAt(time);
    const qreal fading = phase < impact ? 0 : (1 - phase) / (1 - impact);
    const bool flashes = m_preferences.isOn(Setting::Flashes);

    UnitLook& target = looks[indexOf(blow.target)];
    if (blow.hurts && flashes)
        target.flash = 0.9 * fading;
    if (blow.hurts && m_preferences.moves(Setting::Shakes))
        target.at.rx() += 1.5 * fading * std::sin(phase * 40);

    if (!blow.attacker || blow.from == blow.to)
        return;
    UnitLook& attacker = looks[indexOf(*blow.attacker)];
    const QLineF way = QLineF(blow.from, blow.to).unitVector();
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
