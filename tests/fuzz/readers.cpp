#include "tests/fuzz/readers.h"

#include "core/dialogue/passage.h"
#include "core/files/battles/agent_messages.h"
#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/campaigns/campaign_opening.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/encounters/story_files.h"
#include "core/files/studies/balance_output.h"
#include "core/files/studies/part_file.h"
#include "core/files/studies/variant_output.h"
#include "core/files/studies/what_if_part.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"
#include "core/formula/formula.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/main_findings.h"
#include "core/lab/findings/study_findings.h"
#include "core/lab/findings/tally_text.h"
#include "core/lab/variants/what_if_findings.h"
#include "core/scenario/validation.h"
#include "core/wording/console.h"
#include "core/wording/report_text.h"
#include "tests/fuzz/exchange_readers.h"
#include "tests/fuzz/promises.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace sandtable::fuzz {
namespace {

constexpr std::string_view arena = R"({"format": "sandtable-encounter", "version": 1,
    "rules": {"turnLimit": 12, "timeLimitSeconds": 3, "knockEarly": {"enabled": true}},
    "statuses": {"dazed": {"stuns": true}},
    "abilities": {"blast": {"amount": "1d6", "maxRange": 3, "area": 1, "status": "dazed"},
                  "raise": {"effect": "revive", "amount": "5", "maxRange": 3}},
    "map": {"rows": ["....", ".#..", "...."]},
    "units": [{"id": "a", "side": "party", "at": [0, 0], "weapon": {"power": 4}, "abilities": ["blast", "raise"]},
              {"id": "b", "side": "party", "at": [0, 2], "faceDown": true},
              {"id": "c", "side": "party", "at": [1, 2], "ai": "tactician"},
              {"id": "x", "side": "foes", "at": [3, 0], "weapon": {"power": 4}},
              {"id": "y", "side": "foes", "at": [3, 2], "hostile": false}]})";

void describe(const Scenario& scenario, const BattleReport& report)
{
    require(!toText(scenario, report).empty() && !toJson(scenario, report).empty(), "a battle can be printed");
}

void requireReplayKeepsIt(const Timeline& timeline)
{
    Diagnostics diagnostics;
    const std::optional<Replay> replay = readReplay(writeReplay(timeline), diagnostics);
    require(replay && !replay->differsAtStep, "a recorded battle plays again: " + toJson(diagnostics));
}

void feedEncounter(std::string_view bytes)
{
    Diagnostics diagnostics;
    const Result<DecodedText> text = decodeText(bytes);
    const std::optional<Encounter> encounter = text ? readEncounter(text->text, diagnostics) : std::nullopt;
    if (!encounter) {
        require(!text || hasErrors(diagnostics), "a refusal has a reason");
        return;
    }
    requireSaveKeepsIt(*encounter);
    const ScenarioPtr scenario = checkEncounter(*encounter, diagnostics);
    if (!scenario)
        return;
    Timeline timeline(scenario, {});
    Controllers controllers(*scenario);
    timeline.playOn(controllers, [decisions = 0](const Battle&) mutable { return ++decisions > 40; });
    describe(*scenario, reportOf(timeline));
}

void feedReplay(std::string_view bytes)
{
    Diagnostics diagnostics;
    const std::optional<Replay> replay = readReplay(bytes, diagnostics);
    if (!replay) {
        require(hasErrors(diagnostics), "a refusal has a reason");
        return;
    }
    describe(replay->timeline.scenario(), replay->stored);
    require(replay->step <= replay->timeline.lastStep(), "it opens at a step that it has");
    require(replay->differsAtStep || bookmarksUpTo(replay->bookmarks, replay->timeline.lastStep()) == replay->bookmarks,
            "its bookmarks are on steps that it has");
    requireReplayKeepsIt(replay->timeline.branchAt(replay->step));
}

void feedFormula(std::string_view bytes)
{
    const std::array<std::string, 4> names{"attacker.health", "target.armour", "weapon.power", "distance"};
    Result<Formula> formula = Formula::compile(bytes, names, Formula::DiceUse::Allowed);
    if (!formula)
        return;
    for (const double input : {0.0, 3.0, -1e9}) {
        std::ranges::fill(formula->inputs(), input);
        require(std::isfinite(formula->evaluate().value_or(0)), "a result is finite");
    }
    require(!formula->filledIn([](std::size_t) { return "1"; }).empty(), "it can be shown");
}

ScenarioPtr arenaWith(const char* clock)
{
    Encounter encounter = reopened(std::string(arena));
    encounter.settings.values["rules.clock"] = std::string(clock);
    Diagnostics diagnostics;
    const ScenarioPtr scenario = checkEncounter(encounter, diagnostics);
    require(scenario != nullptr, "the arena is playable: " + toJson(diagnostics));
    return scenario;
}

void feedConsole(std::string_view bytes)
{
    static const std::array scenarios{arenaWith("turns"), arenaWith("realTime")};
    for (const ScenarioPtr& scenario : scenarios) {
        completions(*scenario, bytes);
        Timeline timeline(scenario, {});
        runScript(timeline, bytes);
        describe(*scenario, reportOf(timeline));
        requireReplayKeepsIt(timeline);
    }
}

void feedProject(std::string_view bytes)
{
    Diagnostics diagnostics;
    const std::optional<Campaign> campaign = readCampaign(bytes, diagnostics);
    require(campaign.has_value() != hasErrors(diagnostics), "a refusal says why");
    if (!campaign)
        return;
    require(readCampaign(writeCampaign(*campaign), diagnostics) == campaign, "a save keeps all of it");
    // No file is read: the arena stands in for each of the first few encounters.
    static const auto encounter = std::make_shared<const Encounter>(arenaWith("turns")->source());
    ProjectCampaign project{"campaign.json", *campaign};
    project.campaign.stages.resize(std::min<std::size_t>(3, campaign->stages.size()));
    StoryShelf shelf({});
    const Itinerary itinerary = openCampaign(project, shelf, StageEncounters(3, encounter));
    if (itinerary.isPlayable())
        require(measureCampaign(itinerary, {.runs = 2, .threads = 1}).has_value(), "a campaign that opens plays");
}

void feedRulebook(std::string_view bytes)
{
    const Diagnostics problems = checkRulebook(bytes, "rules.json");
    Diagnostics diagnostics;
    const std::optional<Rulebook> rulebook = readRulebook(bytes, diagnostics);
    require(rulebook || hasErrors(problems), "a refusal has a reason");
    if (!rulebook || hasErrors(problems))
        return;
    const std::string saved = writeRulebook(*rulebook);
    const std::optional<Rulebook> again = readRulebook(saved, diagnostics);
    require(again && writeRulebook(*again) == saved, "a save keeps all of it: " + toJson(diagnostics));
}

// Form feeds part the files.
void feedParts(std::string_view bytes)
{
    std::vector<PartText> parts;
    for (const auto text : std::views::split(bytes, '\f'))
        parts.push_back({std::to_string(parts.size()), {text.begin(), text.end()}});
    if (!parts.empty() && isWhatIfPart(parts.front().text)) {
        if (const Result<WhatIf> tiles = mergeWhatIfParts(parts))
            require(!toJson(*tiles).empty() && !toText(findingsOf(*tiles)).empty(), "a What If can be printed");
        return;
    }
    const Result<Measured> whole = mergeParts(parts);
    if (!whole)
        return;
    const auto& [scenario, seed, sweep] = *whole;
    if (sweep.dials.empty())
        require(!toJson(*scenario, sweep.tallies.front(), seed).empty()
                    && !(toText(*scenario, sweep.tallies.front(), seed)
                         + toText(mainFindings(*scenario, sweep.tallies.front()))
                         + toText(detailSections(*scenario, sweep.tallies.front())))
                            .empty(),
                "a batch can be printed");
    else
        require(!toJson(*scenario, sweep, seed).empty() && !toText(findingsOf(*scenario, sweep)).empty(),
                "a sweep can be printed");
}

void feedAgent(std::string_view bytes)
{
    static const std::array scenarios{arenaWith("turns"), arenaWith("realTime")};
    for (const ScenarioPtr& scenario : scenarios) {
        const Timeline timeline(scenario, {});
        const AgentQuestion question{.orders = {EndTurn{}}, .mayPass = scenario->isRealTime()};
        const Result<AgentAnswer> answer = readAnswer(*scenario, question, bytes);
        require(answer || !answer.error().message.empty(), "a refusal has a reason");
        if (answer && answer->order)
            std::ignore = timeline.head().check(*answer->order);
    }
}

// What our own code reads of an Ink story: its includes and its tags. inkjs does the rest, in JavaScript.
void feedStory(std::string_view bytes)
{
    const Result<StorySource> source =
        readStory("stories/main.ink", [&](const std::string&) -> Result<std::string> { return std::string(bytes); });
    require(source && std::ranges::all_of(std::views::keys(source->files), staysInFolder),
            "a story includes only what is in its folder");
    for (const auto tag : std::views::split(bytes, '#'))
        parseTag({tag.begin(), tag.end()});
}

} // namespace

std::span<const Reader> readers()
{
    static constexpr std::array<Reader, 16> all{{{"encounter", feedEncounter},
                                                 {"rulebook", feedRulebook},
                                                 {"parts", feedParts},
                                                 {"agent", feedAgent},
                                                 {"story", feedStory},
                                                 {"replay", feedReplay},
                                                 {"tiled", feedTiled},
                                                 {"ldtk", feedLdtk},
                                                 {"vtt", feedUniversalVtt},
                                                 {"sheet", feedSheet},
                                                 {"workbook", feedWorkbook},
                                                 {"monsters", feedMonsters},
                                                 {"log", feedLog},
                                                 {"formula", feedFormula},
                                                 {"console", feedConsole},
                                                 {"project", feedProject}}};
    return all;
}

} // namespace sandtable::fuzz
