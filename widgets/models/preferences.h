#pragma once

#include "core/model/value.h"
#include "widgets/art/art.h"

#include <QObject>

#include <map>
#include <span>

namespace sandtable {

enum class Setting : std::uint8_t {
    LightTheme,
    ShowReach,
    ShowRange,
    ShowSight,
    ShowDecision,
    ShowThreat,
    ShowCones,
    DamageNumbers,
    Flashes,
    ScreenFlashes,
    Shakes,
    Swings,
    Telegraphs,
    HealthBars,
    Hearts,
    Sounds,
    ConfirmKnock,
    ReduceMotion,
    KnockOutStyle,
    KnockOutText,
    KnockOutColor,
    KnockOutTint,
};

struct SettingInfo : FieldInfo {
    Setting which{};
    Value initial;
};

/// For both the Effects menu and the Effects form.
std::span<const SettingInfo> effectSettings();

/// The user's choices of look and effects, remembered between runs.
class Preferences : public QObject {
    Q_OBJECT

public:
    Preferences();

    const Value& valueOf(Setting which) const { return m_values.at(which); }
    bool isOn(Setting which) const { return valueOf(which) == Value(true); }
    /// For an effect that moves things, which Reduce motion also turns off.
    bool moves(Setting which) const { return isOn(which) && !isOn(Setting::ReduceMotion); }
    KnockOutLook knockOutLook(bool isRealTime) const;
    void set(Setting which, const Value& value);

signals:
    void changed(sandtable::Setting which);

private:
    std::map<Setting, Value> m_values;
};

} // namespace sandtable
