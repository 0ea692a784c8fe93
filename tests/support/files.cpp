#include "tests/support/files.h"

#include "core/files/text/file_writing.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QJsonDocument>

#include <stdexcept>

namespace sandtable::test {

QString withDrive(const char* path)
{
    return QDir(QCoreApplication::applicationDirPath()).absoluteFilePath(path);
}

std::string sourcePath(std::string_view relative)
{
    return withDrive(SANDTABLE_SOURCE_DIR).toStdString() + '/' + std::string(relative);
}

std::string contentsOf(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("cannot read " + path);
    return file.readAll().toStdString();
}

QJsonObject jsonOf(std::string_view text)
{
    const QJsonDocument document = QJsonDocument::fromJson(QByteArrayView(text).toByteArray());
    if (!document.isObject())
        throw std::invalid_argument("not one JSON object: " + std::string(text));
    return document.object();
}

std::string replaced(std::string text, std::string_view from, std::string_view to)
{
    const std::size_t at = text.find(from);
    if (at == std::string::npos)
        throw std::invalid_argument("the text does not hold " + std::string(from));
    return text.replace(at, from.size(), to);
}

std::string linesOf(const Diagnostics& diagnostics)
{
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics)
        lines += toText(diagnostic) + '\n';
    return lines;
}

std::string ScratchFolder::path(std::string_view name) const
{
    return m_folder.path().toStdString() + '/' + std::string(name);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const
{
    if (const Result<void> written = writeTextFile(path(name), bytes); !written)
        throw std::runtime_error(toText(written.error()));
    return path(name);
}

} // namespace sandtable::test
