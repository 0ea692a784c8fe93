#include "widgets/models/studies/odds_ladder.h"

#include "core/base/lists.h"
#include "core/editing/brief_edits.h"
#include "core/lab/practice/practice.h"

#include <QScopedValueRollback>

namespace sandtable {
namespace {

constexpr qint64 briefMs = 1000;

} // namespace

OddsLadder::OddsLadder(Document& document, PartyPlayer& partyPlayer)
    : m_document(document)
    , m_partyPlayer(partyPlayer)
{
    m_ticker.setInterval(200);
    connect(&m_ticker, &QTimer::timeout, this, &OddsLadder::advance);
    for (const Odds& odds : m_odds)
        connect(&odds, &Odds::changed, this, &OddsLadder::advance);
    connect(&m_lastEdit, &LastEdit::checked, this, &OddsLadder::changed);
    connect(&document, &Document::opened, this, &OddsLadder::clear);
    connect(&document, &Document::changed, this, &OddsLadder::noteEdit);
    connect(&document, &Document::checked, this, &OddsLadder::noteCheck);
    connect(&partyPlayer, &PartyPlayer::picked, this, [this] {
        m_lastEdit.clear();
        m_isAimedRight = m_isAimedRight && m_document.scenario();
        {
            const QScopedValueRollback arranging(m_isArranging, true);
            m_odds[bossSlot].clear();
            aimForThePick();
        }
        if (m_partyPlayer.pick() == AiProfile::Expert)
            m_requested = slowSlot();
        else if (m_requested == bossSlot)
            m_requested.reset();
        advance();
    });
}

std::size_t OddsLadder::slotOf(std::optional<AiProfile> player)
{
    return static_cast<std::size_t>(std::ranges::find(ladder, player.value_or(AiProfile::OwnList)) - ladder.begin());
}

std::optional<AiProfile> OddsLadder::quickPlayer() const
{
    return m_partyPlayer.player() == AiProfile::Expert ? AiProfile::Practised : m_partyPlayer.player();
}

std::size_t OddsLadder::firstSlot() const
{
    if (m_othersPractise)
        return unpractisedSlot;
    return quickPlayer() == AiProfile::Practised ? slotOf(AiProfile::Tactician) : pickedSlot();
}

std::optional<std::size_t> OddsLadder::slowSlot() const
{
    if (m_partyPlayer.player() == AiProfile::Expert && !m_isRealTime)
        return slotOf(AiProfile::Expert);
    return m_hasBoss ? std::optional(bossSlot) : std::nullopt;
}

const Odds* OddsLadder::slowOdds() const
{
    const std::optional<std::size_t> slot = slowSlot();
    return slot ? &m_odds[*slot] : nullptr;
}

void OddsLadder::setSeed(std::uint64_t seed)
{
    if (std::exchange(m_seed, seed) == seed)
        return;
    m_lastEdit.clear();
    if (!m_awaitsCheck)
        measure();
}

void OddsLadder::clear()
{
    m_isAimedRight = false;
    m_lastEdit.clear();
    m_requested.reset();
    {
        const QScopedValueRollback arranging(m_isArranging, true);
        for (Odds& odds : m_odds)
            odds.clear();
    }
    advance();
}

void OddsLadder::forgetLastEdit()
{
    m_lastEdit.clear();
    emit changed();
}

void OddsLadder::setPaused(bool isPaused)
{
    m_isPaused = isPaused;
    advance();
}

void OddsLadder::noteEdit(Document::Change change)
{
    if (change.touchesFields)
        m_criteria = writtenCriteria(m_document.encounter());
    m_isAimedRight = m_isAimedRight && change.touchesFields
        && withoutNotes(m_measured.scenario->source()) == withoutNotes(m_document.encounter());
    if (m_isAimedRight) {
        advance();
        return;
    }
    // After an edit the quick figure comes first, so it is the one to compare.
    if (const Odds::Figures* before = m_odds[pickedSlot()].freshFigures(); before != nullptr && !change.continuesStep)
        m_lastEdit.setBefore(m_measured, before->partyWins());
    m_lastEdit.outdate();
    m_awaitsCheck = true;
    m_requested.reset();
    {
        const QScopedValueRollback arranging(m_isArranging, true);
        for (Odds& odds : m_odds)
            odds.outdate();
    }
    advance();
}

void OddsLadder::noteCheck()
{
    // A brief can be wrong, and an encounter with errors has no odds.
    if (m_isAimedRight && !m_document.scenario()) {
        m_isAimedRight = false;
        noteEdit({.continuesStep = true});
    }
    if (!m_isAimedRight || m_measured.dialogues != m_document.stories().dialogues)
        measure();
}

void OddsLadder::measure()
{
    m_isAimedRight = m_document.scenario() != nullptr;
    m_lastEdit.outdate();
    m_awaitsCheck = false;
    m_requested.reset();
    if (const ScenarioPtr& scenario = m_document.scenario()) {
        const QScopedValueRollback arranging(m_isArranging, true);
        m_isRealTime = scenario->isRealTime();
        for (const AiProfile player : ladder)
            m_odds[slotOf(player)].aim(sourceFor(player, player == AiProfile::Expert), m_seed);
        m_odds[mixedSlot].aim(sourceFor({}, false), m_seed);
        aimForThePick();
    }
    advance();
}

void OddsLadder::aimForThePick()
{
    const ScenarioPtr& scenario = m_document.scenario();
    if (!scenario)
        return;
    const std::optional<AiProfile> player =
        quickPlayer() == AiProfile::Practised ? AiProfile::Tactician : quickPlayer();
    const ScenarioPtr first = withPlayer(scenario, player);
    m_hasBoss = isSlow(*first);
    m_othersPractise = needsPractice(*first);
    m_measured = {scenario, m_document.stories().dialogues, quickPlayer(), anyonePractises(*scenario, quickPlayer())};
    m_odds[bossSlot].aim(sourceFor(m_partyPlayer.pick(), true), m_seed);
    m_odds[unpractisedSlot].aim(
        [first, dialogues = m_document.stories().dialogues](const Labour&) -> Result<ScenarioPtr> {
            return withoutThinkingAhead(first, dialogues);
        },
        m_seed);
}

Odds::Source OddsLadder::sourceFor(std::optional<AiProfile> player, bool thinksAhead) const
{
    return [coach = m_partyPlayer.coach(), scenario = m_document.scenario(), dialogues = m_document.stories().dialogues,
            player, thinksAhead](Labour labour) {
        labour.threads = threadsToPractise(*scenario);
        return coach->ready(*scenario, player, labour).map([&](const ScenarioPtr& ready) {
            return thinksAhead ? ready : withoutThinkingAhead(ready, dialogues);
        });
    };
}

// Practice waits for a first answer, but not for the full count. A long one waits for a second of that count too.
std::vector<OddsLadder::Turn> OddsLadder::turns() const
{
    const std::size_t careless = slotOf(AiProfile::Careless);
    const std::size_t picked = pickedSlot();
    const std::size_t first = m_odds[picked].freshFigures() != nullptr ? picked : firstSlot();
    const std::uint64_t firstGoal = first == picked ? Odds::fullRuns : Odds::firstRuns;
    std::vector<Turn> all{{first, Odds::firstRuns, true}};
    if (!m_othersPractise)
        all.push_back({careless, Odds::firstRuns, true});
    all.push_back({first, Odds::firstRuns});
    // Where the first battles take this long, practice takes about 2 s.
    constexpr qint64 quickMs = 200;
    if (const Odds::Figures* figures = m_odds[first].freshFigures(); figures != nullptr && !m_othersPractise
        && figures->ms * static_cast<qint64>(Odds::firstRuns) < quickMs * static_cast<qint64>(figures->tally.runs))
        all.push_back({slotOf(AiProfile::Practised), Odds::firstRuns, true});
    all.insert(all.end(),
               {{first, firstGoal, true},
                {picked, Odds::firstRuns},
                {careless, Odds::firstRuns, true},
                {slotOf(AiProfile::Practised), Odds::firstRuns, true},
                {slotOf(AiProfile::Tactician), Odds::firstRuns, true},
                {slotOf(AiProfile::Classic), Odds::firstRuns, true}});
    if (m_requested)
        all.push_back({*m_requested, Odds::slowRuns});
    for (const AiProfile player : {AiProfile::Practised, AiProfile::Careless, AiProfile::Tactician, AiProfile::Classic})
        all.push_back({slotOf(player), Odds::firstRuns});
    all.push_back({picked, Odds::fullRuns});
    for (const Criterion& criterion : m_criteria)
        for (std::size_t slot = 0; slot < m_odds.size(); ++slot)
            if (&m_odds[slot] == oddsFor(criterion) && !isOnRequest(m_odds[slot]) && rulingOn(criterion).isInDoubt())
                all.push_back({slot, Odds::fullRuns});
    return all;
}

void OddsLadder::advance()
{
    if (m_isArranging)
        return;
    {
        const QScopedValueRollback arranging(m_isArranging, true);
        const std::vector<Turn> all = m_isPaused ? std::vector<Turn>() : turns();
        const auto next = std::ranges::find_if(all, [this](const Turn& turn) {
            const Odds::Figures* figures = m_odds[turn.slot].freshFigures();
            return m_odds[turn.slot].lacks(turn.goal) && (!turn.isBrief || figures == nullptr || figures->ms < briefMs);
        });
        // Practice that is held would have to begin again.
        for (std::size_t slot = 0; slot < m_odds.size(); ++slot)
            if ((next == all.end() || slot != next->slot) && !m_odds[slot].isPreparing())
                m_odds[slot].hold();
        if (next != all.end())
            m_odds[next->slot].countTo(next->goal, next == all.begin());
    }
    chooseHeadline();
    if (const std::optional<LastEdit::Change> change = changeByEdit();
        change && change->basis == LastEdit::Change::Basis::CountsToBeChecked && !isRunning())
        m_lastEdit.check(m_measured, m_partyPlayer.coach(), m_seed);
    if (!practice())
        m_ticker.stop();
    else if (!m_ticker.isActive())
        m_ticker.start();
    emit changed();
}

void OddsLadder::chooseHeadline()
{
    const auto show = [this](std::size_t slot, Shortfall shortfall) {
        if (m_odds[slot].freshFigures() == nullptr && !m_odds[slot].fault())
            return false;
        m_headline = slot;
        m_shortfall = shortfall;
        return true;
    };
    const std::optional<std::size_t> slow = slowSlot();
    if (slow && show(*slow, Shortfall::None))
        return;
    if (!show(pickedSlot(), slow ? Shortfall::Thinking : Shortfall::None))
        show(firstSlot(), Shortfall::Practice);
}

const Odds* OddsLadder::oddsFor(const Criterion& criterion) const
{
    if (!criterion.player || criterion.player == m_partyPlayer.player())
        return slowOdds() != nullptr ? slowOdds() : &m_odds[pickedSlot()];
    if (criterion.player == AiProfile::Expert)
        return &rung(m_isRealTime ? AiProfile::Practised : AiProfile::Expert);
    return m_hasBoss ? nullptr : &rung(criterion.player);
}

Ruling OddsLadder::rulingOn(const Criterion& criterion) const
{
    const Odds* odds = oddsFor(criterion);
    const Odds::Figures* figures = odds != nullptr ? odds->freshFigures() : nullptr;
    if (figures == nullptr || figures->tally.runs < Odds::slowRuns)
        return {criterion};
    const Ruling ruling = sandtable::rulingOn(criterion, *figures->scenario, figures->tally);
    return ruling.isInDoubt() && odds->lacks(Odds::firstRuns) ? Ruling{criterion} : ruling;
}

Assessment OddsLadder::brief() const
{
    return {collected(m_criteria, [this](const Criterion& criterion) { return rulingOn(criterion); }), m_isRealTime};
}

bool OddsLadder::hasRange() const
{
    return !rung(AiProfile::Careless).lacks(Odds::firstRuns) && !rung(AiProfile::Practised).lacks(Odds::firstRuns);
}

std::optional<Diagnostic> OddsLadder::fault() const
{
    return headline().fault();
}

std::optional<LastEdit::Change> OddsLadder::changeByEdit() const
{
    const Odds::Figures* now = headline().freshFigures();
    if (now == nullptr || m_headline != pickedSlot())
        return std::nullopt;
    return m_lastEdit.changeTo(m_measured, now->partyWins());
}

std::optional<double> OddsLadder::practice() const
{
    // Of two that ask for one plan, only the first practises, and so knows how far it is.
    std::optional<double> share = m_partyPlayer.isPractising() ? std::optional(m_partyPlayer.progress()) : std::nullopt;
    for (std::size_t slot = 0; slot < m_odds.size(); ++slot) {
        const bool practises = slot == slotOf(AiProfile::Practised) || (m_othersPractise && slot != unpractisedSlot);
        if (practises && m_odds[slot].isPreparing())
            share = std::max(share.value_or(0), m_odds[slot].preparation());
    }
    return share;
}

void OddsLadder::request(const Odds& slow)
{
    m_requested = &slow == &againstExperts() ? bossSlot : slotOf(AiProfile::Expert);
    advance();
}

void OddsLadder::cancelRequest()
{
    m_requested.reset();
    advance();
}

bool OddsLadder::isRequested(const Odds& slow) const
{
    return m_requested && &m_odds[*m_requested] == &slow && slow.lacks(Odds::slowRuns);
}

} // namespace sandtable
