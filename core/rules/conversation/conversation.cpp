#include "core/rules/conversation/conversation.h"

#include "core/model/limits.h"
#include "core/rules/perception/hostility.h"
#include "core/rules/perception/sight.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

struct Request {
    UnitId listener;
    int input;
};

// Empty for talking to somebody whose last choices are still on offer, which asks nothing of the story.
std::optional<Request> requestOf(const World& world, const Command& command)
{
    if (const auto* choice = std::get_if<Choose>(&command))
        return Request{world.state().conversation.value().listener, choice->amount};
    const UnitId listener = std::get<Talk>(command).target;
    const Exchange* last = world.unit(listener).story;
    return last == nullptr || last->passage.choices.empty() ? std::optional(Request{listener, beginStory})
                                                            : std::nullopt;
}

const Exchange* answerTo(const World& world, Request request)
{
    return world.scenario()
        .unit(request.listener)
        .dialogue->find(world.unit(request.listener).story, request.input, world.state().storySeed);
}

std::optional<Refusal> checkStory(const World& world, const Command& command)
{
    const std::optional<Request> request = requestOf(world, command);
    if (!request)
        return std::nullopt;
    const Exchange* answer = answerTo(world, *request);
    if (answer == nullptr)
        return Refusal::StoryNotReady;
    if (answer->passage.fault)
        return Refusal::StoryFault;
    // An effect cannot wait, so the story only comes to places from which all its entrances have been played.
    const ScenarioUnit& teller = world.scenario().unit(request->listener);
    const auto found = [&](const Exchange* last, const StoryInput& input) {
        return teller.dialogue->find(last, input, world.state().storySeed);
    };
    return teller.entrances.explore(answer, found) ? std::nullopt : std::optional(Refusal::StoryNotReady);
}

std::optional<Refusal> checkEarshot(const World& world, UnitId unit, UnitId listener)
{
    const auto [near, far] = world.grid().nearestPair(world.footprintOf(unit), world.footprintOf(listener));
    const std::int64_t gap = world.scenario().hasLargeUnits()
        ? squaredDistance(Point::of(world.grid().tileAt(near)), Point::of(world.grid().tileAt(far)))
        : squaredDistance(world.pointOf(unit), world.pointOf(listener));
    if (gap > squared(fineLength(world.rules().talkRange)))
        return Refusal::TooFarToTalk;
    return canSee(world, world.cellOf(unit), world.cellOf(listener)) ? std::nullopt
                                                                     : std::optional(Refusal::NoLineOfSight);
}

std::optional<UnitId> unitNamed(const World& world, const std::string& id)
{
    const std::optional<std::size_t> index = findUnit(world.scenario().source(), id);
    return index ? std::optional(static_cast<UnitId>(*index)) : std::nullopt;
}

void obeyTag(World& world, Conversation with, const std::string& text, Events& events)
{
    const StoryTag tag = parseTag(text);
    if (tag.kind == StoryTag::Kind::Exit || tag.kind == StoryTag::Kind::Speaker)
        return;
    const std::optional<UnitId> unit = tag.subject.empty() ? with.listener : unitNamed(world, tag.subject);
    if (tag.kind == StoryTag::Kind::Unknown || !unit || world.isKnockedOut(*unit) || world.isAway(*unit)) {
        world.report(events, TagIgnored{with.listener, text});
    } else if (tag.kind == StoryTag::Kind::Hostile) {
        makeHostile(world, *unit, Cause::Story, events);
        // Even one that is called from another room knows where to come.
        world.mutableUnit(*unit).mind.lastSeen = world.cellOf(with.talker);
    } else {
        makeCalm(world, *unit, events);
        world.mutableUnit(*unit).mind.isAppeased = true;
    }
}

// A speaker tag holds until the next, or the end of the passage.
UnitId speakerOf(const World& world, Conversation with, const StoryLine& line, UnitId before)
{
    for (const std::string& text : line.tags)
        if (const StoryTag tag = parseTag(text); tag.kind == StoryTag::Kind::Speaker) {
            const std::optional<UnitId> named = unitNamed(world, tag.subject);
            before =
                named && world.isStanding(*named) ? *named : (tag.subject == "player" ? with.talker : with.listener);
        }
    return before;
}

void speak(World& world, Conversation with, std::span<const StoryLine> lines, std::string_view chosen, Events& events)
{
    UnitId speaker = with.listener;
    for (const StoryLine& line : lines) {
        speaker = speakerOf(world, with, line, speaker);
        // Ink repeats the words of a choice that is not in brackets.
        const bool isAnEcho = &line == lines.data() && line.text == chosen;
        if (!line.text.empty() && !isAnEcho)
            world.report(events, Said{speaker, line.text});
        for (const std::string& tag : line.tags)
            obeyTag(world, with, tag, events);
    }
}

void hear(World& world, const Exchange& exchange, std::string_view chosen, Events& events)
{
    Conversation& open = world.mutableState().conversation.value();
    open.offeredAt = world.state().tick;
    const Conversation with = open;
    world.mutableUnit(with.listener).story = &exchange;
    speak(world, with, std::span(exchange.passage.lines).first(spokenLineCount(exchange.passage)), chosen, events);
    if (exchange.ending != Ending::None)
        breakOff(world, with.listener, events);
}

// What was held back by a closing tag or, after an interruption, the last words again. Neither acts a second time.
void takeUpAgain(World& world, Conversation with, Events& events)
{
    const Exchange& last = *world.unit(with.listener).story;
    const std::span<const StoryLine> lines = last.passage.lines;
    if (last.ending != Ending::None) {
        speak(world, with, lines.subspan(spokenLineCount(last.passage)), {}, events);
        return;
    }
    const auto spoken =
        std::find_if(lines.rbegin(), lines.rend(), [](const StoryLine& line) { return !line.text.empty(); });
    if (spoken != lines.rend())
        world.report(events, Said{speakerOf(world, with, *spoken, with.listener), spoken->text});
}

// The step in progress is finished, since its end is reserved.
void stopAndFace(World& world, UnitId unit, UnitId other)
{
    world.mutableUnit(unit).facing =
        signsOf(world.grid().wayBetween(world.footprintOf(unit), world.footprintOf(other)));
    if (!world.scenario().isRealTime())
        return;
    Stride& stride = world.mutableActivity(unit).stride;
    stride.goal = world.cellOf(unit);
    stride.isOrdered = false;
    if (world.isBetweenTiles(unit))
        stride.route.erase(stride.route.begin(), std::ranges::find(stride.route, stride.goal));
    else
        world.halt(unit);
}

void beginTalk(World& world, Conversation with, Events& events)
{
    world.mutableState().conversation = with;
    stopAndFace(world, with.talker, with.listener);
    stopAndFace(world, with.listener, with.talker);
    world.report(events, TalkStarted{with.talker, with.listener});
}

// Answers are free, so one that has the story entered again could keep a turn from ever ending.
void noteEntry(World& world, Turn& turn, const Effect& effect)
{
    turn.isHalted = true;
    if (world.state().conversation && ++turn.storiesEntered > limits::ordersInATurn)
        world.fail(errorAt(effect.path,
                           fmt::format("the story is entered again and again; the limit is {} conversations in a turn. "
                                       "Give the trigger a limit or a condition",
                                       limits::ordersInATurn)));
}

std::optional<int> cuedInput(const World& world, UnitId listener)
{
    const ScenarioUnit& unit = world.scenario().unit(listener);
    if (unit.rehearsals.empty())
        return std::nullopt;
    const std::vector<const Exchange*>& path = unit.rehearsals[static_cast<std::size_t>(world.state().storySeed - 1)];
    const Exchange* last = world.unit(listener).story;
    const std::size_t next = last != nullptr ? last->depth : 0;
    return next < path.size() && path[next]->previous == last ? std::optional(path[next]->input) : std::nullopt;
}

} // namespace

std::optional<Refusal> checkListener(const World& world, UnitId unit, UnitId listener)
{
    if (listener == unit || !world.scenario().unit(listener).dialogue)
        return Refusal::NothingToSay;
    if (!world.isStanding(listener))
        return Refusal::ListenerDown;
    const bool isEnemy = world.isHostile(listener) && world.sideOf(listener) != world.sideOf(unit);
    return isEnemy ? std::optional(Refusal::ListenerHostile) : std::nullopt;
}

std::optional<UnitId> nearestListener(const World& world, UnitId unit)
{
    std::optional<UnitId> nearest;
    const auto distanceTo = [&](UnitId other) { return squaredDistance(world.pointOf(unit), world.pointOf(other)); };
    for (const UnitId other : world.scenario().unitIds())
        if (!checkListener(world, unit, other) && !checkEarshot(world, unit, other)
            && (!nearest || distanceTo(other) < distanceTo(*nearest)))
            nearest = other;
    return nearest;
}

std::optional<Refusal> check(const World& world, const Talk& command)
{
    if (world.state().conversation)
        return Refusal::AlreadyTalking;
    if (const auto refusal = checkListener(world, command.unit, command.target))
        return refusal;
    if (const auto refusal = checkEarshot(world, command.unit, command.target))
        return refusal;
    return checkStory(world, command);
}

std::optional<Refusal> check(const World& world, const Choose& command)
{
    const std::optional<Conversation>& open = world.state().conversation;
    if (!open)
        return Refusal::NobodyIsTalking;
    if (command.amount < 1 || command.amount > std::ssize(world.unit(open->listener).story->passage.choices))
        return Refusal::NoSuchChoice;
    return checkStory(world, command);
}

std::optional<Refusal> check(const World& world, const Leave& /*command*/)
{
    return world.state().conversation ? std::nullopt : std::optional(Refusal::NobodyIsTalking);
}

void carryOut(World& world, const Talk& command, Events& events)
{
    const Conversation with{command.unit, command.target, world.state().tick};
    beginTalk(world, with, events);
    if (const std::optional<Request> request = requestOf(world, command))
        hear(world, *answerTo(world, *request), {}, events);
    else
        takeUpAgain(world, with, events);
}

void carryOut(World& world, const Choose& command, Events& events)
{
    const Conversation with = world.state().conversation.value();
    const std::string& words =
        world.unit(with.listener).story->passage.choices[static_cast<std::size_t>(command.amount - 1)];
    world.report(events, Chose{with.talker, command.amount, words});
    hear(world, *answerTo(world, {with.listener, command.amount}), words, events);
}

void carryOut(World& world, const Leave& /*command*/, Events& events)
{
    breakOff(world, world.state().conversation.value().talker, events);
}

void enterStory(World& world, const Effect& effect, UnitId bearer, UnitId other, Events& events)
{
    if (world.state().conversation || bearer == other || !world.isStanding(bearer) || !world.isStanding(other))
        return;
    const UnitId listener = world.scenario().unit(bearer).dialogue ? bearer : other;
    const ScenarioUnit& teller = world.scenario().unit(listener);
    const std::optional<std::size_t> entrance = teller.entrances.find({effect.spec.knot, effect.spec.choices});
    if (!entrance)
        return;
    const Exchange* entry = teller.dialogue->find(teller.entrances.footingAfter(world.unit(listener).story),
                                                  {beginStory, effect.spec.knot}, world.state().storySeed);
    if (entry == nullptr || entry->passage.fault)
        return;
    beginTalk(world, {listener == bearer ? other : bearer, listener, world.state().tick, entrance}, events);
    hear(world, *entry, {}, events);
    if (std::optional<Turn>& turn = world.mutableState().turn)
        noteEntry(world, *turn, effect);
}

StoryWork storyWorkFor(const World& world, const Command& command)
{
    const Request request = requestOf(world, command).value();
    const ScenarioUnit& teller = world.scenario().unit(request.listener);
    return [dialogue = teller.dialogue, entrances = teller.entrances, last = world.unit(request.listener).story,
            input = request.input, seed = world.state().storySeed](const std::stop_token& stop) {
        const auto fetched = [&](const Exchange* previous, const StoryInput& next) {
            return dialogue->fetch(previous, next, seed, stop);
        };
        if (const Exchange* answer = fetched(last, input); answer != nullptr && !answer->passage.fault)
            entrances.explore(answer, fetched);
    };
}

const Diagnostic& storyFaultOf(const World& world, const Command& command)
{
    return answerTo(world, requestOf(world, command).value())->passage.fault.value();
}

std::optional<Cue> cueFor(const World& world, UnitId unit)
{
    const Scenario& scenario = world.scenario();
    if (scenario.cuedListeners().empty())
        return std::nullopt;
    const auto hero = std::ranges::find_if(scenario.unitIds(), [&](UnitId other) {
        return world.sideOf(other) == scenario.party() && world.isStanding(other);
    });
    if (hero == scenario.unitIds().end() || *hero != unit)
        return std::nullopt;
    for (const UnitId listener : scenario.cuedListeners()) {
        const std::optional<int> input = cuedInput(world, listener);
        if (input && !checkListener(world, unit, listener) && world.canWalkTo(unit, world.cellOf(listener)))
            return Cue{listener, *input};
    }
    return std::nullopt;
}

Command cuedAnswer(const World& world)
{
    const Conversation& open = world.state().conversation.value();
    const std::optional<int> input = open.entrance
        ? listedAnswer(world.scenario().unit(open.listener).entrances[*open.entrance], *world.unit(open.listener).story)
        : cuedInput(world, open.listener);
    return input && !check(world, Choose{*input}) ? Command(Choose{*input}) : Command(Leave{});
}

} // namespace sandtable
