#include "core/base/lists.h"
#include "core/exchange/write_back/json_outline.h"
#include "core/exchange/write_back/map_syntax.h"
#include "core/files/text/json.h"

#include <fmt/format.h>

namespace sandtable::tiled {
namespace {

std::string jsonString(const std::string& text)
{
    return dumped(Json(text));
}

// What stands between one part and the next. Tiled indents the first of an object less than the rest.
std::string separatorIn(std::string_view text, const JsonOutline& holder)
{
    return ',' + std::string(holder.parts.empty() ? "" : spaceBefore(text, holder.parts.back().start));
}

// Before the first part that `comesLater`, since Tiled keeps them sorted.
template <typename Test>
Splice insertionAmong(std::string_view text, const JsonOutline& holder, const std::string& part, Test comesLater)
{
    if (const auto later = std::ranges::find_if(holder.parts, comesLater); later != holder.parts.end())
        return {{later->start, later->start}, part + separatorIn(text, holder)};
    const std::size_t end = holder.parts.empty() ? holder.value.begin + 1 : holder.parts.back().value.end;
    return {{end, end}, (holder.parts.empty() ? "" : separatorIn(text, holder)) + part};
}

Splice memberSetting(std::string_view text, const JsonOutline& object, const std::string& key, const std::string& value)
{
    if (const JsonOutline* old = object.member(key))
        return {old->value, value};
    return insertionAmong(text, object, jsonString(key) + ':' + value,
                          [&](const JsonOutline& other) { return other.key > key; });
}

// Each goes with the comma before it or, while none before it stays, with the one after.
void addRemovals(const JsonOutline& holder, const std::vector<bool>& isRemoved, std::vector<Splice>& splices)
{
    bool isAnyKept = false;
    for (std::size_t place = 0; place < holder.parts.size(); ++place) {
        const JsonOutline& part = holder.parts[place];
        if (!isRemoved[place])
            isAnyKept = true;
        else if (isAnyKept)
            splices.push_back({{holder.parts[place - 1].value.end, part.value.end}});
        else
            splices.push_back(
                {{part.start, place + 1 < holder.parts.size() ? holder.parts[place + 1].start : part.value.end}});
    }
}

class JsonSyntax : public MapSyntax {
public:
    explicit JsonSyntax(std::string_view text)
        : m_text(text)
        , m_root(outlineOf(text))
    {
        findObjects(m_root);
    }

    const std::vector<Span>& objects() const override { return m_objects; }

    std::optional<Span> counter(std::string_view key) const override
    {
        const JsonOutline* found = m_root.member(key);
        return found != nullptr ? std::optional(found->value) : std::nullopt;
    }

    std::string blankObject() const override
    {
        return R"({"height":0, "id":0, "name":"", "rotation":0, "type":"", "visible":true, "width":0, "x":0, "y":0})";
    }

    std::vector<Splice> addAndRemove(const std::vector<Addition>& added,
                                     const std::vector<bool>& isRemoved) const override
    {
        std::vector<Splice> splices;
        std::size_t first = 0;
        for (const JsonOutline* list : m_lists) {
            const std::size_t end = first + list->parts.size();
            const std::vector<bool> own(isRemoved.begin() + static_cast<std::ptrdiff_t>(first),
                                        isRemoved.begin() + static_cast<std::ptrdiff_t>(end));
            addRemovals(*list, own, splices);
            bool followsAnother = std::ranges::count(own, false) > 0;
            for (const auto& [beside, text] : added)
                if (beside && *beside >= first && *beside < end)
                    splices.push_back({{m_objects[end - 1].end, m_objects[end - 1].end},
                                       (std::exchange(followsAnother, true) ? separatorIn(m_text, *list) : "") + text});
            first = end;
        }
        std::string onTop;
        for (const auto& [beside, text] : added)
            onTop += beside ? "" : (onTop.empty() ? "" : ", ") + text;
        if (!onTop.empty())
            splices.push_back(newLayerOf(onTop));
        return splices;
    }

    void setAttribute(std::string& object, std::string_view key, const std::string& text, bool isNumber) const override
    {
        const JsonOutline outline = outlineOf(object);
        const std::string name(key == "class" && outline.member("class") == nullptr ? "type" : key);
        object = spliced(object, {memberSetting(object, outline, name, isNumber ? text : jsonString(text))});
    }

    Splice nextStepTo(std::string_view object, const std::string& member, const Property& property,
                      bool& isDone) const override
    {
        const JsonOutline outline = outlineOf(object);
        const JsonOutline* list = outline.member("properties");
        if (list == nullptr || (object[list->value.begin] != '[' && object[list->value.begin] != '{'))
            return memberSetting(object, outline, "properties", "[]");
        const bool isPlain =
            property.type == "int" || property.type == "float" || property.type == "bool" || property.type == "object";
        const std::string value = isPlain ? property.text : jsonString(property.text);
        std::vector<std::string> path = collected(property.holders, &Holder::name);
        path.push_back(member);
        const JsonOutline* owner = list;
        if (object[list->value.begin] == '[') {
            const std::string type = property.holders.empty() ? property.type : "class";
            const std::string& custom =
                property.holders.empty() ? property.enumName : property.holders.front().className;
            const auto entry = std::ranges::find(list->parts, path.front(),
                                                 [&](const JsonOutline& any) { return nameOf(object, any); });
            if (entry == list->parts.end())
                return insertionAmong(
                    object, *list,
                    fmt::format(R"({{"name":{}, {}"type":{}, "value":0}})", jsonString(path.front()),
                                custom.empty() ? "" : fmt::format(R"("propertytype":{}, )", jsonString(custom)),
                                jsonString(type)),
                    [&](const JsonOutline& other) { return nameOf(object, other) > path.front(); });
            if (entry->member("type") != nullptr && stringIn(object, entry->member("type")) != type)
                return memberSetting(object, *entry, "type", jsonString(type));
            owner = &*entry;
            path.front() = "value";
        }
        for (const std::string& key : std::span(path).first(path.size() - 1)) {
            const JsonOutline* inner = owner->member(key);
            if (inner == nullptr || object[inner->value.begin] != '{')
                return memberSetting(object, *owner, key, "{}");
            owner = inner;
        }
        isDone = true;
        return memberSetting(object, *owner, path.back(), value);
    }

    void removeProperty(std::string& object, const std::string& name) const override
    {
        const JsonOutline outline = outlineOf(object);
        const JsonOutline* list = outline.member("properties");
        std::vector<bool> isRemoved;
        for (const JsonOutline& property : list != nullptr ? list->parts : std::vector<JsonOutline>())
            isRemoved.push_back(nameOf(object, property) == name);
        std::vector<Splice> splices;
        if (list != nullptr)
            addRemovals(*list, isRemoved, splices);
        object = spliced(object, splices);
    }

private:
    // Before Tiled 1.2, properties were the members of an object.
    static std::string nameOf(std::string_view text, const JsonOutline& property)
    {
        return property.start == property.value.begin ? stringIn(text, property.member("name")) : property.key;
    }

    void findObjects(const JsonOutline& parent)
    {
        const JsonOutline* layers = parent.member("layers");
        for (const JsonOutline& layer : layers != nullptr ? std::span(layers->parts) : std::span<const JsonOutline>()) {
            const std::string kind = stringIn(m_text, layer.member("type"));
            if (kind == "group")
                findObjects(layer);
            if (kind != "objectgroup" || layer.member("objects") == nullptr)
                continue;
            m_lists.push_back(layer.member("objects"));
            for (const JsonOutline& object : m_lists.back()->parts)
                m_objects.push_back(object.value);
        }
    }

    Splice newLayerOf(const std::string& objects) const
    {
        const std::optional<Span> id = counter("nextlayerid");
        const std::string layer = fmt::format(
            R"({{"draworder":"topdown", {}"name":"{}", "objects":[{}], "opacity":1, "type":"objectgroup", "visible":true, "x":0, "y":0}})",
            id ? fmt::format(R"("id":{}, )", id->in(m_text)) : "", newLayerName, objects);
        const JsonOutline* layers = m_root.member("layers");
        if (layers == nullptr || m_text[layers->value.begin] != '[')
            return memberSetting(m_text, m_root, "layers", '[' + layer + ']');
        return insertionAmong(m_text, *layers, layer, [](const JsonOutline&) { return false; });
    }

    std::string_view m_text;
    JsonOutline m_root;
    std::vector<const JsonOutline*> m_lists;
    std::vector<Span> m_objects;
};

} // namespace

std::unique_ptr<MapSyntax> jsonSyntaxOf(std::string_view text)
{
    return std::make_unique<JsonSyntax>(text);
}

} // namespace sandtable::tiled
