#include "app/cli/studies.h"
#include "app/cli/what_if.h"
#include "core/files/studies/balance_output.h"
#include "core/files/studies/html_report.h"
#include "core/files/studies/what_if_part.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/lab/findings/study_findings.h"
#include "core/model/limits.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus batchCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    constexpr std::uint64_t mostForPrecision = 100'000'000;
    std::string csv = runsCsvHeader();
    const RunSink sink =
        arguments.csv.empty() ? RunSink() : [&](std::span<const RunResult> runs) { csv += toCsv(*scenario, runs); };
    const Result<Tally> tally =
        conduct(studyOf(arguments, scenario, arguments.precision > 0 ? mostForPrecision : defaultRuns),
                [&](const Study& study) {
                    if (arguments.precision > 0)
                        return measureToPrecision(*scenario, study, arguments.precision, sink);
                    study.expect(1);
                    return measure(*scenario, study, Depth::Details, sink);
                });
    if (!tally)
        return refuse(arguments, *scenario, tally.error());
    const Measured measured{scenario, arguments.seed, {{}, {*tally}}};
    if (arguments.shard)
        return deliverPart(arguments, writePart(measured, studyOf(arguments, scenario)), csv);
    // The figures are printed even if the disk has filled up meanwhile.
    present(arguments, measured);
    return !sink || save(arguments.csv, csv) ? ExitStatus::Done : ExitStatus::BadInput;
}

ExitStatus sweepCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const std::optional<std::vector<Dial>> dials = dialsOf(arguments, *scenario);
    if (!dials)
        return ExitStatus::BadInput;
    const Result<Sweep> sweep =
        conduct(studyOf(arguments, scenario), [&](const Study& study) { return runSweep(*scenario, *dials, study); });
    if (!sweep)
        return refuse(arguments, *scenario, sweep.error());
    const Measured measured{scenario, arguments.seed, *sweep};
    return arguments.shard ? deliverPart(arguments, writePart(measured, studyOf(arguments, scenario)))
                           : present(arguments, measured);
}

ExitStatus mergeCommand(const Arguments& arguments)
{
    InputFiles inputs;
    for (const std::string& file : arguments.files)
        inputs.push_back({file, "one of the parts"});
    if (!checkOutputs(arguments, inputs))
        return ExitStatus::BadInput;
    std::vector<PartText> parts;
    for (const std::string& file : arguments.files) {
        const Result<std::string> text = readTextFile(file, limits::replayBytes);
        if (!text)
            return refuse({text.error()});
        parts.push_back({file, *text});
    }
    if (!parts.empty() && isWhatIfPart(parts.front().text)) {
        const Result<WhatIf> tiles = mergeWhatIfParts(parts);
        return tiles ? present(arguments, *tiles) : refuse({tiles.error()});
    }
    Result<Measured> whole = mergeParts(parts);
    if (whole && whole->sweep.dials.empty() && !arguments.csv.empty())
        whole = failure("--csv is for the parts of a sweep; give it to each shard of a batch instead");
    if (whole)
        return present(arguments, *whole);
    return refuse({whole.error()});
}

} // namespace sandtable::cli
