#include "support/registry.hpp"
#include "tracking/trials.hpp"

namespace trigon::test {
namespace {

class SeedingGpuTest : public QObject {
    Q_OBJECT

private slots:
    void matchesPlainLoops()
    {
        for (int seed = 0; seed < 60; ++seed) {
            const QString difference = differenceOnRandomDetector(seed, Device::Cuda);
            QVERIFY2(difference.isEmpty(),
                     qPrintable(QString("seed %1: %2").arg(seed).arg(difference)));
        }
    }

    void everyArenaGrows() { QCOMPARE(differenceOnBundle(70, Device::Cuda), ""); }

    void packetsOfEventsMatchTheCpu()
    {
        for (const std::string events :
             {"events = 60", "events = 3000\npileup = 0", "events = 2\npileup = 400"}) {
            const std::string job = "workers = 3\n[generate]\n" + events;
            QCOMPARE(firstUnequal(seeding(job, {}, Device::Cuda), seeding(job)), "");
        }
    }
};

const bool registered = registerTest<SeedingGpuTest>();

} // namespace
} // namespace trigon::test

#include "gpu_seeding_test.moc"
