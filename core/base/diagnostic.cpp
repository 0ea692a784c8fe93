#include "core/base/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {

Diagnostic errorAt(std::string path, std::string message)
{
    Diagnostic error;
    error.path = std::move(path);
    error.message = std::move(message);
    return error;
}

Diagnostic warningAt(std::string path, std::string message)
{
    Diagnostic warning = errorAt(std::move(path), std::move(message));
    warning.severity = Severity::Warning;
    return warning;
}

tl::unexpected<Diagnostic> failure(std::string message)
{
    return tl::make_unexpected(errorAt({}, std::move(message)));
}

bool hasErrors(const Diagnostics& diagnostics)
{
    return std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity) != diagnostics.end();
}

void append(Diagnostics& diagnostics, const Diagnostics& more)
{
    diagnostics.insert(diagnostics.end(), more.begin(), more.end());
}

void attributeTo(Diagnostics& diagnostics, const std::string& file)
{
    for (Diagnostic& diagnostic : diagnostics)
        if (diagnostic.file.empty())
            diagnostic.file = file;
}

std::string toText(const Diagnostic& diagnostic)
{
    std::string text = diagnostic.file;
    if (diagnostic.line > 0)
        text += fmt::format("{}line {}", text.empty() ? "" : ": ", diagnostic.line);
    if (diagnostic.column > 0)
        text += fmt::format(", column {}", diagnostic.column);
    if (!text.empty())
        text += ": ";
    text += diagnostic.severity == Severity::Error ? "error: " : "warning: ";
    if (!diagnostic.path.empty())
        text += diagnostic.path + ": ";
    return text + diagnostic.message;
}

} // namespace sandtable
