#pragma once

#include "core/rules/event.h"

#include <algorithm>
#include <span>

namespace sandtable {

/// When each part of a knock, or of a plain flip, is shown: in ms from the start of its step, at normal speed.
struct KnockTiming {
    static constexpr int flipMs = 150;
    static constexpr int pauseMs = 300;
    static constexpr int bannerGrowsMs = 300;
    static constexpr int bannerFadesAtMs = 800;
    static constexpr int bannerMs = 1100;
    static constexpr int announcementFadesAtMs = 1500;
    static constexpr int announcementMs = 1800;
    /// However many cards a final turn reveals, the last of them turn together after this many.
    static constexpr int mostSeparateFlips = 8;

    std::optional<UnitId> knocker;
    /// Each card, and when it begins to turn.
    std::vector<std::pair<UnitId, int>> flips;
    int bannerAt = 0;
    int finalTurnAt = 0;
    int length = 0;

    explicit KnockTiming(std::span<const Event> events = {})
    {
        int separate = 0;
        for (const Event& event : events) {
            if (const auto* knock = std::get_if<Knocked>(&event.what)) {
                knocker = knock->unit;
            } else if (const auto* flip = std::get_if<Flipped>(&event.what)) {
                const bool isSeparate = ++separate <= mostSeparateFlips;
                flips.emplace_back(flip->unit, isSeparate ? length : length - flipMs);
                length += isSeparate ? flipMs : 0;
            } else if (std::holds_alternative<FinalTurn>(event.what)) {
                bannerAt = length + pauseMs;
                length = finalTurnAt = bannerAt + (knocker ? bannerGrowsMs : 0);
            }
        }
        if (knocker)
            length = std::max({length, bannerAt + bannerMs, announcementMs});
    }
};

} // namespace sandtable
