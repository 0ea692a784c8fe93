#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace sandtable {

/// This thread's own value for that use, which is any tag, as in `perThread<std::vector<int>, struct Lots>()`.
/// It stands in for a `thread_local` that has a destructor, whose memory MinGW frees before the destructor runs.
template <typename Value, typename Use>
Value& perThread()
{
#ifdef __MINGW32__
    thread_local Value* value = nullptr;
    if (value == nullptr) {
        value = new Value();
        abi::__cxa_thread_atexit([](void* kept) { delete static_cast<Value*>(kept); }, value, nullptr);
    }
    return *value;
#else
    thread_local Value value;
    return value;
#endif
}

} // namespace sandtable
