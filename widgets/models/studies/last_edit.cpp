#include "widgets/models/studies/last_edit.h"

#include "core/lab/batches/batch.h"
#include "core/lab/practice/evening_out.h"

#include <cmath>

namespace sandtable {
namespace {

// Empty if it is stopped, or a formula fails.
std::optional<LastEdit::Change> onEqualPractice(const LastEdit::Version& before, const LastEdit::Version& after,
                                                Coach& coach, std::uint64_t seed, const Labour& labour)
{
    const Result<ScenarioPtr> one = coach.ready(*before.scenario, before.player, labour);
    const Result<ScenarioPtr> other = one ? coach.ready(*after.scenario, after.player, labour) : one;
    if (!other)
        return std::nullopt;
    const Result<std::array<ScenarioPtr, 2>> pair = evenedOut({*one, *other}, labour);
    if (!pair)
        return std::nullopt;
    const BatchOptions options{.seed = seed, .runs = LastEdit::checkedRuns, .threads = labour.threads};
    const Tally first = runBatch(*withoutThinkingAhead((*pair)[0], before.dialogues), options, labour.stop);
    const Tally second = runBatch(*withoutThinkingAhead((*pair)[1], after.dialogues), options, labour.stop);
    if (first.fault || second.fault || labour.stop.stop_requested())
        return std::nullopt;
    return LastEdit::Change{first.winRate((*one)->party()), second.winRate((*other)->party()),
                            LastEdit::Change::Basis::EqualPractice};
}

} // namespace

// Two independent batches differ by up to this much; on shared seeds it errs on the cautious side.
bool LastEdit::Change::isBeyondTheDice() const
{
    return std::abs(amount()) > std::hypot(before.high - before.low, after.high - after.low) / 2;
}

void LastEdit::setBefore(Version version, const Rate& wins)
{
    outdate();
    m_before = std::move(version);
    m_winsBefore = wins;
}

void LastEdit::outdate()
{
    m_job.cancel();
    m_stage = Stage::Unchecked;
    m_checked.reset();
}

void LastEdit::clear()
{
    outdate();
    m_before = {};
    m_winsBefore.reset();
}

std::optional<LastEdit::Change> LastEdit::changeTo(const Version& after, const Rate& wins) const
{
    if (m_checked || !m_winsBefore)
        return m_checked;
    Change change{*m_winsBefore, wins};
    // Luck can hide a change as well as make one, so even a small one is checked.
    if (m_before.isPractised && after.isPractised && change.amount() != 0 && m_stage != Stage::Failed)
        change.basis = Change::Basis::CountsToBeChecked;
    return change;
}

void LastEdit::check(const Version& after, const std::shared_ptr<Coach>& coach, std::uint64_t seed)
{
    if (m_stage != Stage::Unchecked)
        return;
    m_stage = Stage::Begun;
    m_job.start([this, before = m_before, after, coach, seed](const std::stop_token& stop, const auto& post) {
        post([this, change = onEqualPractice(before, after, *coach, seed, {spareThreads(), stop})] {
            m_checked = change;
            m_stage = change ? m_stage : Stage::Failed;
            emit checked();
        });
    });
}

} // namespace sandtable
