#pragma once

#include "core/lab/report/report.h"

namespace sandtable {

/// One page that needs no other file and no network. Whatever is of an earlier encounter comes before what is of the
/// later, and every card then says which it describes.
std::string htmlReport(const Report& report);
/// What `--json` prints.
std::string toJson(const Report& report);

} // namespace sandtable
