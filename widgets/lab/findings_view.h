#pragma once

#include "widgets/lab/chart_view.h"

namespace sandtable {

/// The sections one under another, each with its chart and its table. A click or Enter on a cell follows its link.
QWidget* makeFindingsView(const Findings& findings, const LinkHandler& follow,
                          const std::function<QWidget*(const Proposal&)>& buttonsFor = {});

} // namespace sandtable
