#include "widgets/battle/view/tinting.h"

#include "core/lab/findings/batch_findings.h"
#include "core/lab/variants/what_if_findings.h"
#include "core/wording/measure_text.h"
#include "widgets/art/conversions.h"
#include "widgets/board/board_geometry.h"
#include "widgets/board/tints.h"

#include <QLocale>

namespace sandtable {
namespace {

constexpr int rampStops = 33;

std::vector<QColor> rampOf(const std::function<QColor(double)>& colorAt)
{
    std::vector<QColor> ramp;
    ramp.reserve(rampStops);
    for (int stop = 0; stop < rampStops; ++stop)
        ramp.push_back(colorAt(stop / (rampStops - 1.0)));
    return ramp;
}

Tinting blankTinting(const Scenario& scenario)
{
    return {scenario.grid().lattice(), extentOf(scenario.source().map)};
}

// At most four letters: 950, 1.2k, 34k.
QString shortCount(std::uint64_t count)
{
    auto amount = static_cast<double>(count);
    qsizetype thousands = 0;
    for (; amount >= 999.5 && thousands < 3; ++thousands)
        amount /= 1000;
    return QLocale().toString(amount, 'f', thousands > 0 && amount < 9.95 ? 1 : 0)
        + (thousands > 0 ? QString("kMG").mid(thousands - 1, 1) : QString());
}

QString heatTitle(const Scenario& scenario, const BoardTint::ShownHeat& heat)
{
    const QString title = toQt(titleOf(heat.kind));
    return heat.side ? tr("%1 (%2)").arg(title, toQt(scenario.sideName(*heat.side))) : title;
}

Tinting tintingOfHeat(const StudyResult& batch, const BoardTint::ShownHeat& heat)
{
    const Grid& grid = batch.scenario->grid();
    const std::vector<std::uint64_t> counts = heatCounts(batch.tally.value().details.value(), heat.kind, heat.side);
    const std::uint64_t most = counts.empty() ? 0 : std::ranges::max(counts);
    Tinting tinting = blankTinting(*batch.scenario);
    for (const Tile tile : filledTiles(regionOf(tinting.extent)))
        if (const std::uint64_t count = counts[indexOf(grid.cellAt(tile))]; count > 0)
            tinting.tiles[tile] = {tint::ofHeat(heatLevel(count, most)), shortCount(count)};
    const QString battles = QLocale().toString(static_cast<qulonglong>(batch.runs));
    tinting.scale.title = heatTitle(*batch.scenario, heat);
    tinting.scale.note = most == 0 ? tr("It never happened, in %1 battles.").arg(battles)
                                   : tr("Times in %1 battles. Click a tile to list them.").arg(battles);
    if (most == 0)
        return tinting;
    tinting.scale.ramp = rampOf(tint::ofHeat);
    for (const std::uint64_t count : {most, std::uint64_t{1}, most / 4, most / 2, most / 16})
        if (count > 0)
            tinting.scale.ticks.emplace_back(heatLevel(count, most), shortCount(count));
    return tinting;
}

// The scale's middle is the present tile. Its ends lie beyond that tile's interval, so that luck alone stays pale.
class DivergingColors {
public:
    explicit DivergingColors(const WhatIf& found)
        : m_way(goodnessOf(found.measure) < 0 ? -1 : 1)
    {
        const Rate present = found.present().estimate.value_or(Rate{0, 0, 0});
        least = most = middle = present.rate;
        for (const TileOdds& odds : found.tiles) {
            if (odds.estimate && !found.stalls(odds)) {
                least = std::min(least, odds.estimate->rate);
                most = std::max(most, odds.estimate->rate);
            }
        }
        const double luck = present.isOfOneBattle ? 0 : 1.5 * (present.high - present.low);
        m_span = std::max({most - middle, middle - least, luck, 1e-9});
    }

    QColor colorOf(double value) const
    {
        QColor color = QColor::fromRgb(colorOfShade(std::clamp(0.5 + m_way * (value - middle) / m_span / 2, 0.0, 1.0)));
        color.setAlpha(235);
        return color;
    }

    double least = 0;
    double middle = 0;
    double most = 0;

private:
    int m_way;
    double m_span = 1;
};

Tinting tintingOfWhatIf(const WhatIf& found)
{
    const DivergingColors colors(found);
    Tinting tinting = blankTinting(*found.scenario);
    bool hasStalls = false;
    for (const TileOdds& odds : found.tiles) {
        const bool stalls = found.stalls(odds);
        hasStalls = hasStalls || stalls;
        tinting.tiles[odds.tile] = {odds.estimate && !stalls ? colors.colorOf(odds.estimate->rate)
                                                             : QColor(150, 150, 160, 235),
                                    odds.estimate ? toQt(tileFigure(found.measure, odds.estimate->rate)) : "–", stalls};
        if (odds.roughRuns > 0)
            tinting.tiles[odds.tile].figure.clear();
    }
    const int size = found.scenario->unit(found.unit).spec.mobility.size;
    tinting.present = regionOf(found.present().tile, size);
    TintScale& scale = tinting.scale;
    scale.title = toQt(titleOf(found));
    scale.note = QStringList{tr("Click a tile to move it there."), size > 1 ? tr("Tiles are its top left.") : "",
                             hasStalls ? tr("Where hatched, battles stall.") : ""}
                     .join(' ')
                     .simplified();
    const double width = colors.most - colors.least;
    scale.ramp = rampOf([&](double share) { return colors.colorOf(colors.least + share * width); });
    const auto textOf = [&](double value) {
        return toQt(valueText(found.measure, value, found.scenario->isRealTime()));
    };
    if (found.present().estimate)
        scale.ticks.emplace_back(width > 0 ? (colors.middle - colors.least) / width : 0.5,
                                 tr("now %1").arg(textOf(colors.middle)));
    if (width > 0)
        scale.ticks.insert(scale.ticks.end(), {{0, textOf(colors.least)}, {1, textOf(colors.most)}});
    return tinting;
}

} // namespace

std::optional<Tinting> tintingOf(const Workspace& workspace)
{
    if (const std::optional<BoardTint::ShownHeat> heat = workspace.tint.shownHeat()) {
        Tinting tinting = tintingOfHeat(*workspace.lab.result(StudyKind::Batch), *heat);
        tinting.coversUnits = workspace.preferences.mode() == Mode::Balance;
        return tinting;
    }
    const std::shared_ptr<const WhatIf> found = workspace.tint.shownWhatIf();
    return found ? std::optional(tintingOfWhatIf(*found)) : std::nullopt;
}

QString tintTextAt(const Workspace& workspace, Tile tile)
{
    if (const std::shared_ptr<const WhatIf> found = workspace.tint.shownWhatIf())
        return found->on(tile) != nullptr ? toQt(describe(*found, *found->on(tile))) : QString();
    const std::optional<BoardTint::ShownHeat> heat = workspace.tint.shownHeat();
    const StudyResult* batch = workspace.lab.result(StudyKind::Batch);
    if (!heat || !batch->scenario->grid().contains(tile))
        return {};
    const Scenario& scenario = *batch->scenario;
    const auto countOf = [&](std::optional<SideId> side) {
        const Details& details = batch->tally.value().details.value();
        return QLocale().toString(static_cast<qulonglong>(details.of(heat->kind, scenario.grid().cellAt(tile), side)));
    };
    QStringList lines{
        tr("%1, on %2").arg(heatTitle(scenario, *heat), toQt(toText(tile))),
        tr("%1 in %2 battles").arg(countOf(heat->side), QLocale().toString(static_cast<qulonglong>(batch->runs)))};
    for (const SideId side : heat->side ? std::span<const SideId>() : scenario.sideIds())
        lines << tr("%1: %2").arg(toQt(scenario.sideName(side)), countOf(side));
    return lines.join('\n');
}

} // namespace sandtable
