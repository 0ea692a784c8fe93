#pragma once

#include "core/model/owner.h"

// Terrain, zones, objectives, waves and known attacks, and what goes in a rulebook.

namespace sandtable {

/// Adds an entry under a free name. A terrain is given a free glyph.
Owner addEntry(Encounter& encounter, Catalog catalog, bool inRulebook);

/// For a type or an entry; the name must be free. Whatever names an entry follows it.
void renameEntry(Encounter& encounter, const Owner& owner, const std::string& to);
bool isNameTaken(const Encounter& encounter, Owner like, const std::string& name);

/// A terrain's tiles become floor, and a wave's units are there from the start.
void removeEntry(Encounter& encounter, const Owner& owner);

/// Gives a terrain another glyph and redraws the map with it. False, with nothing changed, if it cannot be that one.
bool changeGlyph(Encounter& encounter, const Owner& terrain, const std::string& glyph);

/// Moves a type or an entry into the rulebook or, from there, copies it into the encounter. Returns where it then is.
Owner transferEntry(Encounter& encounter, const Owner& owner);

/// Moves the rules, terrain, unit types and known attacks into a new rulebook, which also takes what any old one held.
void extractRulebook(Encounter& encounter, const std::string& file);

/// The new name must be plain and free. Units' values, formulas, statuses and modifiers follow it.
void renameOwnStat(Encounter& encounter, const std::string& from, const std::string& to);
/// Takes it from those rules and, if no others declare it, from every unit and type. Formulas are left to be mended.
void removeOwnStat(Encounter& encounter, const Owner& rules, const std::string& name);

/// Whatever names the unit follows it.
void renameUnit(Encounter& encounter, std::size_t index, const std::string& id);

} // namespace sandtable
