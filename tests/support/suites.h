#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace sandtable::test {

/// Always true, so that it can be called where a variable is initialised.
bool addSuite(const char* name, std::function<std::unique_ptr<QObject>()> make);

/// Runs the suite that the first argument names, with the rest going to Qt Test.
int runSuite(int argc, char** argv);

} // namespace sandtable::test

/// Ends each *_test.cpp, after the namespace that has the file's name and keeps its helpers apart from the others'.
/// The class is named outside it too, because a brace in a raw string makes moc lose track of a namespace.
#define SANDTABLE_SUITE(file, Suite)                                                                                   \
    using file::Suite;                                                                                                 \
    const bool is##Suite##Listed = sandtable::test::addSuite(#file, [] { return std::make_unique<file::Suite>(); });
