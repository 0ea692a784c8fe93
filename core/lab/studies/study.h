#pragma once

#include "core/lab/batches/batch.h"
#include "core/lab/practice/coach.h"

#include <functional>

namespace sandtable {

/// One of several equal shares of a study's runs.
struct Shard {
    /// From 1.
    std::uint64_t number = 1;
    std::uint64_t count = 1;
};

/// How each batch of a study is played. All of them use the same seeds.
struct Study {
    std::uint64_t seed = 1;
    std::uint64_t runs = 1000;
    /// 0 means one for each core.
    unsigned threads = 0;
    Shard shard = {};
    std::stop_token stop = {};
    Progress* progress = nullptr;
    /// Who plays the party; empty for what the file says.
    std::optional<AiProfile> player = {};
    /// Studies that share one never practise an encounter twice.
    std::shared_ptr<Coach> coach = std::make_shared<Coach>();
    /// In the order of their sides' names.
    std::vector<AgentSeat> agents = {};
    /// What it judges by.
    Measure measure = Measure::Wins;

    /// The scenario as this study plays it: by its player, and after any practice. It fails only if it is stopped.
    Result<ScenarioPtr> ready(const Scenario& scenario) const;
    /// The same, with no copy of one that is ready already.
    Result<ScenarioPtr> ready(const ScenarioPtr& scenario) const;
    Labour labour() const { return {threads, stop, progress}; }
    /// For its shard's runs.
    BatchOptions options() const;
    /// Adds this many batches to the progress that is expected.
    void expect(std::size_t batches) const;
};

enum class Depth : std::uint8_t { Outcomes, Details };
using RunSink = std::function<void(std::span<const RunResult>)>;

/// Readies the scenario and plays it. Fails if it is stopped, or a formula or an agent does. The sink, if any, gets
/// every run, in order.
Result<Tally> measure(const Scenario& scenario, const Study& study, Depth depth = Depth::Outcomes,
                      const RunSink& sink = {});
/// Plays until the party's interval is at most this far, from 0 to 1, to either side of its middle, or it has played
/// the study's runs.
Result<Tally> measureToPrecision(const Scenario& scenario, const Study& study, double margin, const RunSink& sink = {});

/// Whether any of its units follows a plan.
bool hasPlanners(const Scenario& scenario);

/// Turns or, in real time, seconds; empty when every battle was a draw.
std::optional<double> meanLengthOf(const Scenario& scenario, const Tally& tally);

} // namespace sandtable
