#include "widgets/models/campaign/campaign_odds.h"

#include "core/base/lists.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/story/ink.h"
#include "widgets/art/conversions.h"
#include "widgets/models/document/disk_copy.h"
#include "widgets/models/studies/odds.h"

#include <QDir>

namespace sandtable {
namespace {

// As many as the command plays, so that the two agree.
constexpr std::uint64_t campaignRuns = 1000;

bool isAPlanner(CampaignOdds::Player player)
{
    return player && followsAPlan(*player);
}

} // namespace

CampaignOdds::CampaignOdds(CampaignDocument& document, ProjectFiles& files)
    : m_document(document)
    , m_files(files)
    , m_shelf(makeInkNarrator)
    , m_watcher([this] { outdate(); })
{
    constexpr int settlingMs = 150;
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMs);
    m_settling.callOnTimeout(this, &CampaignOdds::advance);
    connect(&document, &CampaignDocument::changed, this, &CampaignOdds::followEdits);
    connect(&files, &ProjectFiles::listChanged, this, &CampaignOdds::followEdits);
    connect(&files, &ProjectFiles::fileChanged, this, [this](const QString& path) {
        // A project reports changes while it reads each of its files, so this must be quick.
        const auto isThatFile = [&](const Leg& leg) { return QDir::cleanPath(toQt(leg.path)) == path; };
        if (m_isOutdated || std::ranges::any_of(m_itinerary->legs, isThatFile))
            outdate();
    });
    followEdits();
}

void CampaignOdds::setActive(bool isActive)
{
    if (std::exchange(m_isActive, isActive) != isActive)
        advance();
}

QString CampaignOdds::pathOf(std::size_t stage) const
{
    return QDir::cleanPath(toQt(pathBeside(m_document.path().toStdString(), m_document.campaign().stages[stage].file)));
}

QString CampaignOdds::titleOf(std::size_t stage) const
{
    if (const ProjectFile* file = m_files.find(pathOf(stage)); file != nullptr && !file->title.isEmpty())
        return file->title;
    return m_itinerary ? toQt(m_itinerary->legs[stage].title) : QFileInfo(pathOf(stage)).completeBaseName();
}

std::shared_ptr<const Encounter> CampaignOdds::encounterOf(std::size_t stage) const
{
    if (m_encounters[stage])
        return m_encounters[stage];
    std::optional<Encounter> encounter = diskCopyOf(pathOf(stage), FilePart::Encounter).read;
    if (Diagnostics unused; encounter && !encounter->rulebook)
        attachRulebook(*encounter, pathOf(stage).toStdString(), unused);
    return encounter ? std::make_shared<const Encounter>(std::move(*encounter)) : nullptr;
}

std::vector<CampaignOdds::Player> CampaignOdds::players() const
{
    std::vector<Player> players(ladder.begin(), ladder.end());
    if (m_itinerary && m_itinerary->isPlayable() && std::ranges::count(players, m_itinerary->player()) == 0)
        players.insert(players.begin(), std::nullopt);
    return players;
}

CampaignOdds::Player CampaignOdds::pick() const
{
    const std::vector<Player> all = players();
    if (m_pick && std::ranges::count(all, *m_pick) > 0)
        return *m_pick;
    if (!all.front())
        return std::nullopt;
    return m_itinerary && m_itinerary->isPlayable() ? m_itinerary->player() : AiProfile::Tactician;
}

void CampaignOdds::setPick(Player player)
{
    m_pick = player;
    advance();
}

const Curve* CampaignOdds::curveOf(Player player) const
{
    const auto curve = m_curves.find(player);
    return curve != m_curves.end() ? &curve->second : nullptr;
}

double CampaignOdds::progress() const
{
    double done = 0;
    double all = 0;
    for (const Player player : players()) {
        done += static_cast<double>(std::min(runsOf(player), goalOf(player)));
        all += static_cast<double>(goalOf(player));
    }
    return done / all;
}

StageEncounters CampaignOdds::encountersInProject() const
{
    StageEncounters encounters;
    for (std::size_t stage = 0; stage < m_document.campaign().stages.size(); ++stage) {
        const ProjectFile* file = m_files.find(pathOf(stage));
        encounters.push_back(file != nullptr && file->kind == ProjectFile::Kind::Encounter ? file->encounter : nullptr);
    }
    return encounters;
}

void CampaignOdds::followEdits()
{
    Campaign campaign = m_document.campaign();
    campaign.name.clear();
    campaign.description.clear();
    if (campaign == m_campaign && encountersInProject() == m_encounters)
        return;
    // Old figures stand in until new ones come, but only while they are of the same battles.
    if (collected(campaign.stages, &CampaignStage::file) != collected(m_campaign.stages, &CampaignStage::file)) {
        m_counts.clear();
        m_curves.clear();
        m_itinerary.reset();
    }
    m_campaign = std::move(campaign);
    outdate();
}

void CampaignOdds::outdate()
{
    m_job.cancel();
    m_encounters = encountersInProject();
    m_counts.clear();
    m_fault.reset();
    m_isOutdated = true;
    m_isBusy = m_isPractising = false;
    if (m_isActive)
        m_settling.start();
    emit changed();
}

std::uint64_t CampaignOdds::runsOf(Player player) const
{
    return isStale(player) ? 0 : m_counts.at(player)->curve().runs;
}

std::uint64_t CampaignOdds::goalOf(Player player) const
{
    if (player != AiProfile::Expert)
        return campaignRuns;
    return player == pick() ? Odds::slowRuns : 0;
}

void CampaignOdds::advance()
{
    m_job.cancel();
    m_settling.stop();
    m_isBusy = m_isPractising = false;
    std::vector<Player> wanting = players();
    std::erase_if(wanting, [this](Player player) { return runsOf(player) >= goalOf(player); });
    // The picked player keeps ahead of the rest, and practice waits until the quick players have fair figures.
    const auto lateness = [this](Player player) {
        constexpr std::uint64_t fairRuns = 300;
        return player == pick() ? runsOf(player) / 4 : 1 + runsOf(player) + (isAPlanner(player) ? fairRuns : 0);
    };
    if (m_isActive && m_isOutdated)
        open();
    else if (m_isActive && m_itinerary->isPlayable() && !m_fault && !wanting.empty())
        countMore(std::ranges::min(wanting, {}, lateness));
    emit changed();
}

void CampaignOdds::open()
{
    m_isBusy = true;
    QStringList outside;
    for (std::size_t stage = 0; stage < m_encounters.size(); ++stage)
        if (!m_encounters[stage])
            outside << pathOf(stage);
    m_job.start([this, outside, project = ProjectCampaign{m_document.path().toStdString(), m_campaign},
                 encounters = m_encounters](const std::stop_token& stop, const BackgroundJob::Post& post) mutable {
        const auto itinerary = std::make_shared<const Itinerary>(openCampaign(project, m_shelf, encounters, stop));
        for (std::size_t stage = 0; stage < encounters.size(); ++stage)
            if (const Leg& leg = itinerary->legs[stage]; leg.scenario && !encounters[stage])
                outside << toQt(rulebookPathOf(leg.scenario->source(), leg.path));
        outside.removeAll(QString());
        post([this, itinerary, outside] {
            m_itinerary = itinerary;
            m_isOutdated = false;
            m_watcher.watch(outside);
            // A curve that will not be counted again must not stay.
            std::erase_if(m_curves,
                          [this](const auto& curve) { return !m_itinerary->isPlayable() || goalOf(curve.first) == 0; });
            advance();
        });
    });
}

void CampaignOdds::countMore(Player player)
{
    const std::uint64_t goal = goalOf(player);
    const std::uint64_t done = runsOf(player);
    const std::uint64_t runs = std::min(goal - done, std::clamp(done, goal / 20, goal / 5));
    m_isBusy = true;
    m_isPractising = done == 0 && isAPlanner(player);
    // A copy, since one that is stopped half way is of no more use.
    const auto count = done > 0
        ? std::make_shared<CampaignCount>(*m_counts.at(player))
        : std::make_shared<CampaignCount>(*m_itinerary,
                                          Study{.threads = spareThreads(), .player = player, .coach = m_coach});
    m_job.start([this, player, runs, count, keptAlive = m_itinerary](const std::stop_token& stop,
                                                                     const BackgroundJob::Post& post) {
        post([this, player, count, played = count->playMore(runs, stop)] {
            if (played) {
                m_counts[player] = count;
                m_curves[player] = count->curve();
            } else {
                m_fault = played.error();
                m_counts.clear();
                m_curves.clear();
            }
            advance();
        });
    });
}

} // namespace sandtable
