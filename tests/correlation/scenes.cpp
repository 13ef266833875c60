#include "correlation/scenes.hpp"

#include "core/toml.hpp"
#include "correlation/solvers.hpp"
#include "correlation/triplets/triplet_binning.hpp"
#include "support/jobs.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace trigon::test {
namespace {

using namespace correlation;

constexpr int regionCount = 3;

Vec3d drawPoint(Random& random, Vec3d size, std::span<const Vec3d> earlier, bool lattice)
{
    const double clump = lattice || earlier.empty() ? 1 : random.uniform();
    const double spread = clump < 0.05 ? 0 : (clump < 0.08 ? 1e-9 : 0.4);
    const Vec3d near = earlier.empty() ? Vec3d{} : earlier[random.below(earlier.size())];
    Vec3d point;
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] =
            clump < 0.4 ? std::clamp(near[axis] + spread * random.normal(), 0.0, size[axis] - 1e-7)
                        : random.uniform(0, size[axis]);
        point[axis] = lattice ? std::floor(point[axis]) : point[axis];
    }
    return point;
}

/// Also compares the jackknife samples' sums, which only a part leaves in its result.
template <typename Parameters>
QString check(const Scene& scene, const Solver& solver, Parameters (*read)(const Job&),
              const std::string& keys, const std::string& bins, Device device)
{
    const bool jackknife = !scene.catalogs[0].regions.empty();
    const std::string toml = scene.job(
        keys + (jackknife ? fmt::format("\njackknife = {}\npart = [0, 1]", regionCount) : ""),
        bins);
    const Parameters job = read(solver.kind->accept(parseToml(toml), {}));
    Frame expected = bruteForce(job, scene.catalogs);
    std::map<std::string, std::vector<double>> samples;
    for (int region = 0; jackknife && region < regionCount; ++region) {
        for (const auto& [name, array] : bruteForce(job, scene.catalogs, region).arrays) {
            if (name.starts_with("weighted")) {
                std::ranges::copy(array.toDoubles(),
                                  std::back_inserter(samples["jackknife/" + name]));
            }
        }
    }
    for (const auto& [name, values] : samples) {
        expected.put(name, Array(values));
    }
    const QString difference = firstDifference(scene.solve(solver, toml, device), expected);
    return difference.isEmpty() ? difference : difference + '\n' + QString::fromStdString(toml);
}

std::string sideBins(Scene& scene, double reach, bool equal)
{
    const std::string longest = scene.axis(0, reach);
    const std::string shortest = equal ? longest : scene.axis(0, reach);
    return fmt::format("r1 = {}\nr2 = {}\nr3 = {}", shortest,
                       equal ? longest : scene.axis(0, reach), longest);
}

} // namespace

Scene::Scene(std::uint64_t seed, int points, bool plain)
    : random(seed), lattice_(random.below(3) == 0)
{
    const Vec3d size{2 * reach + random.below(3), 2 * reach, 2 * reach + random.below(8)};
    box = random.below(2) == 0 ? std::optional(size) : std::nullopt;
    const Vec3d origin =
        box ? Vec3d{} : (random.below(2) == 0 ? Vec3d{-6, -6, -6} : Vec3d{4e4, -3e3, 0});
    const bool weighted = random.below(2) == 0 && !plain;
    catalogs.resize(1 + random.below(2));
    const bool regions = catalogs.size() == 2 && random.below(2) == 0 && !plain;
    for (Catalog& catalog : catalogs) {
        while (catalog.size() * catalogs.size() < static_cast<std::size_t>(points)) {
            catalog.positions.push_back(drawPoint(random, size, catalog.positions, lattice_));
        }
        for (Vec3d& point : catalog.positions) {
            if (weighted) {
                catalog.weights.push_back(random.uniform(-0.5, 2));
            }
            if (regions) {
                catalog.regions.push_back(static_cast<int>(regionCount * point.y / size.y));
            }
            point = point + origin;
        }
    }
    writeFiles();
}

Scene::Scene(Catalogs catalogs, std::optional<Vec3d> box)
    : catalogs(std::move(catalogs)), box(box), random(0)
{
    writeFiles();
}

void Scene::writeFiles()
{
    for (std::size_t n = 0; n < catalogs.size(); ++n) {
        const Catalog& catalog = catalogs[n];
        std::string text = fmt::format("x y z{}{}\n", catalog.weights.empty() ? "" : " w",
                                       catalog.regions.empty() ? "" : " region");
        for (std::size_t row = 0; row < catalog.size(); ++row) {
            const Vec3d& point = catalog.positions[row];
            text += fmt::format("{} {} {}", point.x, point.y, point.z);
            text += catalog.weights.empty() ? "" : fmt::format(" {}", catalog.weights[row]);
            text += catalog.regions.empty() ? "\n" : fmt::format(" {}\n", catalog.regions[row]);
        }
        folder.write(fmt::format("{}.txt", n), text);
    }
}

std::string Scene::axis(double low, double high)
{
    const double min = random.below(2) == 0 ? low : low + (high - low) / 6;
    const double max = random.below(3) != 0 ? high : high - (high - low) / 3;
    const bool logarithmic = !lattice_ && random.below(4) == 0;
    const std::array<std::uint64_t, 4> simple{1, 4, 6, 12};
    return fmt::format("{{ min = {}, max = {}, count = {}, scale = '{}' }}",
                       logarithmic ? low + high / 500 : min, max,
                       lattice_ ? simple.at(random.below(4))
                                : 1 + random.below(random.below(4) == 0 ? 45 : 9),
                       logarithmic ? "log" : "linear");
}

std::string Scene::job(const std::string& keys, const std::string& bins) const
{
    std::string toml =
        keys + (box ? fmt::format("\nbox = [{}, {}, {}]\n", box->x, box->y, box->z) : "\n");
    for (std::size_t n = 0; n < catalogs.size(); ++n) {
        toml += fmt::format("[{}]\nfile = '{}.txt'\ncolumns = {{ x = 0, y = 1, z = 2{}{} }}\n",
                            n == 0 ? "data" : "randoms", n,
                            catalogs[n].weights.empty() ? "" : ", weight = 'w'",
                            catalogs[n].regions.empty() ? "" : ", region = 'region'");
    }
    return toml + "[bins]\n" + bins + '\n';
}

Frame Scene::solve(const Solver& solver, const std::string& toml, Device device) const
{
    return test::solve(solver, toml, folder.path(), device);
}

QString firstDifference(const Frame& found, const Frame& expected, double tolerance)
{
    for (const auto& [name, wanted] : expected.arrays) {
        if (!found.has(name) || found.at(name).size() != wanted.size()) {
            return QString::fromStdString(name + " is missing or has another size");
        }
        const std::vector<double> ours = found.at(name).toDoubles();
        const std::vector<double> theirs = wanted.toDoubles();
        double allowed = 0;
        for (const double value : theirs) {
            allowed =
                std::fmax(allowed, name.starts_with("counts") ? 0 : tolerance * std::abs(value));
        }
        for (std::size_t i = 0; i < ours.size(); ++i) {
            if (!(std::abs(ours[i] - theirs[i]) <= allowed) &&
                !(std::isnan(ours[i]) && std::isnan(theirs[i]))) {
                return QString::fromStdString(
                    fmt::format("{}[{}] is {}, not {}", name, i, ours[i], theirs[i]));
            }
        }
    }
    return {};
}

QString checkPairs(std::uint64_t seed, int points, Device device)
{
    Scene scene(seed, points);
    const std::string first = scene.axis(0, Scene::reach);
    const std::array<std::pair<std::string, std::string>, 3> modes{
        {{"r", "r = " + first},
         {"r_mu", fmt::format("r = {}\nmu = {}", first, scene.axis(0, 1))},
         {"rp_pi", fmt::format("rp = {}\npi = {}", first, scene.axis(0, Scene::reach))}}};
    const auto& [mode, bins] = modes.at(seed % modes.size());
    const char* const los = scene.box || scene.random.below(3) == 0 ? "z" : "midpoint";
    return check(scene, pairsSolver(), readPairs, fmt::format("mode = '{}'\nlos = '{}'", mode, los),
                 bins, device);
}

QString checkTriplets(std::uint64_t seed, int points, Device device)
{
    Scene scene(seed, points);
    const double reach = scene.box ? Scene::reach : 3 * Scene::reach;
    const std::string side = scene.axis(0, reach / 3);
    const std::string ratio = scene.axis(0, 1);
    // Angles that a lattice has are avoided: rounding may decide those ties either way.
    const std::string angles =
        fmt::format("{{ edges = [0, {}, 91.3, 133.7, 180] }}", scene.random.uniform(1, 80));
    const std::array<std::pair<std::string, std::string>, 4> modes{
        {{"sqt", fmt::format("s = {}\nq = {}\ntheta = {}", side, scene.axis(0.5, 2), angles)},
         {"ruv",
          fmt::format("r = {}\nu = {}\nv = {}", scene.axis(0, reach / 2), ratio, scene.axis(0, 1))},
         {"sides", sideBins(scene, reach, false)},
         {"sides", sideBins(scene, reach, true)}}};
    const auto& [mode, bins] = modes.at(seed % modes.size());
    return check(scene, tripletsSolver(), readTriplets,
                 fmt::format("mode = '{}'\nalgorithm = 'direct'", mode), bins, device);
}

QString checkBitMatrices(std::uint64_t seed, int points, Device device)
{
    Scene scene(seed, points, true);
    const std::string bins =
        sideBins(scene, scene.box ? 2 * Scene::reach / 3 : 3 * Scene::reach, seed % 2 == 0);
    return check(scene, tripletsSolver(), readTriplets, "mode = 'sides'\nalgorithm = 'bits'", bins,
                 device);
}

QString checkMultipoles(std::uint64_t seed, int points, Device device)
{
    Scene scene(seed, points);
    const std::string toml =
        scene.job(fmt::format("ell_max = {}", seed * 5 % 21), "r = " + scene.axis(0, Scene::reach));
    const MultipolesJob job = readMultipoles(multipolesKind().accept(parseToml(toml), {}));
    return firstDifference(scene.solve(multipolesSolver(), toml, device),
                           bruteForce(job, scene.catalogs), 1e-10);
}

QString checkBands(std::unique_ptr<bits::Multiplier> multiplier)
{
    const Axis sides = Axis::linear(0, 4, 4);
    const TriangleBinning binning{TripletMode::Sides, {sides, sides, sides}};
    Pass pass{.shape = {0, 1, binning.size()}};
    pass.add(std::make_shared<Catalog>(Scene(1, 3000, true).catalogs[0]), {});
    pass.terms.set(0, 0, 0, 0);
    const auto count = [&](Counter& counter) {
        Histogram tally(pass.shape.cells(), false);
        counter.process(0, counter.items() / 3);
        counter.process(counter.items() / 3, counter.items());
        counter.addTo(tally);
        return Frame{{{"counts", Array(tally.counts)}}, {}};
    };
    const Sink sink;
    const auto banded =
        bits::countByBits(pass, binning, std::move(multiplier), sink, 100 * bits::bytesPerMask);
    if (banded->name().ends_with(" 1 bands")) {
        return "one band held all masks";
    }
    return firstDifference(count(*banded), count(*countTripletsOnCpu(pass, binning, sink)));
}

Scene stackedCorners(int count)
{
    Catalog corners;
    for (const Vec3d corner : {Vec3d{0, 0, 0}, Vec3d{3, 0, 0}, Vec3d{0, 4, 0}}) {
        corners.positions.insert(corners.positions.end(), count, corner);
    }
    return {Catalogs{corners}, std::nullopt};
}

std::string stackedCornersJob(const Scene& scene, const std::string& algorithm)
{
    return scene.job(fmt::format("mode = 'sides'\nalgorithm = '{}'", algorithm),
                     "r1.edges = [1, 6]\nr2.edges = [1, 6]\nr3.edges = [1, 6]");
}

} // namespace trigon::test
