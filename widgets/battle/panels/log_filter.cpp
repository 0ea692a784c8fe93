#include "widgets/battle/panels/log_filter.h"

#include "widgets/art/conversions.h"

namespace sandtable {
namespace {

template <typename... Kinds>
bool isAnyOf(const Happening& happening)
{
    return (std::holds_alternative<Kinds>(happening) || ...);
}

} // namespace

LogKind logKindOf(const Happening& happening)
{
    // In the order of the enumerators.
    const std::array isOfKind{
        isAnyOf<TurnStarted, TurnEnded, TurnLost, RoundStarted, FinalTurn, Ended>(happening),
        isAnyOf<Moved, MoveTakenBack, Placed, Arrived, Shifted, Faced, Fell>(happening),
        isAnyOf<Hit, Countered, Wielded, WindUp>(happening),
        isAnyOf<Missed>(happening),
        isAnyOf<Damaged, Healed>(happening),
        isAnyOf<KnockedOut, Revived>(happening),
        isAnyOf<Used, Landed, ResourceChanged, Rolled, TerrainChanged>(happening),
        isAnyOf<StatusGained, StatusEnded, Resisted>(happening),
        isAnyOf<Triggered, Modified, Interrupted>(happening),
        isAnyOf<TalkStarted, Said, Chose, TagIgnored, TalkEnded, BecameHostile, Calmed, AlertChanged>(happening)};
    static_assert(isOfKind.size() == static_cast<std::size_t>(LogKind::Other));
    return static_cast<LogKind>(std::ranges::find(isOfKind, true) - isOfKind.begin());
}

QStringList logKindNames()
{
    return {tr("Turns and rounds"),          tr("Moves"),
            tr("Attacks and hits"),          tr("Misses"),
            tr("Other damage, and healing"), tr("Knock-outs and revivals"),
            tr("Abilities and resources"),   tr("Statuses"),
            tr("Triggers and modifiers"),    tr("Talk and hostility"),
            tr("Cards and the rest"),        tr("Bookmarks")};
}

bool isAbout(const Happening& happening, UnitId unit)
{
    bool isNamed = false;
    const auto look = [&]<typename Member>(const std::string& /*name*/, [[maybe_unused]] const Member& member) {
        if constexpr (std::is_same_v<Member, UnitId> || std::is_same_v<Member, std::optional<UnitId>>)
            isNamed = isNamed || member == unit;
    };
    std::visit([&](const auto& what) { forEachMember(what, look); }, happening);
    return isNamed;
}

} // namespace sandtable
