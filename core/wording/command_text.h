#pragma once

#include "core/base/diagnostic.h"
#include "core/rules/command.h"
#include "core/scenario/scenario.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Commands as lines of text, the same in the console, in scripts and in replays.
namespace sandtable {

struct CommandHelp {
    std::string_view name;
    /// U and T are unit ids.
    std::string arguments;
    std::string_view meaning;
};

/// In the order of the Command variant.
std::span<const CommandHelp> battleCommandHelp();

/// Splits at spaces. Double quotes keep a word together, and a word that begins with # or // starts a comment.
Result<std::vector<std::string>> splitWords(std::string_view line);
/// The word as splitWords would need it written.
std::string asWord(std::string_view word);

/// Checks that a line has as many words as its command's help shows.
Result<void> checkWordCount(const CommandHelp& help, std::span<const std::string> words);

Result<Command> parseCommand(const Scenario& scenario, std::span<const std::string> words);
std::string toLine(const Scenario& scenario, const Command& command);

} // namespace sandtable
