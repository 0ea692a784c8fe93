#pragma once

#include "core/lab/verify/verification.h"

namespace sandtable {

inline constexpr std::size_t mostLogBytes = std::size_t{32} << 20U;
inline constexpr std::size_t mostLogLines = 100'000;

/// CSV, TSV or JSON Lines. An error has its line, and its column as its path.
Result<GameLog> readGameLog(std::string_view bytes);

/// "The log agrees with the rules", or what is wrong.
std::string headlineOf(const Verification& verification);
/// "Hit rate of all strikes".
std::string titleOf(const BiasTest& test);
/// "61.2% in 480 strikes, where the rules give 65.0%; luck alone is as far out 1 time in 12".
std::string figuresOf(const BiasTest& test);

std::string toText(const Verification& verification);
std::string toJson(const Verification& verification);

} // namespace sandtable
