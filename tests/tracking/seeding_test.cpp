#include "support/registry.hpp"
#include "tracking/generator.hpp"
#include "tracking/plain_seeding.hpp"
#include "tracking/trials.hpp"

#include <hwy/targets.h>

namespace trigon::test {
namespace {

using namespace tracking;

/// On a circle that touches the x axis at the origin, moved by `shift` along y.
Hit onHelix(double path, double curvature, double shift = 0, double z0 = 0)
{
    const double turn = curvature * path;
    return hitAt({std::sin(turn) / curvature, shift + (1 - std::cos(turn)) / curvature, z0});
}

class SeedingTest : public QObject {
    Q_OBJECT

    const Limits limits_ = SeedingJob().limits();

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void aDoubletNeedsMomentumAndAVertexNearTheOrigin()
    {
        const auto judge = [&](double pt, double z0) {
            const double curvature = 0.299792458 * 3.8 / pt / 1000;
            return judgeDoublet(onHelix(30, curvature, 0, z0), onHelix(70, curvature, 0, z0),
                                limits_);
        };
        QCOMPARE(judge(0.8001, 119.99), Verdict::Accepted);
        QCOMPARE(judge(-0.8001, -119.99), Verdict::Accepted);
        QCOMPARE(judge(0.7999, 0), Verdict::DoubletCurvature);
        QCOMPARE(judge(5, 120.01), Verdict::Z0);
        QCOMPARE(judgeDoublet(hitAt({30, 0, 0}), hitAt({0, 30, 0}), limits_), Verdict::NotOutward);
        QCOMPARE(judgeDoublet(hitAt({30, 0, 0}), hitAt({-70, 0, 0}), limits_),
                 Verdict::OppositeSides);
    }

    void theCircleThroughThreeHitsIsKnown()
    {
        for (const double curvature : {1e-3, -2e-3}) {
            for (const double shift : {0.0, 2.0, -0.5}) {
                const Circle circle =
                    circleThrough(onHelix(30, curvature, shift), onHelix(70, curvature, shift),
                                  onHelix(110, curvature, shift));
                QVERIFY(std::abs(std::abs(circle.curvature / curvature) - 1) < 1e-10);
                QVERIFY(std::abs(circle.miss - std::abs(shift)) < 1e-10);
            }
        }
        const Circle line = circleThrough(hitAt({30, 2, 0}), hitAt({70, 2, 0}), hitAt({90, 2, 0}));
        QCOMPARE(line.curvature, 0.0);
        QCOMPARE(line.miss, 2.0);
    }

    void aLinkNeedsAlignmentMomentumAndASmallMiss()
    {
        const auto judge = [&](double pt, double shift, double kink, bool fromLayerZero) {
            const double k = 0.299792458 * 3.8 / pt / 1000;
            return judgeLink(onHelix(30, k, shift), onHelix(70, k, shift, kink),
                             onHelix(110, k, shift), fromLayerZero, limits_);
        };
        QCOMPARE(judge(2, 1.4, 0.19, true), Verdict::Accepted); // 0.002 × 80 mm / 0.8 = 0.2 mm
        QCOMPARE(judge(2, 0, 0.21, true), Verdict::Alignment);
        QCOMPARE(judge(0.34, 0, 0, true), Verdict::LinkCurvature);
        QCOMPARE(judge(2, 2, 0, true), Verdict::Miss);
        QCOMPARE(judge(2, 2, 0, false), Verdict::Accepted);
    }

    void everyVectorWidthMatchesPlainLoops()
    {
        const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
        for (int seed = 0; seed < 120; ++seed) {
            hwy::SetSupportedTargetsForTest(targets[seed / 12 % targets.size()]);
            const QString difference = differenceOnRandomDetector(seed, Device::Cpu);
            QVERIFY2(difference.isEmpty(),
                     qPrintable(QString("seed %1: %2").arg(seed).arg(difference)));
        }
    }

    void noListIsCutShort() { QCOMPARE(differenceOnBundle(70, Device::Cpu), ""); }

    void generatedHitsAreSavedWithTheirNumbers()
    {
        const Frame result = seeding("generate = { events = 3, pileup = 3 }");
        HitTable hits{.layers = integers(result, "hits/layer"),
                      .events = integers(result, "hits/event"),
                      .particles = integers(result, "hits/particle"),
                      .pts = result.at("hits/pt").toDoubles()};
        for (std::size_t row = 0; row < hits.layers.size(); ++row) {
            hits.positions.push_back({result.at("hits/x").at(row), result.at("hits/y").at(row),
                                      result.at("hits/z").at(row)});
        }
        QVERIFY(result.at("n_found").at(0) > 10);
        QCOMPARE(firstUnequal(result, plainSeeding(hits, {})), "");
    }

    void anEventDependsOnlyOnSeedAndNumber()
    {
        const Frame one = seeding("workers = 1\ngenerate = { events = 9, pileup = 4 }");
        const Frame four = seeding("workers = 4\ngenerate = { events = 9, pileup = 4 }");
        QCOMPARE(firstUnequal(four, one), "");
        QVERIFY(std::ranges::equal(integers(four, "stats/worker") | std::views::take(4),
                                   std::array{0, 1, 2, 3}));
        const auto firstLinks = [](const std::string& keys) {
            return integers(seeding("[generate]\npileup = 4\n" + keys), "n_links").front();
        };
        QCOMPARE(firstLinks("seed = 1"), integers(one, "n_links").front());
        QVERIFY(firstLinks("seed = 2") != firstLinks("seed = 1"));
    }

    void generatedEventsHaveTheScaleOfCms()
    {
        const Frame result = seeding("output = 'summary'\ngenerate.events = 100");
        QVERIFY(!result.has("doublets") && !result.has("quadruplets") && !result.has("hits/x"));
        // One event scatters by 23% in hits and 45% in doublets: these are four standard errors.
        QVERIFY(std::abs(result.at("mean_hits").at(0) / typicalHits({}) - 1) < 0.09);
        QVERIFY(std::abs(result.at("mean_doublets").at(0) / 37'400 - 1) < 0.18);
        QVERIFY(result.at("efficiency").at(0) > 0.997);
        QVERIFY(std::abs(result.at("fake_rate").at(0) - 0.088) < 0.015);
    }

    void cancellingStopsAllWorkers()
    {
        struct Impatient : Sink {
            [[nodiscard]] bool cancelled() const override { return ++polls > 50; }
            mutable std::atomic<int> polls = 0;
        } sink;
        QVERIFY_THROWS_EXCEPTION(Cancelled, seeding("workers = 3\noutput = 'summary'\n"
                                                    "generate.events = 100000",
                                                    {}, Device::Cpu, &sink));
    }

    void refusesBadJobs()
    {
        const auto with = [](const std::string& keys) { seeding(keys + "\n[generate]"); };
        TRIGON_VERIFY_REFUSED("field", with("field = 0"));
        TRIGON_VERIFY_REFUSED("cuts.z0_max", with("cuts.z0_max = -1"));
        TRIGON_VERIFY_REFUSED("[0, 1] twice", with("layer_pairs = [[0, 1], [0, 1]]"));
        TRIGON_VERIFY_REFUSED("inner layer first", with("layer_pairs = [[1, 1]]"));
        TRIGON_VERIFY_REFUSED("cannot go with", with("data.file = 'hits.csv'"));
        TRIGON_VERIFY_REFUSED("give a file of hits", seeding(""));
        TRIGON_VERIFY_REFUSED("memory", seeding("generate.events = 1000000000000"));
    }
};

const bool registered = registerTest<SeedingTest>();

} // namespace
} // namespace trigon::test

#include "seeding_test.moc"
