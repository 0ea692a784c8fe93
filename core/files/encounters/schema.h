#pragma once

#include <string>
#include <string_view>

// JSON Schemas (draft 7), made from the field descriptions. They check each value alone: what depends on other values,
// such as a unit on a wall, is left to validation.
namespace sandtable {

std::string encounterSchema();
std::string rulebookSchema();

/// Whether a file's text is a schema, which names a format without being in it.
bool isSchema(std::string_view text);

} // namespace sandtable
