#include "core/files/campaigns/campaign_file.h"
#include "core/files/text/json.h"
#include "core/model/limits.h"

namespace sandtable {
namespace {

OutJson textProperty(std::string_view description, std::size_t most, std::size_t least = 0)
{
    return {{"description", description}, {"type", "string"}, {"minLength", least}, {"maxLength", most}};
}

OutJson wholeProperty(std::string_view description, int most)
{
    return {{"description", description}, {"type", "integer"}, {"minimum", 0}, {"maximum", most}};
}

OutJson flagProperty(std::string_view description)
{
    return {{"description", description}, {"type", "boolean"}, {"default", false}};
}

OutJson objectProperty(std::string_view description, OutJson properties, const std::vector<std::string>& required = {})
{
    properties["notes"] = {{"description", "Anything of your own."}};
    OutJson object{
        {"description", description}, {"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
    if (!required.empty())
        object["required"] = required;
    return object;
}

OutJson listProperty(std::string_view description, const OutJson& item, std::size_t most)
{
    return {{"description", description}, {"type", "array"}, {"items", item}, {"maxItems", most}};
}

OutJson stageProperty()
{
    const OutJson file = textProperty("An encounter's file, relative to this one.", limits::campaignText, 1);
    const OutJson rest = objectProperty("Taken after the battle.",
                                        {{"healPercent", wholeProperty("Of each member's whole health.", 100)},
                                         {"resources", flagProperty("Restores resources and uses of abilities.")},
                                         {"fallen", flagProperty("Raises the fallen.")}});
    const OutJson guests = listProperty("The encounter's units that fight beside the party as they are written.",
                                        {{"type", "string"}}, limits::units);
    const OutJson level = wholeProperty("The party's level from here on.", limits::level);
    return {{"anyOf",
             {file,
              objectProperty("One battle.", {{"file", file}, {"level", level}, {"rest", rest}, {"guests", guests}},
                             {"file"})}}};
}

} // namespace

std::string campaignSchema()
{
    const OutJson member =
        objectProperty("One member.",
                       {{"id", textProperty("It takes the place of the unit with this id.", limits::campaignName, 1)},
                        {"type", textProperty("A unit type; without one, that of its place.", limits::campaignName)},
                        {"name", textProperty("What it is called.", limits::campaignName)}},
                       {"id"});
    const OutJson carry = objectProperty("What one battle leaves for the next.",
                                         {{"wounds", flagProperty("Wounds stay.")},
                                          {"resources", flagProperty("What was spent stays spent.")},
                                          {"fallen", flagProperty("The fallen stay out.")}});
    OutJson document{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Sandtable project"}};
    document.update(objectProperty(
        "Encounters in order, and what links them.",
        {{"$schema", textProperty("Where a text editor finds this schema.", limits::campaignText)},
         {"format", {{"const", campaignFormat}}},
         {"version", {{"type", "integer"}, {"minimum", 1}, {"maximum", campaignVersion}}},
         {"name", textProperty("The campaign's name.", limits::campaignName)},
         {"description", textProperty("What it is about.", limits::campaignText)},
         {"levelStat", textProperty("Which of the game's own stats a level sets.", limits::campaignName)},
         {"party", listProperty("Who fights every battle.", member, limits::partyMembers)},
         {"carry", carry},
         {"encounters",
          listProperty("In the order in which they are played.", stageProperty(), limits::campaignStages)}},
        {"format", "version"}));
    return document.dump(2) + '\n';
}

} // namespace sandtable
