#pragma once

#include <string_view>

// Files that the build embeds: Chart.js, and report.css and report.js beside this one.
namespace sandtable::assets {

std::string_view chartLibrary();
std::string_view reportStyle();
std::string_view reportScript();

} // namespace sandtable::assets
