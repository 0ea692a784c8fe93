#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

#include <QString>

#include <vector>

// The encounters that ship inside the program.
namespace sandtable {

/// With its rulebook, by a path such as `:/samples/duel.json`.
Encounter bundledEncounter(const QString& resource);
/// The first is the one that a screenshot shows when no file is named.
const std::vector<Encounter>& samples();
const std::vector<Rulebook>& rulebooks();

/// One mechanic, for `mergePreset`.
struct Preset {
    QString group;
    Rulebook book;
};
/// By group.
const std::vector<Preset>& presets();

/// A file inside the program, by a path such as `:/samples/duel.json`.
Result<std::string> readResource(const std::string& path);

/// Holds ready-made unit types for the palette, and nothing else.
const Encounter& stock();
/// The encounter's type of that name, else the stock one; null if neither has it.
const Settings* paletteType(const Encounter& encounter, const std::string& name);

} // namespace sandtable
