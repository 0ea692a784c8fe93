#include "widgets/models/preferences.h"

#include "widgets/art/conversions.h"

#include <QSettings>

namespace sandtable {
namespace {

constexpr auto modeKey = "window/mode";

bool isOverlay(Setting which)
{
    return which >= Setting::ShowReach && which <= Setting::ShowCones;
}

// Reach and sight would tint the art that is being edited, and any mark would muddle a heat map.
bool suits(Setting overlay, Mode mode)
{
    return mode == Mode::Test
        || (mode == Mode::Design && (overlay == Setting::ShowRange || overlay == Setting::ShowCones));
}

SettingInfo flag(Setting which, bool initiallyOn, std::string_view key, std::string_view label = {},
                 std::string_view help = {})
{
    return {
        {.key = key, .group = "Effects", .label = label, .help = help, .kind = FieldKind::Flag}, which, initiallyOn};
}

SettingInfo knockOut(Setting which, std::string initial, FieldInfo info)
{
    info.group = "Knocked-out units";
    info.max = 20;
    info.kind = info.choices.empty() ? FieldKind::Text : FieldKind::Choice;
    return {std::move(info), which, std::move(initial)};
}

// In the order of the Setting enumerators.
std::span<const SettingInfo> allSettings()
{
    using enum Setting;
    static const std::vector all{
        flag(LightTheme, false, "view/lightTheme"),
        flag(ShowReach, true, "view/reach"),
        flag(ShowRange, true, "view/range"),
        flag(ShowSight, true, "view/sight"),
        flag(ShowDecision, true, "view/decision"),
        flag(ShowThreat, false, "view/threat"),
        flag(ShowCones, true, "view/cones"),
        flag(DamageNumbers, true, "effects/damageNumbers", "Damage numbers",
             "Shows damage over the unit that takes it."),
        flag(Flashes, true, "effects/flashes", "Sprite flashes", "Flashes units that strike or are hit."),
        flag(ScreenFlashes, true, "effects/screenFlashes", "Screen flashes",
             "Tints the board when the hero is hurt, healed or threatened."),
        flag(Shakes, true, "effects/shakes", "Shakes", "Shakes units that are hit, and the board."),
        flag(Swings, true, "effects/swings", "Swings", "Lunges attackers at their targets."),
        flag(Telegraphs, true, "effects/telegraphs", "Telegraphs", "Marks a wind-up with a red ! and its range."),
        flag(HealthBars, true, "effects/healthBars", "Health bars", "Shows each standing unit's health on the board."),
        flag(Hearts, true, "effects/hearts", "Hearts", "Shows the hero's health as hearts."),
        flag(Sounds, true, "effects/sounds", "Sounds", "Plays a sound for blows, alarms and endings."),
        flag(ConfirmKnock, true, "effects/confirmKnock", "Confirm knocks", "Asks before you knock early."),
        flag(ReduceMotion, false, "effects/reduceMotion", "Reduce motion", "Turns off every movement effect."),
        knockOut(KnockOutStyle, "auto",
                 {.key = "effects/koStyle",
                  .label = "Style",
                  .choices = {"auto", "label", "fallen", "icon"},
                  .help = "auto is a label in turns, and fallen in real time."}),
        knockOut(KnockOutText, "KO",
                 {.key = "effects/koText", .label = "Label", .help = "The text over a knocked-out unit."}),
        knockOut(KnockOutColor, "#ff0000",
                 {.key = "effects/koColor", .label = "Colour", .help = "Of the label or icon: a name, or #rrggbb."}),
        knockOut(KnockOutTint, "#666666",
                 {.key = "effects/koTint", .label = "Tint", .help = "Of a fallen sprite: a name, or #rrggbb."}),
    };
    return all;
}

} // namespace

std::span<const SettingInfo> effectSettings()
{
    return allSettings().subspan(static_cast<std::size_t>(Setting::DamageNumbers));
}

std::optional<Mode> modeNamed(const QString& name)
{
    const auto* const found = std::find(modeNames.data(), modeNames.data() + modeNames.size(), name);
    const auto index = static_cast<std::size_t>(found - modeNames.data());
    return index < modeNames.size() ? std::optional(static_cast<Mode>(index)) : std::nullopt;
}

Preferences::Preferences()
    : m_mode(modeNamed(QSettings().value(modeKey).toString()).value_or(Mode::Test))
{
    for (const SettingInfo& info : allSettings())
        m_values[info.which] = storedValue(info);
}

QString Preferences::keyOf(const SettingInfo& info) const
{
    const bool isOfTheMode = isOverlay(info.which) && m_mode != Mode::Test;
    return isOfTheMode ? modeNames[static_cast<std::size_t>(m_mode)] + ('/' + toQt(info.key)) : toQt(info.key);
}

Value Preferences::storedValue(const SettingInfo& info) const
{
    const Value initial = isOverlay(info.which) && !suits(info.which, m_mode) ? Value(false) : info.initial;
    const QString stored = QSettings().value(keyOf(info), toQt(toText(initial))).toString();
    return parseValue(info, stored.toStdString()).value_or(initial);
}

void Preferences::setMode(Mode mode)
{
    if (std::exchange(m_mode, mode) == mode)
        return;
    QSettings().setValue(modeKey, modeNames[static_cast<std::size_t>(mode)]);
    for (const SettingInfo& info : allSettings()) {
        if (!isOverlay(info.which))
            continue;
        if (const Value value = storedValue(info); std::exchange(m_values[info.which], value) != value)
            emit changed(info.which);
    }
    emit modeChanged();
}

KnockOutLook Preferences::knockOutLook(bool isRealTime) const
{
    const auto text = [this](Setting which) { return toQt(toText(valueOf(which))); };
    KnockOutLook look{.text = text(Setting::KnockOutText)};
    const QString style = text(Setting::KnockOutStyle);
    if (style == "icon")
        look.style = KnockOutLook::Style::Icon;
    else if (style == "fallen" || (style == "auto" && isRealTime))
        look.style = KnockOutLook::Style::Fallen;
    if (const QColor color(text(Setting::KnockOutColor)); color.isValid())
        look.color = color;
    if (const QColor tint(text(Setting::KnockOutTint)); tint.isValid())
        look.tint = tint;
    return look;
}

void Preferences::set(Setting which, const Value& value)
{
    if (std::exchange(m_values[which], value) == value)
        return;
    QSettings().setValue(keyOf(allSettings()[static_cast<std::size_t>(which)]), toQt(toText(value)));
    emit changed(which);
}

} // namespace sandtable
