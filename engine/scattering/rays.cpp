#include "scattering/rays.hpp"

#include "scattering/band_table.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scattering/rays.cpp"
#include <hwy/foreach_target.h>

#include "scattering/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace trigon::scattering::HWY_NAMESPACE {
namespace {

using Real = Lanes<double>;
using Number = Complex<Real>;
static_assert(rayPadding % Real::count == 0);

TRIGON_FORMULA Number load(const ComplexColumn& column, std::size_t i)
{
    return {Real::load(&column.re[i]), Real::load(&column.im[i])};
}

TRIGON_FORMULA void store(Number value, ComplexColumn& column, std::size_t i)
{
    value.re.store(&column.re[i]);
    value.im.store(&column.im[i]);
}

/// exp(i u), out of line: it is long, and used often.
HWY_NOINLINE Number wave(const Number& u)
{
    const bool real = hn::AllTrue(Real::Tag{}, hn::Eq(u.im.v, Real(0).v));
    return real ? expI(u.re, Real(0)) : expI(u, Real(0));
}

TRIGON_FORMULA Number verticalWavenumber(const Medium& medium, double k, Real sine)
{
    if (medium.susceptibility == 0.0) {
        return {sine * Real(k), Real(0)};
    }
    // A trace of absorption keeps the root off zero at the critical angle of a clear medium.
    const Number square{mulAdd(sine, sine, Real(medium.susceptibility.real())),
                        Real(std::max(medium.susceptibility.imag(), 1e-24))};
    return principalRoot(square) * Real(k);
}

void solveWavesOnLanes(std::span<const Medium> media, double k, const Column& sines,
                       std::vector<Waves>& waves)
{
    const Number one{Real(1), Real(0)};
    const std::size_t substrate = media.size() - 1;
    for (std::size_t i = 0; i < sines.size(); i += Real::count) {
        const Real sine = Real::load(&sines[i]);
        Number below = verticalWavenumber(media[substrate], k, sine);
        Number ratio{Real(0), Real(0)}; // of the upward to the downward wave, at the face below
        store(below, waves[substrate].kappa, i);
        for (std::size_t j = substrate; j-- > 0;) {
            const Number kappa = verticalWavenumber(media[j], k, sine);
            const Number half = reciprocal(kappa) * Real(0.5);
            Number plus = (kappa + below) * half;
            Number minus = (kappa - below) * half;
            if (const double sigma = media[j + 1].roughness; sigma > 0) {
                const Real variance(sigma * sigma / 2);
                plus = plus * wave(timesI((below - kappa) * (below - kappa)) * variance);
                minus = minus * wave(timesI((below + kappa) * (below + kappa)) * variance);
            }
            const Number passage = j == 0 ? one : wave(kappa * Real(media[j].thickness));
            const Number transmitted = passage * reciprocal(mulAdd(minus, ratio, plus));
            const Number reflected = transmitted * mulAdd(plus, ratio, minus);
            store(kappa, waves[j].kappa, i);
            store(transmitted, waves[j + 1].down, i);
            store(reflected, waves[j].up, i);
            ratio = passage * reflected;
            below = kappa;
        }
        Number down = one;
        store(down, waves[0].down, i);
        for (std::size_t j = 1; j <= substrate; ++j) {
            down = down * load(waves[j].down, i);
            store(down, waves[j].down, i);
            store(down * load(waves[j].up, i), waves[j].up, i);
        }
    }
}

constexpr int taps = BandTable::taps;
using Floats = std::array<float, Real::count>;
using Doubles = std::array<double, Real::count>;

/// The Lagrange weights at x of the nodes -2 to 3.
template <typename Phase>
TRIGON_FORMULA std::array<Phase, taps> lagrangeWeights(Phase x)
{
    const Phase a = x + Phase{Real(2)};
    const Phase b = x + Phase{Real(1)};
    const Phase d = x - Phase{Real(1)};
    const Phase e = x - Phase{Real(2)};
    const Phase f = x - Phase{Real(3)};
    const Phase middleAndLast = (x * d) * (e * f);
    const Phase firstAndLast = (a * b) * (e * f);
    const Phase firstAndMiddle = (a * b) * (x * d);
    return {b * middleAndLast * Real(-1.0 / 120), a * middleAndLast * Real(1.0 / 24),
            d * firstAndLast * Real(-1.0 / 12),   x * firstAndLast * Real(1.0 / 12),
            f * firstAndMiddle * Real(-1.0 / 24), e * firstAndMiddle * Real(1.0 / 120)};
}

TRIGON_FORMULA void storeNarrowed(Real value, Floats& to)
{
    const hn::Rebind<float, Real::Tag> narrow;
    hn::StoreU(hn::DemoteTo(narrow, value.v), narrow, to.data());
}

/// Where a vector of rays meets a table, and with which weights.
struct Stencils {
    Doubles column;
    Doubles line;
    Doubles row;
    std::array<Floats, taps> across;
    std::array<Floats, taps> alongRe;
    std::array<Floats, taps> alongIm;
};

TRIGON_FORMULA void locate(const BandTable& table, Real qy, Number kappa, Stencils& stencils)
{
    const Real y = (qy - Real(table.firstQy)) * Real(1 / table.qyStep);
    const Number w = kappa * Real(1 / table.kappaStep);
    const Real column(hn::Floor(y.v));
    const Number node{Real(hn::Floor(w.re.v)), Real(hn::Round(w.im.v))};
    column.store(stencils.column.data());
    node.re.store(stencils.row.data());
    node.im.store(stencils.line.data());
    const std::array<Real, taps> across = lagrangeWeights(y - column);
    const std::array<Number, taps> along = lagrangeWeights(w - node);
    for (int tap = 0; tap < taps; ++tap) {
        storeNarrowed(across[tap], stencils.across[tap]);
        storeNarrowed(along[tap].re, stencils.alongRe[tap]);
        storeNarrowed(along[tap].im, stencils.alongIm[tap]);
    }
}

/// The table's four numbers at one ray. They fill a short vector, so each tap is one multiply-add.
TRIGON_FORMULA void interpolate(const BandTable& table, const Stencils& stencils, int lane,
                                std::array<Doubles, 4>& values)
{
    const hn::CappedTag<float, 4> quad;
    const float* corner =
        table.corner(static_cast<int>(stencils.column[lane]), static_cast<int>(stencils.line[lane]),
                     static_cast<int>(stencils.row[lane]));
    const std::size_t stride = 4 * table.rows();
    std::array<float, 4> re{};
    std::array<float, 4> im{};
    for (std::size_t part = 0; part < 4; part += hn::MaxLanes(quad)) {
        auto byRe = hn::Zero(quad);
        auto byIm = hn::Zero(quad);
        HWY_UNROLL(6)
        for (int j = 0; j < taps; ++j) {
            auto sum = hn::Zero(quad);
            HWY_UNROLL(6)
            for (int i = 0; i < taps; ++i) {
                sum = hn::MulAdd(hn::Set(quad, stencils.across[i][lane]),
                                 hn::LoadU(quad, corner + i * stride + 4 * j + part), sum);
            }
            byRe = hn::MulAdd(hn::Set(quad, stencils.alongRe[j][lane]), sum, byRe);
            byIm = hn::MulAdd(hn::Set(quad, stencils.alongIm[j][lane]), sum, byIm);
        }
        hn::StoreU(byRe, quad, &re[part]);
        hn::StoreU(byIm, quad, &im[part]);
    }
    for (int part = 0; part < 4; part += 2) {
        values[part][lane] = re[part] - im[part + 1];
        values[part + 1][lane] = re[part + 1] + im[part];
    }
}

void addInterpolatedOnLanes(const Piece& piece, const Medium& medium, const Rays& rays,
                            const Waves& waves, ComplexColumn& amplitude)
{
    const Vec3d centre = piece.solid.bounds.centre() - Vec3d{0, 0, medium.top};
    Stencils stencils{};
    std::array<Doubles, 4> values{};
    for (std::size_t i = 0; i < rays.size(); i += Real::count) {
        const Real qy = Real::load(&rays.qy[i]);
        const Number kappa = load(waves.kappa, i);
        locate(*piece.table, qy, kappa, stencils);
        for (int lane = 0; lane < Real::count; ++lane) {
            interpolate(*piece.table, stencils, lane, values);
        }
        const Number sideways{mulAdd(Real::load(&rays.qx[i]), Real(centre.x), qy * Real(centre.y)),
                              Real(0)};
        const Number down = load(waves.down, i) * wave(mulAdd(kappa, Real(-centre.z), sideways));
        // The substrate has no lower face to refer to, and nothing comes up in it.
        const Real height(std::max(medium.thickness + centre.z, 0.0));
        const Number up = load(waves.up, i) * wave(mulAdd(kappa, height, sideways));
        const Number sum =
            mulAdd(down, Number{Real::load(values[0].data()), Real::load(values[1].data())},
                   up * Number{Real::load(values[2].data()), Real::load(values[3].data())});
        store(load(amplitude, i) + sum, amplitude, i);
    }
}

/// exp(z) - 1, with all its digits near 0.
HWY_NOINLINE Number expMinusOne(const Number& z)
{
    const Real growth(hn::Expm1(Real::Tag{}, hn::Max(z.re.v, Real(-100).v)));
    const Number half = expI(z.im * Real(0.5), Real(0));
    const Real size = (growth + Real(1)) * Real(2);
    return {growth - size * half.im * half.im, size * half.im * half.re};
}

/// The interference function of a chain whose links each multiply a wave by exp(link). A count of 0
/// means no end. At link = 0 that gives 0 / 0, for which `limit` stands.
TRIGON_FORMULA Real chain(Number link, int count, double limit)
{
    link.im = principalAngle(link.im);
    const Number step = expMinusOne(link);
    const Number factor = step + Number{Real(1), Real(0)};
    if (count == 0) {
        const Real loss(hn::Expm1(Real::Tag{}, hn::Max((link.re + link.re).v, Real(-100).v)));
        return select(norm(link) < Real(1e-28), Real(limit), -loss / norm(step));
    }
    const Real n(static_cast<double>(count));
    const Number tail = factor * (expMinusOne(link * n) - step * n) * reciprocal(step * step * n);
    const Real value(hn::ZeroIfNegative(mulAdd(tail.re, Real(2), Real(1)).v));
    return select(norm(link * n) < Real(1e-14), n, value);
}

TRIGON_FORMULA Real chainAlong(const Structure& structure, Real phase, Real qSquared,
                               double spacing, int count)
{
    const double variance =
        structure.type == StructureType::Lattice ? 0 : structure.sigma * structure.sigma;
    const double damping = structure.dampingLength ? spacing / *structure.dampingLength : 0;
    return chain({mulAdd(qSquared, Real(-variance / 2), Real(-damping)), phase}, count,
                 variance / (spacing * spacing));
}

/// Adds `weight` times the interference function of one orientation.
void addOrientation(const Structure& structure, const Matrix& turn, double weight, const Rays& rays,
                    Column& factor)
{
    for (std::size_t i = 0; i < rays.size(); i += Real::count) {
        const Real qx = Real::load(&rays.qx[i]);
        const Real qy = Real::load(&rays.qy[i]);
        const Real qSquared = mulAdd(qx, qx, qy * qy);
        Real product(weight);
        if (structure.type == StructureType::RadialParacrystal) {
            product =
                product * chainAlong(structure, squareRoot(qSquared) * Real(structure.distance),
                                     qSquared, structure.distance, structure.count.value_or(0));
        }
        for (std::size_t v = 0; v < std::min<std::size_t>(structure.vectors.size(), 2); ++v) {
            const Vec3d a = turn * toVector(structure.vectors[v]);
            product =
                product * chainAlong(structure, mulAdd(qx, Real(a.x), qy * Real(a.y)), qSquared,
                                     length(a), structure.counts.empty() ? 0 : structure.counts[v]);
        }
        (Real::load(&factor[i]) + product).store(&factor[i]);
    }
}

} // namespace
} // namespace trigon::scattering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::scattering {

HWY_EXPORT(solveWavesOnLanes);
HWY_EXPORT(addInterpolatedOnLanes);
HWY_EXPORT(addOrientation);

void solveWaves(std::span<const Medium> media, double wavenumber, const Column& sines,
                std::vector<Waves>& waves)
{
    waves.resize(media.size());
    for (Waves& inMedium : waves) {
        inMedium.kappa.zero(sines.size());
        inMedium.down.zero(sines.size());
        inMedium.up.zero(sines.size());
    }
    HWY_DYNAMIC_DISPATCH(solveWavesOnLanes)(media, wavenumber, sines, waves);
}

std::vector<Wave> incidentWaves(std::span<const Medium> media, const Beam& beam)
{
    std::vector<Waves> columns;
    solveWaves(media, beam.wavenumber(), Column(rayPadding, std::sin(beam.alphaI * degree)),
               columns);
    std::vector<Wave> waves(media.size());
    std::ranges::transform(columns, waves.begin(), [](const Waves& column) {
        return Wave{column.kappa[0], column.down[0], column.up[0]};
    });
    return waves;
}

void addInterpolated(const Piece& piece, const Medium& medium, const Rays& rays, const Waves& waves,
                     ComplexColumn& amplitude)
{
    HWY_DYNAMIC_DISPATCH(addInterpolatedOnLanes)(piece, medium, rays, waves, amplitude);
}

void structureFactor(const Structure& structure, const Rays& rays, Column& factor)
{
    const int turns =
        structure.type == StructureType::RadialParacrystal ? 1 : structure.orientations;
    factor.assign(rays.size(), 0);
    for (int m = 0; m < turns; ++m) {
        const Matrix turn = Matrix::rotation(0, 0, 360.0 * m / turns);
        HWY_DYNAMIC_DISPATCH(addOrientation)(structure, turn, 1.0 / turns, rays, factor);
    }
    for (std::size_t i = 0; structure.jitter > 0 && i < rays.size(); ++i) {
        const double qSquared = rays.qx[i] * rays.qx[i] + rays.qy[i] * rays.qy[i];
        factor[i] = 1 + std::exp(-qSquared * structure.jitter * structure.jitter) * (factor[i] - 1);
    }
}

} // namespace trigon::scattering
#endif
