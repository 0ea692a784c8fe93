#include "core/lab/practice/labour.h"

namespace sandtable {

void forEachPiece(std::size_t count, const Labour& labour, const std::function<bool(std::size_t)>& work)
{
    Progress unwatched;
    std::atomic<std::uint64_t>& total = (labour.progress != nullptr ? *labour.progress : unwatched).total;
    const std::uint64_t before = total;
    if (count == 0 || labour.stop.stop_requested() || !work(0))
        return;
    const std::uint64_t each = total - before;
    total += each * (count - 1);
    for (std::size_t piece = 1; piece < count; ++piece) {
        total -= each;
        if (labour.stop.stop_requested() || !work(piece))
            return;
    }
}

} // namespace sandtable
