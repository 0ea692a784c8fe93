#pragma once

#include "core/base/diagnostic.h"

#include <string>
#include <string_view>

// Paths are UTF-8 on every platform.
namespace sandtable {

/// The file's text as UTF-8, without a byte-order mark. UTF-16, UTF-32 and Windows-1252 are converted.
Result<std::string> readTextFile(const std::string& path, std::size_t mostBytes);
Result<std::string> readFileBytes(const std::string& path, std::size_t mostBytes);
Result<std::string> decodeText(std::string bytes);

/// Replaces the file whole or, on failure, leaves it as it was.
Result<void> writeTextFile(const std::string& path, std::string_view text);

/// An error at a byte of a text, with its line and column filled in.
Diagnostic errorInText(std::string_view text, std::size_t offset, std::string message);
Diagnostic tooLarge(std::size_t mostBytes);

} // namespace sandtable
