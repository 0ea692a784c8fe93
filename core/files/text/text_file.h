#pragma once

#include "core/base/diagnostic.h"

#include <filesystem>
#include <string>
#include <string_view>

// Paths are UTF-8 on every platform.
namespace sandtable {

std::filesystem::path nativePath(const std::string& utf8);
/// With forward slashes.
std::string utf8Of(const std::filesystem::path& path);
/// The cause of the failure that has just set errno.
std::string lastSystemError();

/// The file's text as decodeText gives it. Any doubt about its encoding is added to `warnings`.
Result<std::string> readTextFile(const std::string& path, std::size_t mostBytes, Diagnostics* warnings = nullptr);
Result<std::string> readFileBytes(const std::string& path, std::size_t mostBytes);

/// An error at a byte of a text, with its line and column filled in.
Diagnostic errorInText(std::string_view text, std::size_t offset, std::string message);
Diagnostic tooLarge(std::size_t mostBytes);
/// An error about a file as a whole.
tl::unexpected<Diagnostic> failureIn(std::string file, std::string message);

} // namespace sandtable
