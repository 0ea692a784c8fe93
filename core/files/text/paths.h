#pragma once

#include <filesystem>
#include <string>

// Paths are UTF-8 on every platform. MinGW's library takes a path on a network share, `\\server\share`, for one on the
// present drive, which these put right. A name that may be a whole path must be joined through them.
namespace sandtable {

std::filesystem::path nativePath(const std::string& utf8);
/// With forward slashes.
std::string utf8Of(const std::filesystem::path& path);

/// The name alone, if it does not depend on a folder.
std::filesystem::path joinedPath(const std::filesystem::path& folder, const std::filesystem::path& name);
/// Without `.` and `..`, by its spelling alone.
std::string tidiedPath(const std::string& utf8);
/// Absolute, and with links followed as far as it exists. If that fails, it is the path as it was given.
std::filesystem::path resolvedPath(const std::filesystem::path& path);
/// Of an absolute path. Windows opens a file whatever the case of its name, so paths are compared only after this.
std::string spelledAsOnDisk(const std::string& utf8);
/// The way from a resolved folder to a resolved path. It is empty if they are on different drives or shares.
std::filesystem::path wayTo(const std::filesystem::path& target, const std::filesystem::path& folder);

} // namespace sandtable
