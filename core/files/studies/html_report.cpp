#include "core/files/studies/html_report.h"

#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/files/studies/board_svg.h"
#include "core/files/studies/brief_json.h"
#include "core/files/studies/outcome_json.h"
#include "core/files/studies/report_assets.h"
#include "core/files/studies/report_cards.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/measure_findings.h"
#include "core/lab/findings/tally_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct Chapter {
    /// Plain text.
    std::string title;
    std::string note;
    /// HTML.
    std::string cards;
};

Table rosterOf(const Scenario& scenario)
{
    Table table{{"", "Unit", "Side", "Health", "AI"}};
    for (const UnitId unit : scenario.unitIds().first(scenario.source().units.size())) {
        const UnitSpec& spec = scenario.unit(unit).spec;
        table.rows.push_back({{std::to_string(indexOf(unit) + 1)},
                              {scenario.label(unit)},
                              {spec.side},
                              {std::to_string(spec.stats.health)},
                              {spec.ai.profile == AiProfile::OwnList ? "own list" : toText(spec.ai)}});
    }
    return table;
}

std::string startCard(const Scenario& scenario, Tense tense, const Scenario* other = nullptr)
{
    return cardHtml(
        "The map and the units",
        fmt::format(R"(<div class="pair">{}{}</div>)", startFigure(scenario, other), tableHtml(rosterOf(scenario))),
        tense, other != nullptr ? "" : "wide");
}

// The main findings have a row to themselves.
std::string cardsOf(const Findings& findings, Tense tense)
{
    std::string opening;
    std::string rest;
    for (const Section& section : findings)
        (section.isMainFinding ? opening : rest) += sectionHtml(section, tense);
    return opening.empty() ? rest : R"(<div class="cards">)" + opening + "</div>\n" + rest;
}

Chapter changesChapter(const Revision& revision, bool showsMaps)
{
    std::string steps;
    for (const std::string& change : revision.changes)
        steps += "<li>" + escapedForHtml(change) + "</li>\n";
    std::string cards = cardHtml("The steps from one to the other",
                                 steps.empty() ? "<p>There are none: the two are alike.</p>" : "<ul>" + steps + "</ul>",
                                 Tense::Both, "whole");
    const auto& [before, after] = revision.played;
    if (showsMaps)
        cards += startCard(*before, Tense::Before, after.get()) + startCard(*after, Tense::After, before.get());
    return {"What changed", {}, cards};
}

Chapter proposerChapter(StudyFindings proposer, const Scenario& applied)
{
    for (Section& section : proposer.findings)
        if (section.proposal && section.proposal->scenario->source() == applied.source())
            section.note = "This is the proposal that was applied. " + section.note;
    return {fmt::format("Before: {}, which proposed the change", proposer.name),
            "This study was made on the earlier encounter. Where it says “now”, it means before the change. It played "
            "battles of its own, so its figures can differ a little from those above.",
            cardsOf(proposer.findings, Tense::MadeBefore)};
}

std::string heatCards(const Report& report, Tense tense)
{
    const Scenario& scenario = *report.played;
    const Details& details = report.postMortem.tally.details.value();
    std::string cards;
    for (const Heat kind : heatKinds) {
        std::string figures;
        for (const SideId side : scenario.sideIds())
            figures += heatFigure(scenario, details, kind, side);
        cards += cardHtml(titleOf(kind), R"(<div class="maps">)" + figures + "</div>", tense, "whole");
    }
    return cards;
}

// Those about the encounter as it is now.
std::vector<Chapter> presentChapters(const Report& report, bool showsMap)
{
    const Tense tense = report.revision ? Tense::After : Tense::Only;
    Findings opening;
    Findings rest;
    for (const Section& section : report.postMortem.findings)
        (section.isMainFinding ? opening : rest).push_back(section);
    const bool showsBrief = !report.revision && !report.assessment.rulings.empty();
    std::vector<Chapter> chapters{
        {"Main findings", {}, cardsOf(opening, tense)},
        {"The encounter",
         {},
         (showsBrief ? sectionHtml(briefSection(report.assessment), tense) : "")
             + (showsMap ? startCard(*report.played, tense) : "")},
        {"Post-mortem", {}, cardsOf(rest, tense)},
        {"Heat maps",
         fmt::format("Counts are totals over {}. Each map has a scale of its own.",
                     counted(static_cast<std::int64_t>(report.postMortem.tally.runs), "battle")),
         heatCards(report, tense)}};
    chapters.reserve(chapters.size() + report.studies.size());
    for (const auto& [name, findings] : report.studies)
        chapters.push_back({name, {}, cardsOf(findings, tense)});
    std::erase_if(chapters, [](const Chapter& chapter) { return chapter.cards.empty(); });
    for (Chapter& chapter : chapters)
        chapter.title.insert(0, report.revision ? "After: " : "");
    return chapters;
}

std::vector<Chapter> chaptersOf(const Report& report)
{
    if (!report.revision)
        return presentChapters(report, true);
    const Revision& revision = *report.revision;
    const bool doMapsDiffer = !startAlike(*revision.played[0], *revision.played[1]);
    std::vector<Chapter> chapters{changesChapter(revision, doMapsDiffer),
                                  {"Before and after", {}, cardsOf(findingsOf(revision), Tense::Both)}};
    if (report.proposer)
        chapters.push_back(proposerChapter(*report.proposer, *report.played));
    std::ranges::move(presentChapters(report, !doMapsDiffer), std::back_inserter(chapters));
    return chapters;
}

std::string openingHtml(const Report& report)
{
    const Scenario& scenario = *report.played;
    const Tally& tally = report.postMortem.tally;
    const Rate wins = tally.winRate(scenario.party());
    std::string headline = "The party wins " + toText(wins);
    if (const std::optional<Revision>& revision = report.revision)
        headline = fmt::format("The party won {} before the change, and wins {} after it",
                               percentText(revision->tallies[0].winRate(revision->played[0]->party()).rate),
                               percentText(wins.rate));
    std::string html = fmt::format("<p class=\"headline\">{}</p>\n", escapedForHtml(headline));
    if (!report.assessment.rulings.empty())
        html += fmt::format("<p class=\"verdict {}\">{}{}</p>\n", report.assessment.isMet() ? "met" : "missed",
                            report.revision ? "After: " : "", escapedForHtml(headlineOf(report.assessment)));
    return html
        + fmt::format("<p>{}</p>\n<p class=\"note\">With {}. {} battles, seed {}, Sandtable {}</p>\n",
                      escapedForHtml(scenario.spec().description), escapedForHtml(toText(tally.lineup)), tally.runs,
                      report.seed, SANDTABLE_VERSION);
}

std::string chaptersHtml(const std::vector<Chapter>& chapters)
{
    std::string contents;
    std::string html;
    for (std::size_t index = 0; index < chapters.size(); ++index) {
        const auto& [title, note, cards] = chapters[index];
        contents += fmt::format("<a href=\"#part{}\">{}</a>\n", index, escapedForHtml(title));
        html += fmt::format("<h2 id=\"part{}\">{}</h2>\n", index, escapedForHtml(title));
        html += note.empty() ? "" : fmt::format("<p class=\"note\">{}</p>\n", escapedForHtml(note));
        html += fmt::format("<div class=\"cards\">\n{}</div>\n", cards);
    }
    return fmt::format("<nav>\n{}</nav>\n{}", contents, html);
}

} // namespace

std::string htmlReport(const Report& report)
{
    const std::string& name = report.played->spec().name;
    const std::string_view library =
        assets::chartLibrary().substr(0, assets::chartLibrary().rfind("//# sourceMappingURL"));
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
                       "content=\"width=device-width\"><title>{0}</title>\n<style>\n{1}</style></head>\n<body>\n"
                       "<h1>{0}</h1>\n{2}{3}{4}<script>\n{5}</script>\n<script>\n{6}</script>\n</body></html>\n",
                       escapedForHtml(name.empty() ? "Untitled encounter" : name), assets::reportStyle(),
                       openingHtml(report), chaptersHtml(chaptersOf(report)), heatGround(*report.played), library,
                       assets::reportScript());
}

std::string toJson(const Report& report)
{
    OutJson json = withTally({{"seed", report.seed}}, *report.played, report.postMortem.tally);
    json["brief"] = assessmentJson(report.assessment);
    if (const std::optional<Revision>& revision = report.revision) {
        json["before"] = outcomeJson(*revision->played[0], revision->tallies[0]);
        json["before"]["brief"] = assessmentJson(revision->assessments[0]);
        json["changes"] = revision->changes;
        for (const Revision::Shift& shift : revision->shifts)
            json["differences"][std::string(nameOf(shift.measure))] = meanJson(shift.change);
    }
    return printed(json);
}

} // namespace sandtable
