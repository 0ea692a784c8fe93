#pragma once

#include "core/base/diagnostic.h"

#include <span>
#include <string>
#include <string_view>

// The one way in which Sandtable writes files. Errors name the file and the cause.
namespace sandtable {

struct FileContents {
    std::string path;
    std::string bytes;
};

/// Whether a write would be refused, as far as that can be known beforehand. A read-only file is never replaced.
Result<void> checkWritable(const std::string& path);

/// Replaces all of the files or, on failure, none. They are on the disk when it returns.
Result<void> writeFiles(std::span<const FileContents> files);
Result<void> writeTextFile(const std::string& path, std::string_view text);

} // namespace sandtable
