#include "core/lab/variants/what_if.h"

#include "core/base/lists.h"
#include "core/editing/nearby_units.h"
#include "core/lab/practice/practice.h"
#include "core/lab/studies/scorecard.h"
#include "core/lab/studies/variation.h"
#include "core/model/brief.h"
#include "core/scenario/role_table.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::size_t fewAtEachEnd = 3;

std::vector<const TileOdds*> fewestAbove(const WhatIf& found, int sign)
{
    std::vector<const TileOdds*> tiles = collected(found.tiles, [](const TileOdds& odds) { return &odds; });
    std::erase_if(tiles,
                  [&](const TileOdds* odds) { return odds->rank == 0 || !odds->estimate || found.stalls(*odds); });
    const int way = goodnessOf(found.measure) < 0 ? sign : -sign;
    std::ranges::sort(tiles, {},
                      [&](const TileOdds* odds) { return std::pair(way * odds->estimate.value().rate, odds->rank); });
    tiles.resize(std::min(tiles.size(), fewAtEachEnd));
    return tiles;
}

// Places in the list of tiles.
std::vector<std::size_t> worthASecondLook(const WhatIf& found)
{
    std::vector<std::size_t> places;
    for (const std::vector<const TileOdds*>& end : {found.best(), found.worst()})
        for (const TileOdds* odds : end)
            if (const auto place = static_cast<std::size_t>(odds - found.tiles.data());
                std::ranges::count(places, place) == 0)
                places.push_back(place);
    return places;
}

std::vector<Tile> nearestFirst(const Scenario& scenario, UnitId unit)
{
    const Encounter& encounter = scenario.source();
    const Tile present = scenario.unit(unit).spec.at;
    const Lattice lattice = scenario.grid().lattice();
    std::vector<Tile> tiles = placesWithRoomFor(encounter, encounter.units[indexOf(unit)]);
    // The rules may let it begin where the editor would not put it, as a wave's unit does on another's tile.
    if (std::ranges::count(tiles, present) == 0)
        tiles.push_back(present);
    std::ranges::sort(tiles, {}, [&](Tile tile) {
        const Tile way = lattice.wayBetween(present, tile);
        return std::pair(lattice.isHex() ? lattice.stepsAlong(way) : way.x * way.x + way.y * way.y, tile);
    });
    return tiles;
}

struct Look {
    std::size_t rank = 0;
    std::uint64_t runs = 0;
};

// Rough looks cost an eighth more, and colour the whole map in that eighth of the time.
std::vector<Look> looksAt(std::size_t tiles, const Study& study, bool isWatched)
{
    constexpr std::uint64_t fewestWorthALook = 10;
    const std::uint64_t rough = isWatched && study.runs / 8 >= fewestWorthALook ? study.runs / 8 : 0;
    std::vector<Look> looks{{0, study.runs}};
    for (const std::uint64_t runs : {rough, study.runs})
        for (std::size_t rank = study.shard.number; runs > 0 && rank < tiles; rank += study.shard.count)
            looks.push_back({rank, runs});
    return looks;
}

class Placer {
public:
    Placer(const ScenarioPtr& ready, const Study& study, WhatIf& found)
        : m_ready(ready)
        , m_study(study)
        , m_found(found)
    {
        m_study.shard = {};
    }

    /// In place of any rough look at the tile. One on which the encounter would have an error is passed over.
    Result<void> play(Tile tile, std::size_t rank, std::uint64_t runs)
    {
        Study study = m_study;
        study.runs = runs;
        ScenarioPtr played = rank == 0 ? m_ready : movedTo(tile);
        if (!played) {
            if (study.progress != nullptr)
                study.progress->done += runs;
            return {};
        }
        if (rank > 0 && m_found.carriesAPlan)
            played = played->practisedTo(rolesCarriedOver(*m_ready, *played));
        const Result<Tally> tally = measure(*played, study);
        if (!tally)
            return tl::make_unexpected(placed(tally.error(), tile));
        m_found.lineup = tally->lineup;
        const auto known = std::ranges::lower_bound(m_found.tiles, rank, {}, &TileOdds::rank);
        TileOdds& odds = known != m_found.tiles.end() ? *known : m_found.tiles.emplace_back();
        odds.tile = tile;
        odds.rank = rank;
        odds.estimate = estimateOf(*played, *tally, m_found.measure);
        odds.stalemates = tally->stalemates;
        odds.roughRuns = runs < m_found.runs ? runs : 0;
        return {};
    }

    Result<void> lookAgain()
    {
        Study fresh = m_study;
        ++fresh.seed;
        fresh.runs *= WhatIf::secondLookFactor;
        const Result<Scorecard> present = scorecardOf(m_ready, fresh);
        if (!present)
            return tl::make_unexpected(present.error());
        m_found.tiles.front().secondLook = {estimateOf(*m_ready, present->tally, fresh.measure)};
        const Coach::Example example{m_ready, m_found.carriesAPlan ? oddsInTraining(*m_ready, fresh.labour()) : 0};
        for (const std::size_t place : worthASecondLook(m_found)) {
            TileOdds& odds = m_found.tiles[place];
            const ScenarioPtr moved = movedTo(odds.tile);
            const Result<Scorecard> card =
                (m_found.carriesAPlan ? fresh.coach->readyLike(*moved, example, fresh.labour()) : moved)
                    .and_then([&](const ScenarioPtr& played) { return scorecardOf(played, fresh); });
            if (!card)
                return tl::make_unexpected(placed(card.error(), odds.tile));
            odds.secondLook = {estimateOf(*moved, card->tally, fresh.measure), pairedDifference(*present, *card)};
        }
        return {};
    }

private:
    ScenarioPtr movedTo(Tile tile) const
    {
        Encounter changed = m_ready->source();
        changed.units[indexOf(m_found.unit)].settings.values["at"] = tile;
        const ScenarioPtr moved = recompiled(*m_ready, std::move(changed)).value_or(nullptr);
        return moved && m_study.player ? moved->playedBy(*m_study.player) : moved;
    }

    Diagnostic placed(Diagnostic error, Tile tile) const
    {
        error.message += fmt::format(" (with {} on {})", m_ready->label(m_found.unit), toText(tile));
        return error;
    }

    const ScenarioPtr& m_ready;
    Study m_study;
    WhatIf& m_found;
};

} // namespace

const TileOdds* WhatIf::on(Tile tile) const
{
    const auto found = std::ranges::find(tiles, tile, &TileOdds::tile);
    return found != tiles.end() ? &*found : nullptr;
}

bool WhatIf::stalls(const TileOdds& odds) const
{
    constexpr std::uint64_t oneIn = 10;
    return odds.stalemates * oneIn >= (odds.roughRuns > 0 ? odds.roughRuns : runs);
}

std::vector<const TileOdds*> WhatIf::best() const
{
    return fewestAbove(*this, 1);
}

std::vector<const TileOdds*> WhatIf::worst() const
{
    return fewestAbove(*this, -1);
}

Result<WhatIf> askWhatIf(const ScenarioPtr& scenario, const WhatIfQuestion& question, const Study& study,
                         const std::function<void(const WhatIf&)>& onTile)
{
    if (indexOf(question.unit) >= scenario->source().units.size())
        return failure(scenario->label(question.unit) + " is summoned, and so has no tile to begin on");
    const Result<ScenarioPtr> ready = study.ready(scenario);
    if (!ready)
        return tl::make_unexpected(ready.error());
    const std::vector<Tile> tiles = nearestFirst(*scenario, question.unit);
    const std::size_t tried = std::min(tiles.size(), question.mostTiles);
    WhatIf found{scenario, question.unit,        study.measure, study.seed,          study.runs,
                 {},       hasPlanners(**ready), tiles.size(),  tiles.size() - tried};
    const std::vector<Look> looks = looksAt(tried, study, onTile != nullptr);
    if (study.progress != nullptr) {
        study.progress->total += study.runs * (2 * fewAtEachEnd + 1) * WhatIf::secondLookFactor;
        for (const Look& look : looks)
            study.progress->total += look.runs;
    }
    Placer placer(*ready, study, found);
    for (const Look& look : looks) {
        if (const Result<void> played = placer.play(tiles[look.rank], look.rank, look.runs); !played)
            return tl::make_unexpected(played.error());
        if (onTile)
            onTile(found);
    }
    return placer.lookAgain().map([&] { return found; });
}

// The best and the worst of all are among those of the shares, which have each had their second looks.
void addShare(WhatIf& whole, const WhatIf& share)
{
    whole.tiles.insert(whole.tiles.end(), share.tiles.begin() + 1, share.tiles.end());
    std::ranges::sort(whole.tiles, {}, &TileOdds::rank);
    const std::vector<std::size_t> kept = worthASecondLook(whole);
    for (std::size_t place = 1; place < whole.tiles.size(); ++place)
        if (std::ranges::count(kept, place) == 0)
            whole.tiles[place].secondLook.reset();
}

} // namespace sandtable
