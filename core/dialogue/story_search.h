#pragma once

#include "core/dialogue/dialogue.h"

namespace sandtable {

struct StorySurvey {
    static constexpr std::size_t mostPassages = 400;
    static constexpr std::size_t mostChoices = 16;

    /// The last exchange of one short path to each different ending or fault, shortest first.
    std::vector<const Exchange*> endings;
    std::size_t passagesTried = 0;
    /// False when a bound stopped the search while it was still finding new situations.
    bool isThorough = true;
};

/// Tries a story's choices, up to the end of the first conversation.
/// It can take seconds, so `found` is shown the survey so far each time that it gains an ending.
StorySurvey searchStory(const Dialogue& dialogue, int storySeed, const std::stop_token& stop = {},
                        const std::function<void(const StorySurvey&)>& found = {});

/// The list that makes the hero take the path to an exchange.
std::vector<int> choicesLeadingTo(const Exchange& last);

/// The words of the choice that led to the exchange; empty where it began a story.
std::string_view chosenText(const Exchange& exchange);

} // namespace sandtable
