#pragma once

#include "app/cli/command_table.h"
#include "core/exchange/tiled/import.h"

namespace sandtable::cli {

void addImportCommand(CommandTable& table);
void addExportCommand(CommandTable& table);
/// `reload` and `write-back`.
void addLinkCommands(CommandTable& table);
void addVerifyCommand(CommandTable& table);

/// Complains of what is left to mend, and gives what to print. That does not fail a command, since the file is there to
/// be finished.
std::string reportOn(const tiled::Imported& imported, const std::string& path, bool asJson);

} // namespace sandtable::cli
