#pragma once

#include "core/files/encounters/story_files.h"

namespace sandtable {

inline constexpr std::string_view rulebookFormat = "sandtable-rulebook";
inline constexpr int rulebookVersion = 2;

/// Empty, with errors, when the text does not have a rulebook's shape. Their paths begin with `rulebook.`.
std::optional<Rulebook> readRulebook(std::string_view text, Diagnostics& diagnostics);
std::string writeRulebook(const Rulebook& rulebook);
/// Whether a file's text says that it is a rulebook.
bool isRulebook(std::string_view text);

/// What the encounter's `rulebook` field says; empty for none.
std::string rulebookNameOf(const Encounter& encounter);
/// Where that is, counted from the folder of the encounter's file.
std::string rulebookPathOf(const Encounter& encounter, const std::string& encounterPath);

/// Reads the rulebook that the encounter names into it. If that fails, the encounter is left with none.
void attachRulebook(Encounter& encounter, const std::string& encounterPath, Diagnostics& diagnostics,
                    const TextReader& reader = {});

/// Gives the diagnostics that are about the rulebook its file, and paths within it.
void attributeToRulebook(Diagnostics& diagnostics, const std::string& path);

/// All that can be checked without an encounter, known attacks included.
Diagnostics checkRulebook(std::string_view text, const std::string& path);

} // namespace sandtable
