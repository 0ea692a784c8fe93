#include "widgets/battle/effects/voice.h"

#ifdef _WIN32

// Qt Multimedia would bring Qt Network and the shader tools into the build, and Windows can do this much itself.
#undef WIN32_LEAN_AND_MEAN
#include <qt_windows.h>

namespace sandtable {
namespace {

class Voice : public QObject {
public:
    Voice(HWAVEOUT device, std::vector<std::int16_t> samples, QObject& parent)
        : QObject(&parent)
        , m_device(device)
        , m_samples(std::move(samples))
    {
        m_header.lpData = reinterpret_cast<char*>(m_samples.data());
        m_header.dwBufferLength = static_cast<DWORD>(m_samples.size() * sizeof(std::int16_t));
        waveOutPrepareHeader(m_device, &m_header, sizeof m_header);
        waveOutWrite(m_device, &m_header, sizeof m_header);
    }

    ~Voice() override
    {
        waveOutReset(m_device);
        waveOutUnprepareHeader(m_device, &m_header, sizeof m_header);
        waveOutClose(m_device);
    }

private:
    HWAVEOUT m_device;
    std::vector<std::int16_t> m_samples;
    WAVEHDR m_header{};
};

} // namespace

QObject* startVoice(std::vector<std::int16_t> samples, int samplesPerSecond, QObject& parent)
{
    const WAVEFORMATEX format{.wFormatTag = WAVE_FORMAT_PCM,
                              .nChannels = 1,
                              .nSamplesPerSec = static_cast<DWORD>(samplesPerSecond),
                              .nAvgBytesPerSec = static_cast<DWORD>(2 * samplesPerSecond),
                              .nBlockAlign = 2,
                              .wBitsPerSample = 16,
                              .cbSize = 0};
    HWAVEOUT device = nullptr;
    if (waveOutOpen(&device, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != MMSYSERR_NOERROR)
        return nullptr;
    return new Voice(device, std::move(samples), parent);
}

} // namespace sandtable

#else

#include <QAudioDevice>
#include <QAudioSink>
#include <QBuffer>
#include <QMediaDevices>

namespace sandtable {
namespace {

class Voice : public QObject {
public:
    Voice(const QAudioDevice& device, const QAudioFormat& format, std::vector<std::int16_t> samples, QObject& parent)
        : QObject(&parent)
        , m_samples(std::move(samples))
        , m_sink(device, format)
    {
        m_buffer.setData(QByteArray::fromRawData(reinterpret_cast<const char*>(m_samples.data()),
                                                 std::ssize(m_samples) * qsizetype{sizeof(std::int16_t)}));
        m_buffer.open(QIODevice::ReadOnly);
        m_sink.start(&m_buffer);
    }

    ~Voice() override { m_sink.stop(); }

private:
    std::vector<std::int16_t> m_samples;
    QBuffer m_buffer;
    QAudioSink m_sink;
};

} // namespace

QObject* startVoice(std::vector<std::int16_t> samples, int samplesPerSecond, QObject& parent)
{
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull())
        return nullptr;
    QAudioFormat format;
    format.setSampleRate(samplesPerSecond);
    format.setChannelCount(1);
    format.setSampleFormat(QAudioFormat::Int16);
    return new Voice(device, format, std::move(samples), parent);
}

} // namespace sandtable

#endif
