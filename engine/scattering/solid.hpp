#pragma once

#include "scattering/body.hpp"

#include <complex>
#include <memory>
#include <string>

namespace trigon::scattering {

/// A body put into the sample's frame. Its form factor is
/// F(q) = stretch() exp(exponent(q, probe, 0)) body(probe), with probe = probe(q).
struct Solid {
    std::shared_ptr<const Body> body;
    Placement placement;
    Bounds bounds;
    std::string identity; ///< the same for solids that differ only by a shift

    [[nodiscard]] std::size_t bytes() const { return body ? body->bytes() : 0; }
    [[nodiscard]] double stretch() const { return placement.map.determinant(); }
    [[nodiscard]] double volume() const { return stretch() * body->volume(); }

    [[nodiscard]] Solid shifted(Vec3d shift) const
    {
        return {body, {placement.map, placement.shift + shift}, bounds.shifted(shift), identity};
    }

    /// q in the body's frame. The shift bounds the growth of exp(i q.r) over the solid.
    [[nodiscard]] Probe probe(const WaveVector& q) const
    {
        const auto [re, im] = q;
        const Matrix toBody = placement.map.transposed();
        const Vec3d magnitude{std::abs(im.x), std::abs(im.y), std::abs(im.z)};
        return {toBody * re, toBody * im,
                dot(magnitude, bounds.extent()) / 2 - dot(im, bounds.centre() - placement.shift)};
    }

    /// Undoes the probe's shift, and refers the phase to `origin`.
    [[nodiscard]] std::complex<double> exponent(const WaveVector& q, const Probe& probe,
                                                Vec3d origin) const
    {
        const Vec3d offset = placement.shift - origin;
        return {probe.shift - dot(q.im, offset), dot(q.re, offset)};
    }
};

} // namespace trigon::scattering
