#pragma once

// For a function whose `omp simd` loops are worth wider instructions. It is compiled twice, and the processor's own is
// chosen as the program starts. Both give the same bits, since no sum is reordered and no multiply is fused.
// ThreadSanitizer is not yet running when the choice is made.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SANDTABLE_VECTORISED [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define SANDTABLE_VECTORISED
#endif

namespace sandtable {

/// By value, unlike the standard ones, whose references keep a loop from being vectorised.
template <typename Number>
constexpr Number lesserOf(Number one, Number other)
{
    return other < one ? other : one;
}

template <typename Number>
constexpr Number greaterOf(Number one, Number other)
{
    return one < other ? other : one;
}

/// With no branch.
constexpr int oneIfNegative(int number)
{
    return static_cast<int>(static_cast<unsigned>(number) >> 31U);
}

} // namespace sandtable
