#include "widgets/models/playback/branches.h"

#include "core/model/variant_fields.h"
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

// The AI deploys only once, so the sides that it keeps must not lose what it was about to do. False if there is none.
bool keepDeployments(Timeline& timeline, const Timeline& played, std::size_t step, const std::set<SideId>& people)
{
    const std::size_t stepsBefore = timeline.lastStep();
    for (; step < played.lastStep() && !played.scenario().isRealTime(); ++step) {
        const Entry& entry = *played.entryAfter(step);
        const auto* deploy = std::get_if<Deploy>(&entry.command);
        if (deploy == nullptr || !entry.origin.behavior)
            break;
        if (!people.contains(played.scenario().unit(deploy->unit).side))
            timeline.submit(entry.command, entry.origin);
    }
    return timeline.lastStep() > stepsBefore;
}

// The same commands, for other players to go on from. Empty if one is refused, as it may be once a story has changed.
std::optional<Timeline> handedTo(const ScenarioPtr& scenario, const Timeline& timeline)
{
    Timeline handed(scenario, timeline.seed());
    for (const Entry& entry : timeline.entries())
        if (handed.submit(entry.command, entry.origin))
            return std::nullopt;
    return handed;
}

// Whether every bookmark of the branch would mark the same moment of the same story in that battle.
bool bookmarksHoldIn(const Branch& branch, const Timeline& other)
{
    if (branch.bookmarks.empty())
        return true;
    const Timeline& own = *branch.timeline;
    const std::size_t last = branch.bookmarks.rbegin()->first;
    return last <= other.lastStep()
        && std::ranges::equal(own.events().first(own.eventCountAt(last)),
                              other.events().first(other.eventCountAt(last)));
}

} // namespace

/// A console line, carried out on a copy of the battle up to a step.
struct Branches::LineRun {
    TimelinePtr from;
    std::size_t step = 0;
    std::string line;
    Timeline timeline;
    Reply reply = {};
    bool hasChanged = false;

    void carryOut()
    {
        const std::size_t entriesBefore = timeline.entries().size();
        Controllers controllers(timeline.scenario());
        reply = runLine(timeline, controllers, line);
        hasChanged = timeline.entries().size() != entriesBefore;
    }
};

Branches::Branches(Document& document, const PartyPlayer& partyPlayer, Playback& playback)
    : m_document(document)
    , m_partyPlayer(partyPlayer)
    , m_playback(playback)
{
    startAfresh();
    connect(&document, &Document::opened, this, &Branches::startAfresh);
    connect(&document, &Document::changed, this, &Branches::noteEdit);
    connect(&partyPlayer, &PartyPlayer::changed, this, &Branches::playAgain);
    connect(&partyPlayer, &PartyPlayer::picked, this, [this] {
        if (current().isVariant)
            switchTo(0);
    });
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
        && !areAlikeButForVariants(shown->scenario().source(), m_document.encounter());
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

void Branches::showStart()
{
    m_playback.pause();
    if (current().isByHand)
        return;
    if (m_current != 0)
        switchTo(0);
    m_playback.seek(0);
}

void Branches::addReplay(Replay replay)
{
    setSeed(replay.timeline.seed());
    m_branches.push_back({tr("Replay"), std::make_shared<const Timeline>(std::move(replay.timeline)),
                          replay.differsAtStep ? std::make_shared<const BattleReport>(replay.stored) : nullptr});
    m_branches.back().bookmarks = bookmarksUpTo(replay.bookmarks, m_branches.back().timeline->lastStep());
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
    auto place =
        std::ranges::find_if(m_branches, [](const Branch& one) { return one.isVariant && one.bookmarks.empty(); });
    if (place == m_branches.end())
        place = m_branches.emplace(place);
    *place = {.name = name, .timeline = std::move(timeline), .isVariant = true};
    switchTo(static_cast<std::size_t>(place - m_branches.begin()));
}

std::string Branches::replayText(std::size_t step) const
{
    return writeReplay(*current().timeline, step, {}, current().bookmarks);
}

std::string Branches::fightText(std::size_t step) const
{
    const Timeline sofar = current().timeline->branchAt(step);
    return writeReplay(sofar, sofar.lastStep(), current().players,
                       bookmarksUpTo(current().bookmarks, sofar.lastStep()));
}

void Branches::setBookmark(std::size_t step, std::optional<std::string> note)
{
    Branch& branch = m_branches[m_current];
    const auto old = branch.bookmarks.find(step);
    const bool isNew = old == branch.bookmarks.end();
    if (!branch.timeline || step > branch.timeline->lastStep() || (isNew ? !note : note == old->second))
        return;
    if (isNew && branch.bookmarks.size() >= limits::bookmarks) {
        emit refused(tr("A battle can have %1 bookmarks at most.").arg(limits::bookmarks));
        return;
    }
    if (note)
        branch.bookmarks[step] = std::move(*note);
    else
        branch.bookmarks.erase(old);
    branch.hasUnsavedOrders = !branch.bookmarks.empty() || (branch.isByHand && branch.hasUnsavedOrders);
    emit bookmarksChanged();
}

void Branches::takeOver(std::set<SideId> people, std::optional<UnitId> preferred)
{
    Timeline timeline = timelineToCursor();
    // Where the AI keeps a unit that is between its move and its attack, it holds to its plan.
    const Entry* next = current().timeline->entryAfter(m_playback.step());
    if (next != nullptr && next->origin.continuesDecision && !isPersonToAct(timeline.head(), people))
        timeline.submit(next->command, next->origin);
    const bool hasDeployed = keepDeployments(timeline, *current().timeline, m_playback.step(), people);
    const std::optional<UnitId> hero = heroAmong(timeline.head().world(), people, preferred);
    const Scenario& scenario = timeline.scenario();
    const bool deploys = isBeforeTheBattle(timeline.head().world()) && std::ranges::any_of(people, [&](SideId side) {
                             return scenario.plot().hasStartZone(scenario.sideName(side));
                         });
    adopt(std::move(timeline), {std::move(people), hero}, deploys);
    if (hasDeployed)
        m_playback.seek(current().timeline->lastStep());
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
    std::shared_ptr<LineRun> run = std::exchange(m_slowLine, nullptr);
    if (!run || run->from != current().timeline || run->step != m_playback.step() || run->line != line) {
        run = std::make_shared<LineRun>(
            LineRun{current().timeline, m_playback.step(), std::string(line), timelineToCursor()});
        if (isSlow(run->timeline.scenario())) {
            m_playback.pause();
            m_slowLine = run;
            return {Reply::Status::Refused, {}, [run](const std::stop_token&) { run->carryOut(); }};
        }
        run->carryOut();
    }
    if (run->reply.status != Reply::Status::Done || !run->hasChanged)
        return run->reply;
    const std::size_t step = run->timeline.lastStep();
    adopt(std::move(run->timeline), current().players, current().isDeploying);
    m_playback.seek(step - 1);
    m_playback.stepForward();
    if (!isWaitingForPerson())
        letAiAnswer(!current().players.people.empty());
    return run->reply;
}

Timeline Branches::timelineToCursor() const
{
    Timeline timeline = m_playback.isAtEnd() ? *current().timeline : current().timeline->branchAt(m_playback.step());
    const ScenarioPtr& picked = m_partyPlayer.scenario();
    if (picked && picked != timeline.sharedScenario() && picked->source() == timeline.scenario().source()
        && !playsAlike(*picked, timeline.scenario()))
        return handedTo(picked, timeline).value_or(timeline);
    return timeline;
}

void Branches::adopt(Timeline timeline, Players players, bool isDeploying)
{
    isDeploying = isDeploying && isBeforeTheBattle(timeline.head().world());
    const bool isRealTime = timeline.scenario().isRealTime();
    if (!isRealTime && !timeline.head().isOver() && !timeline.head().activeUnit())
        expectAccepted(timeline.submit(NextTurn{}));
    // What only the AI played can be played again. Anything else is kept, in the branch it is in.
    Bookmarks shared = bookmarksUpTo(current().bookmarks, m_playback.step());
    if (!current().isByHand || holdsPersonsCommandAfter(*current().timeline, m_playback.step())
        || shared != current().bookmarks) {
        const auto number = std::ranges::count(m_branches, true, &Branch::isByHand) + 1;
        const State& now = m_playback.battle()->state();
        const QString moment =
            isRealTime ? tr("%1 s").arg(realtime::secondsOf(now.tick), 0, 'f', 1) : tr("turn %1").arg(now.turnsBegun);
        m_branches.push_back({.name = tr("Branch %1, from %2").arg(number).arg(moment),
                              .timeline = {},
                              .isByHand = true,
                              .bookmarks = std::move(shared)});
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
    if (m_current == 0 && (m_isPlayingDocument || m_document.isCheckPending()))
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
    m_isPlayingDocument = m_partyPlayer.scenario() != nullptr;
    if (isThinking() && !m_branches.front().timeline) {
        const auto opening = std::make_shared<Timeline>(m_partyPlayer.scenario(), m_seed);
        opening->submit(NextTurn{});
        m_branches.front().timeline = opening;
        if (m_current == 0)
            showCurrent(0);
    }
    emit changed();
    if (!m_isPlayingDocument)
        return;
    m_documentJob.start(
        [this, scenario = m_partyPlayer.scenario(), seed = m_seed](const std::stop_token& stop, const auto& post) {
            const auto timeline = std::make_shared<Timeline>(scenario, seed);
            Controllers controllers(*scenario);
            timeline->playOn(controllers, [&](const Battle&) { return stop.stop_requested(); });
            post([this, timeline] { accept(timeline); });
        });
}

void Branches::setAsideBookmarks(const Timeline& next)
{
    if (bookmarksHoldIn(m_branches.front(), next))
        return;
    Branch kept = std::exchange(m_branches.front(), {m_branches.front().name, nullptr});
    kept.isSetAside = true;
    int number = 0;
    do
        kept.name = tr("Bookmarked battle %1").arg(++number);
    while (std::ranges::count(m_branches, kept.name, &Branch::name) > 0);
    m_branches.push_back(kept);
    emit noticed(tr("The battle now goes differently. Your bookmarks are kept in the branch \"%1\".").arg(kept.name));
}

// As after an undo, the AI may again play the very battle that was set aside.
void Branches::takeBackBookmarks()
{
    Branch& own = m_branches.front();
    const auto kept = std::ranges::find_if(m_branches, [&](const Branch& one) {
        return one.isSetAside && std::ranges::equal(one.timeline->events(), own.timeline->events())
            && bookmarksHoldIn(one, *own.timeline);
    });
    const auto index = static_cast<std::size_t>(kept - m_branches.begin());
    if (kept == m_branches.end() || !own.bookmarks.empty() || index == m_current)
        return;
    own.bookmarks = std::move(kept->bookmarks);
    own.hasUnsavedOrders = kept->hasUnsavedOrders;
    m_branches.erase(kept);
    m_current -= m_current > index ? 1 : 0;
}

void Branches::accept(TimelinePtr timeline)
{
    m_isPlayingDocument = false;
    setAsideBookmarks(*timeline);
    m_branches.front().timeline = std::move(timeline);
    takeBackBookmarks();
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
