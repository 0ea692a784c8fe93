#pragma once

#include "core/lab/studies/expectations.h"
#include "core/scenario/story_shelf.h"

namespace sandtable {

/// It does not parse the text, so that a damaged file is still known for what it was.
bool namesFormat(const std::string& text, std::string_view format);
/// Whether it is a replay, a part or a schema, each of which names the format of encounters too.
bool onlyHoldsAnEncounter(const std::string& text);

/// The file itself or, for a folder, the encounters in it and below it, in order of their paths. Rulebooks, replays and
/// other JSON are passed over, but a damaged encounter is not.
Result<std::vector<std::string>> encounterFilesAt(const std::string& path);

/// The encounters in or below the file's folder that use the same rulebook file, as they are saved and without the file
/// itself. One that cannot be played is a warning.
std::vector<Mission> missionsSharingRulebook(const Encounter& encounter, const std::string& path,
                                             Diagnostics& diagnostics, const NarratorMaker& makeNarrator = {});

} // namespace sandtable
