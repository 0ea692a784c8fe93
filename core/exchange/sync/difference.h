#pragma once

#include "core/base/described.h"
#include "core/exchange/sync/ledger.h"

#include <span>

namespace sandtable {

/// Where something has changed since the two last agreed. Here is the encounter, and There its linked file.
SANDTABLE_ENUM(ChangedIn, Here, There, Both)
/// Take brings the file's value in, and Give writes ours out. Keep settles a conflict for ours without writing it yet.
SANDTABLE_ENUM(Treatment, Leave, Take, Give, Keep)

enum class SyncWay : std::uint8_t { Reload, WriteBack };
enum class Winner : std::uint8_t { Mine, Theirs };

struct Difference {
    /// As the ledger knows it.
    std::string item;
    /// Empty where the item as a whole was added or removed.
    std::string key;
    /// Each is empty for nothing. Of a whole item, they only say that it is there.
    std::string was;
    std::string here;
    std::string there;
    ChangedIn changedIn = ChangedIn::Here;
    /// What the user calls the item.
    std::string subject = item;
    /// Why ours cannot be written; empty if it can.
    std::string obstacle = {};
    Treatment treatment = Treatment::Leave;
};

using Differences = std::vector<Difference>;

/// What both have changed in the same way is no difference, and goes into the ledger.
Differences differencesBetween(Ledger& ledger, const FactsByItem& here, const FactsByItem& there);

/// A conflict with no winner is left.
Treatment treatmentOf(const Difference& difference, SyncWay way, std::optional<Winner> winner = {});
Differences withTreatments(Differences differences, SyncWay way, std::optional<Winner> winner = {});
std::ptrdiff_t conflictsLeftIn(std::span<const Difference> differences);

} // namespace sandtable
