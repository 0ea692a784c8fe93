#include "app/cli/process_groups.h"

#ifdef Q_OS_UNIX
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>
#else
#include <qt_windows.h>
#endif

namespace sandtable::cli {

#ifdef Q_OS_UNIX

namespace {

// A signal handler reads them, so there can be no lock and no allocation. 0 is a free place.
std::array<std::atomic<pid_t>, 4096>& liveGroups()
{
    static std::array<std::atomic<pid_t>, 4096> groups{};
    return groups;
}

void replaceGroup(pid_t old, pid_t id)
{
    for (std::atomic<pid_t>& place : liveGroups())
        if (pid_t expected = old; place.compare_exchange_strong(expected, id))
            return;
}

void endAllGroups(int signal)
{
    for (const std::atomic<pid_t>& place : liveGroups())
        if (const pid_t id = place; id != 0)
            kill(-id, SIGKILL);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

// An agent runs before its group is listed, so a signal that comes in between waits for the last start to finish.
struct Starts {
    std::atomic<int> underWay = 0;
    std::atomic<int> heldSignal = 0;
};

Starts& starts()
{
    static Starts shared;
    return shared;
}

void takeSignal(int signal)
{
    starts().heldSignal = signal;
    if (starts().underWay == 0)
        endAllGroups(signal);
}

qint64 startAndList(QProcess& process, const QString& command)
{
    process.setChildProcessModifier([] { setpgid(0, 0); });
    process.start("/bin/sh", {"-c", command});
    const qint64 id = process.processId();
    if (!process.waitForStarted())
        return 0;
    replaceGroup(0, static_cast<pid_t>(id));
    return id;
}

void watchForSignals()
{
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
        if (std::signal(signal, takeSignal) == SIG_IGN)
            std::signal(signal, SIG_IGN);
}

} // namespace

qint64 startGroup(QProcess& process, const QString& command)
{
    static std::once_flag once;
    std::call_once(once, watchForSignals);
    ++starts().underWay;
    const qint64 id = starts().heldSignal == 0 ? startAndList(process, command) : 0;
    if (--starts().underWay == 0 && starts().heldSignal != 0)
        endAllGroups(starts().heldSignal);
    return id;
}

void endGroup(qint64 id)
{
    kill(-static_cast<pid_t>(id), SIGKILL);
    replaceGroup(static_cast<pid_t>(id), 0);
}

#else

qint64 startGroup(QProcess& process, const QString& command)
{
    process.startCommand(command);
    if (!process.waitForStarted())
        return 0;
    // Whatever is in the job ends when its handle is closed, which Windows does however this program ends.
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    HANDLE child = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, static_cast<DWORD>(process.processId()));
    AssignProcessToJobObject(job, child);
    CloseHandle(child);
    return reinterpret_cast<qint64>(job);
}

void endGroup(qint64 id)
{
    CloseHandle(reinterpret_cast<HANDLE>(id));
}

#endif

} // namespace sandtable::cli
