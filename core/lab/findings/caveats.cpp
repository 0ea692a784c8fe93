#include "core/lab/findings/caveats.h"

#include "core/lab/findings/measure_findings.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string cureFor(const Quirk& quirk, const Lineup& lineup)
{
    if (!quirk.isOfTheParty)
        return "Try a stronger AI for those units.";
    if (lineup.isPartyAnAgents || !lineup.player || !followsAPlan(*lineup.player))
        return "Try a stronger player, such as practised.";
    return lineup.player == AiProfile::Practised && !lineup.isRealTime
        ? "Try a stronger player: expert."
        : "There is no stronger player, so watch a battle of each.";
}

} // namespace

std::string lineupSentence(const Lineup& lineup)
{
    return fmt::format("With {}.", toText(lineup));
}

std::string_view oneBattleSentence()
{
    return "Where every battle is the same one, the figure is that battle's result and not a chance, so it has no "
           "interval.";
}

std::string_view luckOfPracticeSentence()
{
    return "Each value is practised afresh, and in a hard encounter the luck of that can move a rate by 10 points or "
           "more. A sweep or Compare evens most of it out.";
}

std::string quirkText(const Quirk& quirk, const Lineup& lineup, FieldNames names)
{
    const std::string player = lineup.player ? toText(AiSpec{*lineup.player}) : "the party's player";
    const bool rises = quirk.shouldHelpTheParty != (goodnessOf(quirk.measure) > 0);
    const std::string moves = rises ? "rise" : "fall";
    return fmt::format("Changing {}'s {} {} should {} the party, yet {}. That is probably a quirk of {}, and not of "
                       "the encounter. {}",
                       quirk.unit, names == FieldNames::Paths ? quirk.key : quirk.label, quirk.change,
                       quirk.shouldHelpTheParty ? "help" : "hurt",
                       quirk.measure == Measure::Wins ? "its odds " + moves
                                                      : fmt::format("{} {}s", Readout{quirk.measure}.noun(), moves),
                       quirk.isOfTheParty ? player : "the opponents' AI, or of " + player, cureFor(quirk, lineup));
}

std::string misfiredPlanText(const Scenario& scenario, const Rate& practised, const Rate& tactician)
{
    if (practised.high >= tactician.low)
        return {};
    const bool hasGuessed = std::ranges::any_of(
        scenario.reserves(), [&](UnitId card) { return scenario.unit(card).side != scenario.party(); });
    return fmt::format("The plan does worse than tactician{}. A good player would win at least as often as tactician.",
                       hasGuessed ? ", since practice must guess who is face down, and guessed badly" : "");
}

void addQuirk(Findings& findings, const std::optional<Quirk>& quirk, const Lineup& lineup, FieldNames names)
{
    if (quirk)
        findings.push_back(
            {.title = "A result with the wrong sign", .note = quirkText(*quirk, lineup, names), .isWarning = true});
}

} // namespace sandtable
