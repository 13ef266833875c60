#include "app/simulate/hand_over.hpp"

#include "core/toml.hpp"
#include "nbody/background.hpp"
#include "nbody/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::app::simulate {
namespace {

/// Fewer get coarser bins, and error bars to tell their noise from a signal.
constexpr std::size_t fewPoints = 2000;

std::string massColumn(std::size_t output)
{
    return fmt::format("outputs/{}/halos/mass", output);
}

/// The columns x, y, z and vz.
std::array<std::string, 4> columnsOf(const RunSoFar& run, const CatalogChoice& choice)
{
    const std::string output = fmt::format("outputs/{}/", choice.output);
    if (choice.halos) {
        const std::string table = run.isFinished() ? output + "halos/" : "halos/";
        return {table + "x", table + "y", table + "z", table + "vz"};
    }
    const bool snapshot = run.job.output.snapshots;
    const std::string position = snapshot ? "Coordinates" : output + "particles/position";
    const std::string velocity = snapshot ? "Velocities" : output + "particles/velocity";
    return {position + "[0]", position + "[1]", position + "[2]", velocity + "[2]"};
}

std::filesystem::path fileOf(const RunSoFar& run, const CatalogChoice& choice)
{
    if (choice.halos) {
        return run.isFinished() ? run.result : nbody::halosPath(run.result, choice.output);
    }
    return run.job.output.snapshots ? nbody::snapshotPath(run.result, choice.output) : run.result;
}

Value catalogOf(const RunSoFar& run, const CatalogChoice& choice)
{
    auto [x, y, z, vz] = columnsOf(run, choice);
    if (choice.redshiftSpace) {
        const double a = 1 / (1 + run.job.output.redshifts.at(choice.output));
        const double hubble =
            nbody::hubbleConstant * nbody::Background(run.job.cosmology).expansionRate(a);
        z = fmt::format("`{}` + `{}` / {:.6g}", z, vz, a * hubble);
    }
    Value catalog = Value::Table{{"file", fileOf(run, choice).filename().string()},
                                 {"columns", Value::Table{{"x", x}, {"y", y}, {"z", z}}}};
    if (choice.halos && run.isFinished()) {
        std::vector<double> masses = run.newest.at(massColumn(choice.output)).toDoubles();
        std::ranges::sort(masses, std::greater());
        const Value cut = Value::Table{{"column", massColumn(choice.output)},
                                       {"min", masses.at(choice.count - 1)}};
        catalog.set("cuts", Value::List{cut});
    } else if (!choice.halos && choice.count < run.particles()) {
        catalog.set("subsample", Value::Table{{"count", choice.count}, {"seed", 1}});
    }
    return catalog;
}

/// `reach` is the longest separation.
std::string statisticOf(const CatalogChoice& choice, double reach)
{
    const int detail = choice.count < fewPoints ? 1 : 2;
    if (choice.triplets) {
        return fmt::format("kind = 'triplets'\nmode = 'sqt'\n[bins]\n"
                           "s = {{ min = {:.3g}, max = {:.3g}, count = {} }}\n"
                           "q = {{ min = 1, max = 3, count = {} }}\n"
                           "theta = {{ min = 0, max = 180, count = {} }}\n"
                           "xi_r = {{ min = 0, max = {:.3g}, count = {} }}",
                           reach / 16, reach / 4, 3 * detail, 2 * detail, 9 * detail, 1.05 * reach,
                           16 * detail);
    }
    return fmt::format("kind = 'pairs'\n{}\n"
                       "bins.r = {{ min = {:.3g}, max = {:.3g}, count = {}, scale = 'log' }}",
                       choice.redshiftSpace ? "mode = 'r_mu'\nells = [0, 2, 4]\n"
                                              "bins.mu = { min = 0, max = 1, count = 10 }"
                                            : "mode = 'r'",
                       reach / 30, reach, 8 * detail);
}

} // namespace

bool RunSoFar::isFinished() const
{
    return newest.attributes["partial"].isNull();
}

std::size_t RunSoFar::outputsMade() const
{
    const double now = newest.attributes["view/redshift"].numberOr(HUGE_VAL);
    return std::ranges::count_if(job.output.redshifts, [now](double redshift) {
        return redshift >= now || nbody::sameMoment(redshift, now);
    });
}

std::size_t RunSoFar::halos(std::size_t output) const
{
    if (isFinished()) {
        return newest.has(massColumn(output)) ? newest.at(massColumn(output)).size() : 0;
    }
    const Value::List& counts = newest.attributes["view/halo_counts"].list();
    return output < counts.size() ? counts[output].integer() : 0;
}

std::size_t RunSoFar::particles() const
{
    const bool stored = job.output.snapshots || (job.output.particles && isFinished());
    return stored ? newest.attributes["view/particles"].integer() : 0;
}

Value correlationJob(const RunSoFar& run, const CatalogChoice& choice)
{
    const double box = run.newest.attributes["view/box"].number();
    Value job = parseToml(statisticOf(choice, std::min(0.3 * box, 48.0)));
    job.set("box", box);
    if (choice.count < fewPoints) {
        job.set("jackknife", 8);
    }
    job.set("data", catalogOf(run, choice));
    job.set("randoms",
            Value::Table{{"count", std::max<std::size_t>(2 * choice.count, 5000)}, {"seed", 2}});
    return job;
}

std::string titleOf(const RunSoFar& run, const CatalogChoice& choice)
{
    return fmt::format("{}-{}-z{:g}", run.result.stem().string(),
                       choice.halos ? "halos" : "particles",
                       run.job.output.redshifts.at(choice.output));
}

} // namespace trigon::app::simulate
