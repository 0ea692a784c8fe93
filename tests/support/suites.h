#pragma once

#include <QObject>

#include <memory>

namespace sandtable::test {

using SuiteMaker = std::unique_ptr<QObject> (*)();

template <typename Suite>
std::unique_ptr<QObject> makeSuite()
{
    return std::make_unique<Suite>();
}

/// Always true, so that it can be called where a variable is initialised.
bool addSuite(const char* name, SuiteMaker make) noexcept;

/// Runs the suite that the first argument names, with the rest going to Qt Test.
int runSuite(int argc, char** argv);

} // namespace sandtable::test

/// Ends each *_test.cpp, after the namespace that has the file's name and keeps its helpers apart from the others'.
/// The class is named outside it too, because a brace in a raw string makes moc lose track of a namespace.
#define SANDTABLE_SUITE(file, Suite)                                                                                   \
    using file::Suite;                                                                                                 \
    const bool is##Suite##Listed = sandtable::test::addSuite(#file, sandtable::test::makeSuite<Suite>);
