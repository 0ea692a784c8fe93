#include "app/cli/program.h"

#include "app/cli/command_table.h"
#include "app/cli/links.h"
#include "app/cli/players.h"
#include "core/base/strings.h"
#include "core/model/limits.h"

#include <QCoreApplication>

#include <clocale>
#include <iostream>

namespace sandtable::cli {
namespace {

constexpr std::uint64_t mostSheetRows = 1'048'576;

class CommandLine : public CommandTable {
public:
    CommandLine()
    {
        CLI::App& validate = add("validate", "Check encounters, rulebooks and project files", validateCommand);
        validate.add_option("FILE", given.files, "Encounter, rulebook or project files")->required();
        addOverrides(validate);

        CLI::App& inspect = addOnEncounter(
            "inspect", "Show what a unit can reach, see and strike, and what it would do", opened<inspectCommand>);
        inspect.add_option("--unit", given.unit, "The unit's id")->type_name("ID")->required();
        addPlayer(inspect);

        CLI::App& forecast =
            addOnEncounter("forecast", "Show every way in which one order can end", opened<forecastCommand>);
        forecast.add_option("--order", given.order, "As in the console, such as \"attack ada orc\"")
            ->type_name("LINE")
            ->required();
        addSeed(forecast);

        CLI::App& run = addOnEncounter("run", "Play one battle", opened<runCommand>);
        addOneBattle(run);
        run.add_option("--record", given.record, "Save a replay")->type_name("OUT");
        addAgents(run);

        add("replay", "Play a recorded battle again", replayCommand)
            .add_option("FILE", given.file, "A replay file")
            ->required();

        addBatchCommands();
        addBalancingCommands();
        addPostMortemCommand(*this);
        addDesignCommand(*this);
        addWhatIfCommand(*this);
        addVariantsCommand(*this);
        addCoachingCommands();

        addImportCommand(*this);
        addLinkCommands(*this);
        addExportCommand(*this);
        addVerifyCommand(*this);

        CLI::App& talk = add("talk", "Play an Ink story without a battle", talkCommand);
        talk.add_option("FILE", given.file, "An .ink file, or compiled .json")->required();
        talk.add_option("--knot", given.knot, "Where to begin")->type_name("K");
        talk.add_option("--choices", given.choices, "The answers to give, counted from 1")->type_name("1,2");
        talk.add_option("--value", given.values, "For a variable or an EXTERNAL function")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        addSeed(talk);
        addWhole(talk, "--run", given.run, 0, anyWhole,
                 "Use the luck of this battle, from 0, of the batch with that seed");
        addWhole(talk, "--teller", given.teller, 1, limits::units,
                 "Use the luck of this unit, from 1, among those that tell the story");

        addSheetCommands();

        CLI::App& schema = add("schema", "Print a JSON Schema, for completion in text editors", schemaCommand);
        schema.add_option("KIND", given.schemaKind, "Of which file (default encounter)")
            ->check(CLI::IsMember({"encounter", "rulebook", "project"}));
        schema.add_option("-o,--output", given.output, "Write it to a file")->type_name("OUT");
    }

private:
    void addBatchCommands()
    {
        CLI::App& batch =
            addStudy("batch", "Play many battles and give the odds and the statistics", opened<batchCommand>, 1000);
        addShard(batch)->excludes(
            addRate(batch, "--precision", given.precision, 0.0001,
                    "Play until the party's interval is this near on each side, or --runs is reached"));
        batch.add_option("--csv", given.csv, "Write a line for each run")->type_name("OUT");

        CLI::App& sweep =
            addStudy("sweep", "Give the odds over a range of one or two fields", opened<sweepCommand>, 1000);
        addVary(sweep, "PATH=FROM:TO:STEP", "Once for a curve, twice for a grid")->required();
        addMeasure(sweep);
        addShard(sweep)->excludes(
            sweep.add_option("--csv", given.csv, "Write a line for each point")->type_name("OUT"));

        CLI::App& merge = add("merge", "Join the parts of a sharded batch, sweep or what-if", mergeCommand);
        merge.add_option("PART", given.files, "Every part, in any order")->required();
        merge.add_option("--csv", given.csv, "Write a line for each point of a sweep, or tile of a what-if")
            ->type_name("OUT");

        addReportCommand(*this);
    }

    void addBalancingCommands()
    {
        addMeasure(addStudy("difficulty",
                            "Give the odds with the party played by each player from careless to practised",
                            opened<difficultyCommand>, 1000));

        CLI::App& compare = addStudy("compare", "Play two encounters on the same seeds", compareCommand, 1000);
        compare.add_option("B", given.secondFile, "The encounter to compare it with")->required();
        compare.add_option("--set-b", given.secondOverrides, "Override a field of B alone")
            ->type_name("PATH=VALUE")
            ->allow_extra_args(false);
        addMeasure(compare);
        addWhole(compare, "--run", given.run, 0, anyWhole,
                 "Show where this battle first differs (default: the first with another winner)")
            ->each([this](const std::string&) { given.isRunGiven = true; });

        CLI::App& sensitivity =
            addStudy("sensitivity", "Rank the values that matter most", opened<sensitivityCommand>, 1000);
        addVary(sensitivity, "PATH", "Rank only these");
        addMeasure(sensitivity);
        addMeasure(addStudy("impact", "Show what a --set in the rulebook does to each encounter of the folder",
                            impactCommand, 2000));

        CLI::App& tune =
            addStudy("tune", "Find the values that give a target, or that meet the brief", opened<tuneCommand>, 4000);
        addVary(tune, "PATH=FROM:TO", "A field to turn; several turn together")->required();
        addTarget(tune);

        CLI::App& check = add("check", "Fail if an encounter misses its brief", checkCommand);
        check.add_option("FILE", given.files, "Encounters, or folders of them")->required();
        addOverrides(check);
        addRuns(check, 4000);
        addPlayer(check);
        addAgents(check);

        CLI::App& campaign =
            add("campaign", "Play a project's encounters in order, and give the chance of finishing", campaignCommand);
        campaign.add_option("PROJECT", given.file, "A project's folder or file")->required();
        addRuns(campaign, 1000);
        addPlayer(campaign);
        addAgents(campaign);
    }

    void addCoachingCommands()
    {
        CLI::App& plan = addOnEncounter("plan", "Practise the encounter, and show how the party beats it", planCommand);
        addRuns(plan, 1000);
        plan.add_option("-o,--output", given.output, "A copy that keeps the plan; it may be FILE")->type_name("OUT");
        plan.add_option("--record", given.record, "Save a replay of the run to watch")->type_name("OUT");

        CLI::App& review = add("review", "Show where one battle turned, by luck or by choice", reviewCommand);
        review.add_option("FILE", given.file, "A replay, or an encounter to play")->required();
        addOverrides(review);
        addOneBattle(review);
    }

    void addOneBattle(CLI::App& command)
    {
        addSeed(command);
        addWhole(command, "--run", given.run, 0, anyWhole, "Play this battle, from 0, of the batch with that seed")
            ->each([this](const std::string&) { given.isRunGiven = true; });
        command.add_option("--script", given.script, "Console commands to carry out first")->type_name("FILE");
        addPlayer(command);
        addThreads(command);
    }

    void addSheetCommands()
    {
        SheetArguments& sheet = given.sheet;
        CLI::App& in =
            add("import-units", "Make a unit type of each row of a sheet, or of each d20 monster", importUnitsCommand);
        in.add_option("SHEET", given.file, "A CSV, TSV, .xlsx or .ods file, or monsters in JSON")->required();
        in.add_option("--into", sheet.into, "An encounter or a rulebook")->type_name("FILE")->required();
        in.add_option("-o,--output", given.output, "The changed copy; it may be FILE")->type_name("OUT")->required();
        in.add_option("--map", sheet.mappings, "USE is a field, stats.NAME, type, damage, stat, keep or skip")
            ->type_name("COLUMN=USE")
            ->allow_extra_args(false);
        in.add_flag("--new-stats", sheet.makesStats, "Make a stat of every other column of numbers");
        in.add_flag("--blank-resets", sheet.blankResets, "A blank cell resets an existing type's value");
        in.add_option("--decimal", sheet.decimalMark, "How to read 1.250")->check(CLI::IsMember({"point", "comma"}));
        in.add_option("--encoding", sheet.encoding, "Of a sheet that is not Unicode (default windows-1252)")
            ->type_name("NAME");
        addWhole(in, "--header-row", sheet.headerRow, 1, mostSheetRows, "The row that names the columns");
        in.add_option("--sheet", sheet.tab, "Which sheet of a workbook")->type_name("NAME");
        in.add_flag("--link", sheet.links, "Keep a link to the sheet, for reload and write-back");
        in.add_option("--only", sheet.only, "These monsters alone")
            ->type_name("INDEX,INDEX")
            ->delimiter(',')
            ->allow_extra_args(false);

        CLI::App& out = add("export-units", "Write the unit types as CSV or TSV", exportUnitsCommand);
        out.add_option("FILE", given.file, "An encounter or a rulebook")->required();
        out.add_option("-o,--output", given.output, "A .csv or .tsv file")->type_name("OUT")->required();
    }
};

} // namespace

int runProgram(int argc, char** argv)
{
    // Ink's engine needs one. It is shown no arguments, since it would take some for itself, and in a locale that is
    // not UTF-8 it would complain of what does not matter here.
    int argumentsForQt = 1;
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) { });
    const QCoreApplication application(argumentsForQt, argv);
    qInstallMessageHandler(nullptr);
    std::setlocale(LC_ALL, "C");
    try {
        const ExitStatus status = CommandLine().run(argc, argv);
        if (std::cout.flush())
            return static_cast<int>(status);
        std::cerr << "error: the output could not be written\n";
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return static_cast<int>(ExitStatus::BadInput);
}

} // namespace sandtable::cli
