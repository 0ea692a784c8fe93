#include "app/cli/studies.h"

#include "app/cli/players.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/studies/balance_output.h"
#include "core/files/text/file_writing.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/main_findings.h"
#include "core/lab/findings/study_findings.h"
#include "core/lab/findings/tally_text.h"
#include "core/model/inert_fields.h"

#include <iostream>

namespace sandtable::cli {

void waitShowing(const Progress& progress, const std::function<bool(std::chrono::seconds)>& isDone)
{
    while (!isDone(std::chrono::seconds(5)))
        std::cerr << progress.done << " of " << std::max(progress.done.load(), progress.total.load())
                  << " battles played\n";
}

Study studyOf(const Arguments& arguments, std::span<const ScenarioPtr> scenarios, std::uint64_t usualRuns)
{
    const bool hasExpert = std::ranges::any_of(scenarios, [&](const ScenarioPtr& scenario) {
        return !scenario->isRealTime()
            && (arguments.player ? scenario->playedBy(*arguments.player) : scenario)->has(AiProfile::Expert);
    });
    const std::uint64_t unlessGiven = hasExpert ? usualRuns / 10 : usualRuns;
    return {.seed = arguments.seed,
            .runs = arguments.runs > 0 ? arguments.runs : unlessGiven,
            .threads = static_cast<unsigned>(arguments.threads),
            .shard = arguments.shard.value_or(Shard{}),
            .player = arguments.player,
            .agents = agentsOf(arguments, scenarios).value(),
            .measure = arguments.measure};
}

Study studyOf(const Arguments& arguments, const ScenarioPtr& scenario, std::uint64_t usualRuns)
{
    return studyOf(arguments, std::span(&scenario, 1), usualRuns);
}

ScenarioPtr readied(const Arguments& arguments, const ScenarioPtr& scenario)
{
    return conduct(studyOf(arguments, scenario), [&](const Study& study) { return study.ready(scenario); }).value();
}

std::optional<std::vector<Dial>> dialsOf(const Arguments& arguments, const Scenario& scenario)
{
    std::vector<Dial> dials;
    for (const std::string& text : arguments.vary) {
        const Result<Dial> dial = parseDial(scenario.source(), text);
        if (!dial) {
            refuse(arguments, scenario, dial.error());
            return std::nullopt;
        }
        complain(inertPathWarnings(scenario.source(), dial->path));
        dials.push_back(*dial);
    }
    return dials;
}

bool save(const std::string& path, std::string_view text)
{
    const Result<void> written = writeTextFile(path, text);
    if (!written)
        complain({written.error()});
    return written.has_value();
}

ExitStatus deliverPart(const Arguments& arguments, const std::string& part, const std::string& csv)
{
    std::vector<FileContents> files{{arguments.output, part}};
    if (!arguments.csv.empty())
        files.push_back({arguments.csv, csv});
    if (const Result<void> written = writeFiles(files); !written)
        return refuse({written.error()});
    if (arguments.json)
        std::cout << R"({"part":)" << arguments.shard->number << R"(,"parts":)" << arguments.shard->count << "}\n";
    return ExitStatus::Done;
}

ExitStatus present(const Arguments& arguments, const Measured& measured)
{
    const auto& [scenario, seed, sweep] = measured;
    if (!sweep.dials.empty()) {
        std::cout << (arguments.json ? toJson(*scenario, sweep, seed) : toText(findingsOf(*scenario, sweep)));
        return arguments.csv.empty() || save(arguments.csv, toCsv(*scenario, sweep)) ? ExitStatus::Done
                                                                                     : ExitStatus::BadInput;
    }
    const Tally& tally = sweep.tallies.front();
    if (const std::string warning = stalemateWarning(*scenario, tally); !warning.empty())
        complain({{Severity::Warning, arguments.file, {}, 0, 0, warning}});
    if (arguments.json) {
        std::cout << toJson(*scenario, tally, seed);
        return ExitStatus::Done;
    }
    Findings findings = mainFindings(*scenario, tally);
    std::ranges::move(detailSections(*scenario, tally), std::back_inserter(findings));
    std::cout << toText(*scenario, tally, seed) << '\n' << toText(findings);
    return ExitStatus::Done;
}

} // namespace sandtable::cli
