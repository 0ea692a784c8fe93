#pragma once

#include <QStringList>

#include <algorithm>

// How a search box matches: every word that is typed, in any order and either case.
namespace sandtable {

inline QStringList searchWords(const QString& typed)
{
    return typed.simplified().split(' ', Qt::SkipEmptyParts);
}

inline bool hasAllWords(const QString& text, const QStringList& words)
{
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

} // namespace sandtable
