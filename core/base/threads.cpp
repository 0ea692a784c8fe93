#include "core/base/threads.h"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace sandtable {

std::size_t threadsFor(unsigned wanted)
{
    return std::max(1U, wanted > 0 ? wanted : std::thread::hardware_concurrency());
}

void onThreads(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::vector<std::future<void>> others;
    others.reserve(count);
    for (std::size_t thread = 1; thread < count; ++thread)
        others.push_back(std::async(std::launch::async, std::cref(work), thread));
    work(0);
    for (std::future<void>& other : others)
        other.get();
}

} // namespace sandtable
