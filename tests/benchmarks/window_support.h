#pragma once

#include <QApplication>
#include <QLoggingCategory>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>

namespace sandtable {

/// Keeps its settings and autosaves in a folder that goes with it.
class BenchmarkApplication : public QApplication {
public:
    BenchmarkApplication(int& argc, char** argv)
        : QApplication(argc, argv)
    {
        QLoggingCategory::setFilterRules("default.warning=false");
        qputenv("XDG_DATA_HOME", QFile::encodeName(m_profile.path()));
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_profile.path());
    }

private:
    QTemporaryDir m_profile;
};

/// As the event loop would, which also deletes what has asked to be deleted.
inline void processEvents()
{
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

template <typename Test>
void waitUntil(Test isDone)
{
    while (!isDone()) {
        QThread::usleep(500);
        processEvents();
    }
}

/// One of the kernel's figures for this process. Linux only; 0 elsewhere.
inline double megabytesOf(const QByteArray& figure)
{
    QFile status("/proc/self/status");
    const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    return text.mid(text.indexOf(figure)).simplified().split(' ').value(1).toDouble() / 1024;
}

inline double residentMegabytes()
{
    return megabytesOf("VmRSS:");
}

inline double peakMegabytes()
{
    return megabytesOf("VmHWM:");
}

} // namespace sandtable
