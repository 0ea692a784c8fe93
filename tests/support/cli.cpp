#include "tests/support/cli.h"

#include "tests/support/files.h"

#include <QProcess>

namespace sandtable::test {

Finished cli(const Words& words)
{
    QStringList arguments;
    for (const std::string& word : words)
        arguments << QString::fromStdString(word);
    QProcess process;
    process.start(withDrive(SANDTABLE_CLI), arguments);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

QJsonObject jsonFrom(Words words)
{
    words.emplace_back("--json");
    return jsonOf(cli(words).out);
}

} // namespace sandtable::test
