#include "widgets/document/branches.h"

#include "core/run/landmarks.h"

namespace sandtable {
namespace {

bool isPersonToAct(const Battle& battle, const std::set<SideId>& people)
{
    const std::optional<UnitId> unit = battle.activeUnit();
    return unit && people.contains(battle.world().sideOf(*unit));
}

bool holdsPersonsCommandAfter(const Timeline& timeline, std::size_t step)
{
    for (; step < timeline.lastStep(); ++step)
        if (!timeline.entryAfter(step)->origin.behavior)
            return true;
    return false;
}

} // namespace

Branches::Branches(Document& document, Playback& playback)
    : m_document(document)
    , m_playback(playback)
{
    startAfresh();
    connect(&document, &Document::opened, this, &Branches::startAfresh);
    connect(&document, &Document::changed, this, &Branches::noteEdit);
    connect(&document, &Document::checked, this, &Branches::playAgain);
}

void Branches::setSeed(BattleSeed seed)
{
    if (seed == m_seed && m_current == 0)
        return;
    m_seed = seed;
    emit seedChanged();
    const bool wasPlaying = m_playback.isPlaying();
    switchTo(0);
    m_playsOnOpening = wasPlaying;
    m_openingStep = 0;
    playAgain();
}

bool Branches::isOutdated() const
{
    const TimelinePtr& shown = current().timeline;
    return shown && shown->sharedScenario() != m_document.scenario()
        && shown->scenario().source() != m_document.encounter();
}

void Branches::switchTo(std::size_t index)
{
    m_answerJob.cancel();
    m_isAnswering = false;
    m_current = index;
    m_playback.pause();
    // A battle that waits for a person opens where they left it.
    const bool isWaiting = current().isByHand && !current().timeline->head().isOver();
    m_playback.show(current().timeline, isWaiting ? current().timeline->lastStep() : m_playback.step());
    if (current().isByHand && !isWaitingForPerson())
        letAiAnswer(false);
    emit changed();
}

void Branches::addReplay(Replay replay)
{
    setSeed(replay.timeline.seed());
    m_branches.push_back({tr("Replay"), std::make_shared<const Timeline>(std::move(replay.timeline)),
                          replay.differsAtStep ? std::make_shared<const BattleReport>(replay.stored) : nullptr});
    switchTo(m_branches.size() - 1);
    m_playback.seek(replay.step);
}

void Branches::takeOver(std::set<SideId> people)
{
    Timeline timeline = timelineToCursor();
    // Where the AI keeps a unit that is between its move and its attack, it holds to its plan.
    const Entry* next = current().timeline->entryAfter(m_playback.step());
    if (next != nullptr && next->origin.continuesDecision && !isPersonToAct(timeline.head(), people))
        timeline.submit(next->command, next->origin);
    adopt(std::move(timeline), std::move(people));
    letAiAnswer(true);
}

void Branches::give(std::span<const Command> commands)
{
    Timeline timeline = timelineToCursor();
    for (const Command& command : commands)
        if (!timeline.head().isOver())
            expectAccepted(timeline.submit(command));
    adopt(std::move(timeline), current().people);
    m_playback.playOn();
    if (!isWaitingForPerson())
        letAiAnswer(true);
}

Reply Branches::run(std::string_view line)
{
    if (!current().timeline)
        return {Reply::Status::Refused, tr("there is no battle while the encounter has errors").toStdString()};
    Timeline timeline = timelineToCursor();
    const std::size_t entriesBefore = timeline.entries().size();
    Ai ai(timeline.scenario());
    Reply reply = runLine(timeline, ai, line);
    if (reply.status != Reply::Status::Done || timeline.entries().size() == entriesBefore)
        return reply;
    const std::size_t step = timeline.lastStep();
    adopt(std::move(timeline), current().people);
    m_playback.seek(step - 1);
    m_playback.stepForward();
    if (!isWaitingForPerson())
        letAiAnswer(!current().people.empty());
    return reply;
}

Timeline Branches::timelineToCursor() const
{
    return m_playback.isAtEnd() ? *current().timeline : current().timeline->branchAt(m_playback.step());
}

void Branches::adopt(Timeline timeline, std::set<SideId> people)
{
    if (!timeline.head().isOver() && !timeline.head().activeUnit())
        expectAccepted(timeline.submit(NextTurn{}));
    // What only the AI played can be played again. Anything else is kept, in the branch it is in.
    if (!current().isByHand || holdsPersonsCommandAfter(*current().timeline, m_playback.step())) {
        const auto number = std::ranges::count(m_branches, true, &Branch::isByHand) + 1;
        const int turn = m_playback.battle()->state().turnsBegun;
        m_branches.push_back(
            {.name = tr("Branch %1, from turn %2").arg(number).arg(turn), .timeline = {}, .isByHand = true});
        m_current = m_branches.size() - 1;
    }
    m_branches[m_current].hasUnsavedOrders |= holdsPersonsCommandAfter(timeline, m_playback.step());
    m_branches[m_current].timeline = std::make_shared<const Timeline>(std::move(timeline));
    m_branches[m_current].people = std::move(people);
    m_answerJob.cancel();
    m_isAnswering = false;
    m_playback.pause();
    m_playback.show(current().timeline, m_playback.step());
    emit changed();
}

// A turn that the console has begun stays open, whoever's side it is.
bool Branches::isWaitingForPerson() const
{
    return isPersonToAct(current().timeline->head(), current().people) || isTurnTaken(*current().timeline);
}

void Branches::letAiAnswer(bool thenPlay)
{
    const Timeline& sofar = *current().timeline;
    m_isAnswering = !sofar.head().isOver() && !isPersonToAct(sofar.head(), current().people);
    if (!m_isAnswering)
        return;
    m_answerJob.start([this, thenPlay, timeline = std::make_shared<Timeline>(sofar),
                       people = current().people](const std::stop_token& stop, const auto& post) {
        Ai ai(timeline->scenario());
        timeline->playOn(ai, [&](const Battle& now) { return stop.stop_requested() || isPersonToAct(now, people); });
        post([this, thenPlay, timeline] {
            m_isAnswering = false;
            m_branches[m_current].timeline = timeline;
            m_playback.extend(timeline);
            if (thenPlay)
                m_playback.play();
            emit changed();
        });
    });
}

void Branches::openAt(std::optional<std::size_t> step)
{
    m_openingStep = step.value_or(0);
    m_playsOnOpening = !step;
    if (m_current == 0 && isBusy())
        return;
    m_playback.seek(*std::exchange(m_openingStep, std::nullopt));
    if (std::exchange(m_playsOnOpening, false))
        m_playback.play();
}

void Branches::startAfresh()
{
    m_branches = {{tr("AI battle"), nullptr}};
    m_openingStep.reset();
    m_playsOnOpening = false;
    switchTo(0);
}

void Branches::noteEdit()
{
    m_documentJob.cancel();
    if (m_current != 0 && !current().isByHand)
        switchTo(0);
    emit changed();
}

void Branches::playAgain()
{
    m_documentJob.cancel();
    m_isPlayingDocument = m_document.scenario() != nullptr;
    emit changed();
    if (!m_isPlayingDocument)
        return;
    m_documentJob.start(
        [this, scenario = m_document.scenario(), seed = m_seed](const std::stop_token& stop, const auto& post) {
            const auto timeline = std::make_shared<Timeline>(scenario, seed);
            Ai ai(*scenario);
            timeline->playOn(ai, [&](const Battle&) { return stop.stop_requested(); });
            post([this, timeline] { accept(timeline); });
        });
}

void Branches::accept(TimelinePtr timeline)
{
    m_isPlayingDocument = false;
    m_branches.front().timeline = std::move(timeline);
    const std::optional<std::size_t> step = std::exchange(m_openingStep, std::nullopt);
    const bool plays = std::exchange(m_playsOnOpening, false);
    if (m_current == 0) {
        // Whoever was looking at the outcome goes on seeing the outcome.
        const bool staysAtEnd = m_playback.step() > 0 && m_playback.isAtEnd();
        m_playback.show(current().timeline,
                        step.value_or(staysAtEnd ? current().timeline->lastStep() : m_playback.step()));
        if (plays)
            m_playback.play();
    }
    emit changed();
}

} // namespace sandtable
