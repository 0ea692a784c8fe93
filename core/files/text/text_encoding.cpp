#include "core/files/text/text_encoding.h"

#include "core/base/strings.h"
#include "core/files/text/text_file.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <algorithm>

namespace sandtable {
namespace {

constexpr std::string_view byteOrderMark = "\uFEFF";
constexpr auto usualCodePage = "Windows-1252";

// A stray byte among well-formed letters is damage, to be refused, and no sign of a code page.
bool isMostlyUtf8(std::string_view bytes)
{
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t length = 0;
    std::int32_t illFormed = 0;
    u_strFromUTF8WithSub(nullptr, 0, &length, bytes.data(), static_cast<std::int32_t>(bytes.size()), u'\uFFFD',
                         &illFormed, &status);
    const auto ascii = std::ranges::count_if(bytes, [](char byte) { return U8_IS_SINGLE(byte); });
    return length - ascii - illFormed >= illFormed;
}

// Empty if the bytes are in no form of Unicode.
std::string unicodeFormOf(std::string_view bytes)
{
    // The confidence that ICU has in UTF-16 for one stray zero.
    constexpr std::int32_t mereChance = 20;
    UErrorCode status = U_ZERO_ERROR;
    if (const char* marked =
            ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()), nullptr, &status);
        marked != nullptr && std::string_view(marked) != "UTF-7")
        return marked;
    if (bytes.find('\0') == std::string_view::npos)
        return isMostlyUtf8(bytes) ? "UTF-8" : "";
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count)))
        if (std::string name = ucsdet_getName(match, &status);
            name.starts_with("UTF-") && ucsdet_getConfidence(match, &status) > mereChance)
            return name;
    return "UTF-8";
}

Result<std::string> converted(std::string_view bytes, const std::string& encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    if (U_FAILURE(status) != 0)
        return failure(fmt::format("there is no encoding {}; allowed: names such as utf-8, windows-1250 or shift_jis",
                                   inQuotes(encoding)));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    std::string text(bytes.size(), '\0');
    do {
        status = U_ZERO_ERROR;
        text.resize(static_cast<std::size_t>(ucnv_toAlgorithmic(UCNV_UTF8, converter.getAlias(), text.data(),
                                                                static_cast<std::int32_t>(text.size()), bytes.data(),
                                                                static_cast<std::int32_t>(bytes.size()), &status)));
    } while (status == U_BUFFER_OVERFLOW_ERROR);

    std::size_t marks = 0;
    while (std::string_view(text).substr(marks).starts_with(byteOrderMark))
        marks += byteOrderMark.size();
    text.erase(0, marks);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
        return tl::make_unexpected(
            errorInText(text, zero, "found the byte 0x00, which is not text; save the file with the encoding UTF-8"));
    if (U_FAILURE(status) != 0)
        return tl::make_unexpected(errorInText(
            text, text.size(),
            fmt::format("the {} text is cut off or damaged here; save the file again with the encoding UTF-8",
                        encoding)));
    return text;
}

// Empty if the encoding lacks one of its letters.
std::optional<std::string> encoded(std::string_view text, const std::string& encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    std::string bytes(4 * text.size() + 16, '\0');
    bytes.resize(static_cast<std::size_t>(ucnv_fromAlgorithmic(converter.getAlias(), UCNV_UTF8, bytes.data(),
                                                               static_cast<std::int32_t>(bytes.size()), text.data(),
                                                               static_cast<std::int32_t>(text.size()), &status)));
    return U_FAILURE(status) != 0 ? std::nullopt : std::optional(std::move(bytes));
}

// Shows the first word that another code page would spell differently.
Diagnostic doubtAbout(std::string_view text)
{
    constexpr std::string_view wordEnds = " \t\r\n,;|\"";
    const auto accent = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char byte) { return !U8_IS_SINGLE(byte); }) - text.begin());
    const std::size_t start = text.find_last_of(wordEnds, accent) + 1;
    Diagnostic doubt = errorInText(
        text, accent,
        fmt::format("the file is not UTF-8, so it was read in the encoding {}, which gives {}; if that is wrong, save "
                    "it as UTF-8",
                    usualCodePage, inQuotes(text.substr(start, text.find_first_of(wordEnds, accent) - start))));
    doubt.severity = Severity::Warning;
    return doubt;
}

} // namespace

Result<DecodedText> decodeText(std::string_view bytes, const std::string& encoding)
{
    const std::string known = encoding.empty() ? unicodeFormOf(bytes) : encoding;
    const std::string used = known.empty() ? usualCodePage : known;
    return converted(bytes, used).map([&](std::string text) {
        std::optional<Diagnostic> doubt = known.empty() ? std::optional(doubtAbout(text)) : std::nullopt;
        return DecodedText{std::move(text), used, std::move(doubt)};
    });
}

Result<std::string> encodeLike(std::string_view bytes, const DecodedText& decoded, std::string_view edited)
{
    const std::optional<std::string> before = encoded(decoded.text, decoded.encoding);
    const std::optional<std::string> after = encoded(edited, decoded.encoding);
    if (!before || !after || !bytes.ends_with(*before))
        return failure(
            fmt::format("its encoding, {}, cannot hold the changed text; save it as UTF-8", decoded.encoding));
    return std::string(bytes.substr(0, bytes.size() - before->size())) + *after;
}

} // namespace sandtable
