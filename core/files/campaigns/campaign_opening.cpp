#include "core/files/campaigns/campaign_opening.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/studies/mission_folder.h"
#include "core/files/text/text_file.h"
#include "core/model/owner.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::optional<ProjectCampaign> readProjectFile(const std::string& path, Diagnostics& diagnostics)
{
    Diagnostics found;
    std::optional<Campaign> campaign;
    if (const Result<std::string> text = readTextFile(path, limits::campaignBytes, &found))
        campaign = readCampaign(*text, found);
    else
        found.push_back(text.error());
    attributeTo(found, path);
    append(diagnostics, found);
    return campaign ? std::optional(ProjectCampaign{path, std::move(*campaign)}) : std::nullopt;
}

Result<ProjectCampaign> campaignOfPlainFolder(const std::string& folder)
{
    const Result<std::vector<std::string>> files = encounterFilesAt(folder);
    if (!files)
        return tl::make_unexpected(files.error());
    if (files->size() > limits::campaignStages)
        return failureIn(folder,
                         foundButAllowed(fmt::format("{} encounters", files->size()),
                                         fmt::format("up to {} in a campaign", limits::campaignStages)));
    ProjectCampaign project{utf8Of(nativePath(folder) / campaignFileName), {}};
    for (const std::string& file : *files)
        project.campaign.stages.push_back({utf8Of(nativePath(file).lexically_relative(nativePath(folder)))});
    return project;
}

std::shared_ptr<const Encounter> readStageFile(const ProjectCampaign& project, std::size_t stage, Leg& leg)
{
    const Result<std::string> text = readOrdinaryFile(leg.path, &leg.problems);
    if (!text) {
        leg.problems.push_back({Severity::Error, project.path, fmt::format("encounters[{}].file", stage), 0, 0,
                                inQuotes(project.campaign.stages[stage].file) + ": " + text.error().message});
        return nullptr;
    }
    std::optional<Encounter> encounter = readEncounter(*text, leg.problems);
    if (encounter && !encounter->rulebook)
        attachRulebook(*encounter, leg.path, leg.problems);
    return encounter && !hasErrors(leg.problems) ? std::make_shared<const Encounter>(std::move(*encounter)) : nullptr;
}

// Each of the party's types, from the first encounter that has it.
Entries typesOfTheParty(const Campaign& campaign, const StageEncounters& encounters)
{
    Entries types;
    for (const PartyMember& member : campaign.party)
        for (const std::shared_ptr<const Encounter>& encounter : encounters)
            if (const std::optional<Owner> type = encounter ? findType(*encounter, member.type) : std::nullopt)
                types.emplace(member.type, settingsOf(*encounter, *type));
    return types;
}

void compileLeg(Leg& leg, Encounter encounter, StoryShelf& shelf, const std::stop_token& stop)
{
    const OpenedStories stories = shelf.open(encounter, readStories(encounter, leg.path), stop);
    if (stop.stop_requested())
        return;
    leg.scenario = checkEncounter(std::move(encounter), leg.problems, stories.dialogues);
    append(leg.problems, stories.diagnostics);
    if (hasErrors(leg.problems))
        leg.scenario = nullptr;
}

} // namespace

Result<std::string> projectFileIn(const std::string& folder)
{
    namespace fs = std::filesystem;
    std::error_code error;
    std::string usual = utf8Of(nativePath(folder) / campaignFileName);
    const auto textOf = [](const std::string& file) { return readOrdinaryFile(file).value_or(""); };
    // A damaged project file must be reported, but an encounter may happen to have that name.
    if (fs::exists(nativePath(usual), error) && textOf(usual).find(encounterFormat) == std::string::npos)
        return usual;
    std::vector<std::string> found;
    for (fs::directory_iterator entry(nativePath(folder), error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        if (asciiLower(utf8Of(entry->path().extension())) == ".json" && isCampaign(textOf(utf8Of(entry->path()))))
            found.push_back(utf8Of(entry->path()));
    std::ranges::sort(found);
    if (found.size() > 1)
        return failureIn(folder, "the folder has several project files, so name one: " + listed(found));
    return found.empty() ? std::string() : found.front();
}

std::optional<ProjectCampaign> loadCampaign(const std::string& path, Diagnostics& diagnostics)
{
    std::error_code error;
    const Result<std::string> file =
        std::filesystem::is_directory(nativePath(path), error) ? projectFileIn(path) : path;
    if (file && (!file->empty() || path.empty()))
        return readProjectFile(*file, diagnostics);
    Result<ProjectCampaign> plain = file.and_then([&](const std::string&) { return campaignOfPlainFolder(path); });
    if (plain)
        return std::move(*plain);
    diagnostics.push_back(plain.error());
    return std::nullopt;
}

Itinerary openCampaign(const ProjectCampaign& project, StoryShelf& shelf, StageEncounters encounters,
                       const std::stop_token& stop)
{
    const Campaign& campaign = project.campaign;
    Itinerary itinerary{campaign};
    encounters.resize(campaign.stages.size());
    for (std::size_t stage = 0; stage < encounters.size(); ++stage) {
        const std::string path = pathBeside(project.path, campaign.stages[stage].file);
        Leg& leg = itinerary.legs.emplace_back(Leg{path, utf8Of(nativePath(path).stem())});
        if (!encounters[stage] && !stop.stop_requested())
            encounters[stage] = readStageFile(project, stage, leg);
    }
    const Entries types = typesOfTheParty(campaign, encounters);
    for (std::size_t stage = 0; stage < encounters.size() && !stop.stop_requested(); ++stage) {
        Leg& leg = itinerary.legs[stage];
        if (encounters[stage]) {
            Encounter encounter = *encounters[stage];
            if (const std::string name = resolve(encounter).name; !name.empty())
                leg.title = name;
            Diagnostics found;
            leg.places = placeParty(encounter, campaign, stage, types, found);
            attributeTo(found, project.path);
            append(leg.problems, found);
            if (!hasErrors(found))
                compileLeg(leg, std::move(encounter), shelf, stop);
            attributeToRulebook(leg.problems, rulebookPathOf(*encounters[stage], leg.path));
        }
        attributeTo(leg.problems, leg.path);
    }
    return itinerary;
}

} // namespace sandtable
