#pragma once

#include "widgets/forms/form_target.h"

// The common conditions, for building an "Only if" without typing a formula.
namespace sandtable {

bool isCondition(const FieldInfo& field);
std::vector<FieldOption> commonConditions(const Encounter& encounter);

/// Ticks the options that the formula has. Choosing one gives `take` the formula with that one added, or dropped.
void fillConditionMenu(QMenu& menu, const std::vector<FieldOption>& options, const QString& formula,
                       const std::function<void(const QString&)>& take);

} // namespace sandtable
