#include "widgets/models/playback/branches.h"

#include "core/play/landmarks.h"
#include "core/rules/movement/deployment.h"
#include "core/wording/refusal_text.h"
#include "widgets/art/conversions.h"

namespace sandtable {
namespace {

QString nameOfAiBattle(BattleSeed seed)
{
    return seed.run == 0 ? Branches::tr("AI battle") : Branches::tr("AI battle, run %1").arg(seed.run);
}

bool isPersonToAct(const Battle& battle, const std::set<SideId>& people)
{
    const std::optional<UnitId> unit = battle.activeUnit();
    return unit && people.contains(battle.world().sideOf(unitToAnswer(battle.world()).value_or(*unit)));
}

bool holdsPersonsCommandAfter(const Timeline& timeline, std::size_t step)
{
    for (; step < timeline.lastStep(); ++step)
        if (const Entry& entry = *timeline.entryAfter(step);
            !entry.origin.behavior && !std::holds_alternative<NextTurn>(entry.command))
            return true;
    return false;
}

std::optional<UnitId> heroAmong(const World& world, const std::set<SideId>& people, std::optional<UnitId> preferred)
{
    std::optional<UnitId> hero;
    for (const UnitId unit : world.scenario().unitIds())
        if (world.scenario().isRealTime() && world.isFighter(unit) && people.contains(world.sideOf(unit))
            && (!hero || unit == preferred))
            hero = unit;
    return hero;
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
    connect(&playback, &Playback::moved, this, [this](Playback::Motion motion) {
        if (motion == Playback::Motion::Jump && std::exchange(m_isAskingStory, false))
            m_storyJob.cancel();
    });
}

void Branches::setSeed(BattleSeed seed)
{
    if (seed == m_seed && m_current == 0)
        return;
    m_seed = seed;
    m_branches.front().name = nameOfAiBattle(seed);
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
    showCurrent(isWaiting ? current().timeline->lastStep() : m_playback.step());
    if (current().isByHand && !isWaitingForPerson())
        letAiAnswer(false);
    emit changed();
}

void Branches::addReplay(Replay replay)
{
    setSeed(replay.timeline.seed());
    m_branches.push_back({tr("Replay"), std::make_shared<const Timeline>(std::move(replay.timeline)),
                          replay.differsAtStep ? std::make_shared<const BattleReport>(replay.stored) : nullptr});
    if (!replay.players.people.empty() && !replay.differsAtStep) {
        m_branches.back().name = tr("Saved fight");
        m_branches.back().isByHand = true;
        m_branches.back().players = replay.players;
    }
    switchTo(m_branches.size() - 1);
    m_playback.seek(replay.step);
}

void Branches::showVariant(const QString& name, TimelinePtr timeline)
{
    auto place = std::ranges::find(m_branches, true, &Branch::isVariant);
    if (place == m_branches.end())
        place = m_branches.emplace(place);
    *place = {.name = name, .timeline = std::move(timeline), .isVariant = true};
    switchTo(static_cast<std::size_t>(place - m_branches.begin()));
}

void Branches::takeOver(std::set<SideId> people, std::optional<UnitId> preferred)
{
    Timeline timeline = timelineToCursor();
    // Where the AI keeps a unit that is between its move and its attack, it holds to its plan.
    const Entry* next = current().timeline->entryAfter(m_playback.step());
    if (next != nullptr && next->origin.continuesDecision && !isPersonToAct(timeline.head(), people))
        timeline.submit(next->command, next->origin);
    const std::optional<UnitId> hero = heroAmong(timeline.head().world(), people, preferred);
    const Scenario& scenario = timeline.scenario();
    const bool deploys = isBeforeTheBattle(timeline.head().world()) && std::ranges::any_of(people, [&](SideId side) {
                             return scenario.plot().hasStartZone(scenario.sideName(side));
                         });
    adopt(std::move(timeline), {std::move(people), hero}, deploys);
    if (!deploys)
        begin();
}

void Branches::begin()
{
    if (std::exchange(m_branches[m_current].isDeploying, false)) {
        showCurrent(current().timeline->lastStep());
        emit changed();
    }
    if (current().players.hero)
        m_playback.play();
    else
        letAiAnswer(true);
}

void Branches::give(std::span<const Command> commands)
{
    Timeline timeline = timelineToCursor();
    expectAccepted(timeline.submit(commands.front()));
    // The first may have ended the battle, or knocked the unit out.
    for (const Command& command : commands.subspan(1))
        timeline.submit(command);
    const bool staysPaused = current().players.hero && !m_playback.isPlaying();
    adopt(std::move(timeline), current().players, current().isDeploying);
    if (staysPaused)
        m_playback.stepForward();
    else
        m_playback.playOn();
    if (!isWaitingForPerson())
        letAiAnswer(true);
}

void Branches::say(const Command& command)
{
    if (m_isAskingStory)
        return;
    const Battle& battle = *m_playback.battle();
    const std::optional<Refusal> refusal = battle.check(command);
    if (!refusal) {
        give({&command, 1});
    } else if (refusal != Refusal::StoryNotReady) {
        emit refused(toQt(describe(battle, command, *refusal)));
    } else {
        m_isAskingStory = true;
        m_storyJob.start([this, command, work = storyWorkFor(battle.world(), command)](const std::stop_token& stop,
                                                                                       const auto& post) {
            work(stop);
            post([this, command] {
                m_isAskingStory = false;
                say(command);
            });
        });
    }
}

Reply Branches::run(std::string_view line)
{
    if (!current().timeline)
        return {Reply::Status::Refused, tr("there is no battle while the encounter has errors").toStdString()};
    Timeline timeline = timelineToCursor();
    const std::size_t entriesBefore = timeline.entries().size();
    Controllers controllers(timeline.scenario());
    Reply reply = runLine(timeline, controllers, line);
    if (reply.status != Reply::Status::Done || timeline.entries().size() == entriesBefore)
        return reply;
    const std::size_t step = timeline.lastStep();
    adopt(std::move(timeline), current().players, current().isDeploying);
    m_playback.seek(step - 1);
    m_playback.stepForward();
    if (!isWaitingForPerson())
        letAiAnswer(!current().players.people.empty());
    return reply;
}

Timeline Branches::timelineToCursor() const
{
    return m_playback.isAtEnd() ? *current().timeline : current().timeline->branchAt(m_playback.step());
}

void Branches::adopt(Timeline timeline, Players players, bool isDeploying)
{
    isDeploying = isDeploying && isBeforeTheBattle(timeline.head().world());
    const bool isRealTime = timeline.scenario().isRealTime();
    if (!isRealTime && !timeline.head().isOver() && !timeline.head().activeUnit())
        expectAccepted(timeline.submit(NextTurn{}));
    // What only the AI played can be played again. Anything else is kept, in the branch it is in.
    if (!current().isByHand || holdsPersonsCommandAfter(*current().timeline, m_playback.step())) {
        const auto number = std::ranges::count(m_branches, true, &Branch::isByHand) + 1;
        const State& now = m_playback.battle()->state();
        const QString moment =
            isRealTime ? tr("%1 s").arg(realtime::secondsOf(now.tick), 0, 'f', 1) : tr("turn %1").arg(now.turnsBegun);
        m_branches.push_back(
            {.name = tr("Branch %1, from %2").arg(number).arg(moment), .timeline = {}, .isByHand = true});
        m_current = m_branches.size() - 1;
    }
    m_branches[m_current].hasUnsavedOrders |= holdsPersonsCommandAfter(timeline, m_playback.step());
    m_branches[m_current].timeline = std::make_shared<const Timeline>(std::move(timeline));
    m_branches[m_current].players = std::move(players);
    m_branches[m_current].isDeploying = isDeploying;
    m_answerJob.cancel();
    m_isAnswering = false;
    m_playback.pause();
    showCurrent(m_playback.step());
    emit changed();
}

void Branches::showCurrent(std::size_t step)
{
    m_liveControllers.reset();
    m_playback.setSource(
        current().players.hero && !current().isDeploying ? std::function([this] { return playLiveTick(); }) : nullptr);
    m_playback.show(current().timeline, step);
}

TimelinePtr Branches::playLiveTick()
{
    Branch& branch = m_branches[m_current];
    const auto timeline = std::make_shared<Timeline>(*branch.timeline);
    if (!m_liveControllers)
        m_liveControllers.emplace(timeline->scenario());
    m_pilot(*timeline, *branch.players.hero);
    branch.hasUnsavedOrders |= timeline->lastStep() > branch.timeline->lastStep();
    if (!timeline->head().isOver())
        timeline->playTick(*m_liveControllers, branch.players.hero);
    branch.timeline = timeline;
    return timeline;
}

// A turn that the console has begun stays open, whoever's side it is.
bool Branches::isWaitingForPerson() const
{
    return current().players.hero || current().isDeploying
        || isPersonToAct(current().timeline->head(), current().players.people)
        || (isTurnTaken(*current().timeline) && !unitToAnswer(current().timeline->head().world()));
}

void Branches::letAiAnswer(bool thenPlay)
{
    const Timeline& sofar = *current().timeline;
    m_isAnswering = !sofar.head().isOver() && !isPersonToAct(sofar.head(), current().players.people);
    if (!m_isAnswering)
        return;
    m_answerJob.start([this, thenPlay, timeline = std::make_shared<Timeline>(sofar),
                       people = current().players.people](const std::stop_token& stop, const auto& post) {
        Controllers controllers(timeline->scenario());
        timeline->playOn(controllers,
                         [&](const Battle& now) { return stop.stop_requested() || isPersonToAct(now, people); });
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
    m_branches = {{nameOfAiBattle(m_seed), nullptr}};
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
            Controllers controllers(*scenario);
            timeline->playOn(controllers, [&](const Battle&) { return stop.stop_requested(); });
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
