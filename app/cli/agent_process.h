#pragma once

#include "core/base/diagnostic.h"

#include <QDeadlineTimer>
#include <QProcess>

#include <chrono>

namespace sandtable::cli {

/// A program that is sent lines, and answers some of them with one line each. Its standard error is ours. When this
/// goes, so does the program, with any that it has started.
class AgentProcess {
public:
    AgentProcess(std::string command, std::chrono::milliseconds patience);
    AgentProcess(const AgentProcess&) = delete;
    AgentProcess& operator=(const AgentProcess&) = delete;
    ~AgentProcess();

    // Each failure is worded to follow "the agent".

    /// The first line starts the program.
    Result<void> tell(const std::string& line);
    Result<std::string> ask(const std::string& line);

private:
    Result<void> start();
    Result<void> send(const std::string& line, QDeadlineTimer deadline);
    Result<void> checkSilence();
    tl::unexpected<Diagnostic> giveUp(const std::string& fault);
    /// `otherwise` is for a program that still runs at the deadline.
    tl::unexpected<Diagnostic> giveUpWaiting(QDeadlineTimer deadline, std::string_view otherwise);

    std::string m_command;
    std::chrono::milliseconds m_patience;
    QProcess m_process;
    /// 0 until it has started.
    qint64 m_id = 0;
    bool m_hasFailed = false;
};

} // namespace sandtable::cli
