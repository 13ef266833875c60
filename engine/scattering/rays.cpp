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

TRIGON_FORMULA Real expMinusOne(Real x)
{
    return Real(hn::Expm1(Real::Tag{}, hn::Max(x.v, Real(-100).v)));
}

#include "scattering/wave_terms_inl.hpp"

void solveWavesOnLanes(std::span<const Medium> media, double k, const Column& sines,
                       std::vector<Waves>& waves)
{
    const int substrate = static_cast<int>(media.size()) - 1;
    for (std::size_t i = 0; i < sines.size(); i += Real::count) {
        const Real sine = Real::load(&sines[i]);
        Crossing<Real> crossing = startIn(media[substrate], k, sine);
        store(crossing.kappa, waves[substrate].kappa, i);
        for (int j = substrate - 1; j >= 0; --j) {
            crossing = crossUpwards(crossing, media.data(), j, k, sine);
            store(crossing.kappa, waves[j].kappa, i);
            store(crossing.transmitted, waves[j + 1].down, i);
            store(crossing.reflected, waves[j].up, i);
        }
        Number down{Real(1), Real(0)};
        store(down, waves[0].down, i);
        for (int j = 1; j <= substrate; ++j) {
            down = down * load(waves[j].down, i);
            store(down, waves[j].down, i);
            store(down * load(waves[j].up, i), waves[j].up, i);
        }
    }
}

constexpr int taps = BandTable::taps;
using Floats = std::array<float, Real::count>;
using Doubles = std::array<double, Real::count>;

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

TRIGON_FORMULA void locate(const BandView& table, Real qy, Number kappa, Stencils& stencils)
{
    const Real y = (qy - Real(table.firstQy)) * Real(1 / table.qyStep);
    const Number w = kappa * Real(1 / table.kappaStep);
    const Real column(hn::Floor(y.v));
    const Number node{Real(hn::Floor(w.re.v)), Real(hn::Round(w.im.v))};
    column.store(stencils.column.data());
    node.re.store(stencils.row.data());
    node.im.store(stencils.line.data());
    const std::array<Real, taps> across = lagrangeWeights<Real>(y - column);
    const std::array<Number, taps> along = lagrangeWeights<Real>(w - node);
    for (int tap = 0; tap < taps; ++tap) {
        storeNarrowed(across[tap], stencils.across[tap]);
        storeNarrowed(along[tap].re, stencils.alongRe[tap]);
        storeNarrowed(along[tap].im, stencils.alongIm[tap]);
    }
}

/// The table's four numbers at one ray. They fill a short vector, so each tap is one multiply-add.
TRIGON_FORMULA void interpolate(const BandView& table, const Stencils& stencils, int lane,
                                std::array<Doubles, 4>& values)
{
    const hn::CappedTag<float, 4> quad;
    const float* corner =
        table.corner(static_cast<int>(stencils.column[lane]), static_cast<int>(stencils.line[lane]),
                     static_cast<int>(stencils.row[lane]));
    const std::size_t stride = std::size_t{4} * table.lineStarts[table.lines];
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
    const BandView table = piece.table->view();
    Stencils stencils{};
    std::array<Doubles, 4> values{};
    for (std::size_t i = 0; i < rays.size(); i += Real::count) {
        const Real qy = Real::load(&rays.qy[i]);
        const Number kappa = load(waves.kappa, i);
        locate(table, qy, kappa, stencils);
        for (int lane = 0; lane < Real::count; ++lane) {
            interpolate(table, stencils, lane, values);
        }
        const Passage<Real> ray{Real::load(&rays.qx[i]), qy, kappa, load(waves.down, i),
                                load(waves.up, i)};
        const Number sum =
            amplitudeOf(ray, centre, medium.thickness,
                        Number{Real::load(values[0].data()), Real::load(values[1].data())},
                        Number{Real::load(values[2].data()), Real::load(values[3].data())});
        store(load(amplitude, i) + sum, amplitude, i);
    }
}

void interfereOnLanes(const Order& order, const Chain* chains, const Rays& rays, Column& factor)
{
    for (std::size_t i = 0; i < rays.size(); i += Real::count) {
        interferenceOf(order, chains, Real::load(&rays.qx[i]), Real::load(&rays.qy[i]))
            .store(&factor[i]);
    }
}

} // namespace
} // namespace trigon::scattering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::scattering {

HWY_EXPORT(solveWavesOnLanes);
HWY_EXPORT(addInterpolatedOnLanes);
HWY_EXPORT(interfereOnLanes);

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

std::pair<Order, std::vector<Chain>> chainsOf(const Structure& structure)
{
    std::vector<Chain> chains;
    const bool radial = structure.type == StructureType::RadialParacrystal;
    const double variance =
        structure.type == StructureType::Lattice ? 0 : structure.sigma * structure.sigma;
    const auto add = [&](Vec3d step, int count) {
        const double spacing = length(step);
        const double damping = structure.dampingLength ? spacing / *structure.dampingLength : 0;
        chains.push_back(
            {step.x, step.y, radial, count, variance, damping, variance / (spacing * spacing)});
    };
    if (radial) {
        add({structure.distance, 0, 0}, structure.count.value_or(0));
        return {Order{1, 1, structure.jitter}, std::move(chains)};
    }
    const int vectors = std::min(static_cast<int>(structure.vectors.size()), 2);
    for (int m = 0; m < structure.orientations; ++m) {
        const Matrix turn = Matrix::rotation(0, 0, 360.0 * m / structure.orientations);
        for (int v = 0; v < vectors; ++v) {
            add(turn * toVector(structure.vectors[v]),
                structure.counts.empty() ? 0 : structure.counts[v]);
        }
    }
    return {Order{structure.orientations, vectors, structure.jitter}, std::move(chains)};
}

void structureFactor(const Structure& structure, const Rays& rays, Column& factor)
{
    const auto [order, chains] = chainsOf(structure);
    factor.resize(rays.size());
    HWY_DYNAMIC_DISPATCH(interfereOnLanes)(order, chains.data(), rays, factor);
}

} // namespace trigon::scattering
#endif
