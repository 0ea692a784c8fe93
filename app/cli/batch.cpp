#include "core/balance/batch.h"

#include "app/cli/commands.h"
#include "core/io/json_output.h"
#include "core/text/report_text.h"

#include <chrono>
#include <future>
#include <iostream>

namespace sandtable::cli {

ExitStatus batchCommand(const Arguments& arguments)
{
    const ScenarioPtr scenario = openEncounter(arguments);
    if (!scenario)
        return ExitStatus::BadInput;

    std::atomic<std::uint64_t> finished = 0;
    const BatchOptions options{.seed = arguments.seed,
                               .runs = arguments.runs,
                               .threads = static_cast<unsigned>(arguments.threads),
                               .finished = &finished};
    std::future<Tally> batch = std::async(std::launch::async, [&] { return runBatch(*scenario, options); });
    while (batch.wait_for(std::chrono::seconds(5)) == std::future_status::timeout)
        std::cerr << finished << " of " << arguments.runs << " battles played\n";

    const Tally tally = batch.get();
    if (tally.fault)
        return refuseFormula(arguments, *scenario, tally.fault->second, tally.fault->first);
    std::cout << (arguments.json ? toJson(*scenario, tally, arguments.seed) : toText(*scenario, tally, arguments.seed));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
