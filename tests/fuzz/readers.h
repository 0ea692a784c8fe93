#pragma once

#include <span>
#include <string_view>

namespace sandtable::fuzz {

struct Reader {
    std::string_view name;
    /// Does what the programs do with such input. A refusal is no fault; a broken promise throws.
    void (*feed)(std::string_view bytes);
};

std::span<const Reader> readers();

} // namespace sandtable::fuzz
