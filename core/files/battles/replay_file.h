#pragma once

#include "core/base/diagnostic.h"
#include "core/files/battles/bookmarks.h"
#include "core/play/report.h"
#include "core/play/timeline.h"

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace sandtable {

inline constexpr std::string_view replayFormat = "sandtable-replay";
/// The newest that can be read.
inline constexpr int replayVersion = 2;

/// Who was playing a fight that was saved to be resumed.
struct Players {
    std::set<SideId> people;
    /// In real time, the unit that the person steers.
    std::optional<UnitId> hero;
};

struct Replay {
    /// The recorded commands played again, as far as they still give the recorded events.
    Timeline timeline;
    /// The battle as it was recorded.
    BattleReport stored;
    /// The step that was shown when it was saved.
    std::size_t step = 0;
    /// The first step that today's rules play differently, if any.
    std::optional<std::size_t> differsAtStep;
    Players players = {};
    /// Where today's rules differ, some may lie past the end of `timeline`.
    Bookmarks bookmarks = {};
};

/// Holds the encounter, its stories, the seed, the commands and their events, so it needs no other file.
std::string writeReplay(const Timeline& timeline, std::size_t step = 0, const Players& players = {},
                        const Bookmarks& bookmarks = {});

/// Empty when `diagnostics` gained an error. A difference from today's rules is a warning.
/// Reading runs no Ink: narrators are only for conversations that go on from the recording.
std::optional<Replay> readReplay(std::string_view text, Diagnostics& diagnostics,
                                 const NarratorMaker& makeNarrator = {});
std::optional<Replay> loadReplay(const std::string& path, Diagnostics& diagnostics,
                                 const NarratorMaker& makeNarrator = {});

/// Whether a file's text says that it is a replay, not an encounter.
bool isReplay(std::string_view text);

} // namespace sandtable
