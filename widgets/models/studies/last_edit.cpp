#include "widgets/models/studies/last_edit.h"

#include "core/lab/batches/batch.h"
#include "core/lab/practice/evening_out.h"

#include <cmath>
#include <numbers>

namespace sandtable {

// Two independent batches differ by up to this much; on shared seeds it errs on the cautious side.
bool LastEdit::Change::isBeyondTheDice() const
{
    return std::abs(amount()) > (after.high - after.low) / std::numbers::sqrt2;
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
    m_hasBegunCheck = false;
    m_checked.reset();
}

void LastEdit::clear()
{
    outdate();
    m_before = {};
    m_winsBefore.reset();
}

std::optional<LastEdit::Change> LastEdit::changeTo(const Rate& wins, bool isPractised) const
{
    if (m_checked || !m_winsBefore)
        return m_checked;
    Change change{*m_winsBefore, wins};
    if (isPractised && change.isBeyondTheDice())
        change.basis = Change::Basis::CountsToBeChecked;
    return change;
}

void LastEdit::check(const Version& after, const std::shared_ptr<Coach>& coach, std::optional<AiProfile> player,
                     std::uint64_t seed)
{
    if (std::exchange(m_hasBegunCheck, true))
        return;
    m_job.start([this, before = m_before, after, coach, player, seed](const std::stop_token& stop, const auto& post) {
        const Labour labour{spareThreads(), stop};
        const Result<ScenarioPtr> one = coach->ready(*before.scenario, player, labour);
        const Result<ScenarioPtr> other = one ? coach->ready(*after.scenario, player, labour) : one;
        if (!other)
            return;
        const Result<std::array<ScenarioPtr, 2>> pair = evenedOut({*one, *other}, labour);
        if (!pair)
            return;
        const auto winsIn = [&](const ScenarioPtr& ready, const Version& version) {
            return runBatch(*withoutThinkingAhead(ready, version.dialogues),
                            {.seed = seed, .runs = checkedRuns, .threads = labour.threads}, stop)
                .winRate(ready->party());
        };
        const Change change{winsIn((*pair)[0], before), winsIn((*pair)[1], after), Change::Basis::EqualPractice};
        post([this, change] {
            m_checked = change;
            emit checked();
        });
    });
}

} // namespace sandtable
