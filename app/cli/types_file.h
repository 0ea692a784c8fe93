#pragma once

#include "app/cli/commands.h"

namespace sandtable::cli {

/// An encounter or a rulebook, which need not be playable yet. A rulebook is held as that of an empty encounter.
struct TypesFile {
    Encounter encounter;
    bool isRulebook = false;
};

/// Empty, after complaining, if it cannot be read.
std::optional<TypesFile> openTypesFile(const std::string& path);
/// The same, where only an encounter will do.
std::optional<Encounter> readUnchecked(const std::string& path);

/// Of a changed copy of the file at `source`, with its links counted from `output`.
std::string textOfCopy(Encounter changed, const TypesFile& file, const std::string& source, const std::string& output);
Result<void> writeChanged(const Encounter& changed, const TypesFile& file, const std::string& source,
                          const std::string& output);

} // namespace sandtable::cli
