#pragma once

#include "core/base/diagnostic.h"

#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

struct DecodedText {
    /// UTF-8, without a byte-order mark.
    std::string text;
    std::string encoding;
    /// A warning, if neither the bytes nor the user said what the encoding is.
    std::optional<Diagnostic> doubt = {};
};

/// The encoding is any name that ICU knows. Without one, the bytes are Unicode or else Windows-1252: the few accents of
/// a game's file do not tell one code page from another.
Result<DecodedText> decodeText(std::string_view bytes, const std::string& encoding = {});

/// `edited` as the file's bytes would spell it, with their byte-order mark. `decoded` is what they gave.
Result<std::string> encodeLike(std::string_view bytes, const DecodedText& decoded, std::string_view edited);

} // namespace sandtable
