#include "core/wording/command_text.h"

#include "core/base/strings.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable {
namespace {

// The first unit is U, and any other T.
struct ArgumentNamer {
    std::vector<std::string_view> names;

    void operator()(UnitId /*unit*/) { names.emplace_back(names.empty() ? "U" : "T"); }
    void operator()(ActionId /*ability*/) { names.emplace_back("ABILITY"); }
    void operator()(std::optional<WeaponId> /*weapon*/) { names.emplace_back("[WEAPON]"); }
    void operator()(StatusId /*status*/) { names.emplace_back("STATUS"); }
    void operator()(Tile /*tile*/) { names.emplace_back("X Y"); }
    void operator()(int /*number*/) { names.emplace_back("N"); }
    void operator()(bool /*hits*/) { names.emplace_back("hit|miss"); }
};

template <typename AnyCommand, typename Visit>
void forEachArgument(AnyCommand& command, Visit& visit)
{
    std::visit([&](auto& kind) { std::apply([&](auto&... member) { (visit(member), ...); }, kind.members()); },
               command);
}

struct ArgumentWriter {
    const Scenario& scenario;
    std::string line;
    /// Whose weapon is meant.
    std::optional<UnitId> first = {};

    void operator()(UnitId unit)
    {
        first = first.value_or(unit);
        line += " " + asWord(scenario.unit(unit).spec.id);
    }
    void operator()(std::optional<WeaponId> weapon)
    {
        if (weapon)
            line +=
                " " + asWord(scenario.arsenal()[scenario.unit(first.value()).weapons.at(indexOf(*weapon))].spec.name);
    }
    void operator()(ActionId ability) { line += " " + asWord(scenario.arsenal()[ability].spec.name); }
    void operator()(StatusId status) { line += " " + asWord(scenario.arsenal()[status].name); }
    void operator()(Tile tile) { line += fmt::format(" {} {}", tile.x, tile.y); }
    void operator()(int number) { line += " " + std::to_string(number); }
    void operator()(bool hits) { line += hits ? " hit" : " miss"; }
};

struct ArgumentReader {
    const Scenario& scenario;
    std::span<const std::string> words;
    std::string error;
    /// Whose weapon is meant.
    std::optional<UnitId> first = {};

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

    void operator()(UnitId& unit)
    {
        take(scenario.findUnit(next()), unit);
        first = first.value_or(unit);
    }
    // With only one it is left out again, so that the line is one that release 0.1 reads.
    void operator()(std::optional<WeaponId>& weapon)
    {
        const ScenarioUnit& unit = scenario.unit(first.value());
        if (!words.empty())
            take(scenario.arsenal().findWeapon(unit, next()), weapon.emplace());
        if (unit.weapons.size() == 1)
            weapon.reset();
    }
    void operator()(ActionId& ability) { take(scenario.arsenal().findAbility(next()), ability); }
    void operator()(StatusId& status) { take(scenario.arsenal().findStatus(next()), status); }

    void operator()(Tile& tile)
    {
        (*this)(tile.x);
        (*this)(tile.y);
    }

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
    static const std::vector<CommandHelp> commands = [] {
        std::vector<CommandHelp> all;
        for (const Command& blank : oneOfEach(Command())) {
            ArgumentNamer namer;
            forEachArgument(blank, namer);
            all.push_back({infoOf(blank).name, fmt::format("{}", fmt::join(namer.names, " ")), infoOf(blank).help});
        }
        return all;
    }();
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
    const std::ptrdiff_t needed = wanted - std::ranges::count(help.arguments, '[');
    if (std::ssize(words) - 1 >= needed && std::ssize(words) - 1 <= wanted)
        return {};
    return failure(fmt::format("{} takes {}, not {}: {} {}", help.name,
                               (needed < wanted ? fmt::format("{} or ", needed) : "") + counted(wanted, "argument"),
                               words.size() - 1, help.name, help.arguments));
}

Result<Command> parseCommand(const Scenario& scenario, std::span<const std::string> words)
{
    const std::string name = words.empty() ? std::string() : asciiLower(words.front());
    const std::span<const CommandHelp> commands = battleCommandHelp();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(commands, name, &CommandHelp::name) - commands.begin());
    if (index == commands.size())
        return failure(fmt::format("there is no command {}", inQuotes(name)));
    if (const Result<void> count = checkWordCount(commands[index], words); !count)
        return tl::make_unexpected(count.error());

    Command command = oneOfEach(Command())[index];
    ArgumentReader reader{scenario, words.subspan(1), {}};
    forEachArgument(command, reader);
    if (!reader.error.empty())
        return failure(reader.error);
    return command;
}

std::string toLine(const Scenario& scenario, const Command& command)
{
    ArgumentWriter writer{scenario, std::string(infoOf(command).name)};
    forEachArgument(command, writer);
    return writer.line;
}

} // namespace sandtable
