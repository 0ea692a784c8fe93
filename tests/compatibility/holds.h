#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace sandtable::test {

/// Later releases may say more, but never less or otherwise.
inline bool holds(const QJsonValue& whole, const QJsonValue& part)
{
    if (part.isObject())
        return std::ranges::all_of(part.toObject().keys(),
                                   [&](const QString& key) { return holds(whole[key], part[key]); });
    if (!part.isArray())
        return whole == part;
    const qsizetype size = part.toArray().size();
    for (qsizetype index = 0; index < size; ++index)
        if (!holds(whole[index], part[index]))
            return false;
    return whole.toArray().size() == size;
}

} // namespace sandtable::test
