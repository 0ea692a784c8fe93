#include "core/exchange/tiled/element.h"

#include "core/base/strings.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "core/model/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace sandtable::tiled {
namespace {

constexpr std::size_t longestValue = 1000;
constexpr double largestNumber = 1e9;

std::string cutTo(std::string_view text, std::size_t bytes)
{
    // A character reference can spell what is not UTF-8.
    return std::string(wholeLettersOf(text.substr(0, bytes)));
}

Result<void> parseXml(const std::string& text, pugi::xml_document& document)
{
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed)
        return {};
    const auto offset = static_cast<std::size_t>(parsed.offset);
    const bool isCutShort = text.find('>', offset + 1) == std::string::npos;
    return tl::make_unexpected(errorInText(text, offset,
                                           fmt::format("not valid XML: {}{}", asciiLower(parsed.description()),
                                                       isCutShort ? ". The file ends too soon" : "")));
}

Result<void> parse(Source& source, std::string_view bytes, std::string_view rootName)
{
    if (bytes.size() > limits::encounterBytes)
        return tl::make_unexpected(tooLarge(limits::encounterBytes));
    Result<DecodedText> text = decodeText(bytes);
    if (!text)
        return tl::make_unexpected(text.error());
    source.text = std::move(text->text);
    const std::string_view content = trimmed(source.text);
    source.isXml = content.starts_with('<');
    if (source.isXml)
        return parseXml(source.text, source.document);
    if (content.starts_with('{') || (content.starts_with('[') && rootName == "objecttypes") || content.starts_with('/'))
        return elementsFromJson(source.text, rootName, source.document);
    return failure(foundButAllowed(content.empty() ? "an empty file" : inQuotes(content),
                                   fmt::format("a Tiled {} in XML or JSON", rootName)));
}

std::string placeOf(pugi::xml_node node)
{
    for (; !node.empty(); node = node.parent()) {
        const std::string_view tag = node.name();
        const std::string name = inQuotes(node.attribute("name").value());
        if (tag == "object" || (tag == "tile" && !node.attribute("id").empty()))
            return fmt::format("{} {}", tag, excerpt(node.attribute("id").as_string(name.c_str())));
        if (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group" || tag == "tileset")
            return fmt::format("{} {}", tag == "tileset" ? tag : "layer", name);
    }
    return {};
}

} // namespace

Source::Source(std::string_view bytes, std::string fileName, std::string_view rootName)
    : file(std::move(fileName))
{
    Result<void> parsed = parse(*this, bytes, rootName);
    if (const std::string_view root = document.document_element().name(); parsed && root != rootName)
        parsed = failure(
            foundButAllowed(fmt::format("a file of the kind {}", inQuotes(root)), fmt::format("a Tiled {}", rootName)));
    if (!parsed) {
        parsed.error().file = file;
        throw Refused(parsed.error());
    }
}

Element::Element(const Source& source)
    : Element(source, source.document.document_element())
{
}

Element::Element(const Source& source, pugi::xml_node node)
    : m_source(&source)
    , m_node(node)
{
}

std::vector<Element> Element::children(std::string_view tag) const
{
    std::vector<Element> found;
    for (const pugi::xml_node node : m_node.children())
        if (node.type() == pugi::node_element && (tag.empty() || tag == node.name()))
            found.push_back({*m_source, node});
    return found;
}

std::string Element::name(const char* key) const
{
    return cutTo(raw(key), longestName);
}

std::string Element::path(const char* key) const
{
    std::string written = cutTo(raw(key), longestValue);
    if (written.empty())
        return written;
    std::ranges::replace(written, '\\', '/');
    return tidiedPath(pathBeside(m_source->file, written));
}

bool Element::flag(const char* key, bool absent) const
{
    return has(key) ? raw(key) != "0" && raw(key) != "false" : absent;
}

double Element::number(const char* key, double absent) const
{
    const std::optional<double> value = has(key) ? parseNumber(trimmed(raw(key))) : absent;
    if (!value || std::abs(*value) > largestNumber)
        refuseValue(key, "a number with a decimal point, up to a billion");
    return *value;
}

int Element::whole(const char* key, int least, int most, std::optional<int> absent) const
{
    if (!has(key) && absent)
        return *absent;
    const std::optional<double> value = parseNumber(trimmed(raw(key)));
    if (!value || !asWhole(*value) || *value < least || *value > most)
        refuseValue(key, fmt::format("a whole number from {} to {}", least, most));
    return static_cast<int>(*value);
}

Gid Element::gid(const char* key) const
{
    const std::optional<Gid> value = has(key) ? parseWhole<Gid>(trimmed(raw(key))) : 0;
    if (!value)
        refuseValue(key, "a tile's number");
    return *value;
}

std::string Element::value() const
{
    return cutTo(has("value") ? raw("value") : content(), longestValue);
}

Picture Element::picture() const
{
    const Element image = child("image");
    std::string transparent = image.name("trans");
    std::erase(transparent, '#');
    return {image.path("source"), transparent};
}

void Element::refuse(const std::string& message) const
{
    const std::ptrdiff_t offset = m_source->isXml ? m_node.offset_debug() : -1;
    Diagnostic error =
        offset >= 0 ? errorInText(m_source->text, static_cast<std::size_t>(offset), message) : errorAt({}, message);
    error.column = 0;
    error.file = m_source->file;
    error.path = placeOf(m_node);
    throw Refused(error);
}

void Element::refuseValue(const char* key, const std::string& allowed) const
{
    refuse(fmt::format("{}: {}", key, foundButAllowed(has(key) ? inQuotes(raw(key)) : "nothing", allowed)));
}

} // namespace sandtable::tiled
