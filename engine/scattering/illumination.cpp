#include "scattering/illumination.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

using Complex = std::complex<double>;

/// Which of a wave's two parts, down and up, a term uses.
std::array<bool, 2> incidentParts(Term term)
{
    return {term != Term::Before && term != Term::Both,
            term != Term::Neither && term != Term::After};
}

std::array<bool, 2> outgoingParts(Term term)
{
    return {term != Term::After && term != Term::Both,
            term != Term::Neither && term != Term::Before};
}

} // namespace

/// A thread's arrays, kept from tile to tile.
struct Illumination::Scratch {
    Rays rays;
    std::vector<int> owners; ///< the pixel of each ray, but for the padding
    std::vector<Waves> waves;
    ComplexColumn amplitude;
    ComplexColumn mean;
    Column variance;
    Column structure;
    Column intensity;
    std::vector<Probe> probes;
    std::vector<Complex> factors;
    std::vector<Complex> values;
    const Piece* evaluated = nullptr; ///< whose form factors `values` holds
};

Illumination::Illumination(Scene scene, const Detector& detector, int oversample, Term term)
    : scene_(std::move(scene)), detector_(&detector),
      incident_(incidentWaves(scene_.media, scene_.beam))
{
    const double k = scene_.beam.wavenumber();
    optics_ = {Matrix::scaling(k, k, 1) * Matrix::rotation(0, 0, -scene_.beam.azimuth),
               k,
               k * std::cos(scene_.beam.alphaI * degree),
               oversample,
               outgoingParts(term)[0],
               outgoingParts(term)[1]};
    const auto [down, up] = incidentParts(term);
    for (Wave& wave : incident_) {
        wave = {wave.kappa, down ? wave.down : 0, up ? wave.up : 0};
    }
    for (int i = 0; i < detector.rows() * oversample; ++i) {
        rowParts_.push_back(detector.rowPart((i + 0.5) / oversample));
    }
    for (int i = 0; i < detector.columns() * oversample; ++i) {
        columnParts_.push_back(detector.columnPart((i + 0.5) / oversample));
    }
    findRange();
}

/// One for each sub-pixel centre above the horizon, then padding.
void Illumination::castRays(std::span<const std::int64_t> pixels, Scratch& scratch) const
{
    auto& [sine, qx, qy] = scratch.rays;
    const std::size_t most = pixels.size() * raysPerPixel() + rayPadding;
    for (Column* column : {&sine, &qx, &qy}) {
        column->resize(most);
    }
    scratch.owners.resize(most);
    const int parts = optics_.oversample;
    const bool flat = detector_->plane().has_value();
    const Matrix toWavevector = optics_.toWavevector;
    const double width = detector_->columns();
    std::size_t count = 0;
    for (int owner = 0; owner < std::ssize(pixels); ++owner) {
        const auto row = static_cast<std::int64_t>(static_cast<double>(pixels[owner]) / width);
        const std::int64_t column = pixels[owner] - row * detector_->columns();
        for (const Vec3d& rowPart : rowParts().subspan(row * parts, parts)) {
            for (const Vec3d& columnPart : columnParts().subspan(column * parts, parts)) {
                const Vec3d ray = toWavevector * joinParts(flat, rowPart, columnPart);
                if (ray.z > 0) {
                    sine[count] = ray.z;
                    qx[count] = optics_.incidentKx - ray.x;
                    qy[count] = -ray.y;
                    scratch.owners[count++] = owner;
                }
            }
        }
    }
    scratch.owners.resize(count);
    for (Column* column : {&sine, &qx, &qy}) {
        column->resize(count);
        column->resize((count + rayPadding - 1) / rayPadding * rayPadding,
                       count > 0 ? column->back() : 0);
    }
}

/// At the angles that interpolation allows, the extremes lie on the detector's edges.
void Illumination::findRange()
{
    const auto include = [this](double row, double column) {
        const Vec3d ray = optics_.toWavevector * detector_->direction({row, column});
        const double qz =
            scene_.beam.wavenumber() * std::max(ray.z, 0.0) + incident_.front().kappa.real();
        range_ = {std::clamp(ray.z, 0.0, range_.lowestSine),
                  std::max(ray.z, range_.highestSine),
                  std::min(-ray.y, range_.lowestQy),
                  std::max(-ray.y, range_.highestQy),
                  std::max(length({optics_.incidentKx - ray.x, ray.y, qz}), range_.largestQ),
                  range_.forward && ray.x > 0};
    };
    constexpr int steps = 256;
    const double rows = detector_->rows();
    const double columns = detector_->columns();
    for (int step = 0; step <= steps; ++step) {
        for (const double side : {0, 1}) {
            include(rows * step / steps, side * columns);
            include(side * rows, columns * step / steps);
        }
    }
}

void Illumination::intensities(std::span<const std::int64_t> pixels, bool useTables,
                               std::span<float> values, const Sink& sink) const
{
    thread_local Scratch scratch;
    castRays(pixels, scratch);
    scratch.evaluated = nullptr;
    const Rays& rays = scratch.rays;
    std::ranges::fill(values, 0);
    if (rays.size() == 0) {
        return;
    }
    solveWaves(scene_.media, scene_.beam.wavenumber(), rays.sine, scratch.waves);
    if (!optics_.keepsDown || !optics_.keepsUp) {
        for (Waves& waves : scratch.waves) {
            (optics_.keepsDown ? waves.up : waves.down).zero(rays.size());
        }
    }
    clear(scratch.intensity, rays.size());
    for (const Population& population : scene_.populations) {
        addPopulation(population, useTables, scratch, sink);
    }
    const double share = 1.0 / raysPerPixel();
    for (std::size_t ray = 0; ray < scratch.owners.size();) {
        const int owner = scratch.owners[ray];
        double sum = 0;
        for (; ray < scratch.owners.size() && scratch.owners[ray] == owner; ++ray) {
            sum += scratch.intensity[ray];
        }
        values[owner] = static_cast<float>(share * sum);
    }
}

/// The variance is summed about the running mean (West 1979), so it is never negative.
void Illumination::addPopulation(const Population& population, bool useTables, Scratch& scratch,
                                 const Sink& sink) const
{
    const std::size_t count = scratch.rays.size();
    ComplexColumn& mean = scratch.mean;
    mean.zero(count);
    clear(scratch.variance, count);
    double weightSoFar = 0;
    for (const Variant& variant : population.variants) {
        sink.throwIfCancelled();
        scratch.amplitude.zero(count);
        for (const Piece& piece : variant.pieces) {
            if (useTables && piece.table) {
                addInterpolated(piece, scene_.media[piece.medium], scratch.rays,
                                scratch.waves[piece.medium], scratch.amplitude);
            } else {
                addSummed(piece, scratch, sink);
            }
        }
        const double share = variant.weight / (weightSoFar + variant.weight);
        for (std::size_t i = 0; i < count; ++i) {
            const Complex deviation = scratch.amplitude[i] - mean[i];
            mean.re[i] += share * deviation.real();
            mean.im[i] += share * deviation.imag();
            scratch.variance[i] += share * weightSoFar * std::norm(deviation);
        }
        weightSoFar += variant.weight;
    }
    if (population.structure) {
        structureFactor(*population.structure, scratch.rays, scratch.structure);
    } else {
        scratch.structure.assign(count, 1);
    }
    for (std::size_t i = 0; i < count; ++i) {
        scratch.intensity[i] +=
            population.density * (scratch.variance[i] + std::norm(mean[i]) * scratch.structure[i]);
    }
}

/// Adds a probe and its factor for each ray, for one of the four terms.
void Illumination::addTerm(const Piece& piece, bool inUp, bool outUp, Scratch& scratch) const
{
    const Solid& solid = piece.solid;
    const Medium& medium = scene_.media[piece.medium];
    const Wave& in = incident_[piece.medium];
    const Waves& out = scratch.waves[piece.medium];
    const Complex strength = piece.contrast * solid.stretch() * (inUp ? in.up : in.down);
    const bool inSubstrate = piece.medium + 1 == std::ssize(scene_.media);
    if (strength == 0.0 || (outUp && inSubstrate) ||
        !(outUp ? optics_.keepsUp : optics_.keepsDown)) {
        return;
    }
    for (std::size_t i = 0; i < scratch.owners.size(); ++i) {
        const Complex rising = (inUp ? in.kappa : 0) + (outUp ? out.kappa[i] : 0);
        const Complex qz = 2.0 * rising - in.kappa - out.kappa[i];
        const WaveVector q{{scratch.rays.qx[i], scratch.rays.qy[i], qz.real()}, {0, 0, qz.imag()}};
        const Probe& probe = scratch.probes.emplace_back(solid.probe(q));
        const Complex exponent =
            solid.exponent(q, probe, {0, 0, medium.top}) + Complex(0, medium.thickness) * rising;
        scratch.factors.push_back(strength * (outUp ? out.up : out.down)[i] * std::exp(exponent));
    }
}

void Illumination::addSummed(const Piece& piece, Scratch& scratch, const Sink& sink) const
{
    const Solid& solid = piece.solid;
    const std::size_t count = scratch.owners.size();
    scratch.probes.clear();
    scratch.factors.clear();
    for (const bool inUp : {false, true}) {
        addTerm(piece, inUp, false, scratch);
        addTerm(piece, inUp, true, scratch);
    }
    // The copies in a lattice's column differ only by their phases.
    const Piece* last = std::exchange(scratch.evaluated, &piece);
    if (last == nullptr || last->medium != piece.medium || last->solid.identity != solid.identity ||
        scratch.values.size() != scratch.probes.size()) {
        scratch.values.resize(scratch.probes.size());
        if (!scratch.probes.empty()) {
            solid.body->evaluate(scratch.probes, scratch.values, sink);
        }
    }
    for (std::size_t first = 0; first < scratch.values.size(); first += count) {
        for (std::size_t i = 0; i < count; ++i) {
            const Complex term = scratch.factors[first + i] * scratch.values[first + i];
            scratch.amplitude.re[i] += term.real();
            scratch.amplitude.im[i] += term.imag();
        }
    }
}

} // namespace trigon::scattering
