#include "widgets/lab/player_text.h"

#include "core/base/percent.h"
#include "core/lab/findings/tally_text.h"
#include "widgets/art/conversions.h"

namespace sandtable {

QString whoIs(AiProfile player)
{
    switch (player) {
    case AiProfile::Careless:
        return tr("A weak player");
    case AiProfile::Classic:
        return tr("Closes in and strikes");
    case AiProfile::Tactician:
        return tr("A fair player, at first sight");
    case AiProfile::Practised:
        return tr("Has tried it, and has a plan");
    case AiProfile::Expert:
        return tr("Also thinks ahead");
    case AiProfile::Idle:
    case AiProfile::OwnList:
        break;
    }
    return {};
}

QString spreadText(const Odds::Figures& figures)
{
    const auto [low, high] = shownInterval(figures.partyWins());
    return figures.tally.areAllAlike() ? tr("(every battle the same)") : tr("(%1–%2)").arg(toQt(low), toQt(high));
}

QString fallenText(const Odds::Figures& figures)
{
    const double fallen = figures.tally.meanFallen().value_or(0);
    return fallen > 0 && fallen < 0.05 ? QString("<0.1") : QString::number(fallen, 'f', 1);
}

QString healthLeftText(const Odds::Figures& figures)
{
    return toQt(percentText(figures.tally.meanHealthLeft().value_or(0), 0));
}

QString progressText(double share)
{
    return tr("%1%").arg(std::min(99, static_cast<int>(share * 100)));
}

} // namespace sandtable
