#include "widgets/campaign/finish_panel.h"

#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/lab/findings/campaign_findings.h"
#include "core/lab/findings/tally_text.h"
#include "widgets/campaign/player_looks.h"
#include "widgets/campaign/player_tiles.h"
#include "widgets/common/controls.h"

#include <QFileInfo>

namespace sandtable {
namespace {

Note noteOfProblem(const Diagnostic& problem, const QString& title, const QString& detail)
{
    const bool isError = problem.severity == Severity::Error;
    return {.icon = isError ? themedIcon("error", &ThemeColors::bad) : themedIcon("warning", &ThemeColors::warning),
            .title = title,
            .detail = detail};
}

} // namespace

FinishPanel::FinishPanel(const CampaignDocument& document, CampaignOdds& odds)
    : m_document(document)
    , m_odds(odds)
    , m_figure(makeLabel({}, "figure", "finishFigure"))
    , m_meaning(makeLabel({}, "headline", "finishMeaning"))
    , m_basis(makeLabel({}, "muted", "finishBasis"))
    , m_progress(makeProgressBar(tr("Runs counted")))
    , m_chart(new CurveChart(document, odds))
    , m_notes(new NoteList("campaignNotes", tr("Spikes and problems")))
{
    for (QLabel* label : {m_meaning, m_basis})
        label->setMinimumWidth(1);
    m_progress->setFixedHeight(4);
    QSizePolicy keptRoom = m_progress->sizePolicy();
    keptRoom.setRetainSizeWhenHidden(true);
    m_progress->setSizePolicy(keptRoom);
    makeColumn(
        this, {QMargins(10, 6, 10, 8), 4},
        {makeRow(nullptr, {QMargins(), 10}, {m_figure, {makeColumn(nullptr, noGaps, {{}, m_meaning, m_basis, {}}), 1}}),
         new PlayerTiles(odds),
         m_progress,
         {m_chart, 1},
         m_notes});
    connect(&odds, &CampaignOdds::changed, this, &FinishPanel::refresh);
    connect(&document, &CampaignDocument::changed, this, &FinishPanel::refresh);
    connect(m_notes, &NoteList::chosen, this, [this](std::size_t row) {
        if (const std::optional<std::size_t> stage = m_remarks[row].stage)
            emit stageChosen(*stage);
    });
    refresh();
}

void FinishPanel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    fitNotes();
}

void FinishPanel::refresh()
{
    showHeadline();
    m_progress->setVisible(m_odds.isBusy());
    showShare(*m_progress, m_odds.progress());
    std::vector<Remark> remarks = problems();
    std::ranges::move(spikes(), std::back_inserter(remarks));
    // Filling the list again would scroll it back, under the eyes of whoever is reading it.
    const auto wordsOf = [](const Remark& remark) {
        return remark.note.title + remark.note.aside + remark.note.detail;
    };
    if (collected(remarks, wordsOf) != collected(m_remarks, wordsOf))
        m_notes->setNotes(collected(remarks, &Remark::note));
    m_remarks = std::move(remarks);
    fitNotes();
}

void FinishPanel::fitNotes()
{
    const int most = height() / (m_odds.curveOf(m_odds.pick()) != nullptr ? 5 : 3);
    int wanted = 4;
    for (int row = 0; row < std::ssize(m_remarks) && wanted < most; ++row)
        wanted += m_notes->sizeHintForRow(row);
    m_notes->setFixedHeight(std::clamp(wanted, std::min(most, 3 * fontMetrics().height()), most));
}

void FinishPanel::showHeadline()
{
    const Curve* curve = m_odds.curveOf(m_odds.pick());
    m_figure->setText(curve != nullptr ? toQt(percentText(curve->finishRate().rate, 0)) : "–");
    m_figure->setEnabled(!m_odds.isStale(m_odds.pick()));
    m_meaning->setText(m_odds.pick() ? tr("chance of finishing, played by %1").arg(captionOf(m_odds.pick()))
                                     : tr("chance of finishing, with each unit's own AI"));
    const QString work = m_odds.isPractising() ? tr("practising…") : tr("counting…");
    if (curve == nullptr || m_odds.isStale(m_odds.pick())) {
        m_basis->setText(m_odds.isBusy() ? work : tr("It cannot be played until the errors below are mended"));
        return;
    }
    const auto [low, high] = shownInterval(curve->finishRate());
    const QString basis = tr("%1–%2%, from %L3 runs").arg(toQt(low), toQt(high)).arg(curve->runs);
    m_basis->setText(m_odds.isBusy() ? basis + " · " + work : basis);
}

std::vector<FinishPanel::Remark> FinishPanel::problems() const
{
    std::vector<Remark> remarks;
    const auto fileOf = [](const Diagnostic& problem) { return QFileInfo(toQt(problem.file)).fileName(); };
    for (const Diagnostic& problem : m_document.problems())
        remarks.push_back({noteOfProblem(problem, fileOf(problem), placeAndCause(problem))});
    if (const std::optional<Diagnostic>& fault = m_odds.fault())
        remarks.push_back({noteOfProblem(*fault, fileOf(*fault), placeAndCause(*fault))});
    const Itinerary* itinerary = m_odds.itinerary();
    for (std::size_t stage = 0; itinerary != nullptr && stage < itinerary->legs.size(); ++stage)
        for (const Diagnostic& problem : itinerary->legs[stage].problems) {
            // An encounter's own warnings are listed with that encounter.
            const bool isOfTheCampaign = toQt(problem.file) == m_document.path();
            if (!isOfTheCampaign && problem.severity != Severity::Error)
                continue;
            remarks.push_back({noteOfProblem(problem, tr("%1. %2").arg(stage + 1).arg(m_odds.titleOf(stage)),
                                             isOfTheCampaign ? toQt(problem.message) : placeAndCause(problem)),
                               stage});
            remarks.back().note.aside = isOfTheCampaign ? QString() : fileOf(problem);
        }
    return remarks;
}

std::vector<FinishPanel::Remark> FinishPanel::spikes() const
{
    const Curve* picked = m_odds.curveOf(m_odds.pick());
    if (picked == nullptr)
        return {};
    std::vector<Remark> remarks;
    const auto add = [&](const Curve& curve) {
        for (const Spike& spike : spikesOf(curve))
            remarks.push_back(
                {{.icon = themedIcon("warning", &curve == picked ? &ThemeColors::bad : &ThemeColors::muted),
                  .title = tr("Spike at %1").arg(m_odds.titleOf(spike.stage)),
                  .aside = captionOf(curve.player),
                  .detail = toQt(spikeSentence(*m_odds.itinerary(), curve, spike))},
                 spike.stage});
    };
    add(*picked);
    if (remarks.empty())
        remarks.push_back({{.icon = themedIcon("check", &ThemeColors::good),
                            .title = tr("No spikes"),
                            .aside = captionOf(picked->player),
                            .detail = toQt(noSpikeSentence())}});
    for (const CampaignOdds::Player player : m_odds.players())
        if (const Curve* curve = m_odds.curveOf(player); curve != nullptr && curve != picked)
            add(*curve);
    return remarks;
}

} // namespace sandtable
