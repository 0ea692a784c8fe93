#include "core/wording/card_text.h"

#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/rules/knock/reserves.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string knockReason(const World& world, UnitId unit, const KnockReckoning& reckoning)
{
    const std::string standings =
        fmt::format("Its side scores {} against {}", reckoning.ownScore, reckoning.lowestOther);
    if (!reckoning.hasHurtRival)
        return "No other side has lost any health, so a knock would lose";
    if (!reckoning.leads)
        return standings + ", so it has no lead to keep";
    const std::string threats = reckoning.threats == 0
        ? "Nobody could strike back"
        : fmt::format("{}{} could strike back, for about {:.0f} more", counted(reckoning.threats, "opponent"),
                      reckoning.hiddenThreats > 0
                          ? fmt::format(" ({} guessed at, being face down)", reckoning.hiddenThreats)
                          : "",
                      reckoning.expectedRise);
    // The chances of a lead that cannot be lost add up to a hair under 1.
    const double chance = reckoning.chanceToWin > 1 - 1e-14 ? 1 : reckoning.chanceToWin;
    const double boldness = world.spec(unit).boldness;
    return fmt::format("{}. {}. The lead would last {} of the time; at boldness {} it {}", standings, threats,
                       percentText(chance, 0), boldness,
                       boldness > 0 ? "wants " + percentText(reckoning.chanceNeeded, 0) : "never knocks");
}

std::string flipReason(ReserveNeed need)
{
    switch (need) {
    case ReserveNeed::None:
        return "Its side is neither outnumbered nor down to half its health, so the reserves can wait";
    case ReserveNeed::KeepsLastCard:
        return "It keeps the last card back, since turning it would end the battle";
    case ReserveNeed::Outnumbered:
        return "Its side is outnumbered, so it turns up the card nearest an opponent";
    case ReserveNeed::Weakened:
        return "Its side is down to half its health, so it turns up the card nearest an opponent";
    case ReserveNeed::ActionToSpare:
        return "It has nobody to strike, and a card lies within reach of an opponent";
    case ReserveNeed::Planned:
        return "Its plan is to turn up its cards early";
    }
    return {};
}

} // namespace

std::string describeKnockRefusal(const World& world, SideId side, Refusal refusal)
{
    const std::string name = excerpt(world.scenario().sideName(side));
    if (refusal == Refusal::KnockingIsOff)
        return "the Knock Early rule is off; rules.knockEarly.enabled turns it on";
    if (refusal == Refusal::NoCardsToKnock)
        return fmt::format("a knock needs one or two face-down units, and {} has none", name);
    if (refusal == Refusal::TooManyCardsToKnock)
        return fmt::format("a knock needs one or two face-down units, and {} has {}", name,
                           faceDownOf(world, side).size());
    return {};
}

std::string cardReason(const World& world, UnitId unit, const Trial& trial)
{
    if (trial.behavior == Behavior::FlipReserve)
        return flipReason(trial.need);
    if (trial.reckoning)
        return knockReason(world, unit, *trial.reckoning);
    return fmt::format("Its side has {} face down, too many to knock", faceDownOf(world, world.sideOf(unit)).size());
}

} // namespace sandtable
