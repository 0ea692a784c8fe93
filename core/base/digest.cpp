#include "core/base/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sandtable {

Digest digestOf(std::span<const std::byte> bytes)
{
    // Its method for longer inputs is slow to start, so each piece's hash is the seed of the next.
    constexpr std::size_t longestPiece = 240;
    XXH64_hash_t seed = 0;
    for (; bytes.size() > longestPiece; bytes = bytes.subspan(longestPiece))
        seed = XXH3_64bits_withSeed(bytes.data(), longestPiece, seed);
    const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
    return {hash.low64, hash.high64};
}

} // namespace sandtable
