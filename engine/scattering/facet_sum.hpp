#pragma once

#include "core/sink.hpp"
#include "core/vec3.hpp"

#include <complex>
#include <cstdint>
#include <memory>
#include <span>

namespace trigon::scattering {

/// A triangle as the kernels read it, relative to the centre of its body.
struct alignas(16) Facet {
    Vec3f centroid;
    Vec3f normal; ///< outward, twice the area long
    Vec3f first;  ///< from the centroid to two of the corners
    Vec3f second;
};

/// A complex wave vector. Each exponential is scaled by exp(-shift), so that none overflows.
template <typename T>
struct BasicProbe {
    Vec3<T> re;
    Vec3<T> im;
    T shift{};

    [[nodiscard]] bool isReal() const { return im == Vec3<T>{}; }
};
using FacetProbe = BasicProbe<float>;

/// What is summed over the facets. N is the normal; the "near" forms are for |q| R < 1, where the
/// others cancel, and ignore the shift.
enum class FacetTerm : std::uint8_t {
    Exact,        ///< (q*.N) E, with E the second divided difference of exp at the corners
    ExactNear,    ///< the integral over the tetrahedron between the facet and the centre
    Centroid,     ///< (q.N) exp(i q.r)
    CentroidNear, ///< (q.N) (exp(i q.r) - 1)
};

using Sums = std::span<std::complex<double>>;

/// One sum for each probe, on the calling thread. `real` promises that all probes are.
void sumFacets(std::span<const Facet> facets, FacetTerm term, bool real,
               std::span<const FacetProbe> probes, Sums sums, const Sink& sink);

/// Facets in GPU memory. Each thread that sums has its own stream, so that one thread's transfers
/// overlap another's kernel.
struct GpuFacets;
std::shared_ptr<const GpuFacets> uploadFacets(std::span<const Facet> facets);

void sumFacets(const GpuFacets& facets, FacetTerm term, bool real,
               std::span<const FacetProbe> probes, Sums sums);

/// The `Centroid` sums at every row + column, row by row, as a matrix product. Columns are real.
void sumCentroidGrid(const GpuFacets& facets, std::span<const FacetProbe> rows,
                     std::span<const FacetProbe> columns, Sums sums);

} // namespace trigon::scattering
