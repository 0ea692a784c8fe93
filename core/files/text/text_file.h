#pragma once

#include "core/base/diagnostic.h"
#include "core/files/text/paths.h"

#include <string>
#include <string_view>

namespace sandtable {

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
