#include "app/cli/program_agent.h"

#include "app/cli/agent_process.h"
#include "core/base/strings.h"
#include "core/battle/legal_orders.h"
#include "core/files/battles/agent_messages.h"
#include "core/rules/conversation/conversation.h"
#include "core/wording/npc_text.h"
#include "core/wording/refusal_text.h"

namespace sandtable::cli {
namespace {

// Real time: about a person's reaction.
constexpr int usualWaitMs = 250;
// Real time: any tile can be walked to, and a list of them all would swamp each question.
constexpr int offeredWalkRadius = 2;
// Some orders can undo each other, so a turn need never end.
constexpr int mostOrdersInATurn = 1000;

template <typename... Kind>
bool isOneOf(const Command& command)
{
    return (std::holds_alternative<Kind>(command) || ...);
}

// For the batch's table of behaviours.
Behavior behaviorOf(const Command& order)
{
    if (isOneOf<Attack>(order))
        return Behavior::Attack;
    if (isOneOf<Use, UseAt>(order))
        return Behavior::UseAbility;
    if (isOneOf<Move, Steer>(order))
        return Behavior::Advance;
    if (isOneOf<Talk, Choose, Leave>(order))
        return Behavior::Converse;
    if (isOneOf<Flip, Knock>(order))
        return isOneOf<Flip>(order) ? Behavior::FlipReserve : Behavior::KnockEarly;
    return Behavior::DefaultBehavior;
}

// Whether the side could give it in answer to that question, whatever the rules then say.
bool isInItsGift(const World& world, const AgentQuestion& question, const Command& command)
{
    if (const auto* deploy = std::get_if<Deploy>(&command))
        return question.isDeployment && deploy->unit == question.unit;
    if (question.isDeployment)
        return false;
    if (const auto* activate = std::get_if<Activate>(&command))
        return world.sideOf(activate->unit) == world.sideOf(question.unit);
    if (isOneOf<Choose, Leave>(command))
        return !world.state().conversation || world.state().conversation->talker == question.unit;
    return orderedUnit(command) == question.unit;
}

// The gate refuses an answer whose passage has not been played yet.
void playStoriesAhead(const Battle& battle, UnitId unit)
{
    const auto playAhead = [&](const Command& command) {
        if (battle.check(command) == Refusal::StoryNotReady)
            storyWorkFor(battle.world(), command)({});
    };
    for (const UnitId other : battle.scenario().unitIds())
        if (battle.scenario().unit(other).dialogue)
            playAhead(Talk{unit, other});
    if (const std::optional<Conversation>& open = battle.state().conversation; open && open->talker == unit)
        for (int choice = 1; choice <= std::ssize(battle.world().unit(open->listener).story->passage.choices); ++choice)
            playAhead(Choose{choice});
}

AgentQuestion questionFor(const Battle& battle, UnitId unit, bool isDeployment)
{
    if (!isDeployment)
        playStoriesAhead(battle, unit);
    AgentQuestion question{unit, legalOrdersOf(battle, unit, offeredWalkRadius),
                           isDeployment || battle.scenario().isRealTime(), isDeployment};
    // The two that a program has no use for would only trap one that takes the first order on offer.
    std::erase_if(question.orders, [&](const Command& order) {
        return isOneOf<TakeBack, Steer>(order) || !isInItsGift(battle.world(), question, order);
    });
    return question;
}

std::string momentOf(const Battle& battle)
{
    if (battle.scenario().isRealTime())
        return "at " + secondsText(battle.state().tick);
    return battle.state().turnsBegun == 0 ? "before the first turn"
                                          : "in turn " + std::to_string(battle.state().turnsBegun);
}

class ProgramAgent final : public Agent {
public:
    ProgramAgent(SideId side, const std::string& command, std::chrono::milliseconds patience)
        : m_side(side)
        , m_process(command, patience)
    {
    }

    void begin(const Battle& battle, const std::function<void(const Command&)>& submit) override
    {
        const Scenario& scenario = battle.scenario();
        m_asked.assign(scenario.unitIds().size(), {});
        m_turn = m_ordersInTurn = 0;
        tell(battle, startMessage(battle.world(), m_side));
        if (!scenario.plot().hasStartZone(scenario.sideName(m_side)))
            return;
        for (const UnitId unit : scenario.unitIds()) {
            if (battle.world().sideOf(unit) != m_side || battle.world().isAway(unit)
                || battle.world().spec(unit).isProp)
                continue;
            const AgentQuestion question = questionFor(battle, unit, true);
            if (const auto order = question.orders.empty() ? std::nullopt : ask(battle, question).order)
                submit(*order);
        }
    }

    Decision choose(const Battle& battle, UnitId unit) override
    {
        const std::optional<Command> order =
            battle.scenario().isRealTime() ? orderAtThisTick(battle, unit) : orderInTurn(battle, unit);
        return {order ? behaviorOf(*order) : Behavior::DefaultBehavior, {}, {}, order};
    }

    void finish(const Battle& battle) override { tell(battle, endMessage(battle.world(), m_side)); }

private:
    /// Real time: a unit's last question.
    struct Asked {
        Tick at{};
        Tick nextAt{};
        std::optional<Command> order = {};
    };

    std::optional<Command> orderInTurn(const Battle& battle, UnitId unit)
    {
        const int turn = battle.state().turnsBegun;
        m_ordersInTurn = std::exchange(m_turn, turn) == turn ? m_ordersInTurn + 1 : 1;
        if (m_ordersInTurn > mostOrdersInATurn)
            fail(battle, " gave " + std::to_string(mostOrdersInATurn) + " orders without ending the turn");
        const AgentQuestion question = questionFor(battle, unit, false);
        if (std::ranges::all_of(question.orders, isOneOf<EndTurn>))
            return std::nullopt;
        return ask(battle, question).order;
    }

    // The play loop comes back for an order once the units before it have had theirs, which may have made it
    // impossible.
    std::optional<Command> orderAtThisTick(const Battle& battle, UnitId unit)
    {
        Asked& asked = m_asked[indexOf(unit)];
        const Tick now = battle.state().tick;
        if (now >= asked.nextAt && battle.world().isFighter(unit)) {
            const AgentQuestion question = questionFor(battle, unit, false);
            if (question.orders.empty())
                return std::nullopt;
            const AgentAnswer answer = ask(battle, question);
            const int ticks = std::max(1, realtime::ticksIn(answer.waitMs.value_or(usualWaitMs)));
            asked = {now, static_cast<Tick>(countOf(now) + ticks), answer.order};
        }
        return asked.at == now && asked.order && !battle.check(*asked.order) ? asked.order : std::nullopt;
    }

    AgentAnswer ask(const Battle& battle, const AgentQuestion& question)
    {
        const std::string asked = ", asked about " + inQuotes(battle.world().spec(question.unit).id) + ", ";
        const Result<std::string> line = m_process.ask(questionMessage(battle.world(), question));
        if (!line)
            fail(battle, asked + line.error().message);
        const std::string said = asked + "said " + inQuotes(*line) + ": ";
        const Result<AgentAnswer> answer = readAnswer(battle.scenario(), question, *line);
        if (!answer)
            fail(battle, said + answer.error().message);
        if (!answer->order)
            return *answer;
        if (!isInItsGift(battle.world(), question, *answer->order))
            fail(battle,
                 said
                     + (question.isDeployment ? "that unit can only deploy, or pass"
                                              : "that is no order for that unit"));
        if (const std::optional<Refusal> refusal = battle.check(*answer->order))
            fail(battle, said + describe(battle, *answer->order, *refusal));
        return *answer;
    }

    void tell(const Battle& battle, const std::string& message)
    {
        if (const Result<void> told = m_process.tell(message); !told)
            fail(battle, ' ' + told.error().message);
    }

    [[noreturn]] void fail(const Battle& battle, const std::string& fault) const
    {
        throw AgentFault{
            errorAt("--agent " + excerpt(battle.scenario().sideName(m_side)), momentOf(battle) + " the agent" + fault)};
    }

    SideId m_side;
    AgentProcess m_process;
    /// By unit.
    std::vector<Asked> m_asked;
    int m_turn = 0;
    int m_ordersInTurn = 0;
};

} // namespace

std::shared_ptr<Agent> makeProgramAgent(SideId side, const std::string& command, std::chrono::milliseconds patience)
{
    return std::make_shared<ProgramAgent>(side, command, patience);
}

} // namespace sandtable::cli
