#include "nbody/runs.hpp"

#include "io/frame_file.hpp"
#include "nbody/clouds.hpp"
#include "nbody/solvers.hpp"
#include "support/jobs.hpp"
#include "support/scratch.hpp"

#include <QCoreApplication>
#include <QProcess>

#include <algorithm>

namespace trigon::test {
namespace {

namespace fs = std::filesystem;

/// `trigon-engine run` on the job in a folder.
class Engine : public QProcess {
public:
    Engine(const fs::path& folder, const QString& result, const QStringList& options)
    {
        setWorkingDirectory(folder.c_str());
        start(QCoreApplication::applicationDirPath() + "/trigon-engine",
              QStringList{"run", "job.toml", "-o", result, "--threads", "2"} + options);
    }

    int outcome()
    {
        waitForFinished(200'000);
        return exitStatus() == NormalExit ? exitCode() : -1;
    }

    /// Returns once the file has been replaced this often, or the run has ended.
    void awaitCheckpoints(const fs::path& file, int count)
    {
        std::error_code absent;
        auto seen = last_write_time(file, absent);
        while (count > 0 && state() != NotRunning) {
            waitForFinished(1);
            const auto written = last_write_time(file, absent);
            count -= std::exchange(seen, written) == written ? 0 : 1;
        }
    }
};

} // namespace

std::string simulationJob(const std::string& initial, const std::string& rest,
                          const std::string& cosmology)
{
    return fmt::format(
        "kind = 'nbody'\n"
        "cosmology = {{ omega_m = 0.31, h = 0.677, omega_b = 0.049, n_s = 0.965, {} }}\n"
        "initial = {{ {} }}\n{}\n",
        cosmology, initial, rest);
}

Frame simulate(const std::string& toml, Device device, const fs::path& directory)
{
    return solve(nbody::simulationSolver(), toml, directory, device);
}

double apart(const Frame& found, const Frame& expected, const std::string& name)
{
    return relativeError(found.at(name).toDoubles(), expected.at(name).toDoubles());
}

QString killAndResume(const QString& device, int particlesPerSide)
{
    Scratch scratch;
    scratch.write("job.toml",
                  simulationJob(fmt::format("box = {0}, particles_per_side = {0}, redshift = 9, "
                                            "seed = 3",
                                            particlesPerSide),
                                "time = { max_dlna = 0.05 }\n"
                                "gravity = { softening = 0.1 }\n"
                                "output = { redshifts = [9, 7, 3, 0], particles = true }\n"
                                "power = { mesh = 16, k = { min = 0.1, max = 3, count = 4 } }\n"
                                "halos = { min_members = 5 }"));
    const QStringList plain{"--device", device};
    const QStringList resuming =
        plain + QStringList{"--set", "time.resume=true", "--set", "time.checkpoint_minutes=0"};
    if (Engine(scratch.path(), "straight.h5", plain).outcome() != 0) {
        return "The straight run failed.";
    }
    const fs::path checkpoint = scratch / "broken.h5.checkpoint";
    for (const int steps : {1, 4, 7, 10}) {
        Engine engine(scratch.path(), "broken.h5", resuming);
        engine.awaitCheckpoints(checkpoint, steps);
        const bool stops = steps == 4;
        stops ? engine.terminate() : engine.kill();
        if (engine.outcome() != (stops ? 130 : -1)) {
            return "A run was not interrupted: " + engine.readAllStandardError();
        }
    }
    if (Engine(scratch.path(), "broken.h5", resuming + QStringList{"--set", "initial.seed=4"})
            .outcome() != 2) {
        return "Another job took the checkpoint.";
    }
    if (Engine(scratch.path(), "broken.h5", plain + QStringList{"--set", "time.resume=true"})
            .outcome() != 0) {
        return "The resumed run failed.";
    }
    const Frame resumed = io::readFrameFile(scratch / "broken.h5");
    if (resumed.attributes["log"].text().find("Resuming") == std::string::npos) {
        return "The run started afresh.";
    }
    return firstUnequal(resumed, io::readFrameFile(scratch / "straight.h5"));
}

} // namespace trigon::test
