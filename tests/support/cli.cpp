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
    process.start(SANDTABLE_CLI, arguments);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    const auto textOf = [](QByteArray bytes) { return bytes.replace("\r\n", "\n").toStdString(); };
    return {exited ? process.exitCode() : -1, textOf(process.readAllStandardOutput()),
            textOf(process.readAllStandardError())};
}

QJsonObject jsonFrom(Words words)
{
    words.emplace_back("--json");
    return jsonOf(cli(words).out);
}

} // namespace sandtable::test
