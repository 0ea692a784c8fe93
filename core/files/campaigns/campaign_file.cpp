#include "core/files/campaigns/campaign_file.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/text/json.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// One JSON object of the file. Whatever is not asked of it is an unknown key.
class CampaignObject {
public:
    CampaignObject(const Json& object, std::string path, Diagnostics& diagnostics)
        : m_object(object)
        , m_path(std::move(path))
        , m_diagnostics(diagnostics)
    {
    }

    std::string pathOf(const std::string& key) const { return m_path.empty() ? key : m_path + '.' + key; }

    const Json* take(const std::string& key)
    {
        m_known.push_back(key);
        return memberOf(m_object, key);
    }

    void refuse(const std::string& key, std::string_view allowed)
    {
        const Json* found = memberOf(m_object, key);
        m_diagnostics.push_back(
            errorAt(pathOf(key), foundButAllowed(found != nullptr ? foundText(*found) : "nothing", allowed)));
    }

    std::string text(const std::string& key, std::size_t mostBytes, std::string_view usual = {})
    {
        const Json* value = take(key);
        if (value != nullptr && value->is_string() && value->get_ref<const std::string&>().size() <= mostBytes)
            return value->get<std::string>();
        if (value != nullptr)
            refuse(key, fmt::format("text of up to {} bytes", mostBytes));
        return std::string(usual);
    }

    std::string neededText(const std::string& key, std::size_t mostBytes, std::string_view what)
    {
        const std::size_t before = m_diagnostics.size();
        std::string value = text(key, mostBytes);
        if (m_diagnostics.size() == before && (value.empty() || value.find('\0') != std::string::npos))
            refuse(key, what);
        return value;
    }

    bool flag(const std::string& key)
    {
        const Json* value = take(key);
        if (value != nullptr && !value->is_boolean())
            refuse(key, "true or false");
        return value != nullptr && *value == true;
    }

    std::optional<int> whole(const std::string& key, int most)
    {
        const Json* value = take(key);
        if (value == nullptr)
            return std::nullopt;
        if (const auto number = wholeOf(*value); number && *number >= 0 && *number <= most)
            return static_cast<int>(*number);
        refuse(key, fmt::format("a whole number from 0 to {}", most));
        return std::nullopt;
    }

    std::optional<CampaignObject> group(const std::string& key)
    {
        const Json* value = take(key);
        if (value != nullptr && value->is_object())
            return CampaignObject(*value, pathOf(key), m_diagnostics);
        if (value != nullptr)
            refuse(key, "an object");
        return std::nullopt;
    }

    std::span<const Json> list(const std::string& key, std::size_t most)
    {
        const Json* value = take(key);
        if (value == nullptr)
            return {};
        if (!value->is_array())
            refuse(key, "a list");
        else if (value->size() > most)
            m_diagnostics.push_back(errorAt(
                pathOf(key), foundButAllowed(fmt::format("{} entries", value->size()), fmt::format("up to {}", most))));
        else
            return value->get_ref<const Json::array_t&>();
        return {};
    }

    void keepUnknown(UnknownKeys& kept, const std::string& parent = {})
    {
        // Nobody reads past the first screens of warnings.
        constexpr std::size_t mostDiagnostics = 100;
        for (const auto& [key, value] : m_object.get_ref<const Json::object_t&>()) {
            if (std::ranges::count(m_known, key) > 0)
                continue;
            kept.push_back({parent, key, dumped(value)});
            if (key != "$schema" && key != "notes" && m_diagnostics.size() < mostDiagnostics)
                m_diagnostics.push_back(
                    warningAt(pathOf(excerpt(key)), "unknown key, kept but not used" + suggestion(key, m_known)));
        }
    }

private:
    const Json& m_object;
    std::string m_path;
    Diagnostics& m_diagnostics;
    std::vector<std::string> m_known;
};

void readMember(const Json& json, const std::string& path, std::vector<PartyMember>& party, Diagnostics& found)
{
    if (!json.is_object()) {
        found.push_back(errorAt(path, foundButAllowed(foundText(json), R"(an object with an "id")")));
        return;
    }
    CampaignObject object(json, path, found);
    PartyMember member{object.neededText("id", limits::campaignName, "an id"),
                       object.text("type", limits::campaignName), object.text("name", limits::campaignName)};
    if (!member.id.empty() && std::ranges::count(party, member.id, &PartyMember::id) > 0)
        object.refuse("id", "an id that no other member has");
    object.keepUnknown(member.unknownKeys);
    party.push_back(std::move(member));
}

CampaignStage readStage(const Json& json, const std::string& path, Diagnostics& found)
{
    if (json.is_string())
        return readStage(Json{{"file", json}}, path, found);
    if (!json.is_object()) {
        found.push_back(
            errorAt(path, foundButAllowed(foundText(json), R"(a file's name, or an object with a "file")")));
        return {};
    }
    CampaignObject object(json, path, found);
    CampaignStage stage{object.neededText("file", limits::campaignText, "the name of an encounter's file"),
                        object.whole("level", limits::level)};
    if (std::optional<CampaignObject> rest = object.group("rest")) {
        stage.rest = {rest->whole("healPercent", 100).value_or(0), rest->flag("resources"), rest->flag("fallen")};
        rest->keepUnknown(stage.unknownKeys, "rest");
    }
    const std::span<const Json> guests = object.list("guests", limits::units);
    if (std::ranges::all_of(guests, &Json::is_string))
        stage.guests = collected(guests, [](const Json& id) { return id.get<std::string>(); });
    else
        object.refuse("guests", "a list of units' ids");
    object.keepUnknown(stage.unknownKeys);
    return stage;
}

Campaign campaignFromJson(const Json& root, Diagnostics& found)
{
    CampaignObject object(root, {}, found);
    object.take("format");
    object.take("version");
    Campaign campaign{object.text("name", limits::campaignName), object.text("description", limits::campaignText),
                      object.text("levelStat", limits::campaignName, usualLevelStat)};
    for (std::size_t place = 0; const Json& member : object.list("party", limits::partyMembers))
        readMember(member, fmt::format("party[{}]", place++), campaign.party, found);
    if (std::optional<CampaignObject> carry = object.group("carry")) {
        campaign.carry = {carry->flag("wounds"), carry->flag("resources"), carry->flag("fallen")};
        carry->keepUnknown(campaign.unknownKeys, "carry");
    }
    for (std::size_t place = 0; const Json& stage : object.list("encounters", limits::campaignStages))
        campaign.stages.push_back(readStage(stage, fmt::format("encounters[{}]", place++), found));
    object.keepUnknown(campaign.unknownKeys);
    return campaign;
}

// The members of an object as they are written, in order.
class CampaignEntries {
public:
    void addJson(std::string_view key, std::string_view json)
    {
        m_entries.push_back(fmt::format("{}: {}", dumped(Json(key)), json));
    }

    template <typename Kind>
    void addUnlessUsual(std::string_view key, const Kind& value, const Kind& usual = {})
    {
        if (value != usual)
            addJson(key, dumped(Json(value)));
    }

    void addUnknown(const UnknownKeys& keys, std::string_view parent = {})
    {
        for (const UnknownKey& unknown : keys)
            if (unknown.parent == parent)
                addJson(unknown.key, unknown.json);
    }

    void addGroup(std::string_view key, const CampaignEntries& group)
    {
        if (!group.m_entries.empty())
            addJson(key, group.onOneLine());
    }

    void addList(std::string_view key, const std::vector<std::string>& lines)
    {
        addJson(key, lines.empty() ? "[]" : fmt::format("[\n    {}\n  ]", fmt::join(lines, ",\n    ")));
    }

    std::string onOneLine() const { return fmt::format("{{{}}}", fmt::join(m_entries, ", ")); }
    std::string asFile() const { return fmt::format("{{\n  {}\n}}\n", fmt::join(m_entries, ",\n  ")); }

private:
    std::vector<std::string> m_entries;
};

std::string memberLine(const PartyMember& member)
{
    CampaignEntries entries;
    entries.addUnlessUsual("id", member.id);
    entries.addUnlessUsual("type", member.type);
    entries.addUnlessUsual("name", member.name);
    entries.addUnknown(member.unknownKeys);
    return entries.onOneLine();
}

std::string stageLine(const CampaignStage& stage)
{
    CampaignEntries rest;
    rest.addUnlessUsual("healPercent", stage.rest.healPercent);
    rest.addUnlessUsual("resources", stage.rest.restoresResources);
    rest.addUnlessUsual("fallen", stage.rest.raisesFallen);
    rest.addUnknown(stage.unknownKeys, "rest");
    CampaignEntries entries;
    entries.addUnlessUsual("file", stage.file);
    if (stage.level)
        entries.addJson("level", std::to_string(*stage.level));
    entries.addGroup("rest", rest);
    entries.addUnlessUsual("guests", stage.guests);
    entries.addUnknown(stage.unknownKeys);
    return entries.onOneLine();
}

std::string_view withoutByteOrderMark(std::string_view text)
{
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

} // namespace

bool isCampaign(std::string_view text)
{
    return hasFormat(withoutByteOrderMark(text), campaignFormat, limits::nesting);
}

std::optional<Campaign> readCampaign(std::string_view text, Diagnostics& diagnostics)
{
    const Result<Json> root = text.size() > limits::campaignBytes
        ? tl::make_unexpected(tooLarge(limits::campaignBytes))
        : parseJson(withoutByteOrderMark(text), limits::nesting);
    const Result<void> format =
        root.and_then([](const Json& json) { return checkFormat(json, campaignFormat, campaignVersion); });
    if (!format) {
        diagnostics.push_back(format.error());
        return std::nullopt;
    }
    Diagnostics found;
    Campaign campaign = campaignFromJson(*root, found);
    append(diagnostics, found);
    return hasErrors(found) ? std::nullopt : std::optional(std::move(campaign));
}

std::string writeCampaign(const Campaign& campaign)
{
    CampaignEntries carry;
    carry.addUnlessUsual("wounds", campaign.carry.wounds);
    carry.addUnlessUsual("resources", campaign.carry.resources);
    carry.addUnlessUsual("fallen", campaign.carry.fallen);
    carry.addUnknown(campaign.unknownKeys, "carry");
    std::vector<std::string> party;
    std::ranges::transform(campaign.party, std::back_inserter(party), memberLine);
    std::vector<std::string> stages;
    std::ranges::transform(campaign.stages, std::back_inserter(stages), stageLine);

    CampaignEntries file;
    file.addUnlessUsual("format", campaignFormat);
    file.addUnlessUsual("version", campaignVersion);
    file.addUnlessUsual("name", campaign.name);
    file.addUnlessUsual("description", campaign.description);
    file.addUnlessUsual("levelStat", campaign.levelStat, std::string(usualLevelStat));
    if (!party.empty())
        file.addList("party", party);
    file.addGroup("carry", carry);
    file.addList("encounters", stages);
    file.addUnknown(campaign.unknownKeys);
    return file.asFile();
}

} // namespace sandtable
