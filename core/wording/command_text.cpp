#include "core/wording/command_text.h"

#include "core/base/strings.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace sandtable {
namespace {

// In the order of the Command variant.
constexpr std::array<CommandHelp, std::variant_size_v<Command>> commands{{
    {"next", "", "Let time pass until the next turn begins, or for one tick in real time"},
    {"move", "U X Y", "Move a unit to a tile in its reach"},
    {"take-back", "U", "Take a move back, before acting"},
    {"attack", "U T", "Strike a target"},
    {"end", "U", "End the turn"},
    {"delay", "U", "Give up the turn for an earlier next one"},
    {"damage", "U N", "Add wounds"},
    {"heal", "U N", "Take wounds off a standing unit"},
    {"set-health", "U N", "Set the health left"},
    {"revive", "U N", "Stand a knocked-out unit up with N health"},
    {"ko", "U", "Knock a unit out"},
    {"place", "U X Y", "Put a unit on any free tile"},
    {"set-timer", "U N", "Set the action timer"},
    {"force", "hit|miss", "Fix the result of one coming hit roll"},
    {"steer", "U X Y", "In real time, head for a tile without holding off the unit's AI"},
    {"hostile", "U", "Make a unit hostile"},
    {"calm", "U", "Make a unit calm"},
    {"talk", "U T", "Begin a conversation with a unit nearby"},
    {"choose", "N", "Give an answer in the conversation, counted from 1"},
    {"leave", "", "End the conversation"},
    {"flip", "U T", "Spend the action to turn up a face-down ally"},
    {"knock", "U", "Turn up the last one or two face-down allies, and begin the final turn"},
    {"activate", "U", "When sides take turns, give the turn to another unit of that side"},
    {"deploy", "U X Y", "Before the battle, put a unit elsewhere in its start zone"},
    {"use", "U ABILITY T", "Use an ability on a unit"},
    {"use-at", "U ABILITY X Y", "Use an ability on a tile"},
    {"afflict", "U STATUS", "Give a unit a status"},
}};

// Shows `visit` a command's arguments in the order they are written.
template <typename Kind, typename Visit>
void forEachArgument([[maybe_unused]] Kind& command, [[maybe_unused]] Visit& visit)
{
    if constexpr (requires { command.unit; })
        visit(command.unit);
    if constexpr (requires { command.ability; })
        visit(command.ability);
    if constexpr (requires { command.status; })
        visit(command.status);
    if constexpr (requires { command.target; })
        visit(command.target);
    if constexpr (requires { command.to; }) {
        visit(command.to.x);
        visit(command.to.y);
    }
    if constexpr (requires { command.amount; })
        visit(command.amount);
    if constexpr (requires { command.hits; })
        visit(command.hits);
}

struct ArgumentWriter {
    const Scenario& scenario;
    std::string line;

    void operator()(UnitId unit) { line += " " + asWord(scenario.unit(unit).spec.id); }
    void operator()(AbilityId ability) { line += " " + asWord(scenario.arsenal()[ability].spec.name); }
    void operator()(StatusId status) { line += " " + asWord(scenario.arsenal()[status].name); }
    void operator()(int number) { line += " " + std::to_string(number); }
    void operator()(bool hits) { line += hits ? " hit" : " miss"; }
};

struct ArgumentReader {
    const Scenario& scenario;
    std::span<const std::string> words;
    std::string error;

    const std::string& next() { return std::exchange(words, words.subspan(1)).front(); }

    void refuse(std::string message)
    {
        if (error.empty())
            error = std::move(message);
    }

    template <typename Id>
    void take(const Result<Id>& found, Id& id)
    {
        if (found)
            id = *found;
        else
            refuse(found.error().message);
    }

    void operator()(UnitId& unit) { take(scenario.findUnit(next()), unit); }
    void operator()(AbilityId& ability) { take(scenario.arsenal().findAbility(next()), ability); }
    void operator()(StatusId& status) { take(scenario.arsenal().findStatus(next()), status); }

    void operator()(int& number)
    {
        const std::string& word = next();
        if (const auto parsed = parseWhole<int>(word))
            number = *parsed;
        else
            refuse(foundButAllowed(inQuotes(word), "a whole number"));
    }

    void operator()(bool& hits)
    {
        const std::string& word = next();
        hits = word == "hit";
        if (!hits && word != "miss")
            refuse(foundButAllowed(inQuotes(word), "hit or miss"));
    }
};

template <std::size_t... Index>
Command blankCommand(std::size_t index, std::index_sequence<Index...> /*indices*/)
{
    return std::array{Command(std::in_place_index<Index>)...}[index];
}

// The length of the space that the text begins with, or 0. Lines pasted from web pages bring no-break spaces.
std::size_t spaceAtStart(std::string_view text)
{
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00A0"})
        if (text.starts_with(space))
            return space.size();
    return 0;
}

std::string_view afterSpaces(std::string_view text)
{
    while (const std::size_t length = spaceAtStart(text))
        text.remove_prefix(length);
    return text;
}

std::string_view beforeFirstSpace(std::string_view text)
{
    std::size_t length = 0;
    while (length < text.size() && spaceAtStart(text.substr(length)) == 0)
        ++length;
    return text.substr(0, length);
}

bool startsComment(std::string_view text)
{
    return text.starts_with('#') || text.starts_with("//");
}

// Takes a quoted word, in which a backslash keeps the next character, off the front of the text.
std::optional<std::string> takeQuoted(std::string_view& text)
{
    std::string word;
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '"') {
            text.remove_prefix(i + 1);
            return word;
        }
        if (text[i] == '\\' && i + 1 < text.size())
            ++i;
        word += text[i];
    }
    return std::nullopt;
}

} // namespace

std::span<const CommandHelp> battleCommandHelp()
{
    return commands;
}

Result<std::vector<std::string>> splitWords(std::string_view line)
{
    std::vector<std::string> words;
    for (line = afterSpaces(line); !line.empty() && !startsComment(line); line = afterSpaces(line)) {
        if (line.front() != '"') {
            words.emplace_back(beforeFirstSpace(line));
            line.remove_prefix(words.back().size());
        } else if (auto word = takeQuoted(line)) {
            words.push_back(std::move(*word));
        } else {
            return failure("a quotation mark is never closed");
        }
    }
    return words;
}

std::string asWord(std::string_view word)
{
    if (!word.empty() && beforeFirstSpace(word) == word && word.find('"') == std::string_view::npos
        && !startsComment(word))
        return std::string(word);
    std::string quoted = "\"";
    for (const char letter : word) {
        if (letter == '"' || letter == '\\')
            quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

Result<void> checkWordCount(const CommandHelp& help, std::span<const std::string> words)
{
    const std::ptrdiff_t wanted = help.arguments.empty() ? 0 : std::ranges::count(help.arguments, ' ') + 1;
    if (std::ssize(words) - 1 == wanted)
        return {};
    return failure(fmt::format("{} takes {}, not {}: {} {}", help.name, counted(wanted, "argument"), words.size() - 1,
                               help.name, help.arguments));
}

Result<Command> parseCommand(const Scenario& scenario, std::span<const std::string> words)
{
    const std::string name = words.empty() ? std::string() : asciiLower(words.front());
    const auto index =
        static_cast<std::size_t>(std::ranges::find(commands, name, &CommandHelp::name) - commands.begin());
    if (index == commands.size())
        return failure(fmt::format("there is no command {}", inQuotes(name)));
    if (const Result<void> count = checkWordCount(commands[index], words); !count)
        return tl::make_unexpected(count.error());

    Command command = blankCommand(index, std::make_index_sequence<commands.size()>());
    ArgumentReader reader{scenario, words.subspan(1), {}};
    std::visit([&](auto& kind) { forEachArgument(kind, reader); }, command);
    if (!reader.error.empty())
        return failure(reader.error);
    return command;
}

std::string toLine(const Scenario& scenario, const Command& command)
{
    ArgumentWriter writer{scenario, std::string(commands[command.index()].name)};
    std::visit([&](const auto& kind) { forEachArgument(kind, writer); }, command);
    return writer.line;
}

} // namespace sandtable
