#include "core/files/text/base64.h"

#include <array>
#include <cstdint>

namespace sandtable {

std::optional<std::string> fromBase64(std::string_view text)
{
    static constexpr std::uint8_t noDigit = 64;
    static constexpr auto values = [] {
        std::array<std::uint8_t, 256> table{};
        table.fill(noDigit);
        for (std::uint8_t value = 0;
             const char digit : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
            table[static_cast<unsigned char>(digit)] = value++;
        return table;
    }();
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned bits = 0;
    unsigned held = 0;
    for (const char letter : text) {
        const unsigned digit = values[static_cast<unsigned char>(letter)];
        if (digit == noDigit) {
            if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos)
                return std::nullopt;
            continue;
        }
        bits = (bits & 0xFFU) << 6U | digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>(bits >> held);
        }
    }
    return bytes;
}

} // namespace sandtable
