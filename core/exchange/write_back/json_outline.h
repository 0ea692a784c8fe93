#pragma once

#include "core/exchange/sync/splice.h"

namespace sandtable {

/// Where each value is in a JSON text, which the JSON library does not say.
struct JsonOutline {
    /// Of a member of an object.
    std::string key;
    /// Where its key begins, or else where it does.
    std::size_t start = 0;
    Span value;
    /// A list leaves out its plain values, since the cells of a layer are many.
    std::vector<JsonOutline> parts = {};

    /// Null if there is none.
    const JsonOutline* member(std::string_view name) const;
};

/// The text must be valid JSON, which may have comments.
JsonOutline outlineOf(std::string_view text);
/// Of a value that is a string; otherwise empty.
std::string stringIn(std::string_view text, const JsonOutline* value);

} // namespace sandtable
