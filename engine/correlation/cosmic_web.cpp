#include "correlation/cosmic_web.hpp"

#include <fftw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <memory>
#include <mutex>
#include <numbers>
#include <numeric>
#include <span>

namespace trigon::correlation {
namespace {

using Shape = std::array<int, 3>;
using Mode = std::complex<float>;

constexpr int mostCells = 128;
constexpr double cellsPerRadius = 0.75;
/// Streams below this belong to the galaxies.
constexpr std::uint64_t firstFieldStream = std::uint64_t{1} << 62U;

/// The cold dark matter spectrum of Bardeen et al. (1986), unnormalised; k in h/Mpc.
double linearPower(double k)
{
    constexpr double shapeParameter = 0.2;
    const double q = k / shapeParameter;
    const double series = 1 + q * (3.89 + q * (259.21 + q * (162.771 + q * 2027.17)));
    const double damping = std::log1p(2.34 * q) / (2.34 * q);
    return k * damping * damping / std::sqrt(series);
}

/// A real mesh and its Fourier modes. The plans are estimated, never timed, so that every run
/// rounds alike.
class Transform {
public:
    explicit Transform(Shape shape)
        : cells(static_cast<std::size_t>(shape[0]) * shape[1] * shape[2]),
          modes(static_cast<std::size_t>(shape[0]) * shape[1] * (shape[2] / 2 + 1))
    {
        static std::once_flag once;
        std::call_once(once, fftwf_make_planner_thread_safe);
        auto* const complex = reinterpret_cast<fftwf_complex*>(modes.data());
        forward_.reset(fftwf_plan_dft_r2c(3, shape.data(), cells.data(), complex, flags));
        backward_.reset(fftwf_plan_dft_c2r(3, shape.data(), complex, cells.data(), flags));
    }

    void toModes() { fftwf_execute(forward_.get()); }
    /// Destroys the modes.
    void toCells() { fftwf_execute(backward_.get()); }

    std::vector<float> cells;
    std::vector<Mode> modes;

private:
    using Plan = std::unique_ptr<fftwf_plan_s, decltype(&fftwf_destroy_plan)>;
    static constexpr unsigned flags = FFTW_ESTIMATE;

    Plan forward_{nullptr, fftwf_destroy_plan};
    Plan backward_{nullptr, fftwf_destroy_plan};
};

/// Calls `visit(index, k)` for each mode. The Nyquist planes, whose sign is undefined, get k = 0.
template <typename Visit>
void forEachMode(Shape shape, Vec3d box, Visit visit)
{
    const auto wave = [&](int axis, int index) {
        const int cells = shape.at(axis);
        return 2 * std::numbers::pi / box[axis] * (2 * index > cells ? index - cells : index);
    };
    const int depth = shape[2] / 2 + 1;
#pragma omp parallel for
    for (int row = 0; row < shape[0] * shape[1]; ++row) {
        const int i = row / shape[1];
        const int j = row % shape[1];
        for (int l = 0; l < depth; ++l) {
            const bool nyquist = 2 * i == shape[0] || 2 * j == shape[1] || 2 * l == shape[2];
            visit(row * depth + l, nyquist ? Vec3d{} : Vec3d{wave(0, i), wave(1, j), wave(2, l)});
        }
    }
}

/// The modes of a smoothed Gaussian density field of arbitrary amplitude.
std::vector<Mode> drawDensity(const CosmicWeb::Parameters& web, Shape shape, Transform& transform)
{
    // Waves far beyond the smoothing radius are damped too. A box holds so few of them that they
    // would line the web up with its walls.
    constexpr double widest = 8;
#pragma omp parallel for
    for (int row = 0; row < shape[0] * shape[1]; ++row) {
        Random random(web.seed, firstFieldStream + row);
        for (float& cell : std::span(transform.cells).subspan(row * shape[2], shape[2])) {
            cell = static_cast<float>(random.normal());
        }
    }
    transform.toModes();
    std::vector<Mode> density(transform.modes.size());
    forEachMode(shape, web.box, [&](int index, Vec3d k) {
        const double length = std::sqrt(dot(k, k));
        if (const double phase = length * web.smoothing; length > 0) {
            const double window =
                std::exp(-phase * phase / 2) - std::exp(-phase * phase * widest * widest / 2);
            const double amplitude = std::sqrt(linearPower(length)) * window;
            density[index] = transform.modes[index] * static_cast<float>(amplitude);
        }
    });
    return density;
}

} // namespace

CosmicWeb::CosmicWeb(const Parameters& parameters, Sink& sink) : parameters_(parameters)
{
    const Vec3d box = parameters.box;
    const double longest = std::max({box.x, box.y, box.z});
    const double radius =
        std::clamp(parameters.smoothing, longest * cellsPerRadius / mostCells, longest / 4);
    if (radius != parameters.smoothing) {
        sink.log(fmt::format("In this box the web is smoothed over {:.3g} Mpc/h.", radius));
        parameters_.smoothing = radius;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const auto sixteens = static_cast<int>(std::ceil(box[axis] * cellsPerRadius / radius / 16));
        shape_.at(axis) = std::clamp(16 * sixteens, 16, mostCells);
    }

    Transform transform(shape_);
    const std::vector<Mode> density = drawDensity(parameters_, shape_, transform);
    nodes_.resize(transform.cells.size());
    double scale = 0;
    for (int part = 3; part >= 0; --part) { // the density first, as it sets the scale
        sink.throwIfCancelled();
        forEachMode(shape_, box, [&](int index, Vec3d k) {
            const Mode mode = density[index];
            transform.modes[index] =
                part == 3 || k == Vec3d{}
                    ? mode
                    : Mode(-mode.imag(), mode.real()) * static_cast<float>(k[part] / dot(k, k));
        });
        transform.toCells();
        if (part == 3) {
            const double sum = std::inner_product(transform.cells.begin(), transform.cells.end(),
                                                  transform.cells.begin(), 0.0);
            scale = sum > 0 ? std::sqrt(static_cast<double>(nodes_.size()) / sum) : 0;
        }
        for (std::size_t cell = 0; cell < nodes_.size(); ++cell) {
            nodes_[cell].at(part) = static_cast<float>(scale * transform.cells[cell]);
        }
    }
}

CosmicWeb::Node CosmicWeb::interpolate(Vec3d position) const
{
    std::array<std::array<int, 3>, 3> indices{};
    std::array<std::array<float, 3>, 3> weights{};
    for (int axis = 0; axis < 3; ++axis) {
        const int cells = shape_[axis];
        const double place = position[axis] / parameters_.box[axis] * cells;
        const int cell = std::min(static_cast<int>(place), cells - 1);
        const auto t = static_cast<float>(place - cell);
        indices[axis] = {(cell + cells - 1) % cells, cell, (cell + 1) % cells};
        weights[axis] = {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2};
    }
    Node sum{};
    for (int row = 0; row < 9; ++row) {
        const int start = (indices[0][row / 3] * shape_[1] + indices[1][row % 3]) * shape_[2];
        for (int l = 0; l < 3; ++l) {
            const float weight = weights[0][row / 3] * weights[1][row % 3] * weights[2][l];
            const Node& node = nodes_[start + indices[2][l]];
            for (int part = 0; part < 4; ++part) {
                sum[part] += weight * node[part];
            }
        }
    }
    return sum;
}

Vec3d CosmicWeb::drawGalaxy(Random& random) const
{
    // Few galaxies form where the linear density is below the mean, which empties the voids.
    constexpr double steepness = 2;
    const auto& [box, smoothing, contrast, seed] = parameters_;
    while (true) {
        const Vec3d start{random.uniform(0, box.x), random.uniform(0, box.y),
                          random.uniform(0, box.z)};
        const auto [dx, dy, dz, density] = interpolate(start);
        if (random.uniform() * (1 + std::exp(-steepness * contrast * density)) < 1) {
            return start + contrast * Vec3d{dx, dy, dz};
        }
    }
}

} // namespace trigon::correlation
