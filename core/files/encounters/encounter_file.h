#pragma once

#include "core/base/diagnostic.h"
#include "core/scenario/scenario.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sandtable {

inline constexpr std::string_view encounterFormat = "sandtable-encounter";
/// The newest. A file is written with the lowest that holds it, so that older releases open what they can.
inline constexpr int encounterVersion = 2;

/// Reads an encounter that may be unfinished. Empty, with errors, when the text does not have an encounter's shape.
std::optional<Encounter> readEncounter(std::string_view text, Diagnostics& diagnostics);

/// Whether the text of an encounter holds comments, which a save does not keep.
bool hasComments(std::string_view text);

/// A replay or an autosave must hold the rulebook itself, and not only its name.
enum class RulebookText : std::uint8_t { Named, Embedded };

/// Stable key order, a map row or a unit to a line, and no defaults, so that diffs are small.
std::string writeEncounter(const Encounter& encounter, RulebookText rulebook = RulebookText::Named);

/// Validates and compiles, adding errors and warnings about play. Null when there are errors.
ScenarioPtr checkEncounter(Encounter encounter, Diagnostics& diagnostics, const Dialogues& dialogues = {});

/// Reads a file and its rulebook, makes it the variant if one is named, applies `PATH=VALUE` overrides and checks it
/// with its stories. Null when there are errors.
ScenarioPtr loadScenario(const std::string& path, std::span<const std::string> overrides, Diagnostics& diagnostics,
                         const NarratorMaker& makeNarrator = {}, const std::string& variant = {});

} // namespace sandtable
