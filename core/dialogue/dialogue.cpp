#include "core/dialogue/dialogue.h"

#include "core/base/lists.h"
#include "core/base/strings.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

Dialogue::Dialogue(StorySource source, StorySetup setup, std::shared_ptr<Narrator> narrator)
    : m_source(std::move(source))
    , m_setup(std::move(setup))
    , m_narrator(std::move(narrator))
{
}

const Exchange* Dialogue::find(const Exchange* previous, const StoryInput& input, int storySeed) const
{
    const std::scoped_lock lock(m_mutex);
    const auto& following = m_exchanges[previous];
    for (const int seed : {0, storySeed})
        if (const auto known = following.find({input, seed}); known != following.end())
            return &known->second;
    return nullptr;
}

const Exchange* Dialogue::fetch(const Exchange* previous, const StoryInput& input, int storySeed,
                                const std::stop_token& stop) const
{
    if (const Exchange* known = find(previous, input, storySeed))
        return known;
    if (!m_narrator)
        return record(previous, input, storySeed, {.fault = errorAt({}, "this program cannot play Ink stories")});

    std::vector<StoryInput> inputs;
    for (const Exchange* exchange : pathTo(previous))
        if (!exchange->passage.isHeldOver)
            inputs.emplace_back(exchange->input, exchange->knot);
    inputs.push_back(input);
    std::optional<Passage> passage = m_narrator->tell(m_setup, storySeed, inputs, stop);
    return passage ? record(previous, input, storySeed, std::move(*passage)) : nullptr;
}

const Exchange* Dialogue::record(const Exchange* previous, const StoryInput& input, int storySeed,
                                 Passage passage) const
{
    const int seed = passage.usedLuck ? storySeed : 0;
    std::optional<Passage> heldOver = splitOffNextTalk(passage);
    const Ending ending = endingOf(passage);
    const std::size_t depth = previous != nullptr ? previous->depth + 1 : 1;
    Exchange exchange{previous, input.choice, seed, depth, std::move(passage), ending, input.knot};
    // Held throughout, so that nobody finds the first part of a passage without the rest.
    const std::scoped_lock lock(m_mutex);
    const Exchange* kept = &m_exchanges[previous].try_emplace({input, seed}, std::move(exchange)).first->second;
    if (heldOver)
        record(kept, beginStory, storySeed, std::move(*heldOver));
    return kept;
}

std::string storyNameOf(std::string_view file)
{
    file.remove_prefix(file.find_last_of("/\\") + 1);
    return std::string(file.substr(0, file.find('.')));
}

std::optional<std::string> checkKnot(const StoryFacts& facts, const std::string& knot)
{
    if (knot.empty() || isAmong(facts.knots, knot))
        return std::nullopt;
    return fmt::format("the story has no knot {}{}", inQuotes(knot), suggestion(knot, facts.knots));
}

std::vector<const Exchange*> pathTo(const Exchange* last)
{
    std::vector<const Exchange*> path;
    for (; last != nullptr; last = last->previous)
        path.push_back(last);
    std::ranges::reverse(path);
    return path;
}

Rehearsal rehearse(std::span<const int> choices, const ExchangeSource& next, bool stopsAtHostility)
{
    Rehearsal rehearsal;
    const Exchange* last = nullptr;
    const auto goesOnAfter = [&](int input) {
        last = next(last, input);
        if (last == nullptr)
            return false;
        rehearsal.path.push_back(last);
        return !last->passage.fault && (!stopsAtHostility || last->ending != Ending::Hostility);
    };
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if ((last == nullptr || last->passage.choices.empty()) && !goesOnAfter(beginStory))
            break;
        if (choices[index] > std::ssize(last->passage.choices)) {
            rehearsal.badChoice = index;
            break;
        }
        if (choices[index] != beginStory && !goesOnAfter(choices[index]))
            break;
    }
    return rehearsal;
}

std::string describeBadChoice(const Rehearsal& rehearsal, std::span<const int> choices)
{
    const std::size_t index = rehearsal.badChoice.value();
    const std::size_t offered = rehearsal.path.back()->passage.choices.size();
    return fmt::format("found {} in place {} of the list; {}", choices[index], index + 1,
                       offered == 0 ? "the story offers no choice there"
                                    : fmt::format("allowed: 1 to {}, the choices on offer there", offered));
}

} // namespace sandtable
