#include "core/base/threads.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace sandtable {

namespace {

// Where the threads of every team sleep. The atomics' own wait can miss its wake-up under MinGW's libstdc++ 12.
struct Dormitory {
    std::mutex mutex;
    std::condition_variable bell;
};

Dormitory& dormitory()
{
    static Dormitory shared;
    return shared;
}

void announceChange()
{
    // With the lock, no sleeper is between its last look and its sleep.
    const std::lock_guard lock(dormitory().mutex);
    dormitory().bell.notify_all();
}

// Waking a thread that sleeps takes longer than most waits here do, so at first it only gives way to others.
void awaitChange(const std::atomic<unsigned>& value, unsigned old)
{
    constexpr std::chrono::microseconds longestAwake{500};
    const auto bedtime = std::chrono::steady_clock::now() + longestAwake;
    while (value == old && std::chrono::steady_clock::now() < bedtime)
        std::this_thread::yield();
    if (value != old)
        return;
    std::unique_lock lock(dormitory().mutex);
    dormitory().bell.wait(lock, [&] { return value != old; });
}

} // namespace

std::size_t threadsFor(unsigned wanted)
{
    return std::max(1U, wanted > 0 ? wanted : std::thread::hardware_concurrency());
}

Team::Team(std::size_t size)
    : m_failures(std::max<std::size_t>(1, size))
{
    m_helpers.reserve(m_failures.size());
    try {
        for (std::size_t thread = 1; thread < size; ++thread)
            m_helpers.emplace_back(&Team::help, this, thread);
    } catch (...) {
        dismiss();
        throw;
    }
}

Team::~Team()
{
    dismiss();
}

void Team::dismiss()
{
    give(nullptr);
    for (std::thread& helper : m_helpers)
        helper.join();
}

void Team::give(const std::function<void(std::size_t)>* work)
{
    m_work = work;
    m_helpersBusy = static_cast<unsigned>(m_helpers.size());
    ++m_piecesGiven;
    announceChange();
}

void Team::attempt(std::size_t thread)
{
    try {
        (*m_work)(thread);
    } catch (...) {
        m_failures[thread] = std::current_exception();
    }
}

void Team::help(std::size_t thread)
{
    for (unsigned done = 0;; ++done) {
        awaitChange(m_piecesGiven, done);
        if (m_work == nullptr)
            return;
        attempt(thread);
        --m_helpersBusy;
        announceChange();
    }
}

void Team::run(const std::function<void(std::size_t)>& work)
{
    std::ranges::fill(m_failures, nullptr);
    give(&work);
    attempt(0);
    for (unsigned busy = m_helpersBusy; busy > 0; busy = m_helpersBusy)
        awaitChange(m_helpersBusy, busy);
    for (const std::exception_ptr& failure : m_failures)
        if (failure)
            std::rethrow_exception(failure);
}

void shareOut(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> claimed = 0;
    onThreads(std::clamp<std::size_t>(count, 1, threadsFor(threads)), [&](std::size_t /*thread*/) {
        for (std::size_t place = claimed++; place < count; place = claimed++)
            work(place);
    });
}

void onThreads(std::size_t count, const std::function<void(std::size_t)>& work)
{
    Team(count).run(work);
}

} // namespace sandtable
