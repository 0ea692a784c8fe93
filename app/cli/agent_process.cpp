#include "app/cli/agent_process.h"

#include "app/cli/process_groups.h"
#include "core/base/strings.h"
#include "core/model/value.h"

namespace sandtable::cli {
namespace {

constexpr qint64 longestAnswerBytes = 65'536;
constexpr int farewellMs = 1000;

int msUntil(QDeadlineTimer deadline)
{
    return static_cast<int>(deadline.remainingTime());
}

} // namespace

AgentProcess::AgentProcess(std::string command, std::chrono::milliseconds patience)
    : m_command(std::move(command))
    , m_patience(patience)
{
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
}

AgentProcess::~AgentProcess()
{
    if (m_id == 0)
        return;
    // The end of its input is its cue to finish.
    m_process.closeWriteChannel();
    if (!m_hasFailed)
        m_process.waitForFinished(farewellMs);
    endGroup(m_id);
    m_process.kill();
    m_process.waitForFinished();
}

Result<void> AgentProcess::start()
{
    m_id = startGroup(m_process, QString::fromStdString(m_command));
    if (m_id == 0)
        return giveUp("could not be started: " + m_process.errorString().toStdString());
    return {};
}

Result<void> AgentProcess::tell(const std::string& line)
{
    return (m_id == 0 ? start() : checkSilence()).and_then([&] { return send(line, QDeadlineTimer(m_patience)); });
}

Result<std::string> AgentProcess::ask(const std::string& line)
{
    if (const Result<void> sent = tell(line); !sent)
        return tl::make_unexpected(sent.error());
    for (const QDeadlineTimer deadline(m_patience); !m_process.canReadLine();) {
        if (m_process.bytesAvailable() > longestAnswerBytes)
            return giveUp("printed more than " + std::to_string(longestAnswerBytes) + " bytes with no end of line");
        if (deadline.hasExpired() || !m_process.waitForReadyRead(msUntil(deadline)))
            return giveUpWaiting(deadline, "gave no answer, ended by a new line and flushed,");
    }
    return m_process.readLine().trimmed().toStdString();
}

Result<void> AgentProcess::send(const std::string& line, QDeadlineTimer deadline)
{
    if (m_process.state() == QProcess::NotRunning)
        return giveUpWaiting(deadline, {});
    m_process.write((line + '\n').data(), std::ssize(line) + 1);
    while (m_process.bytesToWrite() > 0) {
        // In short waits, since Qt keeps all that the program prints meanwhile.
        constexpr int glanceMs = 20;
        m_process.waitForBytesWritten(glanceMs);
        if (m_process.bytesAvailable() > longestAnswerBytes)
            return checkSilence();
        if (m_process.bytesToWrite() > 0 && (deadline.hasExpired() || m_process.state() == QProcess::NotRunning))
            return giveUpWaiting(deadline, "did not read its input");
    }
    return {};
}

Result<void> AgentProcess::checkSilence()
{
    if (m_process.bytesAvailable() == 0)
        return {};
    return giveUp("said " + inQuotes(m_process.readLine(longestAnswerBytes).trimmed().toStdString())
                  + " when it was not asked; it must print one line for each \"choose\", and any other text to "
                    "standard error");
}

tl::unexpected<Diagnostic> AgentProcess::giveUp(const std::string& fault)
{
    m_hasFailed = true;
    return failure(fault);
}

tl::unexpected<Diagnostic> AgentProcess::giveUpWaiting(QDeadlineTimer deadline, std::string_view otherwise)
{
    // What a shell gives for a program that it cannot run, and one that it cannot find.
    constexpr std::array unstartable{126, 127};
    if (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(msUntil(deadline)))
        return giveUp(std::string(otherwise) + " within "
                      + toText(Value(std::chrono::duration<double>(m_patience).count()))
                      + " s; --agent-timeout sets that time");
    if (m_process.exitStatus() == QProcess::CrashExit)
        return giveUp("crashed, or was killed");
    const std::string status = "exit status " + std::to_string(m_process.exitCode());
    if (std::ranges::count(unstartable, m_process.exitCode()) > 0)
        return giveUp("could not be started: " + inQuotes(m_command) + " gave " + status);
    return giveUp("ended with " + status + " before the last battle was over");
}

} // namespace sandtable::cli
