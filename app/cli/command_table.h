#pragma once

#include "app/cli/commands.h"

#include <CLI/CLI.hpp>

#include <limits>

namespace sandtable::cli {

inline constexpr std::uint64_t anyWhole = std::numeric_limits<std::uint64_t>::max();
inline constexpr std::uint64_t mostRuns = 1'000'000'000'000;

CLI::Option* addWhole(CLI::App& command, const std::string& name, std::uint64_t& target, std::uint64_t least,
                      std::uint64_t most, const std::string& help);
CLI::Option* addRate(CLI::App& command, const std::string& name, double& target, double least, const std::string& help);

/// For a command that needs its encounter to be playable.
template <auto Handler>
ExitStatus opened(const Arguments& arguments)
{
    const ScenarioPtr scenario = openEncounter(arguments);
    return scenario ? Handler(arguments, scenario) : ExitStatus::BadInput;
}

/// The commands, and the options that several of them share.
class CommandTable {
public:
    using Handler = std::function<ExitStatus(const Arguments&)>;

    CommandTable();

    ExitStatus run(int argc, char** argv);
    CLI::App& addStudy(const std::string& name, const std::string& help, const Handler& handler, int usualRuns);
    void addRuns(CLI::App& command, int usual);
    void addThreads(CLI::App& command);
    void addPlayer(CLI::App& command);
    void addMeasure(CLI::App& command);
    /// `--target` and `--tolerance`, with the `--measure` that they are of.
    void addTarget(CLI::App& command);
    void addAgents(CLI::App& command);
    CLI::Option* addVary(CLI::App& command, const std::string& form, const std::string& help);
    CLI::Option* addShard(CLI::App& command);
    CLI::App& add(const std::string& name, const std::string& help, const Handler& handler);
    CLI::App& addOnEncounter(const std::string& name, const std::string& help, const Handler& handler);
    void addJsonFlag(CLI::App& command);
    void addOverrides(CLI::App& command);
    void addSeed(CLI::App& command);

    /// What the options write to.
    Arguments given;

private:
    CLI::App m_app{"Sandtable simulates combat encounters in grid games.", "sandtable-cli"};
    Handler m_chosen;
};

void addReportCommand(CommandTable& table);
void addPostMortemCommand(CommandTable& table);
void addDesignCommand(CommandTable& table);
void addWhatIfCommand(CommandTable& table);
void addVariantsCommand(CommandTable& table);

} // namespace sandtable::cli
