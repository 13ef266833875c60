#include "device/tuner.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

namespace trigon::test {
namespace {

class TunerTest : public QObject {
    Q_OBJECT
private slots:
    void remembersTheFastestShape()
    {
        const Scratch scratch;
        const std::filesystem::path file = scratch / "new folder/gpu.txt";
        const std::vector<LaunchShape> shapes{{64, 1}, {128, 2, 1}, {256, 1}};
        int trials = 0;
        const auto trial = [&](const LaunchShape& shape) {
            ++trials;
            return 1.0 + std::abs(shape.threads - 128);
        };
        QVERIFY(Tuner(file).best("a kernel", shapes, {}) == shapes[0]);
        QVERIFY(Tuner(file).best("a kernel", shapes, trial) == shapes[1]);
        trials = 0;
        QVERIFY(Tuner(file).best("a kernel", shapes, trial) == shapes[1]);
        QCOMPARE(trials, 0);
        // A finding that is no longer on offer is found anew.
        QVERIFY(Tuner(file).best("a kernel", std::span(shapes).last(1), trial) == shapes[2]);
    }
};

const bool registered = registerTest<TunerTest>();

} // namespace
} // namespace trigon::test

#include "tuner_test.moc"
