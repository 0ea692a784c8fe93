#include "widgets/models/playback/position_text.h"

#include "core/base/strings.h"
#include "core/rules/position.h"
#include "widgets/art/conversions.h"

namespace sandtable {

bool isFlankedBy(const World& world, UnitId target, UnitId attacker)
{
    return positionsOf(world, attacker, target, {world.cellOf(attacker), world.cellOf(target)}).back().isFlanked;
}

QString positionText(const World& world, UnitId attacker, UnitId target)
{
    const auto [own, theirs] = positionsOf(world, attacker, target, {world.cellOf(attacker), world.cellOf(target)});
    QStringList parts;
    if (theirs.isFlanked)
        parts << tr("flanked");
    if (theirs.shield != Cover::None)
        parts << (theirs.shield == Cover::Full ? tr("in full cover") : tr("in half cover"));
    if (world.arsenal().readsFacing && attacker != target)
        parts << std::array{tr("from the front"), tr("from the side"), tr("from behind")}[indexOf(own.quarter)];
    if (const int above = own.height - theirs.height; above != 0)
        parts << (above > 0 ? tr("from %1 above") : tr("from %1 below")).arg(toQt(counted(std::abs(above), "level")));
    const QString text = parts.join(", ");
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace sandtable
