#include "widgets/battle/effects/sounds.h"

#include "widgets/battle/effects/voice.h"

#include <QRandomGenerator>
#include <QTimer>

#include <cmath>
#include <numbers>

namespace sandtable {
namespace {

constexpr int mostVoices = 6;
// A device goes on playing what it has buffered for a while.
constexpr int drainMs = 300;

// A tone that glides from one pitch to another and dies away, with a share of noise.
struct Tone {
    int startMs;
    int lengthMs;
    double fromHz;
    double toHz;
    double gain;
    double noise = 0;
    /// How long the glide takes, when the tone then holds its last pitch.
    int glideMs = 0;
};

std::vector<Tone> notesOf(Sound sound)
{
    switch (sound) {
    case Sound::Swing:
        return {{0, 120, 500, 200, 0.08, 0.9}};
    case Sound::Hit:
        return {{0, 110, 220, 90, 0.3, 0.35}};
    case Sound::Hurt:
        return {{0, 180, 150, 55, 0.4, 0.3}};
    case Sound::Miss:
        return {{0, 160, 700, 300, 0.07, 0.7}};
    case Sound::Warning:
        return {{0, 70, 880, 880, 0.12}, {90, 70, 880, 880, 0.12}};
    case Sound::Alarm:
        return {{0, 110, 520, 520, 0.16}, {110, 220, 780, 820, 0.16}};
    case Sound::Heal:
        return {{0, 260, 520, 1040, 0.14}};
    case Sound::KnockOut:
        return {{0, 380, 260, 45, 0.35, 0.1}};
    case Sound::Click:
        return {{0, 30, 1400, 900, 0.14, 0.3}};
    case Sound::Flip:
        return {{0, 70, 900, 1700, 0.12, 0.75}};
    case Sound::Knock:
        return {{0, 200, 80, 40, 0.4, 0, 150}, {100, 100, 60, 60, 0.2}};
    case Sound::Alert:
        return {{0, 130, 660, 660, 0.18}, {150, 130, 660, 660, 0.18}, {300, 260, 494, 494, 0.18}};
    case Sound::Victory:
        return {{0, 160, 523, 523, 0.18}, {140, 160, 659, 659, 0.18}, {280, 420, 784, 784, 0.2}};
    case Sound::Defeat:
        return {{0, 240, 392, 392, 0.18}, {220, 240, 311, 311, 0.18}, {440, 520, 262, 247, 0.2}};
    }
    return {};
}

} // namespace

std::vector<std::int16_t> synthesise(Sound sound)
{
    constexpr double attackSamples = 60;
    QRandomGenerator random(1);
    std::vector<std::int16_t> samples;
    for (const Tone& note : notesOf(sound)) {
        const auto first = static_cast<std::size_t>(note.startMs * sampleRate / 1000);
        const auto count = static_cast<std::size_t>(note.lengthMs * sampleRate / 1000);
        samples.resize(std::max(samples.size(), first + count));
        double phase = 0;
        for (std::size_t index = 0; index < count; ++index) {
            const double done = static_cast<double>(index) / static_cast<double>(count);
            const double glided = note.glideMs > 0 ? std::min(1.0, done * note.lengthMs / note.glideMs) : done;
            phase += 2 * std::numbers::pi * note.fromHz * std::pow(note.toHz / note.fromHz, glided) / sampleRate;
            const double wave = (1 - note.noise) * std::sin(phase) + note.noise * (2 * random.generateDouble() - 1);
            const double level =
                note.gain * std::min(1.0, static_cast<double>(index) / attackSamples) * (1 - done) * (1 - done);
            samples[first + index] =
                static_cast<std::int16_t>(samples[first + index] + std::lround(wave * level * 32767));
        }
    }
    return samples;
}

void Speaker::play(Sound sound)
{
    emit played(sound);
    if (m_voices >= mostVoices)
        return;
    std::vector<std::int16_t> samples = synthesise(sound);
    const int lengthMs = static_cast<int>(samples.size()) * 1000 / sampleRate;
    QObject* voice = startVoice(std::move(samples), sampleRate, *this);
    if (voice == nullptr)
        return;
    ++m_voices;
    QTimer::singleShot(lengthMs + drainMs, voice, [this, voice] {
        voice->deleteLater();
        --m_voices;
    });
}

} // namespace sandtable
