#include "widgets/battle/panels/goal_bar.h"

#include "core/battle/turn_order.h"
#include "core/wording/plot_text.h"
#include "widgets/common/controls.h"

namespace sandtable {

GoalBar::GoalBar(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("goals");
    setAccessibleName(tr("Objectives"));
    setTextFormat(Qt::PlainText);
    setContentsMargins(8, 0, 8, 3);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
    connect(&workspace.playback, &Playback::moved, this, &GoalBar::refresh);
}

void GoalBar::setLow(bool isLow)
{
    m_isLow = isLow;
    setFlag(*this, "small", isLow);
    refresh();
}

void GoalBar::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

void GoalBar::refresh()
{
    const Battle* battle = m_workspace.playback.battle();
    setVisible(battle != nullptr && (battle->scenario().plot().unfolds() || battle->scenario().hasRounds()));
    if (isHidden())
        return;
    const World& world = battle->world();
    const Plot& plot = world.scenario().plot();
    QStringList aims;
    for (const std::size_t aim : plot.topAims)
        aims << toQt(objectiveText(world, aim));
    QString goals = aims.join(world.rules().objectivesNeeded == Combination::All ? tr(" and ") : tr(" or "));
    if (world.scenario().hasRounds())
        goals.prepend(tr("Round %1").arg(world.round()) + (goals.isEmpty() ? "" : " · "));
    QStringList waves;
    for (std::size_t wave = 0; wave < plot.waves.size(); ++wave)
        waves << toQt(waveText(world, wave));
    waves.removeAll(QString());

    // The number of lines stays the same through a battle, so that the board never jumps.
    QStringList lines;
    if (!goals.isEmpty())
        lines << goals;
    if (!plot.waves.empty())
        lines << (waves.isEmpty() ? tr("No more waves") : waves.join(" · "));
    setToolTip(plainTooltip(lines.join('\n')));
    setAccessibleDescription(lines.join('\n'));
    if (m_isLow)
        lines = {lines.join(" · ")};
    for (QString& line : lines)
        line = fontMetrics().elidedText(line, Qt::ElideRight, contentsRect().width());
    setText(lines.join('\n'));
}

} // namespace sandtable
