#include "core/base/strings.h"
#include "core/exchange/tiled/export.h"
#include "core/exchange/write_back/map_syntax.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>

// The XML library says only where an element begins, so its tags and its end are found here.
namespace sandtable::tiled {
namespace {

using XmlNode = pugi::xml_node;

std::size_t beginOf(XmlNode node)
{
    return static_cast<std::size_t>(node.offset_debug()) - 1;
}

std::size_t past(std::string_view text, std::string_view mark, std::size_t from)
{
    return std::min(text.find(mark, from), text.size() - mark.size()) + mark.size();
}

std::size_t endOfTag(std::string_view text, std::size_t begin)
{
    for (const auto& [open, close] : {std::pair{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}})
        if (text.substr(begin).starts_with(open))
            return past(text, close, begin + 2);
    std::size_t at = text.find_first_of("\"'>", begin);
    while (at != std::string_view::npos && text[at] != '>')
        at = text.find_first_of("\"'>", past(text, text.substr(at, 1), at + 1));
    return std::min(at, text.size() - 1) + 1;
}

Span spanOf(std::string_view text, XmlNode node)
{
    Span span{beginOf(node), beginOf(node)};
    int depth = 0;
    do {
        const std::size_t tag = text.find('<', span.end);
        if (tag == std::string_view::npos || tag + 1 == text.size())
            break;
        span.end = endOfTag(text, tag);
        if (text[tag + 1] == '/')
            --depth;
        else if (text[tag + 1] != '!' && text[tag + 1] != '?' && text[span.end - 2] != '/')
            ++depth;
    } while (depth > 0);
    return span;
}

// Inside its quotes.
std::optional<Span> attributeOf(std::string_view text, XmlNode node, std::string_view key)
{
    std::size_t at = beginOf(node);
    for (const pugi::xml_attribute attribute : node.attributes()) {
        const std::size_t quote = text.find_first_of("\"'", at);
        at = past(text, text.substr(quote, 1), quote + 1);
        if (key == attribute.name())
            return Span{quote + 1, at - 1};
    }
    return std::nullopt;
}

std::string escapedForXml(const std::string& text, char quote = '"')
{
    std::string escaped;
    for (const char letter : fitForXml(text)) {
        constexpr std::string_view named = "&<>\"";
        constexpr std::array names{"&amp;", "&lt;", "&gt;", "&quot;"};
        if (const std::size_t place = named.find(letter); place != std::string_view::npos)
            escaped += names[place];
        else if (letter == quote || letter == '\n' || letter == '\r' || letter == '\t')
            escaped += fmt::format("&#{};", int{letter});
        else
            escaped += letter;
    }
    return escaped;
}

Splice settingOf(std::string_view text, XmlNode node, std::string_view key, const std::string& value)
{
    if (const std::optional<Span> old = attributeOf(text, node, key))
        return {*old, escapedForXml(value, text[old->end])};
    // In Tiled's order, a name and a class come before the place.
    const std::optional<Span> id = key == "name" || key == "type"
        ? attributeOf(text, node, key == "type" && !node.attribute("name").empty() ? "name" : "id")
        : std::nullopt;
    const std::size_t end =
        id ? id->end + 1 : text.find_last_not_of("/> \t\r\n", endOfTag(text, beginOf(node)) - 1) + 1;
    return {{end, end}, fmt::format(R"( {}="{}")", key, escapedForXml(value))};
}

struct Parsed {
    explicit Parsed(std::string_view text)
    {
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    }
    XmlNode root() const { return document.document_element(); }

    pugi::xml_document document;
};

class XmlSyntax : public MapSyntax {
public:
    explicit XmlSyntax(std::string_view text)
        : m_text(text)
        , m_parsed(text)
    {
        findObjects(m_parsed.root());
        const XmlNode first = m_parsed.root().find_child([](XmlNode any) { return any.type() == pugi::node_element; });
        m_layerBreak = first.empty() ? "" : lastLineOf(spaceBefore(text, beginOf(first)));
        m_step = m_layerBreak.substr(m_layerBreak.find_last_of("\r\n") + 1);
        m_objectBreak =
            m_objects.empty() ? m_layerBreak + m_step : lastLineOf(spaceBefore(text, m_objects.front().begin));
    }

    const std::vector<Span>& objects() const override { return m_objects; }
    std::optional<Span> counter(std::string_view key) const override
    {
        return attributeOf(m_text, m_parsed.root(), key);
    }
    std::string blankObject() const override { return R"(<object id="0" x="0" y="0" width="0" height="0"/>)"; }

    std::vector<Splice> addAndRemove(const std::vector<Addition>& added,
                                     const std::vector<bool>& isRemoved) const override
    {
        std::vector<Splice> splices;
        for (std::size_t place = 0; place < isRemoved.size(); ++place)
            if (isRemoved[place])
                splices.push_back(removalOf(m_text, m_objects[place]));
        std::string onTop;
        for (const auto& [beside, text] : added) {
            if (!beside) {
                onTop += m_layerBreak + m_step + text;
                continue;
            }
            const Span last = m_objects[m_lastOfLayer[*beside]];
            splices.push_back({{last.end, last.end}, lastLineOf(spaceBefore(m_text, last.begin)) + text});
        }
        if (!onTop.empty())
            splices.push_back(newLayerOf(onTop));
        return splices;
    }

    void setAttribute(std::string& object, std::string_view key, const std::string& text,
                      bool /*isNumber*/) const override
    {
        const Parsed parsed(object);
        const bool isType = key == "class" && parsed.root().attribute("class").empty();
        object = spliced(object, {settingOf(object, parsed.root(), isType ? "type" : key, text)});
    }

    Splice nextStepTo(std::string_view object, const std::string& member, const Property& property,
                      bool& isDone) const override
    {
        const Parsed parsed(object);
        return nextStepFrom(object, parsed.root(), member, property, isDone);
    }

    void removeProperty(std::string& object, const std::string& name) const override
    {
        const Parsed parsed(object);
        const XmlNode list = parsed.root().child("properties");
        if (const XmlNode property = list.find_child_by_attribute("property", "name", name.c_str()); !property.empty())
            object = spliced(
                object, {removalOf(object, spanOf(object, list.first_child() == list.last_child() ? list : property))});
    }

private:
    static std::string lastLineOf(std::string_view space)
    {
        const std::size_t end = space.find_last_of("\r\n");
        if (end == std::string_view::npos)
            return {};
        return std::string(space.substr(end > 0 && space.substr(end - 1, 2) == "\r\n" ? end - 1 : end));
    }

    static Splice removalOf(std::string_view text, Span span)
    {
        return {{span.begin - lastLineOf(spaceBefore(text, span.begin)).size(), span.end}};
    }

    void findObjects(XmlNode parent)
    {
        for (const XmlNode layer : parent.children()) {
            if (std::string_view(layer.name()) == "group")
                findObjects(layer);
            if (std::string_view(layer.name()) != "objectgroup")
                continue;
            for (const XmlNode object : layer.children("object"))
                m_objects.push_back(spanOf(m_text, object));
            m_lastOfLayer.resize(m_objects.size(), m_objects.size() - 1);
        }
    }

    Splice newLayerOf(const std::string& objects) const
    {
        const std::size_t close = m_text.rfind("</", spanOf(m_text, m_parsed.root()).end - 1);
        const std::size_t end = close - spaceBefore(m_text, close).size();
        const std::optional<Span> id = counter("nextlayerid");
        return {{end, end},
                fmt::format(R"({0}<objectgroup{1} name="{2}">{3}{0}</objectgroup>)", m_layerBreak,
                            id ? fmt::format(R"( id="{}")", escapedForXml(std::string(id->in(m_text)))) : "",
                            newLayerName, objects)};
    }

    // As the first child, or before the first whose name comes later, which is how Tiled sorts them.
    Splice insertionInto(std::string_view object, XmlNode parent, const std::string& name,
                         const std::string& element) const
    {
        const std::string own = beginOf(parent) == 0 ? m_objectBreak : lastLineOf(spaceBefore(object, beginOf(parent)));
        const std::string inner = own.empty() ? own : own + m_step;
        std::size_t at = endOfTag(object, beginOf(parent));
        if (object[at - 2] == '/')
            return {{at - 2, at}, fmt::format(">{}{}{}</{}>", inner, element, own, parent.name())};
        for (const XmlNode sibling : parent.children("property"))
            if (sibling.attribute("name").value() < name)
                at = spanOf(object, sibling).end;
        return {{at, at}, inner + element};
    }

    Splice nextStepFrom(std::string_view object, XmlNode owner, const std::string& member, const Property& property,
                        bool& isDone) const
    {
        const auto attribute = [](const char* key, const std::string& value) {
            return value.empty() ? value : fmt::format(R"( {}="{}")", key, escapedForXml(value));
        };
        for (std::size_t depth = 0;; ++depth) {
            const XmlNode list = owner.child("properties");
            if (list.empty())
                return insertionInto(object, owner, {}, "<properties/>");
            isDone = depth == property.holders.size();
            const std::string name = fitForXml(isDone ? member : property.holders[depth].name);
            owner = list.find_child_by_attribute("property", "name", name.c_str());
            const std::string start = fmt::format(R"(<property name="{}")", escapedForXml(name));
            if (!isDone && owner.empty())
                return insertionInto(object, list, name,
                                     start + attribute("type", "class")
                                         + attribute("propertytype", property.holders[depth].className) + "/>");
            if (!isDone)
                continue;
            const std::string type = property.type == "string" ? "" : property.type;
            const std::string element =
                fmt::format(R"({}{}{} value="{}"/>)", start, attribute("type", type),
                            attribute("propertytype", property.enumName), escapedForXml(property.text));
            if (owner.empty())
                return insertionInto(object, list, name, element);
            const bool isAlike =
                !owner.attribute("value").empty() && owner.attribute("type").as_string("string") == property.type;
            return isAlike ? settingOf(object, owner, "value", property.text) : Splice{spanOf(object, owner), element};
        }
    }

    std::string_view m_text;
    Parsed m_parsed;
    std::vector<Span> m_objects;
    /// By object.
    std::vector<std::size_t> m_lastOfLayer;
    /// What comes before a layer and before an object, and one level of indentation.
    std::string m_layerBreak;
    std::string m_objectBreak;
    std::string m_step;
};

} // namespace

std::unique_ptr<MapSyntax> xmlSyntaxOf(std::string_view text)
{
    return std::make_unique<XmlSyntax>(text);
}

} // namespace sandtable::tiled
