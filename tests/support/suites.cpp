#include "tests/support/suites.h"

#include <QTest>

#include <cstdio>
#include <map>
#include <span>

namespace sandtable::test {
namespace {

auto& suites()
{
    static std::map<std::string, SuiteMaker> byName;
    return byName;
}

} // namespace

bool addSuite(const char* name, SuiteMaker make) noexcept
{
    suites().emplace(name, make);
    return true;
}

int runSuite(int argc, char** argv)
{
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    const auto suite = suites().find(arguments.size() > 1 ? arguments[1] : "");
    if (suite != suites().end())
        return QTest::qExec(suite->second().get(), argc - 1, &arguments[1]);
    std::puts("Name one of these suites, and then any of its tests:");
    for (const auto& [name, make] : suites())
        std::puts(name.c_str());
    return 2;
}

} // namespace sandtable::test
