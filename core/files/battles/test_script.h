#pragma once

#include "core/files/battles/bookmarks.h"
#include "core/play/timeline.h"

#include <string>

namespace sandtable {

/// As they are to be typed in the script's own folder.
struct ScriptPaths {
    std::string encounter;
    std::string script;
};

/// A script for `sandtable-cli run` that gives every order of the battle, the AI's too, and then expects each unit to
/// be as it was at the end. Its first line is a comment with the command that runs it, and bookmarks are comments.
std::string writeTestScript(const Timeline& timeline, const Bookmarks& bookmarks, const ScriptPaths& paths);

} // namespace sandtable
