#pragma once

#include "core/grid/point.h"
#include "core/grid/shapes.h"

// Sets of edges for a drawing tool. They may reach off the map.
namespace sandtable {

Edge edgeNearest(Lattice lattice, Point point);
/// An unbroken run along the grid's lines, with no spur at either end. On squares it is straight, along whichever way
/// the two points are further apart. Points that are close give the edge nearest to the first.
std::vector<Edge> edgesAlong(Lattice lattice, Point from, Point to);
/// Those between the region and the tiles outside it.
std::vector<Edge> edgesRound(Lattice lattice, Region region);

} // namespace sandtable
