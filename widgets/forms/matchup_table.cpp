#include "widgets/forms/matchup_table.h"

#include "core/rules/actions/strikes.h"
#include "core/wording/event_text.h"
#include "core/wording/report_text.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QHeaderView>

namespace sandtable {

class MatchupTable::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void load(const Document& document)
    {
        const bool keepsShape = m_scenario && document.scenario() && m_art.size() == document.unitArt().size();
        if (!keepsShape)
            beginResetModel();
        m_world.reset();
        m_scenario = document.scenario();
        m_art.assign(document.unitArt().begin(), document.unitArt().end());
        if (m_scenario)
            m_world.emplace(*m_scenario, BattleSeed{});
        if (!keepsShape) {
            endResetModel();
            return;
        }
        const int last = rowCount({}) - 1;
        emit dataChanged(index(0, 0), index(last, last));
        emit headerDataChanged(Qt::Horizontal, 0, last);
        emit headerDataChanged(Qt::Vertical, 0, last);
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() || !m_scenario ? 0 : static_cast<int>(m_art.size());
    }
    int columnCount(const QModelIndex& parent) const override { return rowCount(parent); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (section >= rowCount({}))
            return {};
        const auto unit = static_cast<UnitId>(section);
        if (role == Qt::DisplayRole)
            return (orientation == Qt::Vertical ? MatchupTable::tr("%1 hits") : "%1")
                .arg(toQt(m_scenario->label(unit)).left(24));
        return role == Qt::DecorationRole ? spriteIcon(m_art[indexOf(unit)].standing) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const auto attacker = static_cast<UnitId>(index.row());
        const auto target = static_cast<UnitId>(index.column());
        if (attacker == target)
            return {};
        const Forecast& odds = forecast(*m_world, attacker, target);
        const std::optional<int> hits = hitsToKnockOut(*m_world, attacker, target);
        const bool areAllies = m_world->sideOf(attacker) == m_world->sideOf(target);
        const QString toKnockOut = hits ? MatchupTable::tr("KO in %1").arg(*hits) : MatchupTable::tr("no KO");
        switch (role) {
        case Qt::DisplayRole:
            if (odds.fault)
                return MatchupTable::tr("no number");
            return MatchupTable::tr("%1 for %2\n%3")
                .arg(toQt(toText(odds.hitChance)), toQt(damageText(odds)), toKnockOut);
        case Qt::ToolTipRole:
            return plainTooltip(MatchupTable::tr("%1 against %2: %3.\n%4, counting only hits that land.")
                                    .arg(toQt(m_scenario->label(attacker)), toQt(m_scenario->label(target)),
                                         toQt(forecastText(*m_world, attacker, target)), toKnockOut)
                                + '\n' + toQt(fullForecastText(*m_world, attacker, target)));
        case Qt::TextAlignmentRole:
            return static_cast<int>(Qt::AlignCenter);
        case Qt::ForegroundRole:
            return areAllies ? themeColors().muted : themeColors().text;
        case Qt::BackgroundRole: {
            // The quicker the knock-out, the stronger the attacker's colour.
            QColor color = m_art[indexOf(attacker)].side.color;
            color.setAlpha(areAllies || !hits ? 0 : 20 + 120 / std::max(1, *hits));
            return color;
        }
        default:
            return {};
        }
    }

private:
    ScenarioPtr m_scenario;
    std::optional<World> m_world;
    std::vector<UnitArt> m_art;
};

MatchupTable::MatchupTable(Workspace& workspace)
{
    auto* matchups = new Model(this);
    setObjectName("matchups");
    setAccessibleName(tr("Hit chance, damage and hits to a knock-out for each pair"));
    setModel(matchups);
    setSelectionMode(NoSelection);
    keepKeys(*this, {Qt::Key_Delete, Qt::Key_Home, Qt::Key_End, Qt::Key_PageUp, Qt::Key_PageDown});
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setMinimumHeight(48);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("00.00% for 00-00") + 12);
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 6);
    connect(&workspace.document, &Document::checked, this,
            [matchups, &workspace] { matchups->load(workspace.document); });
    connect(this, &QTableView::clicked, this, [&workspace](const QModelIndex& index) {
        const std::span<const UnitSpec> units = workspace.document.units();
        if (const auto row = static_cast<std::size_t>(index.row()); row < units.size())
            workspace.selection.select({units[row].id});
    });
}

} // namespace sandtable
