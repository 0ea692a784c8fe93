#include "core/exchange/write_back/object_editor.h"

#include "core/base/strings.h"
#include "core/editing/stand_in_types.h"
#include "core/exchange/sheets/columns.h"
#include "core/exchange/tiled/footprint.h"
#include "core/exchange/tiled/guess.h"
#include "core/model/fields.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable::tiled {
namespace {

std::string pixelsText(double pixels)
{
    return fmt::format("{:.12g}", pixels + 0.0);
}

Tile cellIn(const std::string& fact)
{
    return clampedOrigin(std::get<Tile>(parseValue(*findField(unitFields(), "at"), fact).value_or(Tile())));
}

std::string sideOf(const ObjectUnit& unit)
{
    return sandtable::toText(unit.stated.at("side"));
}

std::string outermostName(const std::string& name, const Property& property)
{
    return property.holders.empty() ? name : property.holders.front().name;
}

// For a field that no object of the map has.
Property newPropertyFor(const std::string& key, const std::string& fact)
{
    const FieldInfo* field = typeFieldFor(key);
    if (field != nullptr && isNumeric(*field))
        return {{}, "int"};
    if (key == "story.file" || (key == "sprite" && fact.find('.') != std::string::npos))
        return {{}, "file"};
    return {{}, field != nullptr && field->kind == FieldKind::Flag ? "bool" : "string"};
}

} // namespace

ObjectEditor::ObjectEditor(std::string_view text, const Map& map, std::span<const ObjectUnit> units, Mapping& mapping)
    : m_text(text)
    , m_map(map)
    , m_units(units)
    , m_mapping(mapping)
    , m_syntax(trimmed(text).starts_with('<') ? xmlSyntaxOf(text) : jsonSyntaxOf(text))
    , m_isRemoved(m_syntax->objects().size())
{
    if (const std::optional<Span> counter = m_syntax->counter("nextobjectid"))
        m_nextId = std::max(1, parseWhole<int>(counter->in(text)).value_or(1));
    for (const Layer& layer : map.layers)
        for (const Object& object : layer.objects)
            m_nextId = std::max(m_nextId, std::int64_t{parseWhole<int>(object.id).value_or(0)} + 1);
}

void ObjectEditor::change(const ObjectUnit& unit, const std::string& key, const std::string& fact)
{
    set(m_changed.try_emplace(unit.place, m_syntax->objects().at(unit.place).in(m_text)).first->second, unit, key,
        fact);
}

void ObjectEditor::remove(const ObjectUnit& unit)
{
    m_isRemoved.at(unit.place) = true;
}

void ObjectEditor::place(std::string& object, Vector from, Vector to) const
{
    if (to.x != from.x)
        m_syntax->setAttribute(object, "x", pixelsText(to.x), true);
    if (to.y != from.y)
        m_syntax->setAttribute(object, "y", pixelsText(to.y), true);
}

void ObjectEditor::set(std::string& object, const ObjectUnit& like, const std::string& key, const std::string& fact)
{
    if (key == "at")
        place(object, like.object->at,
              like.object->at
                  + pixelsBetween(m_map, std::get<Tile>(like.stated.at("at")) + m_map.origin, cellIn(fact)));
    else if (key == "type")
        setType(object, like, fact);
    else if (key == "name" && !like.propertyOf.contains(key) && like.typeSource != TypeSource::Name)
        m_syntax->setAttribute(object, "name", fact, false);
    else
        setField(object, like, key, fact);
}

// In the spelling of any object that has that type already, since the game may mind about case.
void ObjectEditor::setType(std::string& object, const ObjectUnit& like, const std::string& type)
{
    const auto peer = std::ranges::find_if(m_units, [&](const ObjectUnit& other) {
        return other.unit.type == type && other.typeSource == like.typeSource;
    });
    if (like.typeSource == TypeSource::Name && !type.empty()) {
        m_syntax->setAttribute(object, "name", peer != m_units.end() ? peer->object->name : type, false);
    } else if (like.typeSource == TypeSource::Class && !like.object->className.empty() && !type.empty()) {
        const std::string className = peer != m_units.end() ? classOf(m_map, *peer->layer, *peer->object) : type;
        m_syntax->setAttribute(object, "class", className, false);
        m_mapping.objects.emplace(className, toText(Role{Role::Kind::Unit, sideOf(like)}));
        if (roleOf(m_mapping, className).name != sideOf(like) && !like.propertyOf.contains("side"))
            setField(object, like, "side", sideOf(like));
    } else {
        setProperty(object, "unitType", {type});
    }
}

void ObjectEditor::setField(std::string& object, const ObjectUnit& like, const std::string& key,
                            const std::string& fact) const
{
    const auto peer =
        std::ranges::find_if(m_units, [&](const ObjectUnit& other) { return other.propertyOf.contains(key); });
    const ObjectUnit* model = like.propertyOf.contains(key) ? &like : (peer != m_units.end() ? &*peer : nullptr);
    const std::string name = model != nullptr ? model->propertyOf.at(key)
                                              : key.substr(key.starts_with(statsPrefix) ? statsPrefix.size() : 0);
    Property property = model != nullptr ? model->object->properties.at(name) : newPropertyFor(key, fact);
    std::string text = fact;
    // The map may say "enemy" for foes.
    for (const ObjectUnit& other : key == "side" ? m_units : std::span<const ObjectUnit>())
        if (other.propertyOf.contains(key) && sideOf(other) == fact)
            text = textIn(other.object->properties, other.propertyOf.at(key));
    property.text = storedText(property, text);
    if ((property.type == "int" || property.type == "object") && !parseWhole<std::int32_t>(property.text))
        property.type = "float";
    if ((property.type == "float" && !parseNumber(property.text))
        || (property.type == "bool" && text != "true" && text != "false"))
        property = {text, "string", {}, property.holders};
    setProperty(object, name, property);
}

std::string ObjectEditor::storedText(const Property& property, const std::string& text) const
{
    const auto known = m_map.enums.find(property.enumName);
    if (known == m_map.enums.end())
        return text;
    const std::vector<std::string>& names = known->second.values;
    const bool holdsFlags = known->second.holdsFlags;
    std::uint32_t number = 0;
    std::vector<std::string> spelt;
    for (const std::string& word : holdsFlags ? splitAt(text, ',') : std::vector{text}) {
        const auto found = std::ranges::find_if(names, [&](const std::string& name) {
            return squashed(name) == squashed(word) || sideIn({{"side", {name}}}) == word;
        });
        const auto place = static_cast<std::uint32_t>(found - names.begin());
        if (found == names.end() || (holdsFlags && place >= 31))
            return text;
        number |= holdsFlags ? 1U << place : place;
        spelt.push_back(*found);
    }
    return property.type == "int" ? std::to_string(number) : fmt::format("{}", fmt::join(spelt, ","));
}

void ObjectEditor::setProperty(std::string& object, const std::string& name, const Property& property) const
{
    std::size_t prefix = 0;
    for (const Holder& holder : property.holders)
        prefix += holder.name.size() + 1;
    // Two steps for each thing that holds it are always enough.
    bool isDone = false;
    for (std::size_t step = 0; !isDone && step < 2 * property.holders.size() + 4; ++step)
        object = spliced(object, {m_syntax->nextStepTo(object, name.substr(prefix), property, isDone)});
}

// One of another type will do only if no picture or template would show it as that type.
const ObjectUnit* ObjectEditor::modelFor(const std::string& side, const std::string& type) const
{
    const ObjectUnit* best = nullptr;
    for (const ObjectUnit& unit : m_units) {
        const bool isPlain =
            unit.object->gid == 0 && !unit.object->hasTemplate && unit.typeSource != TypeSource::Mapping;
        if (sideOf(unit) == side && unit.unit.type == type)
            return &unit;
        if (sideOf(unit) == side && isPlain && best == nullptr)
            best = &unit;
    }
    return best;
}

// The game may need what all its units of that class have, but not one's loot or its own id.
std::string ObjectEditor::copyOf(const ObjectUnit& model, const Facts& facts, Facts& kept) const
{
    std::string object(m_syntax->objects().at(model.place).in(m_text));
    const std::string className = classOf(m_map, *model.layer, *model.object);
    for (const auto& [name, property] : model.object->properties) {
        const bool isUsual = std::ranges::all_of(m_units, [&, &wanted = name](const ObjectUnit& other) {
            return other.object->properties.contains(wanted)
                || classOf(m_map, *other.layer, *other.object) != className;
        });
        const bool isParticular = name == "id" || (asciiLower(name) == "patrol" && !facts.contains("patrol"));
        const std::size_t length = object.size();
        if (isParticular || (!isUsual && name != "unitType" && !namesSide(name)))
            m_syntax->removeProperty(object, outermostName(name, property));
        // What comes from a template or a class cannot be taken off.
        for (const auto& [key, source] : model.propertyOf)
            if (source == name && object.size() < length)
                kept.erase(key);
    }
    return object;
}

std::string ObjectEditor::newBox(const Layer& layer, const Facts& facts)
{
    const std::string side = factIn(facts, "side");
    const bool isUsualSide = side == partySide || side == foesSide;
    const std::string className = isUsualSide ? side : "unit";
    const Object box = boxOnCell(m_map, layer, cellIn(factIn(facts, "at")));
    std::string object = m_syntax->blankObject();
    m_syntax->setAttribute(object, "name", factIn(facts, "type"), false);
    m_syntax->setAttribute(object, "class", className, false);
    m_syntax->setAttribute(object, "width", pixelsText(box.size.x), true);
    m_syntax->setAttribute(object, "height", pixelsText(box.size.y), true);
    place(object, {}, box.at);
    m_mapping.objects.emplace(className, toText(Role{Role::Kind::Unit, isUsualSide ? side : std::string(foesSide)}));
    if (!facts.contains("type"))
        setProperty(object, "unitType", {});
    if (!isUsualSide)
        setProperty(object, "side", {side});
    return object;
}

std::string ObjectEditor::add(const Facts& facts, const std::function<std::string(const std::string& key)>& fallBack)
{
    const ObjectUnit* model = modelFor(factIn(facts, "side"), factIn(facts, "type"));
    const ObjectUnit* beside = model != nullptr || m_units.empty() ? model : &m_units.back();
    Facts models =
        model != nullptr ? factsOf(m_map, *model) : Facts{{"at", factIn(facts, "at")}, {"type", factIn(facts, "type")}};
    std::string object =
        model != nullptr ? copyOf(*model, facts, models) : newBox(beside != nullptr ? *beside->layer : Layer(), facts);
    const ObjectUnit bare{.typeSource = TypeSource::Name};
    const ObjectUnit& like = model != nullptr ? *model : bare;
    Facts wanted = facts;
    wanted.erase("side");
    for (const auto& [key, fact] : models)
        if (const std::string own = fallBack(key); !own.empty() && key != "side")
            wanted.emplace(key, own);
    // A name such as Orc 3 is only the editor's way to tell them apart.
    if (!models.contains("name")
        && squashed(withoutNumber(factIn(wanted, "name"))) == squashed(withoutNumber(factIn(facts, "type"))))
        wanted.erase("name");
    wanted.emplace("type", "");
    for (const auto& [key, fact] : wanted) {
        const bool isCopied = fact == factIn(models, key) && (!like.propertyOf.contains(key) || !facts.contains(key));
        if (!isCopied)
            set(object, like, key, fact);
    }
    std::string id = std::to_string(m_nextId++);
    m_syntax->setAttribute(object, "id", id, true);
    m_added.push_back({beside != nullptr ? std::optional(beside->place) : std::nullopt, std::move(object)});
    return id;
}

std::vector<Splice> ObjectEditor::splices() const
{
    std::vector<Splice> splices = m_syntax->addAndRemove(m_added, m_isRemoved);
    for (const auto& [place, object] : m_changed)
        splices.push_back({m_syntax->objects()[place], object});
    if (const std::optional<Span> counter = m_syntax->counter("nextobjectid"); counter && !m_added.empty())
        splices.push_back({*counter, std::to_string(m_nextId)});
    if (const std::optional<Span> counter = m_syntax->counter("nextlayerid");
        counter && !m_added.empty() && m_units.empty())
        splices.push_back(
            {*counter, std::to_string(std::int64_t{parseWhole<int>(counter->in(m_text)).value_or(0)} + 1)});
    return splices;
}

} // namespace sandtable::tiled
