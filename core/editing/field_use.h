#pragma once

#include "core/model/owner.h"

// Which of the fields that release 0.1 lacks a game has any use for, so that the rest can be kept out of its way.
namespace sandtable {

/// Whether any owner of the same sort has a value of its own for it. Units and their types are of one sort.
bool isWrittenForAny(const Encounter& encounter, const Owner& like, const FieldInfo& field);
/// True for a field that every game has, one that is written, one that names entries of which there are some, and
/// one about something that the board has, such as heights.
bool isInPlay(const Encounter& encounter, const Owner& like, const FieldInfo& field);
/// False for a field that means nothing on the encounter's grid.
bool suitsGrid(const Encounter& encounter, const FieldInfo& field);
/// Whether the map or the rules have anything that could shield a unit from one side.
bool hasCover(const Encounter& encounter);

/// The list that such names are in; empty for any that are not of one list alone.
std::optional<Catalog> catalogNamedAs(Refers refers);

} // namespace sandtable
