#pragma once

#include "core/base/diagnostic.h"
#include "core/exchange/tiled/map.h"

#include <pugixml.hpp>

#include <exception>

// Private to the Tiled reader. A JSON file is turned into the elements of its XML twin, so that one reader serves both.
namespace sandtable::tiled {

/// Ends a read from any depth. It never leaves readTiledMap.
struct Refused : std::exception {
    explicit Refused(Diagnostic cause)
        : diagnostic(std::move(cause))
    {
    }

    Diagnostic diagnostic;
};

/// A parsed map, tileset or template.
struct Source {
    /// `file` is counted from the map's folder, and empty for the map. Refuses a root that is not `rootName`.
    Source(std::string_view bytes, std::string file, std::string_view rootName);

    std::string file;
    std::string text;
    bool isXml = false;
    pugi::xml_document document;
};

/// Fills the document from one of Tiled's JSON files, whose root is `rootName` if it does not say.
Result<void> elementsFromJson(std::string_view text, std::string_view rootName, pugi::xml_document& document);

/// An element whose attributes are checked as they are read. One that is not there has none.
class Element {
public:
    explicit Element(const Source& source);

    bool exists() const { return !m_node.empty(); }
    std::string_view tag() const { return m_node.name(); }
    std::string_view content() const { return m_node.text().get(); }
    Element child(const char* tag) const { return {*m_source, m_node.child(tag)}; }
    /// Those with that tag, or all.
    std::vector<Element> children(std::string_view tag = {}) const;

    bool has(const char* key) const { return !m_node.attribute(key).empty(); }
    std::string_view raw(const char* key) const { return m_node.attribute(key).value(); }
    /// Cut to the length that an encounter allows a name.
    std::string name(const char* key) const;
    /// `class` in Tiled 1.9, and `type` before and since.
    std::string className() const { return raw("class").empty() ? name("type") : name("class"); }
    /// Of a property.
    std::string value() const;
    /// A file that it names, counted from the map's folder.
    std::string path(const char* key) const;
    bool flag(const char* key, bool absent) const;
    double number(const char* key, double absent = 0) const;
    /// With no `absent`, it is required.
    int whole(const char* key, int least, int most, std::optional<int> absent = {}) const;
    Gid gid(const char* key) const;
    /// Of its `image` child.
    Picture picture() const;

    /// Names the element's place and, in XML, its line.
    [[noreturn]] void refuse(const std::string& message) const;

private:
    Element(const Source& source, pugi::xml_node node);

    [[noreturn]] void refuseValue(const char* key, const std::string& allowed) const;

    const Source* m_source;
    pugi::xml_node m_node;
};

/// The tiles that a `data` or a `chunk` element holds, which must be exactly width x height. `data` says how they are
/// encoded.
std::vector<Gid> readCells(const Element& data, const Element& holder, int width, int height);

class PropertyReader;

Tileset readTileset(const Element& element, PropertyReader& properties);
/// Only what the element has is changed, since the rest may come from a template.
void readShapeInto(const Element& element, Object& object);

/// The farthest that anything may be from the origin, in pixels or in cells.
inline constexpr int farthest = 1'000'000;

} // namespace sandtable::tiled
