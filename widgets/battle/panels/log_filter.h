#pragma once

#include "core/rules/event.h"

#include <QStringList>

#include <set>

namespace sandtable {

/// What a line of the log is about, in groups that a designer would look for.
enum class LogKind : std::uint8_t {
    Turns,
    Moves,
    Hits,
    Misses,
    Health,
    KnockOuts,
    Abilities,
    Statuses,
    Traits,
    Talk,
    Other,
    Bookmarks
};

LogKind logKindOf(const Happening& happening);
/// In the order of the enumerators.
QStringList logKindNames();
/// Whether the unit does it, or has it done to it.
bool isAbout(const Happening& happening, UnitId unit);

/// A line is shown if it passes all three. One that is empty lets every line pass.
struct LogFilter {
    /// The line has all of them, in any order and either case.
    QStringList words;
    /// By id, which outlasts an edit. The line is about one of them.
    std::set<std::string> units;
    std::set<LogKind> kinds;

    bool operator==(const LogFilter&) const = default;
    bool isEmpty() const { return *this == LogFilter{}; }
    bool passes(LogKind kind) const { return kinds.empty() || kinds.contains(kind); }
};

} // namespace sandtable
