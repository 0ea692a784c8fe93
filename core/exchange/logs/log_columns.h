#pragma once

#include "core/lab/verify/game_log.h"

#include <map>

// Private to the reader of logs: what each column or key means.
namespace sandtable {

/// The name that the manual has for it; empty for one that means nothing here.
std::string_view logColumnFor(std::string_view heading);

/// By that name, without the blank ones.
using LogCells = std::map<std::string_view, std::string>;

Result<LoggedStrike> strikeFrom(const LogCells& cells);

} // namespace sandtable
