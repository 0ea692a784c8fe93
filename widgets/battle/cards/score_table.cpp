#include "widgets/battle/cards/score_table.h"

#include "core/rules/knock/scores.h"
#include "widgets/common/controls.h"

#include <QGridLayout>

namespace sandtable {

QWidget* makeScoreTable(const World& world)
{
    auto* table = new QWidget;
    table->setObjectName("scoreCard");
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins(0, 2, 0, 4);
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(3);
    QStringList spoken;
    const auto addRow = [&](const QStringList& cells, const char* role) {
        for (int column = 0; column < cells.size(); ++column)
            grid->addWidget(makeLabel(cells[column], role), static_cast<int>(spoken.size()), column,
                            column == 0 ? Qt::AlignLeft : Qt::AlignRight);
        spoken << cells.join(' ');
    };
    addRow({tr("Side"), tr("Lost"), tr("Penalty"), tr("Bonus"), tr("Score")}, "muted");

    const Finale finale = world.state().finale.value();
    const std::vector<Score> scores = scoresOf(Observation(world));
    for (const SideId side : world.scenario().sideIds()) {
        const Score& score = scores[indexOf(side)];
        QString name = table->fontMetrics().elidedText(toQt(world.scenario().sideName(side)), Qt::ElideRight, 110);
        if (side == finale.finisher)
            name = (finale.knocked ? tr("%1 (knocked)") : tr("%1 (finisher)")).arg(name);
        addRow({name, QString("%1%").arg(score.healthLost), score.penalty > 0 ? QString("+%1").arg(score.penalty) : "–",
                score.bonus > 0 ? QString("−%1").arg(score.bonus) : "–", QString::number(score.total())},
               world.state().outcome->winner == side ? "speaker" : "");
    }
    table->setAccessibleDescription(spoken.join('\n'));
    return table;
}

} // namespace sandtable
