#include "io/frame_file.hpp"
#include "io/snapshot.hpp"
#include "mpi/launch.hpp"
#include "nbody/reference.hpp"
#include "nbody/runs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

#include <ranges>

namespace trigon::test {
namespace {

const char* const allOutputs = "power = { mesh = 15, k = { min = 0.1, max = 3, count = 4 } }\n"
                               "halos = { min_members = 5 }\n";

Frame onRanks(int ranks, const Cloud& cloud, const std::string& toml)
{
    const Scratch scratch;
    cloud.save(scratch / "cloud.hdf5");
    return solveOnRanks(ranks, "snapshot = 'cloud.hdf5'\n" + toml, scratch.path());
}

QString differs(int ranks, const Cloud& cloud, const std::string& toml, double tolerance)
{
    return difference(onRanks(ranks, cloud, toml), onRanks(1, cloud, toml), tolerance);
}

Frame startingWith(const std::string& prefix, Frame frame)
{
    std::erase_if(frame.arrays,
                  [&](const auto& entry) { return !entry.first.starts_with(prefix); });
    return frame;
}

class RanksTest : public QObject {
    Q_OBJECT
private slots:
    void forcesHoldAgainstEwald()
    {
        const Cloud cloud = clumpyCloud(1500);
        const std::vector<Vec3d> ewald = ewaldAccelerations(cloud, 0.02);
        for (const auto& [ranks, accuracy, tolerance] :
             {std::tuple{8, "standard", 5e-3}, {3, "high", 2e-4}}) {
            const Frame result = onRanks(
                ranks, cloud,
                fmt::format("kind = 'forces'\ngravity = {{ softening = 0.02, accuracy = '{}' }}",
                            accuracy));
            QCOMPARE_LT(relativeError(vectorsOf(result.at("acceleration")), ewald), tolerance);
        }
    }

    void withoutTreeNodesForcesAreThoseOfOneProcess()
    {
        QCOMPARE(differs(12, clumpyCloud(4000),
                         "kind = 'forces'\nevery = 7\ngravity.opening_angle = 0", 1e-4),
                 "");
    }

    void ranksMayOutnumberParticlesAndPlanes()
    {
        const Cloud cloud = clumpyCloud(4);
        QCOMPARE(differs(5, cloud, "kind = 'forces'", 1e-4), "");
        QCOMPARE(differs(5, cloud, "kind = 'halos'", 0), "");
        QCOMPARE(differs(5, cloud, "kind = 'power'\npower = { mesh = 3, k.edges = [0, 9] }", 1e-5),
                 "");
    }

    void spectraAreThoseOfOneProcess()
    {
        QCOMPARE(differs(4, clumpyCloud(3000),
                         "kind = 'power'\npower = { mesh = 45, assignment = 'pcs', "
                         "k = { min = 0, max = 9, count = 9 } }",
                         1e-5),
                 "");
    }

    /// The chain is longer than the box along x, and passes through many domains.
    void halosAreThoseOfOneProcess()
    {
        Cloud cloud = clumpyCloud(3000);
        for (int i = 0; i < 240; ++i) {
            cloud.add({12 + 0.1 * i, 1 + 0.05 * i, 10 + 0.03 * i}, 2e10, {1.0 * i, 0, -7});
        }
        for (const char* keys : {"min_members = 1", "linking_length = 0.5, thresholds = [30]"}) {
            QCOMPARE(differs(8, cloud, fmt::format("kind = 'halos'\nhalos = {{ {} }}", keys), 1e-9),
                     "");
        }
    }

    void theStartIsTheSameOnAnyNumberOfRanks()
    {
        for (const auto& [ranks, side, groups] : {std::tuple{3, 15, 1}, {8, 12, 3}}) {
            const Scratch scratch;
            const std::string job = simulationJob(
                fmt::format("box = 30, particles_per_side = {}, redshift = 4, seed = 3, f_nl = 300",
                            side),
                fmt::format("output = {{ redshifts = [4], particles = true, snapshots = true }}\n"
                            "parallel.relay_groups = {}\n{}",
                            groups, allOutputs));
            const Frame shared = solveOnRanks(ranks, job, scratch.path());
            const Frame alone = solveOnRanks(1, job, scratch.path());
            QCOMPARE(
                difference(startingWith("outputs", shared), startingWith("outputs", alone), 1e-5),
                "");
            for (const char* name :
                 {"view/position", "view/density", "view/slab", "view/power/power"}) {
                QCOMPARE_LT(apart(shared, alone, name), 1e-5);
            }

            const io::SnapshotReader reader(scratch /
                                            fmt::format("on-{}.h5.snapshot_000.hdf5", ranks));
            std::vector<Vec3d> saved(reader.header().count);
            reader.readPositions(0, saved);
            QCOMPARE_LT(relativeError(saved, vectorsOf(shared.at("outputs/0/particles/position"))),
                        1e-14);
        }
    }

    /// Without tree nodes only rounding differs, so one missing source in a substep would show.
    void substepsSeeTheSourcesOfOtherRanks()
    {
        const Scratch scratch;
        const std::string job = simulationJob(
            "box = 10, particles_per_side = 20, redshift = 5, seed = 3",
            "gravity = { opening_angle = 0, softening = 0.03 }\ntime.max_dlna = 0.2\n"
            "parallel.balance = 'count'\noutput = { redshifts = [3], particles = true }");
        const Frame shared = solveOnRanks(8, job, scratch.path());
        const Frame alone = solveOnRanks(1, job, scratch.path());
        QCOMPARE_GT(shared.attributes["substeps"].integer(), 20);
        QCOMPARE_LT(apart(shared, alone, "outputs/0/particles/velocity"), 1e-4);
        QCOMPARE_LT(apart(shared, alone, "accuracy/energy_drift"), 1e-2);
        QCOMPARE_LT(shared.at("accuracy/force_error").at(0), 5e-3);

        const std::vector<Vec3d> lows = vectorsOf(shared.at("view/domains/low"));
        const std::vector<Vec3d> highs = vectorsOf(shared.at("view/domains/high"));
        double volume = 0;
        for (std::size_t rank = 0; rank < 8; ++rank) {
            const Vec3d sides = highs.at(rank) - lows.at(rank);
            volume += sides.x * sides.y * sides.z;
            QCOMPARE_LT(std::abs(shared.at("view/domains/particles").at(rank) - 1000), 150);
            QCOMPARE_GT(shared.at("view/domains/seconds").at(rank), 0);
        }
        QCOMPARE(volume, 1000.0);
    }

    void aStoppedRunResumesOnOtherNumbersOfRanks()
    {
        Scratch scratch;
        const std::string job = simulationJob(
            "box = 20, particles_per_side = 12, redshift = 9, seed = 3",
            fmt::format("time = {{ max_dlna = 0.004, resume = true }}\ngravity.softening = 0.2\n"
                        "output = {{ redshifts = [9, 1.5], particles = true }}\n{}",
                        allOutputs));
        scratch.write("job.toml", job);
        for (const int ranks : {1, 3, 2}) {
            const auto framesMade = [&] {
                std::error_code none;
                return std::ranges::distance(
                    std::filesystem::directory_iterator(scratch / "on-1.h5.frames", none));
            };
            const auto before = framesMade();
            QProcess run;
            startOnRanks(run, ranks, "trigon-engine",
                         {"run", "job.toml", "-o", "on-1.h5", "--device", "cpu", "--set",
                          ranks == 3 ? "parallel.balance=count" : "time.checkpoint_minutes=0"},
                         scratch.path());
            while (framesMade() < before + 2 && !run.waitForFinished(2)) {
            }
            scratch.write("on-1.h5.cancel", "");
            run.waitForFinished(200'000);
            const QByteArray output = run.readAll();
            QVERIFY2(run.exitCode() == 130 && output.contains("Resuming") == (ranks > 1), output);
        }
        const Frame resumed = solveOnRanks(1, job, scratch.path());
        QVERIFY(resumed.attributes["log"].text().find("Resuming") != std::string::npos);
        const Frame straight = solveOnRanks(1, job, scratch.path());
        QCOMPARE(difference(startingWith("outputs/0", resumed), startingWith("outputs/0", straight),
                            1e-5),
                 "");
        QCOMPARE_LT(apart(resumed, straight, "outputs/1/particles/displacement"), 5e-3);
    }

    /// Beyond what the program takes by itself. The picture takes some 30 MB on any number.
    void peakMemoryFallsWithTheNumberOfRanks()
    {
#ifdef TRIGON_SANITIZED
        QSKIP("The address sanitizer holds on to freed memory.");
#endif
        const Scratch scratch;
        const auto peakOn = [&](int ranks, int side) {
            const std::string job = simulationJob(
                fmt::format("box = 400, particles_per_side = {}, redshift = 9, seed = 3", side),
                fmt::format(
                    "output = {{ redshifts = [9], particles = true, snapshots = true }}\n{}",
                    allOutputs));
            return solveOnRanks(ranks, job, scratch.path()).attributes["peak_rank_bytes"].number();
        };
        const double idle = peakOn(2, 4);
        QCOMPARE_LT(peakOn(8, 108) - idle, (peakOn(2, 108) - idle) / 2);
    }
};

const bool registered = registerTest<RanksTest>();

} // namespace
} // namespace trigon::test

#include "ranks_test.moc"
