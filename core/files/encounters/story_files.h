#pragma once

#include "core/scenario/story_shelf.h"

namespace sandtable {

/// The text of a file by its path.
using TextReader = std::function<Result<std::string>(const std::string& path)>;

/// A file that another one names. Reading a pipe or a terminal would never end, so those are refused.
Result<std::string> readOrdinaryFile(const std::string& path, Diagnostics* warnings = nullptr);
Result<std::string> readOrdinaryBytes(const std::string& path, std::size_t mostBytes);
/// Where a name that is written in a file leads.
std::string pathBeside(const std::string& file, const std::string& name);

/// A story with all that it includes. Files outside the story's own folder are refused, even through a link.
/// With a reader, the files come from that and not from the disk.
Result<StorySource> readStory(const std::string& path, const TextReader& reader = {});

/// Every story that a unit names. Relative names are counted from the folder of the encounter's file.
StorySources readStories(const Encounter& encounter, const std::string& encounterPath, const TextReader& reader = {});

/// Whether the name stays inside the folder that it is counted from.
bool staysInFolder(const std::string& name);

} // namespace sandtable
