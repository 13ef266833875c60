#include "support/registry.hpp"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return trigon::test::runTests();
}
