#pragma once

#include "widgets/models/workspace.h"

#include <QIcon>

// The types that can be placed: the encounter's, its rulebook's and the stock ones.
namespace sandtable {

/// A unit with nothing but the type's values. The type must be one of those.
UnitSpec specOfType(const Encounter& encounter, const std::string& name);
QIcon iconOfType(Document& document, const std::string& name);
/// The type's own side, else that of its first unit, else none.
std::string usualSideOf(const Document& document, const std::string& name);
/// Those that the encounter has no type of the same name for.
std::vector<std::string> stockTypesLeft(const Encounter& encounter);

/// Makes it the type to place, on its usual side if it has one. It does not take up the tool.
void chooseType(Workspace& workspace, const std::string& name);

} // namespace sandtable
