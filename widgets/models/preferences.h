#pragma once

#include "core/model/value.h"
#include "widgets/art/art.h"

#include <QObject>

#include <array>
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

/// What the window is laid out for.
enum class Mode : std::uint8_t { Design, Test, Balance };
/// In the order of the enumerators, as settings and the command line have them.
inline constexpr std::array modeNames{"design", "test", "balance"};
std::optional<Mode> modeNamed(const QString& name);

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

    Mode mode() const { return m_mode; }
    /// Each mode has its own choice of overlays.
    void setMode(Mode mode);

signals:
    void modeChanged();
    void changed(sandtable::Setting which);

private:
    QString keyOf(const SettingInfo& info) const;
    Value storedValue(const SettingInfo& info) const;

    Mode m_mode = Mode::Test;
    std::map<Setting, Value> m_values;
};

} // namespace sandtable
