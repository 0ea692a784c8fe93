#include "app/cli/command_table.h"
#include "app/cli/studies.h"
#include "core/base/strings.h"
#include "core/editing/own_copies.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/studies/design_json.h"
#include "core/lab/design/design_findings.h"

#include <iostream>

namespace sandtable::cli {
namespace {

// Within about 1.5 points.
constexpr int confirmationRuns = 4000;
constexpr std::uint64_t mostAnswers = 10;

struct DesignArguments {
    std::vector<std::string> moves;
    std::vector<std::string> counts;
    std::vector<std::string> waves;
    std::vector<std::string> tiles;
    std::uint64_t budget = 0;
    std::uint64_t answers = DesignGoal().answers;
};

// Each text is NAME=REST, or only a name. False after a complaint.
template <typename Freedom, typename Read>
bool readFreedoms(std::vector<Freedom>& list, const Scenario& scenario, const std::string& option,
                  std::span<const std::string> texts, Read read)
{
    for (const std::string& text : texts) {
        const std::size_t equals = text.rfind('=');
        const std::string name(trimmed(text.substr(0, equals)));
        const Result<Freedom> freedom =
            read(scenario, name, equals != std::string::npos ? text.substr(equals + 1) : "");
        if (!freedom) {
            complain({errorAt(option + ' ' + excerpt(name), freedom.error().message)});
            return false;
        }
        list.push_back(*freedom);
    }
    return true;
}

// Empty after a complaint.
std::optional<Freedoms> freedomsOf(const Arguments& arguments, const DesignArguments& own, const Scenario& scenario)
{
    const std::optional<std::vector<Dial>> dials = dialsOf(arguments, scenario);
    if (!dials)
        return std::nullopt;
    Freedoms freedoms{.dials = *dials};
    const bool isRead = readFreedoms(freedoms.sides, scenario, "--move", own.moves, freeSide)
        && readFreedoms(freedoms.counts, scenario, "--count", own.counts, freeCount)
        && readFreedoms(freedoms.dials, scenario, "--wave", own.waves, freeWave)
        && readFreedoms(freedoms.grounds, scenario, "--tiles", own.tiles, freeGround);
    return isRead ? std::optional(freedoms) : std::nullopt;
}

Result<void> writeAnswer(const Arguments& arguments, Encounter answer)
{
    // An override may have changed the rulebook, whose file is not written.
    Encounter saved = answer;
    Diagnostics diagnostics;
    attachRulebook(saved, arguments.file, diagnostics);
    if (hasErrors(diagnostics))
        return tl::make_unexpected(diagnostics.front());
    if (saved.rulebook)
        keepRulebookChangesLocal(answer, *saved.rulebook);
    moveLinks(answer, arguments.file, arguments.output);
    return writeCopy(arguments.file, arguments.output, writeEncounter(answer), {});
}

ExitStatus designCommand(const Arguments& arguments, const DesignArguments& own)
{
    const ScenarioPtr scenario = openEncounter(arguments);
    const std::optional<Freedoms> freedoms = scenario ? freedomsOf(arguments, own, *scenario) : std::nullopt;
    if (!freedoms)
        return ExitStatus::BadInput;
    const DesignGoal goal{*freedoms,
                          arguments.target
                              ? std::vector{criterionAround(arguments.measure, *arguments.target, arguments.tolerance)}
                              : criteriaOf(scenario->spec().expected),
                          own.budget, own.answers};
    const Result<Design> found = conduct(studyOf(arguments, scenario, confirmationRuns),
                                         [&](const Study& study) { return design(*scenario, goal, study); });
    if (!found)
        return refuse(arguments, *scenario, found.error());
    Findings findings = findingsOf(*found);
    const bool writes = !arguments.output.empty() && !found->answers.empty();
    const Result<void> written =
        writes ? writeAnswer(arguments, found->answers.front().scenario->source()) : Result<void>();
    if (writes && written)
        findings.push_back(
            {std::string("Wrote ") + (found->isReached() ? "the first" : "the nearest") + " to " + arguments.output});
    else if (!writes && !arguments.output.empty())
        complain({{Severity::Warning,
                   arguments.output,
                   {},
                   0,
                   0,
                   "it is not written, since every draft stalled or was invalid"}});
    std::cout << (arguments.json ? toJson(*found, arguments.seed) : toText(findings));
    return written ? ExitStatus::Done : refuse({written.error()}, arguments.output);
}

} // namespace

void addDesignCommand(CommandTable& table)
{
    const auto own = std::make_shared<DesignArguments>();
    CLI::App& command = table.addStudy(
        "design", "Move, add and remove units, and change numbers and walls, until a target or the brief is met",
        [own](const Arguments& arguments) { return designCommand(arguments, *own); }, confirmationRuns);
    table.addTarget(command);
    const auto addFreedom = [&](const char* name, std::vector<std::string>& texts, const char* form, const char* help) {
        command.add_option(name, texts, help)->type_name(form)->allow_extra_args(false);
    };
    addFreedom("--move", own->moves, "SIDE[=PLACES]",
               "Its units may stand anywhere, or within zones or rectangles such as 3,4:6,9, joined by +");
    addFreedom("--count", own->counts, "TYPE=FROM:TO", "How many units of the type there may be");
    table.addVary(command, "PATH=FROM:TO", "A number that may change");
    addFreedom("--wave", own->waves, "WAVE=FROM:TO", "When the wave may come, in rounds or, in real time, seconds");
    addFreedom("--tiles", own->tiles, "PLACES[=TERRAINS]",
               "These may become floor, wall or cover, or the terrains that are named");
    addWhole(command, "--budget", own->budget, 1, mostRuns, "The most battles to play (default: 50 times --runs)");
    addWhole(command, "--answers", own->answers, 1, mostAnswers, "How many different ones to look for (default 3)");
    command.add_option("-o,--output", table.given.output, "Write the first answer, or else the nearest")
        ->type_name("OUT");
}

} // namespace sandtable::cli
