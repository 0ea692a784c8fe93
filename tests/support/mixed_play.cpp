#include "tests/support/mixed_play.h"

#include "core/rules/conversation/conversation.h"
#include "tests/support/consistency.h"
#include "tests/support/mixer.h"

#include <QtGlobal>

namespace sandtable::test {

Timeline playMixed(std::uint64_t seed, const Watcher& watch)
{
    Mixer mixer(seed);
    Timeline timeline(mixer.scenario(seed % 3 == 0 ? ClockKind::RealTime : ClockKind::Turns), {seed, seed % 7});
    Controllers controllers(timeline.scenario());
    const auto submit = [&](const Command& command, Origin origin) {
        const State before = timeline.head().state();
        const std::optional<Refusal> refusal = timeline.submit(command, origin);
        insist(!refusal || !origin.behavior, "the AI gives only legal orders");
        watch(timeline, before, command, refusal);
        if (refusal == Refusal::StoryNotReady)
            storyWorkFor(timeline.head().world(), command)({});
    };
    const int meddlesInTen = mixer.between(0, timeline.scenario().isRealTime() ? 3 : 7);
    while (!timeline.head().isOver()) {
        if (mixer.between(1, 10) <= meddlesInTen)
            submit(mixer.command(timeline.head()), {});
        else
            playOneDecision(timeline.head(), controllers, submit);
    }
    return timeline;
}

std::string firstFailure(int seeds, const std::function<void(std::uint64_t)>& check)
{
    const int asked = qEnvironmentVariableIntValue("SANDTABLE_MIXED_SEEDS");
    std::vector<std::uint64_t> tried;
    for (std::uint64_t count = 0; count < static_cast<std::uint64_t>(asked > 0 ? asked : seeds); ++count) {
        tried.insert(tried.end(), {1 + count, firstTraitSeed + count});
        if (count % 2 == 0)
            tried.push_back(firstBoardSeed + count / 2);
    }
    for (const std::uint64_t seed : tried) {
        try {
            check(seed);
        } catch (const std::exception& error) {
            return "seed " + std::to_string(seed) + ": " + error.what();
        }
    }
    return {};
}

} // namespace sandtable::test
