#pragma once

#include "core/base/dice.h"

#include <cstddef>
#include <optional>
#include <span>

namespace sandtable {

/// Stands for all that a result follows from. Two that should differ are equal about once in 2^64.
struct Digest {
    std::uint64_t head = 0;
    std::uint64_t tail = 0;

    bool operator==(const Digest&) const = default;
};

Digest digestOf(std::span<const std::byte> bytes);

/// For a few words, which is quicker than `digestOf`. Their order counts.
constexpr std::uint64_t blend(std::uint64_t sofar, auto word)
{
    return scramble(sofar) + static_cast<std::uint64_t>(word);
}

/// 0 for none, and otherwise one more than the id.
template <typename Id>
constexpr std::uint64_t codeOf(const std::optional<Id>& id)
{
    return id ? 1 + static_cast<std::uint64_t>(*id) : 0;
}

} // namespace sandtable
