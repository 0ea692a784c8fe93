#include "core/io/text_file.h"

#include "core/base/strings.h"

#include <fmt/format.h>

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

Result<std::string> readFileBytes(const std::string& path, std::size_t mostBytes)
{
    return about(path, readBytes(nativePath(path), mostBytes));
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
