#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <stop_token>

namespace sandtable {

/// Battles played, for another thread to show.
struct Progress {
    std::atomic<std::uint64_t> done = 0;
    /// A guess, which may grow.
    std::atomic<std::uint64_t> total = 0;
};

/// How long work is done. None of it changes the result.
struct Labour {
    /// 0 means one for each core.
    unsigned threads = 0;
    std::stop_token stop = {};
    Progress* progress = nullptr;
};

/// Does `work` for each number below `count`, until it gives false or is stopped. Each piece adds to the progress's
/// total only as it begins, so those to come are counted ahead as being like the first.
void forEachPiece(std::size_t count, const Labour& labour, const std::function<bool(std::size_t)>& work);

} // namespace sandtable
