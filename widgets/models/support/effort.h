#pragma once

#include "core/lab/practice/labour.h"

#include <QThread>

#include <algorithm>

namespace sandtable {

/// How many threads may work while one core stays free for the window.
inline unsigned spareThreads()
{
    return static_cast<unsigned>(std::max(1, QThread::idealThreadCount() - 1));
}

/// From 0 to 1; 0 for null.
inline double shareDone(const Progress* progress)
{
    const std::uint64_t total = progress != nullptr ? progress->total.load() : 0;
    return total > 0 ? std::min(1.0, static_cast<double>(progress->done) / static_cast<double>(total)) : 0;
}

} // namespace sandtable
