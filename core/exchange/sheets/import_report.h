#pragma once

#include "core/exchange/sheets/type_import.h"

// What the command line prints about an import into `path`, or an export to it.
namespace sandtable {

std::string toText(const Sheet& sheet, const ColumnUses& uses, const TypeImport& done, const std::string& path);
std::string toJson(const Sheet& sheet, const ColumnUses& uses, const TypeImport& done, const std::string& path);
std::string exportJson(const Encounter& encounter, const std::string& path);

} // namespace sandtable
