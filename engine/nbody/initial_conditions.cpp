#include "nbody/initial_conditions.hpp"

#include "nbody/compute/mesh.hpp"
#include "nbody/initial_steps.hpp"
#include "parallel/row_stream.hpp"

#include <numbers>

namespace trigon::nbody {
namespace {

/// The planes of a coarser mesh's modes that have the wave numbers of a slab of a finer one.
MeshView sameWaveNumbers(MeshView fine, int side)
{
    const int highest = MeshView{nullptr, side}.highestMode();
    const auto coarse = [&](int plane) {
        return plane >= fine.side - highest ? plane - fine.side + side
                                            : std::min(plane, highest + 1);
    };
    const int first = coarse(fine.firstPlane);
    return {nullptr, side, first, coarse(fine.firstPlane + fine.planes) - first, fine.transposed};
}

/// Fields on the lattice, as Fourier modes. Their products are formed on a mesh 3/2 as fine, where
/// no alias reaches the lattice's band. A rank holds the modes that its slab of that mesh has.
class LatticeFields {
public:
    LatticeFields(int side, double box, Team& team)
        : fundamental_(2 * std::numbers::pi / box), executor_(&team.slabExecutor()),
          fineSlabs_(fastFourierSize(1.5 * side), team),
          layout_(sameWaveNumbers(fineSlabs_.layout(), side)), fine_(fineSlabs_), sum_(fineSlabs_)
    {
        sum_.values().zero();
    }

    /// Not yet filled.
    [[nodiscard]] Mesh newField() const { return {layout_, executor_->device()}; }
    [[nodiscard]] int highestMode() const { return layout_.highestMode(); }
    [[nodiscard]] double fundamental() const { return fundamental_; }

    /// `factor(k)` for each shell.
    [[nodiscard]] Buffer<float> table(const std::function<double(double k)>& factor) const
    {
        return tabulateShells(highestMode(), *executor_,
                              [&](double n) { return factor(n * fundamental_); });
    }

    /// Adds `weight` times the square of a filtered field to a running sum.
    void addSquare(float weight, const Mesh& field, const float* byShell, int axis = noAxis,
                   int secondAxis = noAxis)
    {
        const MeshView fine = fine_.view();
        executor_->forEach(
            fine.modeCount(),
            step::Filter{field.view(), fine, highestMode(), byShell, nullptr, {axis, secondAxis}});
        fineSlabs_.inverse(fine);
        executor_->forEach(fine.floats(), step::AddSquare{fine.values, weight, sum_.view().values});
    }

    /// The sum's modes times `factor(k)`. The next sum starts from zero.
    Mesh takeSum(const std::function<double(double k)>& factor)
    {
        fineSlabs_.forward(sum_.view());
        const double nodes = std::pow(sum_.view().side, 3);
        const Buffer<float> byShell = table([&](double k) { return factor(k) / nodes; });
        Mesh modes = newField();
        executor_->forEach(modes.view().modeCount(),
                           step::Filter{sum_.view(), modes.view(), highestMode(), byShell.data()});
        sum_.values().zero();
        return modes;
    }

private:
    double fundamental_;
    const Executor* executor_;
    Slabs fineSlabs_;
    MeshView layout_;
    Mesh fine_;
    Mesh sum_;
};

Mesh gaussianField(const InitialKeys& keys, const LinearPower& power, const LatticeFields& fields,
                   const Executor& executor)
{
    const double volume = std::pow(*keys.box, 3);
    const Buffer<float> amplitudes = fields.table(
        [&](double k) { return (keys.invertPhases ? -1 : 1) * std::sqrt(power(k) / volume); });
    Mesh density = fields.newField();
    executor.forEach(density.view().modeCount(),
                     step::SeedMode{density.view(), amplitudes.data(),
                                    static_cast<std::uint64_t>(*keys.seed), keys.fixedAmplitude});
    return density;
}

/// δ += M fNL φ², where `poisson(k)` is M = δ/φ.
void addNonGaussianity(Mesh& density, double fNl, const std::function<double(double)>& poisson,
                       LatticeFields& fields, const Executor& executor)
{
    fields.addSquare(1, density, fields.table([&](double k) { return 1 / poisson(k); }).data());
    const Mesh extra = fields.takeSum([&](double k) { return fNl * poisson(k); });
    executor.forEach(extra.view().floats(),
                     step::AddValue{extra.view().values, density.view().values});
}

/// -∇·ψ2, from Σ_{i<j} (ψ_i,i ψ_j,j - ψ_i,j²) = (δ² - Σ_ij ψ_i,j²) / 2.
Mesh secondOrderSource(const Mesh& density, LatticeFields& fields)
{
    const Buffer<float> inverseSquare =
        fields.table([&](double k) { return std::pow(fields.fundamental() / k, 2); });
    fields.addSquare(0.5F, density, nullptr);
    for (int i = 0; i < 3; ++i) {
        for (int j = i; j < 3; ++j) {
            fields.addSquare(i == j ? -0.5F : -1, density, inverseSquare.data(), i, j);
        }
    }
    return fields.takeSum([](double /*k*/) { return -1.0; });
}

/// The same modes, dealt to the ranks as the transforms of `slabs` need them.
Mesh onSlabs(Mesh& field, const Slabs& slabs)
{
    Mesh copy(slabs.layout(), slabs.team().slabExecutor().device());
    if (slabs.team().alone()) {
        copy.values().assign(field.values());
        return copy;
    }
    const MeshView from = field.view();
    const MeshView to = copy.view();
    const std::size_t planeBytes = to.planeStride() * sizeof(float);
    parallel::recut(slabs.team().ranks(), std::as_bytes(std::span(from.values, from.floats())),
                    from.firstPlane * planeBytes,
                    std::as_writable_bytes(std::span(to.values, to.floats())),
                    to.firstPlane * planeBytes);
    return copy;
}

/// Moves particles along the curl-free ψ with ∇·ψ = -`source`: by `ticksFactor` ψ in position,
/// and by `momentumFactor` ψ in momentum.
void displace(Particles& particles, Mesh& source, double ticksFactor, double momentumFactor,
              const LatticeFields& fields, Slabs& lattice)
{
    const Executor& executor = lattice.team().slabExecutor();
    const Mesh modes = onSlabs(source, lattice);
    const Mesh component(lattice);
    const MeshView field = component.view();
    const Buffer<float> byShell =
        fields.table([&](double k) { return fields.fundamental() / (k * k); });
    for (int axis = 0; axis < 3; ++axis) {
        executor.forEach(
            field.modeCount(),
            step::Filter{
                modes.view(), field, field.highestMode(), byShell.data(), nullptr, {axis, noAxis}});
        lattice.inverse(field);
        executor.forEach(particles.size(),
                         step::Displace{field, axis, ticksFactor,
                                        static_cast<float>(momentumFactor), particles.bodies.data(),
                                        particles.momenta.data()});
    }
}

Particles restingLattice(MeshView slab, const Executor& executor)
{
    const std::size_t perPlane = std::size_t{1} * slab.side * slab.side;
    const std::size_t count = slab.planes * perPlane;
    Particles particles(executor.device());
    particles.bodies.resize(count);
    particles.momenta.resize(count);
    particles.rows.resize(count);
    particles.momenta.zero();
    executor.forEach(count, step::PlaceOnLattice{slab.side, slab.firstPlane * perPlane,
                                                 particles.bodies.data(), particles.rows.data()});
    return particles;
}

} // namespace

Box latticeBox(const InitialKeys& keys, const Background& background)
{
    const auto side = static_cast<std::size_t>(*keys.particlesPerSide);
    return {*keys.box, side * side * side,
            background.meanDensity() * std::pow(*keys.box / static_cast<double>(side), 3)};
}

Particles generateParticles(const InitialKeys& keys, const Cosmology& cosmology,
                            const LinearPower& power, const Background& background, Team& team)
{
    const Executor& executor = team.slabExecutor();
    const Box box = latticeBox(keys, background);
    LatticeFields fields(*keys.particlesPerSide, box.side, team);
    if (fields.highestMode() > 0) {
        power.requireSpan(fields.fundamental(),
                          fields.fundamental() * fields.highestMode() * std::numbers::sqrt3);
    }
    Mesh density = gaussianField(keys, power, fields, executor);
    if (keys.fNl != 0) {
        constexpr double hubbleLength = 2997.92458; // c / H0 in Mpc/h
        const double factor = 2 * background.growthSuppression() / (3 * *cosmology.omegaMatter);
        const auto poisson = [&](double k) {
            return factor * std::pow(hubbleLength * k, 2) * power.transfer(k);
        };
        addNonGaussianity(density, keys.fNl, poisson, fields, executor);
    }

    const double a = 1 / (1 + *keys.redshift);
    const Growth growth = background.growth(a);
    const double rateToMomentum = a * a * hubbleConstant * background.expansionRate(a);
    Slabs lattice(*keys.particlesPerSide, team);
    Particles particles = restingLattice(lattice.layout(), executor);
    displace(particles, density, growth.first / box.tick(), rateToMomentum * growth.firstRate,
             fields, lattice);
    if (keys.order == 2) {
        Mesh source = secondOrderSource(density, fields);
        displace(particles, source, growth.second / box.tick(), rateToMomentum * growth.secondRate,
                 fields, lattice);
    }
    if (executor.device() == team.device()) {
        return particles;
    }
    Particles onDevice(team.device());
    onDevice.assign(particles);
    return onDevice;
}

} // namespace trigon::nbody
