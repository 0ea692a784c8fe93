#include "widgets/models/studies/lab.h"

#include "core/model/variant_fields.h"
#include "widgets/art/conversions.h"

namespace sandtable {

Lab::Lab(Document& document, const PartyPlayer& partyPlayer, Branches& branches)
    : m_document(document)
    , m_partyPlayer(partyPlayer)
    , m_branches(branches)
{
    m_ticker.setInterval(100);
    connect(&m_ticker, &QTimer::timeout, this, &Lab::progressed);
    connect(&document, &Document::changed, this, &Lab::viewChanged);
    connect(&document, &Document::checked, this, &Lab::viewChanged);
    connect(&partyPlayer, &PartyPlayer::picked, this, &Lab::viewChanged);
    connect(&branches, &Branches::seedChanged, this, &Lab::viewChanged);
    connect(&document, &Document::opened, this, [this] {
        cancel();
        m_battleJob.cancel();
        closeListing();
        m_results = {};
        for (std::size_t kind = 0; kind < studyKindCount; ++kind)
            emit finished(static_cast<StudyKind>(kind));
    });
}

void Lab::run(const Study& study, Errand work)
{
    m_progress = std::make_shared<Progress>();
    m_job.start([this, study, coach = m_partyPlayer.coach(), progress = m_progress,
                 work = std::move(work)](const std::stop_token& stop, const auto& post) {
        Study own = study;
        own.coach = coach;
        own.stop = stop;
        own.progress = progress.get();
        post([this, deliver = work(own)] {
            m_progress.reset();
            m_ticker.stop();
            deliver();
            emit progressed();
        });
    });
    m_ticker.start();
    emit progressed();
}

Study Lab::studyOf(std::uint64_t runs) const
{
    return {.seed = m_branches.seed().seed, .runs = runs, .player = m_partyPlayer.pick()};
}

void Lab::start(StudyKind kind, std::uint64_t runs, Work work, Measure measure)
{
    Study wanted = studyOf(runs);
    wanted.measure = measure;
    run(wanted,
        [this, kind, scenario = m_document.scenario(),
         work = std::move(work)](const Study& study) -> std::function<void()> {
            Result<StudyResult> result = work(scenario, study);
            if (!result)
                return [this, reason = toQt(toText(result.error()))] { emit failed(reason); };
            result->scenario = scenario;
            result->seed = study.seed;
            result->player = study.player;
            result->runs = result->tally ? result->tally->runs : study.runs;
            return [this, kind, done = std::move(*result)] {
                m_results[indexOf(kind)] = done;
                emit finished(kind);
                emit viewChanged();
            };
        });
}

void Lab::cancel()
{
    m_job.cancel();
    m_progress.reset();
    m_ticker.stop();
    emit progressed();
}

const StudyResult* Lab::result(StudyKind kind) const
{
    const std::optional<StudyResult>& kept = m_results[indexOf(kind)];
    return kept ? &*kept : nullptr;
}

bool Lab::isStale(StudyKind kind) const
{
    const StudyResult* kept = result(kind);
    if (kept == nullptr)
        return false;
    const Encounter& studied = kept->scenario->source();
    const bool isAlike = kind == StudyKind::Variants ? studied == m_document.encounter()
                                                     : areAlikeButForVariants(studied, m_document.encounter());
    return kept->seed != m_branches.seed().seed || kept->player != m_partyPlayer.pick() || !isAlike;
}

void Lab::follow(StudyKind kind, const Link& link)
{
    const StudyResult& from = *result(kind);
    if (const auto file = from.files.find(link.title); file != from.files.end()) {
        emit encounterWanted(file->second);
        return;
    }
    const ScenarioPtr base = link.isOfTheFirst ? from.baseline : from.scenario;
    run({.seed = from.seed, .runs = from.runs, .player = link.player ? link.player : from.player},
        [this, base, link](const Study& study) -> std::function<void()> {
            const Result<ScenarioPtr> played = link.played
                ? link.played
                : study.ready(link.assignments.empty() ? base : varied(*base, link.assignments).value());
            if (!played)
                return [] { };
            const ScenarioPtr& scenario = *played;
            Listing found{toQt(link.title), scenario, study.seed};
            if (const auto* only = std::get_if<std::uint64_t>(&link.which))
                return [this, found, run = *only, step = link.step] { watch(found, run, step); };
            study.expect(1);
            found.runs = findRuns(*scenario, study.options(), std::get<Figure>(link.which), mostListed, study.stop);
            return [this, found] {
                m_listing = found;
                emit listingChanged();
            };
        });
}

void Lab::closeListing()
{
    m_listing.reset();
    emit listingChanged();
}

void Lab::watch(const Listing& listing, std::uint64_t run, std::size_t step)
{
    emit watching();
    const BattleSeed seed{listing.seed, run};
    const std::optional<std::size_t> opening = step > 0 ? std::optional(step) : std::nullopt;
    if (m_partyPlayer.scenario() && !m_partyPlayer.isPractising()
        && playsAlike(*listing.scenario, *m_partyPlayer.scenario())) {
        m_battleJob.cancel();
        m_branches.setSeed(seed);
        m_branches.openAt(opening);
        return;
    }
    m_battleJob.start([this, scenario = listing.scenario, title = listing.title, seed,
                       opening](const std::stop_token& stop, const auto& post) {
        const auto timeline = std::make_shared<Timeline>(scenario, seed);
        Controllers controllers(*scenario);
        timeline->playOn(controllers, [&](const Battle&) { return stop.stop_requested(); });
        post([=, this] {
            m_branches.showVariant(tr("Run %1: %2").arg(seed.run).arg(title), timeline);
            m_branches.openAt(opening);
        });
    });
}

} // namespace sandtable
