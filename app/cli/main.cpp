#include "app/cli/commands.h"
#include "app/cli/players.h"
#include "app/cli/tiled.h"
#include "core/base/strings.h"
#include "core/model/limits.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>

#include <clocale>
#include <iostream>
#include <limits>

namespace sandtable::cli {
namespace {

constexpr std::uint64_t anyWhole = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t mostRuns = 1'000'000'000'000;
constexpr std::uint64_t mostThreads = 256;
constexpr std::uint64_t mostSheetRows = 1'048'576;

// CLI11 would read 010 as 8, and wrap -1 round.
CLI::Option* addWhole(CLI::App& command, const std::string& name, std::uint64_t& target, std::uint64_t least,
                      std::uint64_t most, const std::string& help)
{
    const auto store = [=, &target](const std::string& text) {
        const std::optional<std::uint64_t> value = parseWhole<std::uint64_t>(text);
        if (!value || *value < least || *value > most)
            throw CLI::ValidationError(
                name,
                foundButAllowed(inQuotes(text),
                                "a whole number from " + std::to_string(least) + " to " + std::to_string(most)));
        target = *value;
    };
    return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

CLI::Option* addRate(CLI::App& command, const std::string& name, double& target, double least, const std::string& help)
{
    const auto store = [=, &target](const std::string& text) {
        const bool isPercent = text.ends_with('%');
        target = parseNumber(text.substr(0, text.size() - (isPercent ? 1 : 0))).value_or(-1) / (isPercent ? 100 : 1);
        if (target < least || target > 1)
            throw CLI::ValidationError(
                name,
                foundButAllowed(inQuotes(text),
                                "a rate from " + toText(Value(least)) + " to 1, written as 0.6 or 60%"));
    };
    return command.add_option_function<std::string>(name, store, help)->type_name("RATE");
}

Shard parseShard(const std::string& text)
{
    constexpr std::uint64_t mostParts = 100'000;
    const std::size_t slash = text.find('/');
    const Shard shard{parseWhole<std::uint64_t>(text.substr(0, slash)).value_or(0),
                      slash != std::string::npos ? parseWhole<std::uint64_t>(text.substr(slash + 1)).value_or(0) : 0};
    if (shard.number < 1 || shard.number > shard.count || shard.count > mostParts)
        throw CLI::ValidationError(
            "--shard",
            foundButAllowed(inQuotes(text), "I/N, with I from 1 to N and N up to " + std::to_string(mostParts)));
    return shard;
}

// For a command that needs its encounter to be playable.
template <auto Handler>
ExitStatus opened(const Arguments& arguments)
{
    const ScenarioPtr scenario = openEncounter(arguments);
    return scenario ? Handler(arguments, scenario) : ExitStatus::BadInput;
}

class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", "sandtable-cli " SANDTABLE_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.footer("Exit status: 0 done, 1 a check failed, 2 bad input or usage.");
        addJsonFlag(m_app);

        CLI::App& validate = add("validate", "Check encounters, rulebooks and project files", validateCommand);
        validate.add_option("FILE", m_arguments.files, "Encounter, rulebook or project files")->required();
        addOverrides(validate);

        CLI::App& inspect = addOnEncounter(
            "inspect", "Show what a unit can reach, see and strike, and what it would do", opened<inspectCommand>);
        inspect.add_option("--unit", m_arguments.unit, "The unit's id")->type_name("ID")->required();
        addPlayer(inspect);

        CLI::App& forecast =
            addOnEncounter("forecast", "Show every way in which one order can end", opened<forecastCommand>);
        forecast.add_option("--order", m_arguments.order, "As in the console, such as \"attack ada orc\"")
            ->type_name("LINE")
            ->required();
        addSeed(forecast);

        CLI::App& run = addOnEncounter("run", "Play one battle", opened<runCommand>);
        addOneBattle(run);
        run.add_option("--record", m_arguments.record, "Save a replay")->type_name("OUT");
        addAgents(run);

        add("replay", "Play a recorded battle again", replayCommand)
            .add_option("FILE", m_arguments.file, "A replay file")
            ->required();

        addBatchCommands();
        addBalancingCommands();
        addCoachingCommands();

        describeImport(add("import", "Make an encounter of a Tiled map", importCommand), m_arguments);
        describeReload(add("reload", "Take an encounter's terrain from its Tiled map again", reloadCommand),
                       m_arguments);
        describeExport(add("export", "Write an encounter as a Tiled map", exportCommand), m_arguments);

        CLI::App& talk = add("talk", "Play an Ink story without a battle", talkCommand);
        talk.add_option("FILE", m_arguments.file, "An .ink file, or compiled .json")->required();
        talk.add_option("--knot", m_arguments.knot, "Where to begin")->type_name("K");
        talk.add_option("--choices", m_arguments.choices, "The answers to give, counted from 1")->type_name("1,2");
        talk.add_option("--value", m_arguments.values, "For a variable or an EXTERNAL function")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        addSeed(talk);
        addWhole(talk, "--run", m_arguments.run, 0, anyWhole,
                 "Use the luck of this battle, from 0, of the batch with that seed");
        addWhole(talk, "--teller", m_arguments.teller, 1, limits::units,
                 "Use the luck of this unit, from 1, among those that tell the story");

        addSheetCommands();

        CLI::App& schema = add("schema", "Print a JSON Schema, for completion in text editors", schemaCommand);
        schema.add_option("KIND", m_arguments.schemaKind, "Of which file (default encounter)")
            ->check(CLI::IsMember({"encounter", "rulebook", "project"}));
        schema.add_option("-o,--output", m_arguments.output, "Write it to a file")->type_name("OUT");
    }

    ExitStatus run(int argc, char** argv)
    {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return m_app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
        }
        if (m_chosen != nullptr)
            return m_chosen(m_arguments);
        std::cerr << m_app.help();
        return ExitStatus::BadInput;
    }

private:
    using Handler = ExitStatus (*)(const Arguments&);

    void addBatchCommands()
    {
        CLI::App& batch =
            addStudy("batch", "Play many battles and give the odds and the statistics", opened<batchCommand>, 1000);
        addShard(batch)->excludes(
            addRate(batch, "--precision", m_arguments.precision, 0.0001,
                    "Play until the party's interval is this near on each side, or --runs is reached"));
        batch.add_option("--csv", m_arguments.csv, "Write a line for each run")->type_name("OUT");

        CLI::App& sweep =
            addStudy("sweep", "Give the odds over a range of one or two fields", opened<sweepCommand>, 1000);
        addVary(sweep, "PATH=FROM:TO:STEP", "Once for a curve, twice for a grid")->required();
        addShard(sweep)->excludes(
            sweep.add_option("--csv", m_arguments.csv, "Write a line for each point")->type_name("OUT"));

        CLI::App& merge = add("merge", "Join the parts of a sharded batch or sweep", mergeCommand);
        merge.add_option("PART", m_arguments.files, "Every part, in any order")->required();
        merge.add_option("--csv", m_arguments.csv, "For a sweep, write a line for each point")->type_name("OUT");

        CLI::App& report =
            addStudy("report", "Write the map, charts and tables as one HTML page", opened<reportCommand>, 2000);
        report.add_option("-o,--output", m_arguments.output, "The page to write")->type_name("OUT.html")->required();
        addVary(report, "PATH=FROM:TO:STEP", "Add a sweep");
    }

    void addBalancingCommands()
    {
        addStudy("difficulty", "Give the odds with the party played by each player from careless to practised",
                 opened<difficultyCommand>, 1000);

        CLI::App& compare = addStudy("compare", "Play two encounters on the same seeds", compareCommand, 1000);
        compare.add_option("B", m_arguments.secondFile, "The encounter to compare it with")->required();
        compare.add_option("--set-b", m_arguments.secondOverrides, "Override a field of B alone")
            ->type_name("PATH=VALUE")
            ->allow_extra_args(false);
        addWhole(compare, "--run", m_arguments.run, 0, anyWhole,
                 "Show where this battle first differs (default: the first with another winner)")
            ->each([this](const std::string&) { m_arguments.isRunGiven = true; });

        CLI::App& sensitivity =
            addStudy("sensitivity", "Rank the values that matter most", opened<sensitivityCommand>, 1000);
        addVary(sensitivity, "PATH", "Rank only these");
        addStudy("impact", "Show what a --set in the rulebook does to each encounter of the folder", impactCommand,
                 2000);

        CLI::App& tune = addStudy("tune", "Find the values that give a win rate", opened<tuneCommand>, 4000);
        addVary(tune, "PATH=FROM:TO", "A field to turn; several turn together")->required();
        addRate(tune, "--target", m_arguments.target, 0, "The party's win rate")->required();
        addRate(tune, "--tolerance", m_arguments.tolerance, 0, "How near will do (default 3%)");

        CLI::App& check = add("check", "Fail if an encounter is outside its expected ranges", checkCommand);
        check.add_option("FILE", m_arguments.files, "Encounters, or folders of them")->required();
        addOverrides(check);
        addRuns(check, 4000);
        addPlayer(check);
        addAgents(check);

        CLI::App& campaign =
            add("campaign", "Play a project's encounters in order, and give the chance of finishing", campaignCommand);
        campaign.add_option("PROJECT", m_arguments.file, "A project's folder or file")->required();
        addRuns(campaign, 1000);
        addPlayer(campaign);
        addAgents(campaign);
    }

    void addCoachingCommands()
    {
        CLI::App& plan = addOnEncounter("plan", "Practise the encounter, and show how the party beats it", planCommand);
        addRuns(plan, 1000);
        plan.add_option("-o,--output", m_arguments.output, "A copy that keeps the plan; it may be FILE")
            ->type_name("OUT");
        plan.add_option("--record", m_arguments.record, "Save a replay of the run to watch")->type_name("OUT");

        CLI::App& review = add("review", "Show where one battle turned, by luck or by choice", reviewCommand);
        review.add_option("FILE", m_arguments.file, "A replay, or an encounter to play")->required();
        addOverrides(review);
        addOneBattle(review);
    }

    void addOneBattle(CLI::App& command)
    {
        addSeed(command);
        addWhole(command, "--run", m_arguments.run, 0, anyWhole,
                 "Play this battle, from 0, of the batch with that seed")
            ->each([this](const std::string&) { m_arguments.isRunGiven = true; });
        command.add_option("--script", m_arguments.script, "Console commands to carry out first")->type_name("FILE");
        addPlayer(command);
        addThreads(command);
    }

    CLI::App& addStudy(const std::string& name, const std::string& help, Handler handler, int usualRuns)
    {
        CLI::App& command = addOnEncounter(name, help, handler);
        addRuns(command, usualRuns);
        addPlayer(command);
        addAgents(command);
        return command;
    }

    void addRuns(CLI::App& command, int usual)
    {
        addWhole(command, "--runs", m_arguments.runs, 1, mostRuns,
                 "Battles in each batch (default " + std::to_string(usual) + ", and a tenth of that with an expert)");
        addSeed(command);
        addThreads(command);
    }

    void addThreads(CLI::App& command)
    {
        addWhole(command, "--threads", m_arguments.threads, 1, mostThreads, "Default: one for each core");
    }

    void addPlayer(CLI::App& command)
    {
        const auto store = [this](const std::string& name) {
            const Result<AiProfile> player = parsePlayer(name);
            if (!player)
                throw CLI::ValidationError("--player", player.error().message);
            m_arguments.player = *player;
        };
        command
            .add_option_function<std::string>(
                "--player", store,
                "Who plays the party: careless, classic, tactician, practised or expert (default: as the file says)")
            ->type_name("NAME");
    }

    void addAgents(CLI::App& command)
    {
        CLI::Option* agent =
            command.add_option("--agent", m_arguments.agents, "Let a program play that side, by lines of JSON")
                ->type_name("SIDE=COMMAND")
                ->allow_extra_args(false);
        const auto store = [this](const std::string& text) {
            m_arguments.agentSeconds = parseNumber(text).value_or(0);
            if (m_arguments.agentSeconds < 0.01 || m_arguments.agentSeconds > 86'400)
                throw CLI::ValidationError("--agent-timeout",
                                           foundButAllowed(inQuotes(text), "seconds, from 0.01 to 86400"));
        };
        command
            .add_option_function<std::string>("--agent-timeout", store,
                                              "How long an agent may take to answer (default 10)")
            ->type_name("SECONDS")
            ->needs(agent);
    }

    CLI::Option* addVary(CLI::App& command, const std::string& form, const std::string& help)
    {
        return command.add_option("--vary", m_arguments.vary, help)->type_name(form)->allow_extra_args(false);
    }

    CLI::Option* addShard(CLI::App& command)
    {
        CLI::Option* part =
            command.add_option("-o,--output", m_arguments.output, "Where --shard writes its part")->type_name("PART");
        CLI::Option* shard = command.add_option_function<std::string>(
            "--shard", [this](const std::string& text) { m_arguments.shard = parseShard(text); },
            "Play only share I of N, for merge to join");
        part->needs(shard);
        return shard->type_name("I/N")->needs(part);
    }

    CLI::App& add(const std::string& name, const std::string& help, Handler handler)
    {
        CLI::App& command = *m_app.add_subcommand(name, help);
        command.callback([this, handler] { m_chosen = handler; });
        addJsonFlag(command);
        return command;
    }

    CLI::App& addOnEncounter(const std::string& name, const std::string& help, Handler handler)
    {
        CLI::App& command = add(name, help, handler);
        command.add_option("FILE", m_arguments.file, "An encounter file")->required();
        addOverrides(command);
        return command;
    }

    void addSheetCommands()
    {
        SheetArguments& sheet = m_arguments.sheet;
        CLI::App& in = add("import-units", "Make a unit type of each row of a CSV or TSV file", importUnitsCommand);
        in.add_option("SHEET", m_arguments.file, "A CSV or TSV file")->required();
        in.add_option("--into", sheet.into, "An encounter or a rulebook")->type_name("FILE")->required();
        in.add_option("-o,--output", m_arguments.output, "The changed copy; it may be FILE")
            ->type_name("OUT")
            ->required();
        in.add_option("--map", sheet.mappings, "USE is a field, stats.NAME, type, damage, stat, keep or skip")
            ->type_name("COLUMN=USE")
            ->allow_extra_args(false);
        in.add_flag("--new-stats", sheet.makesStats, "Make a stat of every other column of numbers");
        in.add_flag("--blank-resets", sheet.blankResets, "A blank cell resets an existing type's value");
        in.add_option("--decimal", sheet.decimalMark, "How to read 1.250")->check(CLI::IsMember({"point", "comma"}));
        in.add_option("--encoding", sheet.encoding, "Of a sheet that is not Unicode (default windows-1252)")
            ->type_name("NAME");
        addWhole(in, "--header-row", sheet.headerRow, 1, mostSheetRows, "The row that names the columns");

        CLI::App& out = add("export-units", "Write the unit types as CSV or TSV", exportUnitsCommand);
        out.add_option("FILE", m_arguments.file, "An encounter or a rulebook")->required();
        out.add_option("-o,--output", m_arguments.output, "A .csv or .tsv file")->type_name("OUT")->required();
    }

    void addJsonFlag(CLI::App& command) { command.add_flag("--json", m_arguments.json, "Print one JSON value"); }

    void addOverrides(CLI::App& command)
    {
        command.add_option("--set", m_arguments.overrides, "Override a field, as in units.ogre.stats.health=80")
            ->type_name("PATH=VALUE")
            ->allow_extra_args(false);
    }

    void addSeed(CLI::App& command)
    {
        addWhole(command, "--seed", m_arguments.seed, 0, anyWhole, "Default: 1")->each([this](const std::string&) {
            m_arguments.isSeedGiven = true;
        });
    }

    CLI::App m_app{"Sandtable simulates combat encounters in grid games.", "sandtable-cli"};
    Arguments m_arguments;
    Handler m_chosen = nullptr;
};

} // namespace
} // namespace sandtable::cli

int main(int argc, char** argv)
{
    using sandtable::cli::ExitStatus;
    // Ink's engine needs one. It is shown no arguments, since it would take some for itself, and in a locale that is
    // not UTF-8 it would complain of what does not matter here.
    int argumentsForQt = 1;
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) { });
    const QCoreApplication application(argumentsForQt, argv);
    qInstallMessageHandler(nullptr);
    std::setlocale(LC_ALL, "C");
    try {
        const ExitStatus status = sandtable::cli::CommandLine().run(argc, argv);
        if (std::cout.flush())
            return static_cast<int>(status);
        std::cerr << "error: the output could not be written\n";
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return static_cast<int>(ExitStatus::BadInput);
}
