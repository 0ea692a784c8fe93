#include "core/exchange/tiled/edge_lines.h"

#include <set>

namespace sandtable::tiled {
namespace {

/// By corner, those that an edge leads to.
using Junctions = std::map<PlaneVector, std::set<PlaneVector>>;

// Goes straight on where it can, and takes up the edges that it uses.
std::vector<PlaneVector> traceLine(PlaneVector start, Junctions& junctions)
{
    std::vector<PlaneVector> line{start};
    PlaneVector heading;
    for (PlaneVector at = start; !junctions[at].empty(); at = line.back()) {
        const bool goesStraight = junctions[at].contains(at + heading);
        const PlaneVector next = goesStraight ? at + heading : *junctions[at].begin();
        junctions[at].erase(next);
        junctions[next].erase(at);
        heading = next - at;
        if (goesStraight)
            line.pop_back();
        line.push_back(next);
    }
    return line;
}

} // namespace

std::vector<std::vector<PlaneVector>> linesOfEdges(const TileMap& map, EdgeKind kind, const Tiling& tiling)
{
    Junctions junctions;
    for (const auto& [edge, held] : map.edges) {
        if (held != kind || !tiling.lattice().sideBetween(edge.first, edge.second))
            continue;
        const auto [one, other] = tiling.endsOf(edge);
        junctions[one].insert(other);
        junctions[other].insert(one);
    }
    std::vector<std::vector<PlaneVector>> lines;
    // Loose ends first, so that no line begins half way along a wall. What is left is loops.
    for (const auto& [corner, onward] : junctions)
        if (onward.size() % 2 == 1)
            lines.push_back(traceLine(corner, junctions));
    for (const auto& [corner, onward] : junctions)
        if (!onward.empty())
            lines.push_back(traceLine(corner, junctions));
    return lines;
}

} // namespace sandtable::tiled
