#pragma once

#include "core/exchange/sync/splice.h"
#include "core/exchange/tiled/map.h"

namespace sandtable::tiled {

/// Finds objects in the text of a map, and changes the text of one, in the layout that the file already has. The map
/// must have been read without a fault.
class MapSyntax {
public:
    virtual ~MapSyntax() = default;

    /// In the order of the file.
    virtual const std::vector<Span>& objects() const = 0;
    struct Addition {
        /// It goes last in the layer of that object or, with none, in a new layer on top.
        std::optional<std::size_t> beside;
        std::string text;
    };
    virtual std::vector<Splice> addAndRemove(const std::vector<Addition>& added,
                                             const std::vector<bool>& isRemoved) const = 0;
    /// `nextobjectid` or `nextlayerid`. Empty if the map has none.
    virtual std::optional<Span> counter(std::string_view key) const = 0;

    // These take and change the text of one object.
    virtual std::string blankObject() const = 0;
    /// The key `class` stands for whichever of `class` and `type` the object has.
    virtual void setAttribute(std::string& object, std::string_view key, const std::string& text,
                              bool isNumber) const = 0;
    /// Makes one more of the things that hold the property, or at last sets it. Its text is as the file stores it.
    virtual Splice nextStepTo(std::string_view object, const std::string& member, const Property& property,
                              bool& isDone) const = 0;
    /// Of its own, by its outermost name.
    virtual void removeProperty(std::string& object, const std::string& name) const = 0;
};

inline constexpr auto newLayerName = "units";

/// The text must outlive them.
std::unique_ptr<MapSyntax> xmlSyntaxOf(std::string_view text);
std::unique_ptr<MapSyntax> jsonSyntaxOf(std::string_view text);

} // namespace sandtable::tiled
