#include "core/rules/actions/performance.h"

#include "core/model/limits.h"
#include "core/rules/actions/hits.h"
#include "core/rules/perception/hostility.h"

namespace sandtable {

namespace {

using Stage = Performance::Stage;

Duelist& strikerOf(Performance& now)
{
    return now.isAnswerersGo ? now.riposte.value().by : now.doer;
}

Scene sceneOf(const Performance& now, bool isAnswerers)
{
    const Duelist& striker = isAnswerers ? now.riposte.value().by : now.doer;
    Scene scene{.self = striker.unit,
                .other = isAnswerers ? now.doer.unit : now.target,
                .action = striker.action,
                .aim = now.aim,
                .rolled = now.rolled,
                .isAnswer = now.isAnswer || isAnswerers,
                .doerOpened = !isAnswerers};
    if (now.riposte)
        scene.opposed = isAnswerers ? now.doer.action : now.riposte->by.action;
    return scene;
}

bool canAct(const World& world, UnitId unit)
{
    return !world.isKnockedOut(unit) && !world.isStunned(unit);
}

void beginPerformance(World& world, Performance& now)
{
    const Action& action = world.arsenal()[now.doer.action];
    now.stage = Stage::Prepare;
    now.couldAct = canAct(world, now.doer.unit);
    if (action.weapon)
        now.distance = world.distance(now.doer.unit, now.target.value());
    if (world.arsenal().awaited.none() && !action.sharedRoll)
        return;
    const Scene scene = sceneOf(now, false);
    if (action.sharedRoll)
        now.rolled = wholeAmount(reckon(world, *action.sharedRoll, scene));
    announce(world, Moment::BeforeAction, scene);
    if (action.weapon && !now.isAnswer)
        announce(world, Moment::Attacked, scene.turned());
}

// Settles how often each strikes, and who begins. A tie goes to the attacker.
void prepareAttack(World& world, Performance& now)
{
    if (!now.isAnswer && world.state().riposte && world.state().riposte->by.unit == now.target)
        now.riposte = std::exchange(world.mutableState().riposte, std::nullopt);
    const auto arm = [&](Duelist& duelist, bool isAnswerers) {
        duelist.left = duelist.hits = world.arsenal()[duelist.action].weapon->hits;
        if (!world.arsenal().hasMechanics)
            return 0.0;
        const Scene scene = sceneOf(now, isAnswerers);
        const Quote quote = quoteOf(world, scene, placingOf(world, scene));
        duelist.left = duelist.hits = quote.hits;
        now.bouts = std::max<int>(now.bouts, quote.bouts);
        return quote.precedence;
    };
    const double precedence = arm(now.doer, false);
    now.isAnswerersGo = now.answererLeads = now.riposte && arm(now.riposte->by, true) > precedence;
}

// False if the triggers that came before it have put an end to it.
bool prepare(World& world, Performance& now, Events& events)
{
    const bool isWeapon = world.arsenal()[now.doer.action].weapon.has_value();
    if (isWeapon)
        prepareAttack(world, now);
    return !heedsInterruption(world, now.doer.unit, events)
        && (isWeapon || !now.couldAct || canAct(world, now.doer.unit));
}

bool mayStrike(World& world, Performance& now, Events& events)
{
    const Duelist& striker = strikerOf(now);
    if (striker.left == 0 || world.state().fault)
        return false;
    if (!world.arsenal().hasMechanics && !now.isAnswerersGo)
        return true;
    const UnitId victim = now.isAnswerersGo ? now.doer.unit : now.target.value();
    const Action& action = world.arsenal()[striker.action];
    // Hits that follow each other still land after a knock-out, but none begins on one.
    const bool stopsAtKnockOut = !striker.hasStruck || std::ranges::count(world.state().interrupted, striker.unit) > 0
        || (now.riposte && now.riposte->order == AnswerOrder::Alternating);
    if (!canAct(world, striker.unit) || (stopsAtKnockOut && world.isKnockedOut(victim))
        || heedsInterruption(world, striker.unit, events))
        return false;
    const bool hasMoved = world.distance(striker.unit, victim) != now.distance;
    return !(hasMoved && checkReach(world, striker.unit, action.weapon.value(), victim))
        && (striker.hasStruck || !now.isAnswerersGo
            || canPayNow(world, striker.unit, action.costs, ResourceId::FirstOwn));
}

void announceStriker(World& world, Performance& now, Events& events)
{
    Duelist& striker = strikerOf(now);
    const UnitId victim = now.isAnswerersGo ? now.doer.unit : now.target.value();
    if (std::exchange(striker.hasStruck, true))
        return;
    if (now.isAnswerersGo)
        world.report(events, Countered{striker.unit, victim});
    if (world.scenario().unit(striker.unit).weapons.size() > 1 || now.isAnswer)
        world.report(events, Wielded{striker.unit, victim, world.arsenal()[striker.action].spec.name});
    if (now.isAnswerersGo)
        pay(world, striker.unit, world.arsenal()[striker.action].costs, events, ResourceId::FirstOwn);
}

// False once neither has a hit left in any bout.
bool chooseStriker(World& world, Performance& now, Events& events)
{
    while (!mayStrike(world, now, events)) {
        Duelist& done = strikerOf(now);
        // One that could not finish a bout has no part in the next.
        if (std::exchange(done.left, 0) > 0)
            done.hits = 0;
        if (!now.isAnswerersGo || done.hasStruck)
            provoke(world, now.isAnswerersGo ? now.doer.unit : now.target.value(), done.unit, events);
        if (now.riposte && (now.isAnswerersGo ? now.doer : now.riposte->by).left > 0) {
            now.isAnswerersGo = !now.isAnswerersGo;
            continue;
        }
        if (--now.bouts <= 0 || world.isKnockedOut(now.doer.unit) || world.isKnockedOut(now.target.value()))
            return false;
        now.doer.left = now.doer.hits;
        if (now.riposte)
            now.riposte->by.left = now.riposte->by.hits;
        now.isAnswerersGo = now.answererLeads;
    }
    announceStriker(world, now, events);
    return true;
}

bool chooseSubject(World& world, Performance& now, Events& events)
{
    const Action& action = world.arsenal()[now.doer.action];
    if (now.doer.hasStruck && action.affects != Affects::Allies)
        provoke(world, now.target.value(), now.doer.unit, events);
    while (!now.waiting.empty() && world.isKnockedOut(now.waiting.back()) != action.revives)
        now.waiting.pop_back();
    if (now.waiting.empty() || world.state().fault)
        return false;
    now.target = now.waiting.back();
    now.waiting.pop_back();
    now.doer.hasStruck = true;
    if (action.condition)
        reckon(world, *action.condition, sceneOf(now, false));
    return true;
}

void strikeOnce(World& world, Performance& now, Events& events)
{
    Duelist& striker = strikerOf(now);
    const bool isWeapon = world.arsenal()[striker.action].weapon.has_value();
    // A trigger before the strike may have put an end to it.
    if (isWeapon && world.arsenal().awaits(Moment::BeforeStrike) && !mayStrike(world, now, events)) {
        striker.left = striker.hits = 0;
        return;
    }
    resolveHit(world, sceneOf(now, now.isAnswerersGo), striker.reported, events);
    striker.left -= isWeapon ? 1 : 0;
    if (now.riposte && now.riposte->order == AnswerOrder::Alternating
        && (now.isAnswerersGo ? now.doer : now.riposte->by).left > 0) {
        provoke(world, now.target.value(), now.doer.unit, events);
        now.isAnswerersGo = !now.isAnswerersGo;
    }
}

void finishPerformance(World& world, const Performance& now)
{
    if (!world.arsenal().hasMechanics)
        return;
    // It had nothing left to stop, and what it does next is another matter.
    std::erase(world.mutableState().interrupted, now.doer.unit);
    const Scene scene = sceneOf(now, false);
    if (const EffectRange atAim = world.arsenal()[now.doer.action].atAim; !atAim.isEmpty())
        world.mutableState().agenda.emplace_back(
            Reaction{atAim, {.self = scene.self, .action = scene.action, .aim = scene.aim, .rolled = scene.rolled}});
    announce(world, Moment::AfterAction, scene);
}

} // namespace

bool advance(World& world, Performance& performance, Events& events)
{
    const bool isWeapon = world.arsenal()[performance.doer.action].weapon.has_value();
    for (const std::size_t before = world.state().agenda.size(); world.state().agenda.size() == before;) {
        switch (performance.stage) {
        case Stage::Begin:
            beginPerformance(world, performance);
            break;
        case Stage::Prepare:
            performance.stage = prepare(world, performance, events) ? Stage::Choose : Stage::Over;
            break;
        case Stage::Choose:
            performance.stage =
                (isWeapon ? chooseStriker : chooseSubject)(world, performance, events) ? Stage::Strike : Stage::Finish;
            if (performance.stage == Stage::Strike && world.arsenal().awaits(Moment::BeforeStrike))
                announce(world, Moment::BeforeStrike, sceneOf(performance, performance.isAnswerersGo));
            break;
        case Stage::Strike:
            if (!isWeapon && heedsInterruption(world, performance.doer.unit, events)) {
                performance.stage = Stage::Over;
                break;
            }
            strikeOnce(world, performance, events);
            performance.stage = Stage::Choose;
            if (world.isPaused())
                return false;
            break;
        case Stage::Finish:
            finishPerformance(world, performance);
            performance.stage = Stage::Over;
            return true;
        case Stage::Over:
            return true;
        }
    }
    return false;
}

void resolveAttack(World& world, UnitId unit, ActionId weapon, UnitId target, Events& events)
{
    if (world.arsenal().hasMechanics || world.arsenal().awaits(Moment::Attacked) || world.isPaused()) {
        perform(world, attackBy(world, unit, weapon, target), events);
        return;
    }
    // With nothing that could come between its hits, an attack needs no stages.
    const Scene scene{.self = unit, .other = target, .action = weapon};
    std::uint64_t reported = 0;
    for (int left = world.spec(unit).weapon.hits; left > 0; --left)
        resolveHit(world, scene, reported, events);
    provoke(world, target, unit, events);
}

Performance performanceOf(const World& world, const Cast& cast, bool isAnswer)
{
    std::vector<UnitId> subjects = subjectsOf(world, cast);
    std::ranges::reverse(subjects);
    const std::optional<UnitId> first = subjects.empty() ? std::nullopt : std::optional(subjects.back());
    return {{cast.unit, cast.ability}, first, cast.aim, isAnswer, std::move(subjects)};
}

void resolveCast(World& world, const Cast& cast, Events& events)
{
    const Action& action = world.arsenal()[cast.ability];
    if (action.delay == 0)
        perform(world, performanceOf(world, cast), events);
    else
        world.mutableState().impending.push_back({cast.unit, cast.ability, cast.aim,
                                                  action.hasArea() || !action.actsOnUnits()
                                                      ? std::nullopt
                                                      : (cast.target ? cast.target : world.unitOn(cast.aim)),
                                                  static_cast<Tick>(countOf(world.state().tick) + action.delay)});
}

void landImpending(World& world, Events& events)
{
    std::vector<Impending>& impending = world.mutableState().impending;
    const auto isDue = [&](const Impending& any) { return any.landsAt <= world.state().tick; };
    for (auto next = std::ranges::find_if(impending, isDue); next != impending.end();
         next = std::ranges::find_if(impending, isDue)) {
        const Cast cast{next->unit, next->ability, world.cellOf(next->unit),
                        next->target ? world.cellOf(*next->target) : next->aim, next->target};
        impending.erase(next);
        world.report(events, Landed{cast.unit, cast.ability, world.grid().tileAt(cast.aim)});
        world.mutableState().agenda.emplace_back(performanceOf(world, cast));
        runAgenda(world, events);
    }
}

std::optional<std::int64_t> ticksToNextLanding(const World& world)
{
    const std::vector<Impending>& impending = world.state().impending;
    return impending.empty() ? std::nullopt
                             : std::optional(countOf(std::ranges::min(impending, {}, &Impending::landsAt).landsAt)
                                             - countOf(world.state().tick));
}

} // namespace sandtable
