#include "device/gpu.hpp"
#include "support/registry.hpp"

#include <QCoreApplication>

#include <iostream>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (!trigon::hasGpu()) {
        std::cout << "SKIP: no GPU: " << trigon::whyNoGpu() << '\n';
        return trigon::test::skipStatus;
    }
    return trigon::test::runTests();
}
