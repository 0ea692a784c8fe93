#pragma once

#include <QObject>

#include <array>

namespace sandtable {

enum class Switch : std::uint8_t {
    LightTheme,
    ShowReach,
    ShowRange,
    ShowSight,
    ShowDecision,
    DamageNumbers,
    Flashes,
    Shakes,
    ReduceMotion,
};

/// The user's on-off choices, remembered between runs.
class Preferences : public QObject {
    Q_OBJECT

public:
    Preferences();

    bool isOn(Switch which) const { return m_on[static_cast<std::size_t>(which)]; }
    void set(Switch which, bool on);

signals:
    void changed(sandtable::Switch which);

private:
    std::array<bool, static_cast<std::size_t>(Switch::ReduceMotion) + 1> m_on{};
};

} // namespace sandtable
