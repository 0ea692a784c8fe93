#pragma once

#include "core/base/named_values.h"
#include "core/dialogue/passage.h"

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stop_token>

namespace sandtable {

/// All the text of one story. A narrator is given nothing else, so a story can reach no file and no network.
struct StorySource {
    /// The name of the first file: Ink, or compiled JSON.
    std::string main = {};
    /// By the name that INCLUDE gives them.
    std::map<std::string, std::string> files = {};
    /// Why an included file is not among them.
    std::map<std::string, std::string> refusals = {};
    /// What goes before a file's name in a message.
    std::string folder = {};
    /// About how its files were read.
    Diagnostics warnings = {};

    bool operator==(const StorySource&) const = default;
};

/// What compiling a story finds.
struct StoryFacts {
    Diagnostics diagnostics;
    /// With stitches, as `knot.stitch`.
    std::vector<std::string> knots;
    std::vector<std::string> variables;
    std::vector<std::string> externals;
    /// The externals that the story has no function of its own to stand in for.
    std::vector<std::string> bareExternals;
    /// Those that are written out, not put together as the story runs.
    std::vector<std::string> tags;
    bool usesLuck = false;
};

struct StorySetup {
    /// Empty for the top of the story or, if that has no content, the knot `start`.
    std::string knot = {};
    /// For variables, and as the results of external functions.
    NamedValues values = {};
    /// How many units before this one tell a story of the same name. Each has luck of its own.
    int teller = 0;
    /// Ink's own generator, given the story seed as it is. A fight saved by release 0.1 needs it to go on.
    bool hasInksLuck = false;
    /// The story is known to make no draws, so one seed stands for all.
    bool isLuckless = false;

    bool operator==(const StorySetup&) const = default;
};

/// `guard` for `acts/guard.ink` and for `guard.ink.json`.
std::string storyNameOf(std::string_view file);

/// The input that begins a story, or begins it again once it has ended. Choices count from 1.
inline constexpr int beginStory = 0;

struct StoryInput {
    StoryInput(int given, std::optional<std::string> entered = {})
        : choice(given)
        , knot(std::move(entered))
    {
    }

    /// Or beginStory.
    int choice;
    /// With beginStory: an effect enters the story here, whatever was on offer. Empty text is where it usually begins.
    std::optional<std::string> knot;

    auto operator<=>(const StoryInput&) const = default;
};

/// The path of a passage's fault when its input names a knot that the story does not have.
inline constexpr std::string_view missingKnot = "knot";
/// Why the story cannot begin there, with a suggestion. Empty if it can.
std::optional<std::string> checkKnot(const StoryFacts& facts, const std::string& knot);

/// Plays one story. Its functions can take seconds and may be called from any thread. They give nothing once stopped.
class Narrator {
public:
    virtual ~Narrator() = default;

    virtual std::optional<StoryFacts> facts(const std::stop_token& stop) = 0;
    /// The passage that the last of the inputs leads to, playing from the beginning.
    virtual std::optional<Passage> tell(const StorySetup& setup, int storySeed, std::span<const StoryInput> inputs,
                                        const std::stop_token& stop) = 0;
};

using NarratorMaker = std::function<std::shared_ptr<Narrator>(const StorySource&)>;

} // namespace sandtable
