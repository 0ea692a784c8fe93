#pragma once

#include "core/base/diagnostic.h"

#include <QCoreApplication>
#include <QImage>

// Between the core's values and Qt's.
namespace sandtable {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QStringList toQtList(const std::vector<std::string>& texts)
{
    QStringList list;
    for (const std::string& text : texts)
        list << toQt(text);
    return list;
}

/// For code that is in no QObject, and so has no `tr` of its own.
inline QString tr(const char* text)
{
    return QCoreApplication::translate("sandtable", text);
}

/// A diagnostic without its file, for a sentence that names the file itself.
QString placeAndCause(const Diagnostic& diagnostic);
std::string pngOf(const QImage& picture);

} // namespace sandtable
