#include "core/lab/batches/chronicler.h"

#include "core/rules/objectives/objectives.h"
#include "core/wording/stall_text.h"

namespace sandtable {
namespace {

// The smallest that decided it alone. Of several at the top that decided it together, there is none.
Means decidingObjective(const World& end, Standing standing)
{
    const Plot& plot = end.scenario().plot();
    const auto decides = [&](std::size_t aim) { return standingOf(end, aim) == standing; };
    Means found;
    for (std::span<const std::size_t> parts = plot.topAims; std::ranges::count_if(parts, decides) == 1;) {
        found = {Means::Kind::Objective, numberOf(*std::ranges::find_if(parts, decides))};
        parts = plot.aims[found.id].parts;
    }
    return found;
}

Fact endingOf(const World& end)
{
    const Outcome& outcome = end.state().outcome.value();
    Fact ending{.topic = Topic::Ending, .subject = numberOf(outcome.winner), .detail = numberOf(outcome.reason)};
    if (outcome.reason == EndReason::ObjectiveMet || outcome.reason == EndReason::ObjectiveFailed)
        ending.means =
            decidingObjective(end, outcome.reason == EndReason::ObjectiveMet ? Standing::Met : Standing::Failed);
    return ending;
}

// The opponent nearest to where it last saw one.
std::optional<UnitId> noticedBy(const World& world, UnitId unit)
{
    std::optional<UnitId> nearest;
    const auto rank = [&](UnitId other) {
        return std::pair(world.isAway(other),
                         world.grid().distance(world.footprintOf(other), {world.unit(unit).mind.lastSeen}));
    };
    for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit)))
        if (!world.spec(other).isProp && (!nearest || rank(other) < rank(*nearest)))
            nearest = other;
    return nearest;
}

} // namespace

std::size_t Chronicler::FactHash::operator()(const Fact& fact) const noexcept
{
    std::size_t hash = indexOf(fact.topic) * 8 + indexOf(fact.means.kind);
    for (const std::uint32_t part : {fact.subject, fact.other, fact.detail, fact.means.id})
        hash = hash * 1021 + part;
    return WordHash()(hash);
}

Chronicler::Entry& Chronicler::entryFor(const Fact& fact)
{
    if (const auto known = m_places.find(fact); known != m_places.end()) [[likely]]
        return m_entries[known->second];
    m_places.emplace(fact, static_cast<std::uint32_t>(m_entries.size()));
    return m_entries.emplace_back(Entry{&m_chronicle.facts[fact]});
}

std::size_t Chronicler::round() const
{
    return std::min(Chronicle::lastRound, 1 + static_cast<std::size_t>(countOf(m_tick) / m_world->roundLength()));
}

Occurrences& Chronicler::count(const Fact& fact)
{
    Entry& entry = entryFor(fact);
    entry.sums->times += m_weight;
    if (std::exchange(entry.battle, m_battle) != m_battle) {
        entry.sums->battles += m_weight;
        entry.sums->firstRounds += m_weight * round();
        m_course.cameAbout.push_back(static_cast<std::uint32_t>(&entry - m_entries.data()));
    }
    return *entry.sums;
}

void Chronicler::credit(const Credit& to, std::uint64_t Occurrences::* sum, int amount)
{
    Occurrences& sums = to.isNew ? count(to.use) : *entryFor(to.use).sums;
    sums.*sum += m_weight * static_cast<std::uint64_t>(amount);
    if (to.hasTrigger())
        entryFor(to.trigger).sums->*sum += m_weight * static_cast<std::uint64_t>(amount);
}

void Chronicler::changeHealth(UnitId unit, int amount)
{
    if (!m_world->spec(unit).isProp)
        m_course.changes.push_back({m_world->sideOf(unit), m_hasBegun ? round() : 0, amount});
}

int Chronicler::setHealth(UnitId unit, int health)
{
    const int change = health - std::exchange(m_course.members[indexOf(unit)].health, health);
    changeHealth(unit, change);
    return change;
}

void Chronicler::noteHarm(const Credit& to, UnitId victim, int healthLeft)
{
    const std::optional<UnitId> user = idIn<UnitId>(to.use.subject);
    const bool isOwn = user && m_world->sideOf(*user) == m_world->sideOf(victim);
    credit(to, isOwn ? &Occurrences::ownDamage : &Occurrences::damage, std::max(0, -setHealth(victim, healthLeft)));
    m_course.lastHarm = {to.use, to.trigger};
}

void Chronicler::see(const Hit& event)
{
    Credit to = m_authorship.ofStrike(event.unit);
    credit(to, &Occurrences::hits);
    to.isNew = false;
    m_course.members[indexOf(event.target)].struckIn = m_command;
    noteHarm(to, event.target, event.healthLeft);
}

void Chronicler::see(const Missed& event)
{
    m_course.members[indexOf(event.target)].struckIn = m_command;
    credit(m_authorship.ofStrike(event.unit), &Occurrences::misses);
}

void Chronicler::see(const Damaged& event)
{
    noteHarm(m_authorship.of(*m_world, event), event.unit, event.healthLeft);
}

void Chronicler::see(const Healed& event)
{
    setHealth(event.unit, event.healthLeft);
    credit(m_authorship.of(*m_world, event), &Occurrences::healing, std::max(0, event.amount));
}

void Chronicler::see(const StatusGained& event)
{
    credit(m_authorship.of(event), &Occurrences::statuses);
    count(useOf(event.by, meansOf(event.status)));
}

void Chronicler::see(const KnockedOut& event)
{
    const Fact& use = m_course.lastHarm.use;
    const std::uint32_t victim = numberOf(event.unit);
    const bool isByHand = use.means.kind == Means::Kind::Action;
    // Terrain, and a trigger that wounds its bearer, are nobody's doing.
    const bool isNobodys = use.subject == victim && !isByHand && use.means.kind != Means::Kind::Status;
    credit(m_course.lastHarm, &Occurrences::knockOuts);
    count({Topic::Felling, isNobodys ? Fact::nobody : use.subject, victim, 0,
           isByHand && m_course.lastHarm.hasTrigger() ? m_course.lastHarm.trigger.means : use.means});
    const ScenarioUnit& unit = m_world->scenario().unit(event.unit);
    if (std::exchange(m_course.members[victim].hasFallen, true) || unit.spec.isProp || unit.summonedBy)
        return;
    count({.topic = Topic::Fall, .subject = victim, .detail = numberOf(round())});
    const std::uint32_t fallen = ++m_course.fallen[indexOf(unit.side)];
    if (fallen == 1)
        count({Topic::FirstFall, victim});
    if (unit.side == m_world->scenario().party())
        count({.topic = Topic::Toll, .detail = fallen});
}

void Chronicler::see(const Arrived& event)
{
    m_authorship.move(event.unit, event.to);
    if (!m_hasBegun)
        return;
    changeHealth(event.unit, m_course.members[indexOf(event.unit)].health);
    if (const std::optional<std::size_t> wave = m_world->scenario().unit(event.unit).wave)
        if (const Fact arrival{Topic::Wave, numberOf(*wave)}; entryFor(arrival).battle != m_battle)
            count(arrival);
}

void Chronicler::noteRousing(UnitId unit, Cause cause)
{
    if (m_world->sideOf(unit) == m_world->scenario().party())
        return;
    count({Topic::Rousing, numberOf(unit)});
    if (!std::exchange(m_course.isDetected, true))
        count({Topic::Detection, numberOf(unit), numberOf(noticedBy(*m_world, unit)), numberOf(cause)});
}

void Chronicler::see(const BecameHostile& event)
{
    noteRousing(event.unit, event.cause);
}

void Chronicler::see(const AlertChanged& event)
{
    if (event.state == Alert::Chasing)
        noteRousing(event.unit,
                    m_course.members[indexOf(event.unit)].struckIn == m_command ? Cause::Attack : Cause::Sight);
}

template <typename Kind>
void Chronicler::see([[maybe_unused]] const Kind& event)
{
    if constexpr (std::is_same_v<Kind, Used> || std::is_same_v<Kind, Triggered>)
        count(m_authorship.follow(event));
    else if constexpr (requires { m_authorship.follow(event); })
        m_authorship.follow(event);
    else if constexpr (std::is_same_v<Kind, WindUp>)
        m_authorship.windUp(event.unit, m_world->blow(event.unit).weapon);
    else if constexpr (requires { m_authorship.move(event.unit, event.to); })
        m_authorship.move(event.unit, event.to);
}

void Chronicler::begin(const World& world, std::span<const Event> events)
{
    const Scenario& scenario = world.scenario();
    ++m_battle;
    m_authorship.begin(scenario);
    m_course.members.assign(scenario.unitIds().size(), {});
    m_course.fallen.assign(scenario.sideIds().size(), 0);
    m_course.cameAbout.clear();
    m_hasBegun = m_course.isDetected = false;
    for (const UnitId unit : scenario.unitIds())
        m_course.members[indexOf(unit)].health = world.healthOf(unit) - world.spec(unit).wounds;
    note(world, events);
    m_course.changes.clear();
    for (const UnitId unit : scenario.unitIds()) {
        m_course.members[indexOf(unit)].health = world.healthLeft(unit);
        changeHealth(unit, world.isAway(unit) ? 0 : world.healthLeft(unit));
    }
    m_hasBegun = true;
}

void Chronicler::note(const World& world, std::span<const Event> events)
{
    m_world = &world;
    ++m_command;
    m_authorship.nextCommand();
    for (const Event& event : events) {
        m_tick = event.tick;
        std::visit([this](const auto& what) { see(what); }, event.what);
    }
}

void Chronicler::save(Course& course)
{
    course = m_course;
    course.actors = m_authorship.actors();
}

void Chronicler::resume(const Course& course)
{
    m_course = course;
    m_authorship.actors() = course.actors;
    m_course.actors.clear();
    ++m_battle;
    for (const std::uint32_t place : course.cameAbout)
        m_entries[place].battle = m_battle;
}

void Chronicler::finish(const World& world)
{
    const Scenario& scenario = world.scenario();
    const Outcome& outcome = world.state().outcome.value();
    m_tick = world.state().tick;
    count(endingOf(world));
    for (const UnitId unit : isAtTheLimit(outcome) ? scenario.unitIds() : std::span<const UnitId>())
        if (world.isFighter(unit))
            count({Topic::Standoff, numberOf(unit)});
    const bool isWon = outcome.winner == scenario.party();
    for (const std::uint32_t place : m_course.cameAbout)
        m_entries[place].sums->wins += isWon ? m_weight : 0;
    m_chronicle.healthChanges.resize(2 * scenario.sideIds().size());
    for (const auto& [side, round, amount] : m_course.changes) {
        std::vector<std::int64_t>& course = m_chronicle.healthChanges[Chronicle::coursePlace(side, isWon)];
        if (round >= course.size())
            course.resize(round + 1);
        course[round] += static_cast<std::int64_t>(m_weight) * amount;
    }
}

} // namespace sandtable
