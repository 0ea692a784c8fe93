#include "app/cli/command_table.h"

#include "app/cli/players.h"
#include "core/base/strings.h"
#include "core/model/brief.h"

#include <fmt/format.h>

#include <iostream>

namespace sandtable::cli {
namespace {

constexpr std::uint64_t mostThreads = 256;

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

double parseRate(const std::string& option, const std::string& text, double least)
{
    const bool isPercent = text.ends_with('%');
    const double rate =
        parseNumber(text.substr(0, text.size() - (isPercent ? 1 : 0))).value_or(-1) / (isPercent ? 100 : 1);
    if (rate < least || rate > 1)
        throw CLI::ValidationError(
            option,
            foundButAllowed(inQuotes(text), "a rate from " + toText(Value(least)) + " to 1, written as 0.6 or 60%"));
    return rate;
}

double parseAmount(const std::string& option, const std::string& text, Measure measure)
{
    constexpr double greatest = 100'000;
    if (isShare(measure))
        return parseRate(option, text, 0);
    const double amount = parseNumber(text).value_or(-1);
    if (amount < 0 || amount > greatest)
        throw CLI::ValidationError(option,
                                   foundButAllowed(inQuotes(text),
                                                   fmt::format("a plain number from 0 to {}, since {} is not a share",
                                                               greatest, nameOf(measure))));
    return amount;
}

} // namespace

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
    const auto store = [=, &target](const std::string& text) { target = parseRate(name, text, least); };
    return command.add_option_function<std::string>(name, store, help)->type_name("RATE");
}

CommandTable::CommandTable()
{
    // On Windows, a path that begins with a slash would be taken for an option.
    m_app.allow_windows_style_options(false);
    m_app.set_version_flag("--version", "sandtable-cli " SANDTABLE_VERSION);
    m_app.require_subcommand(0, 1);
    m_app.footer("Exit status: 0 done, 1 a check failed, 2 bad input or usage.");
    addJsonFlag(m_app);
}

ExitStatus CommandTable::run(int argc, char** argv)
{
    try {
        m_app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return m_app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
    }
    if (m_chosen != nullptr)
        return m_chosen(given);
    std::cerr << m_app.help();
    return ExitStatus::BadInput;
}

CLI::App& CommandTable::addStudy(const std::string& name, const std::string& help, const Handler& handler,
                                 int usualRuns)
{
    CLI::App& command = addOnEncounter(name, help, handler);
    addRuns(command, usualRuns);
    addPlayer(command);
    addAgents(command);
    return command;
}

void CommandTable::addRuns(CLI::App& command, int usual)
{
    addWhole(command, "--runs", given.runs, 1, mostRuns,
             "Battles in each batch (default " + std::to_string(usual) + ", and a tenth of that with an expert)");
    addSeed(command);
    addThreads(command);
}

void CommandTable::addThreads(CLI::App& command)
{
    addWhole(command, "--threads", given.threads, 1, mostThreads, "How many to play on (default one for each core)");
}

void CommandTable::addPlayer(CLI::App& command)
{
    const auto store = [this](const std::string& name) {
        const Result<AiProfile> player = parsePlayer(name);
        if (!player)
            throw CLI::ValidationError("--player", player.error().message);
        given.player = *player;
    };
    command
        .add_option_function<std::string>(
            "--player", store,
            "Who plays the party: careless, classic, tactician, practised or expert (default: as the file says)")
        ->type_name("NAME");
}

void CommandTable::addMeasure(CLI::App& command)
{
    const std::vector<std::string>& names = enumeratorNames<Measure>();
    const std::string allowed =
        fmt::format("{} or {}", fmt::join(std::span(names).first(names.size() - 1), ", "), names.back());
    const auto store = [this, &names, allowed](const std::string& name) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end())
            throw CLI::ValidationError("--measure", foundButAllowed(inQuotes(name), allowed) + suggestion(name, names));
        given.measure = static_cast<Measure>(found - names.begin());
    };
    if (command.get_option_no_throw("--measure") == nullptr)
        command
            .add_option_function<std::string>("--measure", store, "What to judge by: " + allowed + " (default wins)")
            ->type_name("NAME");
}

// CLI11 reads options in the order in which they were added, whatever their order on the line.
void CommandTable::addTarget(CLI::App& command)
{
    addMeasure(command);
    const auto storeTarget = [this](const std::string& text) {
        const double target = parseAmount("--target", text, given.measure);
        given.target = target;
        given.tolerance = usualTolerance(given.measure, target);
    };
    const auto storeTolerance = [this](const std::string& text) {
        given.tolerance = parseAmount("--tolerance", text, given.measure);
    };
    CLI::Option* target =
        command
            .add_option_function<std::string>(
                "--target", storeTarget, "The measure's value, with a share as 0.6 or 60% (default: the file's brief)")
            ->type_name("VALUE");
    command
        .add_option_function<std::string>("--tolerance", storeTolerance,
                                          "How near will do (default 3% for a share, 0.1 fallen, or 5% of a length)")
        ->type_name("VALUE")
        ->needs(target);
}

void CommandTable::addAgents(CLI::App& command)
{
    CLI::Option* agent = command.add_option("--agent", given.agents, "Let a program play that side, by lines of JSON")
                             ->type_name("SIDE=COMMAND")
                             ->allow_extra_args(false);
    const auto store = [this](const std::string& text) {
        given.agentSeconds = parseNumber(text).value_or(0);
        if (given.agentSeconds < 0.01 || given.agentSeconds > 86'400)
            throw CLI::ValidationError("--agent-timeout",
                                       foundButAllowed(inQuotes(text), "seconds, from 0.01 to 86400"));
    };
    command
        .add_option_function<std::string>("--agent-timeout", store, "How long an agent may take to answer (default 10)")
        ->type_name("SECONDS")
        ->needs(agent);
}

CLI::Option* CommandTable::addVary(CLI::App& command, const std::string& form, const std::string& help)
{
    return command.add_option("--vary", given.vary, help)->type_name(form)->allow_extra_args(false);
}

CLI::Option* CommandTable::addShard(CLI::App& command)
{
    CLI::Option* part =
        command.add_option("-o,--output", given.output, "Where --shard writes its part")->type_name("PART");
    CLI::Option* shard = command.add_option_function<std::string>(
        "--shard", [this](const std::string& text) { given.shard = parseShard(text); },
        "Play only share I of N, for merge to join");
    part->needs(shard);
    return shard->type_name("I/N")->needs(part);
}

CLI::App& CommandTable::add(const std::string& name, const std::string& help, const Handler& handler)
{
    CLI::App& command = *m_app.add_subcommand(name, help);
    command.callback([this, handler] { m_chosen = handler; });
    addJsonFlag(command);
    return command;
}

CLI::App& CommandTable::addOnEncounter(const std::string& name, const std::string& help, const Handler& handler)
{
    CLI::App& command = add(name, help, handler);
    command.add_option("FILE", given.file, "An encounter file")->required();
    addOverrides(command);
    return command;
}

void CommandTable::addJsonFlag(CLI::App& command)
{
    command.add_flag("--json", given.json, "Print one JSON value");
}

void CommandTable::addOverrides(CLI::App& command)
{
    command.add_option("--set", given.overrides, "Override a field, as in units.ogre.stats.health=80")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
    command.add_option("--variant", given.variant, "Take that variant of the encounter, before any --set")
        ->type_name("NAME");
}

void CommandTable::addSeed(CLI::App& command)
{
    addWhole(command, "--seed", given.seed, 0, anyWhole, "Which dice to play with (default 1)")
        ->each([this](const std::string&) { given.isSeedGiven = true; });
}

} // namespace sandtable::cli
