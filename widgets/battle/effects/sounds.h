#pragma once

#include <QObject>

#include <cstdint>
#include <vector>

namespace sandtable {

enum class Sound : std::uint8_t {
    Swing,
    Hit,
    Hurt,
    Miss,
    Warning,
    Alarm,
    Heal,
    KnockOut,
    Click,
    Flip,
    Knock,
    Alert,
    Victory,
    Defeat
};

inline constexpr int sampleRate = 22'050;

/// Mono samples. Every sound is made here from tones and noise; there are no sound files.
std::vector<std::int16_t> synthesise(Sound sound);

/// Plays sounds over one another. With no audio device it does nothing.
class Speaker : public QObject {
    Q_OBJECT

public:
    void play(Sound sound);

signals:
    /// Whether or not there is a device to hear it on.
    void played(sandtable::Sound sound);

private:
    int m_voices = 0;
};

} // namespace sandtable
