#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable {

enum class Severity : std::uint8_t { Error, Warning };

/// A fault in the user's input, and where it is.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string file;
    /// A field such as `units[2].stats.health`; empty when the fault is in the text or the file as a whole.
    std::string path;
    /// From 1; 0 when unknown.
    int line = 0;
    int column = 0;
    std::string message;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

template <typename T>
using Result = tl::expected<T, Diagnostic>;

Diagnostic errorAt(std::string path, std::string message);
Diagnostic warningAt(std::string path, std::string message);
tl::unexpected<Diagnostic> failure(std::string message);

bool hasErrors(const Diagnostics& diagnostics);
void append(Diagnostics& diagnostics, const Diagnostics& more);
/// Names the file in each diagnostic that has none.
void attributeTo(Diagnostics& diagnostics, const std::string& file);

/// One line in the manner of a compiler: `file: line 3, column 7: error: path: message`.
std::string toText(const Diagnostic& diagnostic);

} // namespace sandtable
