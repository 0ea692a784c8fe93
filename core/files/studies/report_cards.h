#pragma once

#include "core/lab/findings/findings.h"

// Findings as the HTML of a report's cards.
namespace sandtable {

/// Which encounter a card describes. In a report on only one, that goes without saying.
enum class Tense : std::uint8_t { Only, Before, After, Both, MadeBefore };

std::string tableHtml(const Table& table);
/// The title is plain text, and the content HTML. `classes` pick its look in report.css.
std::string cardHtml(std::string_view title, std::string_view content, Tense tense, std::string_view classes = {});
std::string sectionHtml(const Section& section, Tense tense);

} // namespace sandtable
