#include "widgets/document/preferences.h"

#include "widgets/look/controls.h"

#include <QSettings>

namespace sandtable {
namespace {

SwitchInfo described(Switch which, bool initiallyOn, std::string_view key, std::string_view label = {},
                     std::string_view help = {})
{
    return {{.key = key,
             .group = "Effects",
             .label = label,
             .choices = {"off", "on"},
             .help = help,
             .kind = FieldKind::Choice},
            which,
            initiallyOn};
}

// In the order of the Switch enumerators.
std::span<const SwitchInfo> allSwitches()
{
    static const std::vector all{
        described(Switch::LightTheme, false, "view/lightTheme"),
        described(Switch::ShowReach, true, "view/reach"),
        described(Switch::ShowRange, true, "view/range"),
        described(Switch::ShowSight, true, "view/sight"),
        described(Switch::ShowDecision, true, "view/decision"),
        described(Switch::ShowThreat, false, "view/threat"),
        described(Switch::DamageNumbers, true, "effects/damageNumbers", "Damage numbers",
                  "Shows damage over the unit that takes it."),
        described(Switch::Flashes, true, "effects/flashes", "Flashes", "Flashes units that strike or are hit."),
        described(Switch::Shakes, true, "effects/shakes", "Shakes", "Shakes units that are hit."),
        described(Switch::ReduceMotion, false, "effects/reduceMotion", "Reduce motion",
                  "Turns off every movement effect."),
    };
    return all;
}

} // namespace

std::span<const SwitchInfo> effectSwitches()
{
    return allSwitches().subspan(static_cast<std::size_t>(Switch::DamageNumbers));
}

Preferences::Preferences()
{
    const QSettings settings;
    for (const SwitchInfo& info : allSwitches())
        m_on[info.which] = settings.value(toQt(info.key), info.initiallyOn).toBool();
}

void Preferences::set(Switch which, bool on)
{
    if (std::exchange(m_on[which], on) == on)
        return;
    QSettings().setValue(toQt(allSwitches()[static_cast<std::size_t>(which)].key), on);
    emit changed(which);
}

} // namespace sandtable
