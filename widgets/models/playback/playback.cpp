#include "widgets/models/playback/playback.h"

#include "core/play/landmarks.h"
#include "widgets/models/playback/knock_timing.h"

#include <mutex>

namespace sandtable {
namespace {

// At normal speed.
constexpr int msPerTile = 90;
constexpr int longestWalkMs = 900;
constexpr int msPerStrike = 420;
constexpr int knockOutMs = 250;
constexpr int readingMs = 450;
constexpr int endOfTurnMs = 80;
constexpr std::size_t msPerLetter = 30;
constexpr std::size_t longestSpeechMs = 4000;

template <typename... Kinds>
bool isOneOf(const Happening& happening)
{
    return (std::holds_alternative<Kinds>(happening) || ...);
}

// The AI's decision that begins with the command after a step.
Decision decisionAfter(const Timeline& timeline, std::size_t step, const Grid& grid)
{
    const Entry* entry = timeline.entryAfter(step);
    Decision decision{entry->origin.behavior.value_or(Behavior::DefaultBehavior), {}, {}};
    if (const auto* move = std::get_if<Move>(&entry->command)) {
        decision.moveTo = grid.cellAt(move->to);
        entry = timeline.entryAfter(step + 1);
        if (entry == nullptr || !entry->origin.continuesDecision)
            return decision;
    }
    if (const auto* attack = std::get_if<Attack>(&entry->command)) {
        decision.target = attack->target;
        decision.weapon = attack->weapon;
    } else if (!endsTheTurn(entry->command)) {
        decision.order = entry->command;
    }
    return decision;
}

bool isCarriedOut(Decision meant, const Decision& done, bool mayBeCutShort)
{
    if (mayBeCutShort && done.moveTo && !done.target && !done.order)
        return meant.moveTo == done.moveTo;
    if (meant.order && endsTheTurn(*meant.order))
        meant.order.reset();
    return meant.moveTo == done.moveTo && meant.target == done.target && meant.order == done.order;
}

// The AI may need a table of walks over the whole map for each unit, and those are slow to make unless steps are plain.
bool isSlowToExplain(const Scenario& scenario)
{
    constexpr std::size_t mostTableCells = 500'000;
    return !scenario.grid().isFlatAndSquare()
        && scenario.grid().cellCount() * scenario.unitIds().size() > mostTableCells;
}

} // namespace

// It is kept for its tables, and may outlive the timeline in a job that has been dropped.
struct Playback::Explainer {
    explicit Explainer(ScenarioPtr shared)
        : scenario(std::move(shared))
        , ai(*scenario)
    {
    }

    ScenarioPtr scenario;
    Ai ai;
    std::mutex inUse;
};

bool Playback::Reasons::isByBehaviors() const
{
    const std::optional<Command>& order = explanation.decision.order;
    return !order || (!std::holds_alternative<Delay>(*order) && !std::holds_alternative<Activate>(*order));
}

Playback::Playback()
{
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Playback::playOn);
}

void Playback::show(TimelinePtr timeline, std::size_t step)
{
    // The old timeline keeps its scenario alive until everything that points into it has been replaced.
    const TimelinePtr old = std::exchange(m_timeline, std::move(timeline));
    dropReasons();
    m_pathWalked.clear();
    if (!m_timeline) {
        m_battle.reset();
        m_battleBefore.reset();
        m_explainer.reset();
        m_step = 0;
    } else {
        if (!old || &old->scenario() != &m_timeline->scenario()) {
            m_battle = std::make_unique<Battle>(m_timeline->head());
            m_battleBefore = std::make_unique<Battle>(m_timeline->head());
            m_explainer = std::make_shared<Explainer>(m_timeline->sharedScenario());
        }
        load(step);
    }
    if (!canAdvance())
        pause();
    emit timelineChanged();
    emit moved(Motion::Jump);
}

void Playback::extend(TimelinePtr timeline)
{
    m_timeline = std::move(timeline);
    explain();
    emit timelineChanged();
    emit moved(Motion::None);
}

void Playback::seek(std::size_t step)
{
    if (!m_timeline)
        return;
    pause();
    m_pathWalked.clear();
    load(step);
    emit moved(Motion::Jump);
}

void Playback::stepForward()
{
    pause();
    advance();
}

void Playback::stepBack()
{
    seek(std::max<std::size_t>(m_step, 1) - 1);
}

void Playback::turnForward()
{
    if (m_timeline)
        seek(nextTurnStep(*m_timeline, m_step));
}

void Playback::turnBack()
{
    if (m_timeline)
        seek(previousTurnStep(*m_timeline, m_step));
}

bool Playback::canPlay() const
{
    return canAdvance() || (m_step > 0 && m_battle->isOver());
}

void Playback::play()
{
    if (isPlaying() || !canPlay())
        return;
    if (!canAdvance())
        seek(0);
    m_timer.start(std::max(static_cast<int>(readingMs / m_speed), m_step > 0 ? flipsMs() : 0));
    emit playingChanged();
}

void Playback::playOn()
{
    advance();
    if (!canAdvance()) {
        pause();
        return;
    }
    const bool wasPlaying = isPlaying();
    // Left running, the timer keeps real time however long each tick takes to show.
    if (const int ms = std::max(animationMs(), flipsMs()) + pauseMs(); !wasPlaying || ms != m_timer.interval())
        m_timer.start(ms);
    if (!wasPlaying)
        emit playingChanged();
}

int Playback::flipsMs() const
{
    return static_cast<int>(KnockTiming(m_timeline->eventsOf(m_step)).length / m_speed);
}

int Playback::pauseMs() const
{
    if (m_timeline->scenario().isRealTime())
        return 0;
    const bool onlyEndsTurn = endsTheTurn(m_timeline->entryAfter(m_step)->command);
    std::size_t letters = 0;
    for (const Event& event : m_timeline->eventsOf(m_step))
        if (const auto* speech = std::get_if<Said>(&event.what))
            letters += speech->text.size();
    const auto speechMs = static_cast<int>(std::min(longestSpeechMs, letters * msPerLetter));
    return static_cast<int>(((onlyEndsTurn ? endOfTurnMs : readingMs) + speechMs) / m_speed);
}

void Playback::pause()
{
    if (!isPlaying())
        return;
    m_timer.stop();
    emit playingChanged();
}

int Playback::animationMs() const
{
    if (m_timeline->scenario().isRealTime())
        return static_cast<int>(realtime::tickMs / m_speed);
    int ms = std::min(longestWalkMs, static_cast<int>(m_pathWalked.size()) * msPerTile);
    int strikes = 0;
    for (const Event& event : m_timeline->eventsOf(m_step)) {
        const auto* change = std::get_if<ResourceChanged>(&event.what);
        if (isOneOf<Hit, Missed, Damaged, Healed, Used, StatusGained, TurnLost, Triggered, Wielded, Rolled, Shifted,
                    Interrupted, Landed, Resisted, Fell>(event.what)
            || (change != nullptr && change->left > change->before))
            ++strikes;
        else if (std::holds_alternative<KnockedOut>(event.what))
            ms += knockOutMs;
        else if (std::holds_alternative<Faced>(event.what))
            ms += 2 * msPerTile;
    }
    // A longer chain is hurried. Triggers put their names between the blows.
    ms += std::min(strikes, m_timeline->scenario().hasMechanics() ? 12 : 6) * msPerStrike;
    return static_cast<int>(ms / m_speed);
}

void Playback::advance()
{
    if (!canAdvance())
        return;
    if (isAtEnd()) {
        m_timeline = m_source();
        emit timelineChanged();
    }
    m_pathWalked.clear();
    const auto* move = std::get_if<Move>(&m_timeline->entryAfter(m_step)->command);
    if (m_timeline->scenario().isRealTime()) {
        // A person's orders take no time, and are passed together with the tick that follows them.
        while (m_step + 1 < m_timeline->lastStep() && m_timeline->eventsOf(m_step + 1).empty()
               && m_timeline->entriesAfter(m_step).size() == 1 && orderedUnit(m_timeline->entryAfter(m_step)->command))
            ++m_step;
    } else if (move != nullptr) {
        const Grid& grid = m_battle->world().grid();
        for (const Cell cell : m_battle->reach(move->unit).pathTo(grid.cellAt(move->to)))
            m_pathWalked.push_back(grid.tileAt(cell));
    }
    load(m_step + 1);
    emit moved(Motion::Step);
    if (m_timeline->scenario().isRealTime() && !isAtEnd()
        && std::holds_alternative<Attack>(m_timeline->entriesAfter(m_step - 1).back().command))
        advance();
}

void Playback::load(std::size_t step)
{
    m_step = std::min(step, m_timeline->lastStep());
    m_battle->restore(m_timeline->stateAt(m_step));
    explain();
}

void Playback::explain()
{
    dropReasons();
    const std::optional<UnitId> unit = m_battle->activeUnit();
    if (!unit)
        return;
    const Entry* next = m_timeline->entryAfter(m_step);
    bool isHalfDone = next != nullptr && next->origin.continuesDecision && m_step > 0;
    if (isHalfDone) {
        m_battleBefore->restore(m_timeline->stateAt(m_step - 1));
        isHalfDone = m_battleBefore->activeUnit() == unit;
    }
    const Battle* battle = isHalfDone ? m_battleBefore.get() : m_battle.get();
    Reasons reasons{{}, battle, isHalfDone, next != nullptr && next->origin.behavior};
    if (isSlowToExplain(battle->scenario())) {
        explainLater(std::move(reasons), *unit);
        return;
    }
    reasons.explanation = m_explainer->ai.explain(*battle, *unit);
    takeReasons(std::move(reasons));
}

void Playback::explainLater(Reasons reasons, UnitId unit)
{
    m_isSeekingReasons = true;
    const State& state = reasons.battle->state();
    m_reasonsJob.start([this, explainer = m_explainer, state, reasons = std::move(reasons),
                        unit](const std::stop_token& stop, const auto& post) {
        const std::scoped_lock lock(explainer->inUse);
        if (stop.stop_requested())
            return;
        Reasons found = reasons;
        found.explanation = explainer->ai.explain(Battle(*explainer->scenario, state), unit);
        post([this, found] {
            m_isSeekingReasons = false;
            takeReasons(found);
            emit reasonsFound();
        });
    });
}

void Playback::dropReasons()
{
    m_reasons.reset();
    if (std::exchange(m_isSeekingReasons, false))
        m_reasonsJob.cancel();
}

void Playback::takeReasons(Reasons reasons)
{
    const Battle* battle = reasons.battle;
    const Entry* next = m_timeline->entryAfter(m_step);
    reasons.decision = reasons.explanation.decision;
    // Answers in a conversation are cued, and not decided.
    const bool isCued = unitToAnswer(battle->world()).has_value();
    const bool deploys = reasons.isFollowed && std::holds_alternative<Deploy>(next->command);
    reasons.isExperts =
        battle->world().spec(reasons.explanation.unit).ai.profile == AiProfile::Expert && !isCued && !deploys;
    if (reasons.isFollowed && !isCued) {
        const Decision done =
            decisionAfter(*m_timeline, reasons.isHalfDone ? m_step - 1 : m_step, battle->world().grid());
        reasons.departs = !isCarriedOut(reasons.decision, done, !reasons.isExperts);
        if (reasons.departs)
            reasons.decision = done;
    }
    m_reasons = std::move(reasons);
}

} // namespace sandtable
