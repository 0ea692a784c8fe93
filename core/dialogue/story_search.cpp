#include "core/dialogue/story_search.h"

#include <algorithm>
#include <deque>
#include <set>

namespace sandtable {
namespace {

// Visit counts are no part of a situation, yet a story may turn on them, so each is explored this many times.
constexpr int mostVisits = 4;

std::string situationOf(const Passage& passage)
{
    std::string key = passage.situation;
    for (const std::string& choice : passage.choices)
        key += '\n' + choice;
    return key;
}

std::string endingKeyOf(const Exchange& exchange)
{
    std::string key = exchange.passage.fault ? exchange.passage.fault->message : std::string();
    for (const StoryLine& line : std::span(exchange.passage.lines).first(spokenLineCount(exchange.passage))) {
        key += '\n' + line.text;
        for (const std::string& tag : line.tags)
            key += '#' + tag;
    }
    return key + '\n' + std::string(chosenText(exchange));
}

class Search {
public:
    explicit Search(std::function<void(const StorySurvey&)> found)
        : m_found(std::move(found))
    {
    }

    StorySurvey run(const Dialogue& dialogue, int storySeed, const std::stop_token& stop)
    {
        note(dialogue.fetch(nullptr, beginStory, storySeed, stop));
        while (m_survey.passagesTried < StorySurvey::mostPassages && !(m_new.empty() && m_repeated.empty())) {
            std::deque<const Exchange*>& queue = m_new.empty() ? m_repeated : m_new;
            const Exchange* from = queue.front();
            queue.pop_front();
            for (int choice = 1; choice <= std::ssize(from->passage.choices) && !stop.stop_requested(); ++choice)
                note(dialogue.fetch(from, choice, storySeed, stop));
        }
        m_survey.isThorough = m_survey.isThorough && m_new.empty();
        return m_survey;
    }

private:
    void note(const Exchange* exchange)
    {
        if (exchange == nullptr)
            return;
        ++m_survey.passagesTried;
        if (exchange->ending != Ending::None || exchange->passage.fault) {
            if (m_endings.insert(endingKeyOf(*exchange)).second)
                addEnding(exchange);
            return;
        }
        const int visits = ++m_visits[situationOf(exchange->passage)];
        const bool repeatsItsPath = std::ranges::count(pathTo(exchange), situationOf(exchange->passage),
                                                       [](auto* step) { return situationOf(step->passage); })
            > mostVisits;
        if (exchange->depth > StorySurvey::mostChoices)
            m_survey.isThorough = m_survey.isThorough && visits > 1;
        else if (!repeatsItsPath)
            (visits == 1 ? m_new : m_repeated).push_back(exchange);
    }

    void addEnding(const Exchange* exchange)
    {
        m_survey.endings.push_back(exchange);
        std::ranges::sort(m_survey.endings, {},
                          [](const Exchange* end) { return std::pair(end->depth, choicesLeadingTo(*end)); });
        if (m_found)
            m_found(m_survey);
    }

    std::function<void(const StorySurvey&)> m_found;
    StorySurvey m_survey;
    /// Situations not met before go first, so that a hub's loops do not use up the search.
    std::deque<const Exchange*> m_new;
    std::deque<const Exchange*> m_repeated;
    std::map<std::string, int> m_visits;
    std::set<std::string> m_endings;
};

} // namespace

StorySurvey searchStory(const Dialogue& dialogue, int storySeed, const std::stop_token& stop,
                        const std::function<void(const StorySurvey&)>& found)
{
    return Search(found).run(dialogue, storySeed, stop);
}

std::vector<int> choicesLeadingTo(const Exchange& last)
{
    std::vector<int> choices;
    for (const Exchange* exchange : pathTo(&last)) {
        // A choice begins the conversation by itself.
        if (exchange->input != beginStory && !choices.empty() && choices.back() == beginStory)
            choices.pop_back();
        choices.push_back(exchange->input);
    }
    return choices;
}

std::string_view chosenText(const Exchange& exchange)
{
    if (exchange.input == beginStory)
        return {};
    return exchange.previous->passage.choices[static_cast<std::size_t>(exchange.input - 1)];
}

} // namespace sandtable
