#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

// Private to files/ and exchange/: the JSON library adds seconds to every file that includes it.
namespace sandtable {

/// For reading. Its objects are trees, so a file with very many keys stays quick.
using Json = nlohmann::json;
/// For writing, with keys in the order given.
using OutJson = nlohmann::ordered_json;

/// Accepts comments. Refuses repeated keys and nesting past `deepest`, which would overflow the stack later.
Result<Json> parseJson(std::string_view text, std::size_t deepest);

/// A value as a message shows it.
std::string foundText(const Json& value);
/// Null when the object has no such key.
const Json* memberOf(const Json& object, std::string_view key);
/// Takes 3.0, but not 2.9 or a number too large to be exact.
std::optional<std::int64_t> wholeOf(const Json& value);
std::optional<Tile> tileOf(const Json& value);
/// 3 rather than 3.0.
OutJson numberJson(double number);

/// Checks the `format` and `version` that every Sandtable file begins with.
Result<void> checkFormat(const Json& root, std::string_view format, int newestVersion);

/// Whether the text is a JSON object that names this format.
bool hasFormat(std::string_view text, std::string_view format, std::size_t deepest);

template <typename AnyJson>
std::string dumped(const AnyJson& value)
{
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Empty when `diagnostics` gained an error.
std::optional<Encounter> encounterFromJson(const Json& root, Diagnostics& diagnostics);

} // namespace sandtable
