#include "app/cli/commands.h"
#include "app/cli/tiled.h"
#include "core/base/strings.h"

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

// CLI11 would read 010 as 8, and wrap -1 round.
void addWhole(CLI::App& command, const std::string& name, std::uint64_t& target, std::uint64_t least,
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
    command.add_option_function<std::string>(name, store, help)->type_name("N");
}

class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", "sandtable-cli " SANDTABLE_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.footer("Exit status: 0 done, 1 a check failed, 2 bad input or usage.");
        addJsonFlag(m_app);

        CLI::App& validate =
            add("validate", "Check encounters and rulebooks, with their known attacks", validateCommand);
        validate.add_option("FILE", m_arguments.files, "Encounter or rulebook files")->required();
        addOverrides(validate);

        addOnEncounter("inspect", "Show what a unit can reach, see and strike, and what it would do", inspectCommand)
            .add_option("--unit", m_arguments.unit, "The unit's id")
            ->type_name("ID")
            ->required();

        CLI::App& run = addOnEncounter("run", "Play one battle", runCommand);
        addSeed(run);
        addWhole(run, "--run", m_arguments.run, 0, anyWhole, "Play this battle, from 0, of the batch with that seed");
        run.add_option("--script", m_arguments.script, "Console commands to carry out first")->type_name("FILE");
        run.add_option("--record", m_arguments.record, "Save a replay")->type_name("OUT");

        add("replay", "Play a recorded battle again", replayCommand)
            .add_option("FILE", m_arguments.file, "A replay file")
            ->required();

        CLI::App& batch = addOnEncounter("batch", "Play many battles and give the odds", batchCommand);
        addWhole(batch, "--runs", m_arguments.runs, 1, mostRuns, "How many battles (default 1000)");
        addSeed(batch);
        addWhole(batch, "--threads", m_arguments.threads, 1, mostThreads, "Default: one for each core");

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

    void addJsonFlag(CLI::App& command) { command.add_flag("--json", m_arguments.json, "Print one JSON value"); }

    void addOverrides(CLI::App& command)
    {
        command.add_option("--set", m_arguments.overrides, "Override a field, as in units.ogre.stats.health=80")
            ->type_name("PATH=VALUE")
            ->allow_extra_args(false);
    }

    void addSeed(CLI::App& command) { addWhole(command, "--seed", m_arguments.seed, 0, anyWhole, "Default: 1"); }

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
