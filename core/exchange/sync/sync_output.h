#pragma once

#include "core/exchange/sync/counterpart.h"

// Differences in words and in JSON.
namespace sandtable {

/// "Position", "Health" or "level"; for a whole item, "Added" or "Removed".
std::string captionOf(const Difference& difference);

/// A line for each difference, under a heading for what became of it.
std::string toText(const Counterpart& file, const Differences& judged);
std::string toText(std::span<const ChangedLine> lines);
/// `changes`, `conflicts` and `notes`, to add to those of a JSON object that is given as text.
std::string withDifferences(std::string_view object, const Counterpart& file, const Differences& judged);
/// What `--json` prints of a write-back. `written` is empty if nothing was.
std::string writeBackJson(const Counterpart& file, const Differences& judged, const std::string& written,
                          std::span<const ChangedLine> lines);

} // namespace sandtable
