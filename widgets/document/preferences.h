#pragma once

#include "core/content/value.h"

#include <QObject>

#include <map>
#include <span>

namespace sandtable {

enum class Switch : std::uint8_t {
    LightTheme,
    ShowReach,
    ShowRange,
    ShowSight,
    ShowDecision,
    ShowThreat,
    DamageNumbers,
    Flashes,
    Shakes,
    ReduceMotion,
};

/// A switch described as a field, whose choices are "off" and "on".
struct SwitchInfo : FieldInfo {
    Switch which{};
    bool initiallyOn = false;
};

/// For both the Effects menu and the Effects form.
std::span<const SwitchInfo> effectSwitches();

/// The user's on-off choices, remembered between runs.
class Preferences : public QObject {
    Q_OBJECT

public:
    Preferences();

    bool isOn(Switch which) const { return m_on.at(which); }
    void set(Switch which, bool on);

signals:
    void changed(sandtable::Switch which);

private:
    std::map<Switch, bool> m_on;
};

} // namespace sandtable
