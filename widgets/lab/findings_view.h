#pragma once

#include "widgets/lab/chart_view.h"

namespace sandtable {

/// A card for each section: the main findings across the top, and the rest in as many columns as fit.
QWidget* makeFindingsView(const Findings& findings, const LinkHandler& follow,
                          const std::function<QWidget*(const Proposal&)>& buttonsFor = {});

} // namespace sandtable
