#pragma once

#include "core/battle/battle.h"

namespace sandtable {

/// For the words of an order. A failure is a refusal in words, or the fault of a rule with its path.
Result<Foresight> forecastOrder(const Battle& battle, std::span<const std::string> words);

/// Those whose health or statuses it can change, in list order.
std::vector<UnitId> unitsAtStake(const World& world, const Foresight& seen);
/// "mean 6.2, KO 35%, slowed 60%".
std::string outlookText(const World& world, UnitId unit, const Outlook& outlook);
/// A line for each modifier, trigger and answer that may have a part.
std::vector<std::string> partLines(const Scenario& scenario, const Foresight& seen);
/// With a bar for each amount of health. It ends in a newline.
std::string toText(const World& world, const Foresight& seen);

} // namespace sandtable
