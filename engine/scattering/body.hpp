#pragma once

#include "core/context.hpp"
#include "core/mesh.hpp"
#include "scattering/facet_sum.hpp"
#include "scattering/geometry.hpp"

#include <complex>
#include <memory>
#include <span>
#include <vector>

namespace trigon::scattering {

using Probe = BasicProbe<double>;

struct WaveVector {
    Vec3d re;
    Vec3d im;
};

/// q*·q, of a `WaveVector` or a `Probe`.
double squaredLength(const auto& q)
{
    return dot(q.re, q.re) + dot(q.im, q.im);
}

inline std::complex<double> overI(std::complex<double> z)
{
    return {z.imag(), -z.real()};
}

class Patch;
using Patches = std::vector<std::shared_ptr<const Patch>>;

/// A solid in a frame of its own, ready to give its form factor on one device. Threads may share
/// it.
class Body {
public:
    Body() = default;
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    virtual ~Body() = default;

    /// F(q) exp(-shift) for each probe, on the calling thread.
    virtual void evaluate(std::span<const Probe> probes, Sums values, const Sink& sink) const = 0;
    /// The same at every row + column, row by row. Columns are real.
    virtual void evaluateGrid(std::span<const Probe> rows, std::span<const Probe> columns,
                              Sums values, const Sink& sink) const;

    /// Roughly how long a value occupies its thread while all threads are at work.
    [[nodiscard]] virtual double secondsPerValue() const = 0;
    [[nodiscard]] virtual double volume() const = 0;
    [[nodiscard]] virtual std::size_t bytes() const { return 0; }
    /// The longest edge of a centroid sum; 0 if the form factor is exact, and so band-limited.
    [[nodiscard]] virtual double coarseness() const { return 0; }
    /// The surface of a fine, exact mesh in compact parts, which the first call makes.
    [[nodiscard]] virtual Patches patches(const Sink& /*sink*/) const { return {}; }
};

std::vector<Probe> gridProbes(std::span<const Probe> rows, std::span<const Probe> columns);

/// Bodies of a closed surface have their origin at `centre`.
std::shared_ptr<const Body> makeBody(const Mesh& mesh, Vec3d centre, Method method, Device device);
std::shared_ptr<const Body> makeBody(std::span<const SurfaceElement> elements, Vec3d centre,
                                     Device device);
/// A cylinder must start at z = 0.
std::shared_ptr<const Body> makeBody(const Zone& zone, Device device);

/// How many values a thread should take at a time: enough to use the device well, and few enough
/// to stay responsive.
std::int64_t valuesPerTask(double secondsPerValue, Device device);

} // namespace trigon::scattering
