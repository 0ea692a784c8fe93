#pragma once

#include <cstddef>
#include <functional>

namespace sandtable {

/// As many as are wanted or, for 0, one for each core.
std::size_t threadsFor(unsigned wanted);
/// Does `work(thread)` on that many threads at once, of which this is number 0, and waits for them all.
void onThreads(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace sandtable
