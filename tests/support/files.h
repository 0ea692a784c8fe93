#pragma once

#include "core/base/diagnostic.h"

#include <QJsonObject>
#include <QTemporaryDir>

#include <string>
#include <string_view>

namespace sandtable::test {

/// For a path that the build names. A cross-build spells it as Linux does, and under Wine a test may be on another
/// drive.
QString withDrive(const char* path);
/// A path from the top of the source tree.
std::string sourcePath(std::string_view relative);
/// Throws when the file cannot be read.
std::string contentsOf(const std::string& path);
/// Throws unless the text is one JSON object and nothing else.
QJsonObject jsonOf(std::string_view text);
/// The text with the first `from` replaced. Throws when there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// A line for each.
std::string linesOf(const Diagnostics& diagnostics);

/// A folder that is removed when the test ends.
class ScratchFolder {
public:
    std::string path(std::string_view name) const;
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    QTemporaryDir m_folder;
};

} // namespace sandtable::test
