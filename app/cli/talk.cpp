#include "app/cli/commands.h"
#include "core/base/strings.h"
#include "core/files/battles/json_output.h"
#include "core/files/encounters/story_files.h"
#include "core/model/fields.h"
#include "core/story/ink.h"
#include "core/wording/story_text.h"

#include <iostream>

namespace sandtable::cli {
namespace {

template <typename Kind>
std::optional<Kind> readOption(const std::string& option, std::string_view key, const std::string& text,
                               Diagnostics& found)
{
    const FieldInfo& field = *findField(unitFields(), key);
    const std::optional<Value> value = parseValue(field, text);
    if (value && isAllowed(field, *value))
        return std::get<Kind>(*value);
    found.push_back(errorAt(option, foundButAllowed(inQuotes(text), allowedText(field))));
    return std::nullopt;
}

// Empty when `found` gained an error.
std::shared_ptr<const Dialogue> openStory(const Arguments& arguments, Diagnostics& found)
{
    StorySetup setup{.knot = arguments.knot, .teller = static_cast<int>(arguments.teller - 1)};
    for (const std::string& text : arguments.values)
        if (auto values = readOption<NamedValues>("--value", "story.values", text, found))
            setup.values.merge(*values);
    const Result<StorySource> source = readStory(arguments.file);
    if (!source)
        found.push_back(source.error());
    if (hasErrors(found))
        return nullptr;

    const std::shared_ptr<Narrator> narrator = makeInkNarrator(*source);
    const StoryFacts facts = narrator->facts({}).value();
    append(found, facts.diagnostics);
    for (Diagnostic problem : hasErrors(found) ? Diagnostics() : checkSetup(facts, setup)) {
        problem.path = problem.path == "story.knot" ? "--knot" : "--value";
        found.push_back(problem);
    }
    return hasErrors(found) ? nullptr : std::make_shared<Dialogue>(*source, setup, narrator);
}

} // namespace

ExitStatus talkCommand(const Arguments& arguments)
{
    Diagnostics found;
    std::vector<int> choices = readOption<std::vector<int>>("--choices", "story.choices", arguments.choices, found)
                                   .value_or(std::vector<int>());
    if (choices.empty())
        choices.push_back(beginStory);

    const std::shared_ptr<const Dialogue> dialogue = openStory(arguments, found);
    const int seed = storySeedOf({arguments.seed, arguments.run});
    Rehearsal rehearsal;
    if (dialogue) {
        rehearsal = rehearse(
            choices, [&](const Exchange* last, int input) { return dialogue->fetch(last, input, seed); }, false);
        if (const std::optional<Diagnostic>& fault = rehearsal.path.back()->passage.fault)
            found.push_back(*fault);
        else if (rehearsal.badChoice)
            found.push_back(errorAt("--choices", describeBadChoice(rehearsal, choices)));
    }
    attributeTo(found, arguments.file);
    complain(found);
    if (hasErrors(found))
        return ExitStatus::BadInput;
    std::cout << (arguments.json ? toJson(*rehearsal.path.back()) : transcriptOf(*rehearsal.path.back()));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
