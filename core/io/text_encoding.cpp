#include "core/base/strings.h"
#include "core/io/text_file.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace sandtable {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

Result<std::string> converted(std::string bytes, const char* encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return failure(fmt::format("this system cannot read {}; save the file with the encoding UTF-8", encoding));
    std::string text;
    std::array<char, 4096> chunk{};
    char* in = bytes.data();
    std::size_t inLeft = bytes.size();
    for (char* out = nullptr; inLeft > 0 && out != chunk.data(); text.append(chunk.data(), out)) {
        out = chunk.data();
        std::size_t outLeft = chunk.size();
        iconv(converter, &in, &inLeft, &out, &outLeft);
    }
    iconv_close(converter);
    if (inLeft == 0)
        return text;
    return tl::make_unexpected(errorInText(
        text, text.size(),
        fmt::format("the {} text is cut off or damaged here; save the file again with the encoding UTF-8", encoding)));
}

// Null for an encoding of single bytes. Without a mark, UTF-16 shows in the zero half of its first character.
const char* wideEncodingOf(std::string_view bytes)
{
    if (bytes.starts_with("\xFF\xFE\0\0"sv))
        return "UTF-32LE";
    if (bytes.starts_with("\0\0\xFE\xFF"sv))
        return "UTF-32BE";
    const bool longEnough = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (longEnough && bytes[0] != '\0' && bytes[1] == '\0'))
        return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF") || (longEnough && bytes[0] == '\0' && bytes[1] != '\0'))
        return "UTF-16BE";
    return nullptr;
}

// Nearly any bytes are valid Windows-1252, so two look-alikes must be told apart: UTF-8 with a damaged byte, and the
// code pages of other alphabets, where whole words lie outside ASCII.
bool isWestern(std::string_view bytes)
{
    constexpr std::size_t shortestForeignWord = 5;
    const auto isHigh = [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; };
    std::ptrdiff_t leadOverUtf8 = 0;
    for (auto run = std::ranges::find_if(bytes, isHigh); run != bytes.end();) {
        const auto end = std::find_if_not(run, bytes.end(), isHigh);
        const std::string_view letters(run, end);
        const bool isUtf8 = !findBadUtf8(letters);
        const bool isRule = letters.find_first_not_of(letters.front()) == std::string_view::npos;
        if (!isUtf8 && !isRule && letters.size() >= shortestForeignWord)
            return false;
        leadOverUtf8 += isUtf8 ? -1 : 1;
        run = std::find_if(end, bytes.end(), isHigh);
    }
    return leadOverUtf8 > 0;
}

Result<std::string> asUtf8(std::string bytes)
{
    if (const char* wide = wideEncodingOf(bytes))
        return converted(std::move(bytes), wide);
    if (findBadUtf8(bytes) && !bytes.starts_with(utf8Mark) && bytes.find('\0') == std::string::npos && isWestern(bytes))
        return converted(std::move(bytes), "WINDOWS-1252");
    return bytes;
}

} // namespace

Result<std::string> decodeText(std::string bytes)
{
    Result<std::string> text = asUtf8(std::move(bytes));
    if (!text)
        return text;
    std::size_t marks = 0;
    while (std::string_view(*text).substr(marks).starts_with(utf8Mark))
        marks += utf8Mark.size();
    text->erase(0, marks);

    const std::size_t bad = std::min(findBadUtf8(*text).value_or(std::string::npos), text->find('\0'));
    if (bad == std::string::npos)
        return text;
    return tl::make_unexpected(errorInText(
        *text, bad,
        fmt::format("found the byte 0x{:02X}, which is not UTF-8 text; save the file with the encoding UTF-8",
                    static_cast<unsigned char>((*text)[bad]))));
}

} // namespace sandtable
