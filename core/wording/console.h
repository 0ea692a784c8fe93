#pragma once

#include "core/base/diagnostic.h"
#include "core/play/timeline.h"
#include "core/rules/conversation/conversation.h"

#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

struct Reply {
    enum class Status : std::uint8_t { Done, Refused, ExpectationFailed };

    Status status = Status::Done;
    /// What the line printed, or why it failed.
    std::string text;
    /// Set when the line was refused only because a story has yet to answer: do this, then give the line again.
    StoryWork storyWork = {};
};

/// Carries out one line at the head of a timeline. An order first lets the AI play the others until its unit's turn.
/// After a refusal that play is still recorded, so give it a copy if nothing may change.
Reply runLine(Timeline& timeline, Controllers& controllers, std::string_view line);

/// Whole lines that would finish the last word of `line`.
std::vector<std::string> completions(const Scenario& scenario, std::string_view line);

struct ScriptResult {
    Reply::Status status = Reply::Status::Done;
    /// What `inspect` and `help` printed.
    std::string output;
    /// The line that stopped the script, and why.
    Diagnostic failure;
};

/// Runs lines until one fails. If none does, it ends a conversation or a turn left open, and the AI plays the battle
/// out.
ScriptResult runScript(Timeline& timeline, std::string_view script);
/// The same, with these in place of the AI.
ScriptResult runScript(Timeline& timeline, Controllers& controllers, std::string_view script);

} // namespace sandtable
