#include "nbody/gravity/force_check.hpp"

#include "core/random.hpp"
#include "nbody/background.hpp"
#include "nbody/gravity/ewald_steps.hpp"

#include <complex>
#include <numbers>

namespace trigon::nbody {
namespace {

constexpr std::size_t probeCount = 256;

std::vector<Vec3d> realPart(const Buffer<Body>& bodies, const Buffer<Body>& probes,
                            double splineRadius, const Executor& executor)
{
    const std::size_t blocks =
        (bodies.size() + step::EwaldPairs::block - 1) / step::EwaldPairs::block;
    Buffer<Vec3d> parts(executor.device(), blocks * probes.size());
    executor.forEach(parts.size(),
                     step::EwaldPairs{bodies.data(), bodies.size(), probes.data(), probes.size(),
                                      splineRadius, parts.data()},
                     16);
    std::vector<Vec3d> sums(probes.size());
    std::size_t index = 0;
    for (const Vec3d& part : parts.download()) {
        Vec3d& sum = sums[index++ % sums.size()];
        sum = sum + part;
    }
    return sums;
}

struct Wave {
    Vec3<int> n;
    std::complex<double> potential; ///< of n and -n together
};

/// Those on this rank's slab. The structure factor comes from a cubic spline on a mesh so fine that
/// aliases stay below 1e-5.
std::vector<Wave> waves(const Buffer<Body>& bodies, const Box& box, Team& team)
{
    constexpr int side = 72;
    MassMesh masses(side, Assignment::Pcs, team);
    Mesh modes(masses.slabs());
    masses.assign(bodies);
    masses.transformInto(modes.view());
    const std::vector<float> values = modes.values().download();
    const std::vector<float> window = masses.deconvolution(1);

    std::vector<Wave> list;
    for (std::size_t index = 0; index < masses.layout().modeCount(); ++index) {
        const Vec3<int> n = masses.layout().waveNumbers(index);
        if (dot(n, n) > 0 && dot(n, n) <= ewaldModes * ewaldModes) {
            const double k2 = 4 * std::numbers::pi * std::numbers::pi * dot(n, n);
            const double green = -4 * std::numbers::pi * static_cast<double>(box.particles) / k2 *
                                 std::exp(-k2 / (4 * ewaldAlpha * ewaldAlpha));
            const double factor = (n.z == 0 ? 1 : 2) * green * window[std::abs(n.x)] *
                                  window[std::abs(n.y)] * window[n.z];
            list.push_back(
                {n, factor * std::complex<double>(values[2 * index], values[2 * index + 1])});
        }
    }
    return list;
}

Vec3d wavePart(const std::vector<Wave>& waves, Point probe)
{
    const Vec3d turns = (2 * std::numbers::pi / ticksPerBox) * converted<double>(probe);
    Vec3d sum;
    for (const Wave& wave : waves) {
        const Vec3d n = converted<double>(wave.n);
        const double slope = (wave.potential * std::polar(1.0, dot(n, turns))).imag();
        sum = sum + (2 * std::numbers::pi * slope) * n;
    }
    return sum;
}

/// This rank's probes: one from each stretch of the curves along which the particles are sorted.
std::vector<std::uint32_t> chooseProbes(const Particles& particles, const Box& box,
                                        const Team& team)
{
    const std::size_t first = team.ranks().totalBefore(particles.size());
    const std::size_t count = std::min(probeCount, box.particles);
    std::vector<std::uint32_t> own;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t index =
            i * box.particles / count + Random(0, i).below(box.particles / count);
        if (index >= first && index < first + particles.size()) {
            own.push_back(index - first);
        }
    }
    return own;
}

} // namespace

double sampleForceError(const Particles& particles, const Gravity& gravity, const Box& box,
                        Team& team)
{
    const parallel::Group& ranks = team.ranks();
    const Buffer<std::uint32_t> indices(team.device(), chooseProbes(particles, box, team));
    const std::vector<Body> probes =
        ranks.gatherEverywhere(team.executor().fetch(particles.bodies, indices));
    const std::vector<Vec3d> found = ranks.gatherEverywhere(gravity.accelerationsAt(indices));

    const double splineRadius = splineRadiusPerSoftening * gravity.split().softening / box.side;
    const std::vector<Vec3d> near =
        realPart(particles.bodies, {team.device(), probes}, splineRadius, team.executor());
    const std::vector<Wave> far = waves(particles.bodies, box, team);
    std::vector<double> sums;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Vec3d sum = near[i] + wavePart(far, probes[i].position);
        sums.insert(sums.end(), {sum.x, sum.y, sum.z});
    }
    ranks.sum<double>(sums);

    const double scale = gravitationalConstant * box.meanMass / (box.side * box.side);
    double errors = 0;
    double forces = 0;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Vec3d ewald = scale * Vec3d{sums[3 * i], sums[3 * i + 1], sums[3 * i + 2]};
        errors += dot(found[i] - ewald, found[i] - ewald);
        forces += dot(ewald, ewald);
    }
    return std::sqrt(errors / forces);
}

} // namespace trigon::nbody
