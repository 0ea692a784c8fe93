#pragma once

#include "core/rules/command.h"

#include <QTest>

#include <optional>
#include <string>
#include <string_view>

/// Like QVERIFY, but a failure shows the whole text.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string& whole = (text);                                                                             \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                                                \
    } while (false)

// How QCOMPARE shows values that differ.

template <>
inline char* QTest::toString(const std::string& text)
{
    return QTest::toString(text.c_str());
}

namespace sandtable {

inline char* toString(Tile tile)
{
    return QTest::toString(toText(tile));
}

inline char* toString(std::optional<Refusal> refusal)
{
    return QTest::toString(refusal ? "refusal " + std::to_string(indexOf(*refusal)) : "accepted");
}

} // namespace sandtable
