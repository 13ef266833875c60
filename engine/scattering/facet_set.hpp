#pragma once

#include "core/bulk_vector.hpp"
#include "scattering/body.hpp"

#include <vector>

namespace trigon::scattering {

Vec3f narrowed(Vec3d vector);
std::vector<FacetProbe> narrowed(std::span<const Probe> probes);

/// Facets on the device that sums them. Threads may share it.
class FacetSet {
public:
    FacetSet(BulkVector<Facet> facets, Device device);

    [[nodiscard]] std::span<const Facet> facets() const { return facets_; }
    [[nodiscard]] Device device() const { return onGpu_ ? Device::Cuda : Device::Cpu; }
    /// Null on the CPU.
    [[nodiscard]] const GpuFacets* onGpu() const { return onGpu_.get(); }

    /// One sum for each probe, on the calling thread.
    void sum(FacetTerm term, std::span<const Probe> probes, Sums sums, const Sink& sink) const;
    /// By the measure of `Body::secondsPerValue`.
    [[nodiscard]] double secondsPerSum(Method method) const;

private:
    BulkVector<Facet> facets_;
    std::shared_ptr<const GpuFacets> onGpu_;
};

/// A compact part of a body's surface, in the body's frame. Its value is |q|² times what its facets
/// add to the form factor. That is band-limited by the size of the patch, not of the body.
class Patch : public Body {
public:
    explicit Patch(FacetSet facets) : set_(std::move(facets)) {}

    void evaluate(std::span<const Probe> probes, Sums values, const Sink& sink) const override;
    [[nodiscard]] double secondsPerValue() const override
    {
        return set_.secondsPerSum(Method::Exact);
    }
    [[nodiscard]] double volume() const override { return 0; }

    /// The least and the greatest `direction`·r on the patch.
    [[nodiscard]] std::pair<double, double> rangeAlong(Vec3d direction) const;

private:
    FacetSet set_;
};

/// None if the facets are too few to gain from it.
Patches cutIntoPatches(const FacetSet& set, const Sink& sink);

} // namespace trigon::scattering
