#include "tests/support/suites.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return sandtable::test::runSuite(argc, argv);
}
