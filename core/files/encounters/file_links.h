#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

#include <span>

namespace sandtable {

/// What a file at `from` must write to name `target`. If `from` is empty, the absolute path.
std::string linkTo(const std::string& target, const std::string& from);

/// Keeps the files that an encounter names working when it moves. If `toFile` is empty, they become absolute.
void moveLinks(Encounter& encounter, const std::string& fromFile, const std::string& toFile);

/// Whether they are one file, or would be once it is written.
bool isSameFile(const std::string& one, const std::string& other);

struct InputFile {
    std::string path;
    /// "the rulebook".
    std::string role;
};
using InputFiles = std::vector<InputFile>;

/// The rulebook, stories, pictures and Tiled map of an encounter that is at `path`.
InputFiles filesLinkedBy(const Encounter& encounter, const std::string& path);
/// With its own file.
InputFiles filesOf(const Encounter& encounter, const std::string& path);

/// Refuses an output that is one of the inputs, under any name, or that could not be written.
Result<void> checkOutput(const std::string& path, std::span<const InputFile> inputs);

} // namespace sandtable
