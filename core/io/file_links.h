#pragma once

#include "core/content/encounter.h"

namespace sandtable {

/// What a file at `from` must write to name `target`. If `from` is empty, the absolute path.
std::string linkTo(const std::string& target, const std::string& from);

/// Keeps the files that an encounter names working when it moves. If `toFile` is empty, they become absolute.
void moveLinks(Encounter& encounter, const std::string& fromFile, const std::string& toFile);

/// Whether both exist and are one file.
bool isSameFile(const std::string& one, const std::string& other);

} // namespace sandtable
