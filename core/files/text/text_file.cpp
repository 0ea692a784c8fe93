#include "core/files/text/text_file.h"

#include "core/base/strings.h"
#include "core/files/text/text_encoding.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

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

} // namespace

std::string lastSystemError()
{
    return errno != 0 ? std::generic_category().message(errno) : "the system gave no reason";
}

Result<std::string> readTextFile(const std::string& path, std::size_t mostBytes, Diagnostics* warnings)
{
    Result<DecodedText> decoded = about(
        path, readFileBytes(path, mostBytes).and_then([](const std::string& bytes) { return decodeText(bytes); }));
    if (!decoded)
        return tl::make_unexpected(decoded.error());
    if (decoded->doubt && warnings != nullptr)
        warnings->emplace_back(*decoded->doubt).file = path;
    return std::move(decoded->text);
}

Result<std::string> readFileBytes(const std::string& path, std::size_t mostBytes)
{
    return about(path, readBytes(nativePath(path), mostBytes));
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

tl::unexpected<Diagnostic> failureIn(std::string file, std::string message)
{
    return tl::make_unexpected(Diagnostic{.file = std::move(file), .path = {}, .message = std::move(message)});
}

} // namespace sandtable
