#pragma once

#include "core/lab/studies/study.h"

namespace sandtable {

/// A tile measured again on fresh seeds, which had no part in its being picked.
struct SecondLook {
    std::optional<Rate> estimate;
    /// From the present tile, paired run by run. Empty for that tile itself.
    std::optional<Rate> change = {};
};

/// The battles with the unit's top left on one tile.
struct TileOdds {
    Tile tile;
    /// Its place in the order of nearness, from 0 for the present tile.
    std::size_t rank = 0;
    /// Empty where no battle has the measure.
    std::optional<Rate> estimate = {};
    /// Battles that ran into the limit.
    std::uint64_t stalemates = 0;
    std::optional<SecondLook> secondLook = {};
    /// While the study runs: the few battles of a first look, which the full count will replace. Otherwise 0.
    std::uint64_t roughRuns = 0;
};

struct WhatIfQuestion {
    static constexpr std::size_t usualTiles = 400;
    static constexpr std::size_t limitOfTiles = 10'000;

    UnitId unit{};
    /// Where more have room, the nearest are tried.
    std::size_t mostTiles = usualTiles;
};

/// One measure, with one unit on each tile in turn. Every tile has the same seeds.
struct WhatIf {
    /// Second looks have this many times the battles, on the next seed.
    static constexpr std::uint64_t secondLookFactor = 5;

    /// As the study was given it.
    ScenarioPtr scenario;
    UnitId unit{};
    Measure measure = Measure::Wins;
    std::uint64_t seed = 1;
    std::uint64_t runs = 0;
    Lineup lineup = {};
    /// Whether anyone follows a plan, which was practised with the unit where it stands.
    bool carriesAPlan = false;
    /// Tiles that have room for it, and those of them that the limit leaves out.
    std::size_t tilesWithRoom = 0;
    std::size_t tilesLeftOut = 0;
    /// Nearest first, and so beginning with the present one.
    std::vector<TileOdds> tiles = {};

    const TileOdds& present() const { return tiles.front(); }
    /// Null for a tile that was not tried.
    const TileOdds* on(Tile tile) const;
    /// Whether enough of its battles reach the limit for its figure to mislead.
    bool stalls(const TileOdds& odds) const;
    /// The few that are best for the party or, of a length, longest; best first. They are neither the present tile nor
    /// any that stalls, and of equals the nearest.
    std::vector<const TileOdds*> best() const;
    /// Likewise, worst first. Where tiles are few, one may be in both.
    std::vector<const TileOdds*> worst() const;
};

/// The unit must be one of the file's. `onTile`, if given, is shown what is known after each tile, and
/// every tile then has a rough look first. A shard tries its
/// share of the tiles, and the present one.
Result<WhatIf> askWhatIf(const ScenarioPtr& scenario, const WhatIfQuestion& question, const Study& study,
                         const std::function<void(const WhatIf&)>& onTile = {});
/// Gives what one study would have, once every shard's share has been added to the first.
void addShare(WhatIf& whole, const WhatIf& share);

} // namespace sandtable
