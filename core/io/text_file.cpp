#include "core/io/text_file.h"

#include "core/base/strings.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

fs::path nativePath(const std::string& utf8)
{
    return std::u8string(utf8.begin(), utf8.end());
}

std::string lastSystemError()
{
    return errno != 0 ? std::generic_category().message(errno) : "the system gave no reason";
}

template <typename T>
Result<T> about(const std::string& path, Result<T> result)
{
    if (!result)
        result.error().file = path;
    return result;
}

void appendUtf8(std::string& text, std::uint32_t point)
{
    constexpr std::array<std::uint32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    const std::uint32_t extra = (point >= 0x80 ? 1U : 0U) + (point >= 0x800 ? 1U : 0U) + (point >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(leads[extra] | point >> (6 * extra));
    for (std::uint32_t left = extra; left > 0; --left)
        text += static_cast<char>(0x80U | (point >> (6 * (left - 1)) & 0x3FU));
}

// An unpaired surrogate comes out as bad UTF-8, which the caller then refuses with its place.
std::string fromUtf16(std::string_view bytes, bool bigEndian)
{
    const auto unitAt = [&](std::size_t at) -> std::uint32_t {
        const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        std::uint32_t point = unitAt(at);
        if ((point & 0xFC00U) == 0xD800 && at + 3 < bytes.size() && (unitAt(at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            point = 0x10000 + ((point & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        appendUtf8(text, point);
    }
    return text;
}

Result<std::string> readBytes(const fs::path& path, std::size_t mostBytes)
{
    std::error_code error;
    if (fs::is_directory(path, error))
        return failure("cannot be read: it is a folder, not a file");
    if (const std::uintmax_t size = fs::file_size(path, error); !error && size > mostBytes)
        return tl::make_unexpected(tooLarge(mostBytes));
    errno = 0;
    std::ifstream file(path, std::ios::binary);
    if (!file)
        return failure("cannot be read: " + lastSystemError());
    // A pipe has no size, so the limit is also checked while reading.
    std::string bytes;
    std::string chunk(std::size_t{1} << 16U, '\0');
    while (file && bytes.size() <= mostBytes) {
        file.read(chunk.data(), std::ssize(chunk));
        bytes.append(chunk, 0, static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad())
        return failure("cannot be read: " + lastSystemError());
    if (bytes.size() > mostBytes)
        return tl::make_unexpected(tooLarge(mostBytes));
    return bytes;
}

Result<void> writeBytes(const fs::path& path, std::string_view text)
{
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file << text;
    file.close();
    if (!file)
        return failure("cannot be written: " + lastSystemError());
    return {};
}

Result<void> replaceFile(const fs::path& named, std::string_view text)
{
    std::error_code error;
    const fs::file_status existing = fs::status(named, error);
    // A device or a pipe must be written to, not replaced.
    if (fs::exists(existing) && !fs::is_regular_file(existing))
        return writeBytes(named, text);

    const fs::path resolved = fs::weakly_canonical(named, error);
    const fs::path path = error ? named : resolved;
    fs::path temporary = path;
    temporary += fmt::format(".{:08x}.part", std::random_device()());
    Result<void> written = writeBytes(temporary, text);
    if (written) {
        if (fs::exists(existing))
            fs::permissions(temporary, existing.permissions(), error);
        fs::rename(temporary, path, error);
        if (error)
            written = failure("cannot be written: " + error.message());
    }
    if (!written)
        fs::remove(temporary, error);
    return written;
}

} // namespace

Result<std::string> readTextFile(const std::string& path, std::size_t mostBytes)
{
    return about(path, readBytes(nativePath(path), mostBytes).and_then(decodeText));
}

Result<std::string> decodeText(std::string bytes)
{
    // Without a mark, UTF-16 shows in the zero half of its first character, which is ASCII in all our formats.
    const bool longEnough = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (longEnough && bytes[0] != '\0' && bytes[1] == '\0'))
        bytes = fromUtf16(bytes, false);
    else if (bytes.starts_with("\xFE\xFF") || (longEnough && bytes[0] == '\0' && bytes[1] != '\0'))
        bytes = fromUtf16(bytes, true);
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);

    const std::size_t bad = std::min(findBadUtf8(bytes).value_or(std::string::npos), bytes.find('\0'));
    if (bad == std::string::npos)
        return bytes;
    return tl::make_unexpected(errorInText(
        bytes, bad,
        fmt::format("found the byte 0x{:02X}, which is not UTF-8 text; save the file with the encoding UTF-8",
                    static_cast<unsigned char>(bytes[bad]))));
}

Result<void> writeTextFile(const std::string& path, std::string_view text)
{
    return about(path, replaceFile(nativePath(path), text));
}

Diagnostic errorInText(std::string_view text, std::size_t offset, std::string message)
{
    Diagnostic error = errorAt({}, std::move(message));
    error.line = 1;
    error.column = 1;
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
            ++error.line;
            error.column = 1;
        } else if (!isUtf8Continuation(text[at])) {
            ++error.column;
        }
    }
    return error;
}

Diagnostic tooLarge(std::size_t mostBytes)
{
    return errorAt({}, fmt::format("the file is larger than the limit of {} MB", mostBytes >> 20U));
}

} // namespace sandtable
