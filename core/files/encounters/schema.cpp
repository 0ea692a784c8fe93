#include "core/files/encounters/schema.h"

#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/json.h"
#include "core/model/brief.h"
#include "core/model/limits.h"
#include "core/model/owner.h"
#include "core/model/variant_fields.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view dialect = "http://json-schema.org/draft-07/schema#";

OutJson ranged(std::string_view type, double least, double most)
{
    return {{"type", type}, {"minimum", numberJson(least)}, {"maximum", numberJson(most)}};
}

OutJson arrayOf(OutJson item, double most)
{
    return {{"type", "array"}, {"items", std::move(item)}, {"maxItems", numberJson(most)}};
}

OutJson anyOf(const std::vector<OutJson>& forms)
{
    return {{"anyOf", forms}};
}

OutJson referenceTo(std::string_view definition)
{
    return {{"$ref", fmt::format("#/definitions/{}", definition)}};
}

OutJson described(std::string_view description, const OutJson& schema)
{
    OutJson json{{"description", description}};
    json.update(schema);
    return json;
}

// Sandtable only warns of an unknown key, and an editor shows a schema's complaint as a warning too.
OutJson closedObject()
{
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", OutJson::object()}};
}

OutJson tileSchema()
{
    OutJson tile = arrayOf({{"type", "integer"}}, 2);
    tile["minItems"] = 2;
    return tile;
}

OutJson shapeOf(const FieldInfo& field);

OutJson recordsSchema(const FieldInfo& field)
{
    const RecordShape& shape = *field.shape;
    const OutJson text{{"type", "string"}};
    if (shape.holdsParts)
        return anyOf({arrayOf(referenceTo(shape.noun), field.max), referenceTo(shape.noun), text});
    if (shape.members.empty())
        return {{"type", {"array", "string"}}, {"items", text}};
    const auto names = collected(shape.kinds, [](const RecordKind& kind) { return kind.usual.name; });
    const OutJson name = names.empty() ? text : OutJson{{"enum", names}};

    OutJson entry = closedObject();
    entry["properties"][std::string(shape.name.key)] = name;
    for (const FieldInfo& member : shape.members)
        entry["properties"][std::string(member.key)] = shapeOf(member);
    entry["required"] = {shape.name.key};
    if (names.empty())
        return anyOf({text, entry, OutJson{{"type", "array"}, {"items", anyOf({text, entry})}}});
    OutJson typed = text;
    if (std::ranges::all_of(shape.members, [](const FieldInfo& member) { return member.kind <= FieldKind::Number; }))
        typed["pattern"] =
            fmt::format("^( *({})( +x?[0-9.]+){{0,{}}} *(,|$))+$", fmt::join(names, "|"), shape.members.size());
    OutJson list = arrayOf(anyOf({name, typed, entry}), static_cast<double>(names.size()));
    list["minItems"] = shape.ifEmpty.empty() ? 0 : 1;
    return field.choices.empty() ? anyOf({list, typed, entry})
                                 : anyOf({OutJson{{"enum", field.choices}}, list, typed, entry});
}

OutJson shapeOf(const FieldInfo& field)
{
    switch (field.kind) {
    case FieldKind::Whole:
        return ranged("integer", field.min, field.max);
    case FieldKind::Number:
        return ranged("number", field.min, field.max);
    case FieldKind::Text:
        return {{"type", "string"}, {"minLength", numberJson(field.min)}, {"maxLength", numberJson(field.max)}};
    case FieldKind::Choice:
        return {{"enum", field.choices}};
    case FieldKind::Position:
        return tileSchema();
    case FieldKind::Flag:
        return {{"type", "boolean"}};
    case FieldKind::Route:
        return arrayOf(tileSchema(), field.max);
    case FieldKind::List:
        return arrayOf({{"type", "integer"}, {"minimum", 0}}, field.max);
    case FieldKind::Table:
        return {{"type", "object"},
                {"additionalProperties", {{"type", {"number", "string", "boolean"}}}},
                {"maxProperties", numberJson(field.max)}};
    case FieldKind::Records:
        return recordsSchema(field);
    }
    return {};
}

// Null where there is nothing worth offering.
OutJson defaultOf(const FieldInfo& field)
{
    return std::visit(Overloaded{
                          [](const std::string& text) { return text.empty() ? OutJson() : OutJson(text); },
                          [](std::int64_t whole) { return OutJson(whole); },
                          [](double number) { return numberJson(number); },
                          [](bool flag) { return OutJson(flag); },
                          [](const auto&) { return OutJson(); },
                      },
                      field.initial);
}

OutJson fieldSchema(const FieldInfo& field, const Owner& owner)
{
    const std::string_view clock = field.usedBy == UsedBy::Turns ? " Only in turns." : " Only in real time.";
    OutJson schema{
        {"title", field.unit.empty() ? std::string(field.label) : fmt::format("{} ({})", field.label, field.unit)},
        {"description", fmt::format("{}{}", field.help, field.usedBy == UsedBy::Both ? "" : clock)}};
    schema.update(shapeOf(field));
    const bool variesBySide = owner.kind == Owner::Kind::UnitType && dependsOnSide(field.key);
    if (OutJson initial = defaultOf(field); !initial.is_null() && !variesBySide && isAllowed(field, field.initial))
        schema["default"] = std::move(initial);
    return schema;
}

// The schema of a dotted key, with the objects on the way to it made as needed.
OutJson& propertyAt(OutJson& object, std::string_view key)
{
    const std::size_t dot = key.find('.');
    OutJson& property = object["properties"][std::string(key.substr(0, dot))];
    if (dot == std::string_view::npos)
        return property;
    if (property.is_null())
        property = closedObject();
    return propertyAt(property, key.substr(dot + 1));
}

void addFields(OutJson& object, const Owner& owner)
{
    for (const FieldInfo* field : fixedFieldsOf(owner))
        propertyAt(object, field->key) = fieldSchema(*field, owner);
    propertyAt(object, "notes") = {{"description", "Kept and never used, as are a sheet's other columns."}};
}

OutJson partSchema(const RecordShape& shape)
{
    OutJson part = closedObject();
    const auto names = collected(shape.kinds, [](const RecordKind& kind) { return kind.usual.name; });
    propertyAt(part, shape.name.key) = names.empty() ? fieldSchema(shape.name, {}) : OutJson{{"enum", names}};
    for (const FieldInfo& member : shape.members) {
        OutJson& property = propertyAt(part, member.key) = fieldSchema(member, {});
        if (member.isFormula)
            property["type"] = {"string", "number"};
        if (holdsAnyValues(member))
            property["additionalProperties"]["type"].push_back("array");
    }
    part["required"] = {shape.name.key};
    return part;
}

OutJson unitTypeSchema()
{
    OutJson type = closedObject();
    addFields(type, Owner::ofType({}));
    const FieldInfo& ownStat = extraStatField("own");
    propertyAt(type, "stats")["additionalProperties"] = described(ownStat.help, shapeOf(ownStat));
    return type;
}

OutJson unitSchema()
{
    OutJson unit = closedObject();
    propertyAt(unit, "id") = described("Names the unit in commands and events. No two may share one.",
                                       {{"type", "string"}, {"minLength", 1}});
    propertyAt(unit, "type") = described("The unit type that its other fields come from.", {{"type", "string"}});
    const OutJson type = unitTypeSchema();
    for (const auto& property : type["properties"].items())
        propertyAt(unit, property.key()) = referenceTo("unitType/properties/" + property.key());
    unit["required"] = {"id"};
    unit["if"] = {{"required", {"type"}}};
    unit["else"] = {{"required", {"side", "at"}}};
    return unit;
}

OutJson entriesSchema(std::string_view noun, const OutJson& entry, std::size_t most)
{
    return {{"description", fmt::format("Each {} under its name.", noun)},
            {"type", "object"},
            {"propertyNames", {{"minLength", 1}}},
            {"maxProperties", most},
            {"additionalProperties", entry}};
}

OutJson rowsSchema()
{
    OutJson rows = arrayOf(
        {{"type", "string"}, {"minLength", 1}, {"maxLength", limits::mapSide}, {"pattern", R"(^[!#-\[\]-~]*$)"}},
        limits::mapSide);
    rows["minItems"] = 1;
    return described("Of equal length, from the top down: . is floor, # wall, + a door, > an exit, and any other glyph "
                     "a terrain.",
                     rows);
}

OutJson heightsSchema()
{
    return described(
        "Like the rows, with each tile's level: 0 to 9, and a to z for 10 to 35.",
        arrayOf({{"type", "string"}, {"maxLength", limits::mapSide}, {"pattern", "^[0-9a-zA-Z]*$"}}, limits::mapSide));
}

OutJson edgesSchema()
{
    OutJson edges = closedObject();
    for (const std::string& kind : enumeratorNames<EdgeKind>())
        propertyAt(edges, kind) =
            described("Each is [x1, y1, x2, y2]: the two tiles that it is between.",
                      {{"type", "array"}, {"items", {{"type", "array"}, {"minItems", 2}, {"maxItems", 4}}}});
    return described("What stands between tiles, by kind.", edges);
}

OutJson fileSchema(const Owner& owner, std::string_view format, int version)
{
    OutJson file = closedObject();
    propertyAt(file, "$schema") = described("Where a text editor finds this schema.", {{"type", "string"}});
    propertyAt(file, "format") = {{"const", format}};
    propertyAt(file, "version") = ranged("integer", 1, version);
    addFields(file, owner);
    for (const CatalogInfo& info : catalogInfos) {
        if (owner.inRulebook && !info.isShared)
            continue;
        OutJson entry = closedObject();
        addFields(entry, Owner::ofEntry(info.catalog, {}));
        propertyAt(file, info.key) = entriesSchema(info.noun, entry, limitOf(Owner::ofEntry(info.catalog, {})));
    }
    propertyAt(file, "unitTypes") = entriesSchema("unit type", referenceTo("unitType"), limits::unitTypes);
    file["required"] = {"format", "version"};
    return file;
}

std::string asDocument(std::string_view title, const OutJson& file)
{
    OutJson document{{"$schema", dialect}, {"title", title}};
    document.update(file);
    document["definitions"]["unitType"] = unitTypeSchema();
    for (const RecordShape* shape :
         {&effectShape(), &modifierShape(), &triggerShape(), &weaponShape(), &variantShape(), &criterionShape()})
        document["definitions"][std::string(shape->noun)] = partSchema(*shape);
    return document.dump(2) + '\n';
}

} // namespace

std::string encounterSchema()
{
    OutJson file = fileSchema({}, encounterFormat, encounterVersion);
    propertyAt(file, "map.rows") = rowsSchema();
    propertyAt(file, "map.heights") = heightsSchema();
    propertyAt(file, "map.edges") = edgesSchema();
    propertyAt(file, "map")["required"] = {"rows"};
    propertyAt(file, "units") = described("Of at least two sides.", arrayOf(unitSchema(), limits::units));
    propertyAt(file, "rulebookContents") = described("A copy of the rulebook, as a replay holds one.",
                                                     fileSchema(Owner::ofRulebook(), rulebookFormat, rulebookVersion));
    file["required"].push_back("map");
    return asDocument("Sandtable encounter", file);
}

std::string rulebookSchema()
{
    return asDocument("Sandtable rulebook", fileSchema(Owner::ofRulebook(), rulebookFormat, rulebookVersion));
}

bool isSchema(std::string_view text)
{
    if (text.find(dialect) == std::string_view::npos)
        return false;
    const Result<Json> root = parseJson(text, limits::nesting);
    return root && root->contains("properties") && !root->contains("format");
}

} // namespace sandtable
