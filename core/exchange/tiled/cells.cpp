#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/tiled/element.h"
#include "core/files/text/base64.h"
#include "core/model/value.h"

#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace sandtable::tiled {
namespace {

constexpr std::size_t bytesPerCell = 4;

using Bytes = std::vector<unsigned char>;

// Each reader stops as soon as it has more than was expected, so what the data would inflate to costs nothing.

Result<Bytes> fromZlib(const Bytes& packed, std::size_t expected)
{
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    Bytes bytes(expected + 1);
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    int status = inflateInit2(&stream, zlibOrGzip);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    const std::string reason = stream.msg != nullptr ? stream.msg : "it ends too soon";
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out > 0)
        return failure("its compressed data is corrupt: " + reason);
    bytes.resize(bytes.size() - stream.avail_out);
    return bytes;
}

Result<Bytes> fromZstd(const Bytes& packed, std::size_t expected)
{
    Bytes bytes(expected + 1);
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) == 0)
        bytes.resize(size);
    else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
        return failure("its compressed data is corrupt: " + asciiLower(ZSTD_getErrorName(size)));
    return bytes;
}

Result<std::vector<Gid>> cellsFromBase64(std::string_view text, std::string_view compression, std::size_t count)
{
    const std::size_t expected = count * bytesPerCell;
    const std::optional<std::string> decoded = fromBase64(text);
    if (!decoded)
        return failure("its data is corrupt: it is not base64");
    const Result<Bytes> bytes = [&, packed = Bytes(decoded->begin(), decoded->end())]() -> Result<Bytes> {
        if (compression == "zlib" || compression == "gzip")
            return fromZlib(packed, expected);
        if (compression == "zstd")
            return fromZstd(packed, expected);
        if (compression.empty())
            return packed;
        return failure("compression: " + foundButAllowed(inQuotes(compression), R"("zlib", "gzip", "zstd" or none)"));
    }();
    if (!bytes)
        return tl::make_unexpected(bytes.error());
    std::vector<Gid> cells(bytes->size() > expected ? count + 1 : bytes->size() / bytesPerCell);
    for (std::size_t at = 0; at < std::min(bytes->size(), cells.size() * bytesPerCell); ++at)
        cells[at / bytesPerCell] |= Gid{(*bytes)[at]} << (8 * (at % bytesPerCell));
    return cells;
}

Result<std::vector<Gid>> cellsFromCsv(std::string_view text, std::size_t count)
{
    std::vector<Gid> cells;
    for (text = trimmed(text); !text.empty() && cells.size() <= count;) {
        const std::string_view entry = text.substr(0, text.find(','));
        text.remove_prefix(std::min(text.size(), entry.size() + 1));
        const std::optional<Gid> gid = parseWhole<Gid>(trimmed(entry));
        if (!gid)
            return failure(fmt::format("entry {} of its data: {}", cells.size() + 1,
                                       foundButAllowed(inQuotes(trimmed(entry)), "a tile's number")));
        cells.push_back(*gid);
    }
    return cells;
}

Result<std::vector<Gid>> decode(const Element& data, const Element& holder, std::size_t count)
{
    const std::string_view encoding = data.raw("encoding");
    if (encoding == "csv")
        return cellsFromCsv(holder.content(), count);
    if (encoding == "base64")
        return cellsFromBase64(holder.content(), data.raw("compression"), count);
    if (!encoding.empty())
        return failure("encoding: " + foundButAllowed(inQuotes(encoding), R"("csv" or "base64")"));
    return collected(holder.children("tile"), [&](const Element& tile) { return tile.gid("gid"); });
}

} // namespace

std::vector<Gid> readCells(const Element& data, const Element& holder, int width, int height)
{
    const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    Result<std::vector<Gid>> cells = decode(data, holder, count);
    if (!cells)
        holder.refuse(cells.error().message);
    if (cells->size() > count)
        holder.refuse(fmt::format("its data holds more tiles than its size of {} x {}", width, height));
    if (cells->size() < count)
        holder.refuse(fmt::format("its data holds only {} of the {} tiles of its size, {} x {}", cells->size(), count,
                                  width, height));
    return std::move(*cells);
}

} // namespace sandtable::tiled
