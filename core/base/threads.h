#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace sandtable {

/// As many as are wanted or, for 0, one for each core.
std::size_t threadsFor(unsigned wanted);

/// Threads that stay from one piece of work to the next, since starting one takes as long as a battle.
class Team {
public:
    /// With the thread that makes it, which alone may give it work.
    explicit Team(std::size_t size);
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    ~Team();

    std::size_t size() const { return m_helpers.size() + 1; }
    /// Does `work(thread)` on all at once, of which this is number 0, and waits for them.
    void run(const std::function<void(std::size_t)>& work);

private:
    void give(const std::function<void(std::size_t)>* work);
    void dismiss();
    void help(std::size_t thread);
    void attempt(std::size_t thread);

    /// Null tells the helpers to leave.
    const std::function<void(std::size_t)>* m_work = nullptr;
    std::atomic<unsigned> m_piecesGiven = 0;
    std::atomic<unsigned> m_helpersBusy = 0;
    /// By thread.
    std::vector<std::exception_ptr> m_failures;
    std::vector<std::thread> m_helpers;
};

/// The same for one piece of work.
void onThreads(std::size_t count, const std::function<void(std::size_t)>& work);
/// Does `work(place)` for each place below `count`, on as many threads as are wanted. Each takes the next that is left.
void shareOut(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

} // namespace sandtable
