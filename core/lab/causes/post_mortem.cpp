#include "core/lab/causes/post_mortem.h"

#include "core/lab/causes/cause_findings.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/main_findings.h"

namespace sandtable {

Result<PostMortem> postMortemOf(const ScenarioPtr& scenario, const Study& study, const PostMortemOptions& options)
{
    study.expect(options.margin > 0 ? 0 : 1);
    const Result<ScenarioPtr> played = study.ready(scenario);
    if (!played)
        return tl::make_unexpected(played.error());
    const Result<Tally> tally = options.margin > 0 ? measureToPrecision(**played, study, options.margin, options.sink)
                                                   : measure(**played, study, Depth::Details, options.sink);
    if (!tally)
        return tl::make_unexpected(tally.error());
    if (!options.triesCauses)
        return PostMortem{*played, study.seed, *tally};
    return holdInquest(*played, *tally, study).map([&](const Inquest& inquest) {
        return PostMortem{*played, study.seed, *tally, inquest};
    });
}

Findings findingsOf(const PostMortem& postMortem)
{
    const auto& [played, seed, tally, inquest] = postMortem;
    if (!inquest || inquest->trials.empty())
        return countedFindings(*played, tally, seed);
    Findings findings = mainFindings(*played, tally);
    const Findings causes = causeFindings(*played, tally, *inquest);
    // The best account leads, unless the news is that there is no defeat to account for. Any other comes last.
    findings.resize(std::min(findings.size(), mostMainFindings - causes.size()));
    const bool leads = !hardlyEverLoses(*played, tally) && inquest->trials.front().isCause;
    findings.insert(findings.begin() + (leads ? 0 : 1), causes.front());
    findings.insert(findings.end(), causes.begin() + 1, causes.end());
    findings.push_back(outcomeSection(*played, tally, seed));
    findings.push_back(trialSection(*played, *inquest));
    std::ranges::move(detailSections(*played, tally), std::back_inserter(findings));
    return findings;
}

Findings withFirstBattles(Findings findings, const PostMortem& postMortem, const Study& study)
{
    BatchOptions options = study.options();
    options.runs = postMortem.tally.runs;
    options.finished = nullptr;
    for (Section& section : findings) {
        // No command plays a trial's encounter.
        std::erase_if(section.links, [](const Link& link) { return link.played != nullptr; });
        for (Link& link : section.links) {
            const Figure* figure = std::get_if<Figure>(&link.which);
            const std::vector<FoundRun> first = figure != nullptr
                ? findRuns(*postMortem.played, options, *figure, 1, study.stop)
                : std::vector<FoundRun>();
            if (!first.empty())
                link = {link.title, first.front().result.run, first.front().step};
        }
    }
    return findings;
}

} // namespace sandtable
