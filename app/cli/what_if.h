#pragma once

#include "app/cli/commands.h"
#include "core/lab/variants/what_if.h"

namespace sandtable::cli {

/// Prints it, and writes any CSV.
ExitStatus present(const Arguments& arguments, const WhatIf& found);

} // namespace sandtable::cli
