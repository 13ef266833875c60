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
    const std::size_t blocks = (bodies.size() - 1) / step::EwaldPairs::block + 1;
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

/// The structure factor comes from a cubic spline on a mesh so fine that aliases stay below 1e-5.
std::vector<Wave> waves(const Buffer<Body>& bodies, const Executor& executor)
{
    constexpr int side = 72;
    MassMesh masses(side, Assignment::Pcs, executor);
    Mesh modes(side, executor.device());
    masses.assign(bodies);
    masses.transformInto(modes.view());
    const std::vector<float> values = modes.values().download();
    const std::vector<float> window = masses.deconvolution(1);

    std::vector<Wave> list;
    for (std::size_t index = 1; index < masses.layout().modeCount(); ++index) {
        const Vec3<int> n = masses.layout().waveNumbers(index);
        if (dot(n, n) <= ewaldModes * ewaldModes) {
            const double k2 = 4 * std::numbers::pi * std::numbers::pi * dot(n, n);
            const double green = -4 * std::numbers::pi * static_cast<double>(bodies.size()) / k2 *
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

} // namespace

double sampleForceError(const Particles& particles, const Gravity& gravity, const Box& box,
                        const Executor& executor)
{
    // One from each stretch of the curve along which the particles are sorted.
    std::vector<std::uint32_t> sample(std::min(probeCount, particles.size()));
    const std::size_t stretch = particles.size() / sample.size();
    for (std::size_t i = 0; i < sample.size(); ++i) {
        sample[i] = i * particles.size() / sample.size() + Random(0, i).below(stretch);
    }
    const Buffer<std::uint32_t> indices(executor.device(), sample);
    Buffer<Body> probes(executor.device());
    executor.gather(particles.bodies, indices, probes);

    const double splineRadius = splineRadiusPerSoftening * gravity.split().softening / box.side;
    const std::vector<Vec3d> near = realPart(particles.bodies, probes, splineRadius, executor);
    const std::vector<Wave> far = waves(particles.bodies, executor);
    const std::vector<Body> places = probes.download();
    const std::vector<Vec3d> found = gravity.accelerationsAt(indices);

    const double scale = gravitationalConstant * box.meanMass / (box.side * box.side);
    double errors = 0;
    double forces = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const Vec3d ewald = scale * (near[i] + wavePart(far, places[i].position));
        errors += dot(found[i] - ewald, found[i] - ewald);
        forces += dot(ewald, ewald);
    }
    return std::sqrt(errors / forces);
}

} // namespace trigon::nbody
