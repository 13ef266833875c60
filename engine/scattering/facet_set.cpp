#include "scattering/facet_set.hpp"

#include "core/parallel_for.hpp"
#include "device/gpu.hpp"
#include "spatial/kd_tree.hpp"

#include <algorithm>
#include <bit>

namespace trigon::scattering {
namespace {

/// Smaller patches need fewer nodes, but each costs as much to interpolate as some facets do to
/// sum.
int facetsPerPatch(std::size_t facets, Device device)
{
    constexpr double mostPatches = 128;
    const auto count = static_cast<double>(facets);
    const double balanced = std::sqrt(count * (device == Device::Cuda ? 4000 : 6));
    return static_cast<int>(
        std::bit_floor(static_cast<unsigned>(std::max({1.0, balanced, count / mostPatches}))));
}

} // namespace

Vec3f narrowed(Vec3d vector)
{
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
}

std::vector<FacetProbe> narrowed(std::span<const Probe> probes)
{
    std::vector<FacetProbe> all(probes.size());
    std::ranges::transform(probes, all.begin(), [](const Probe& q) {
        return FacetProbe{narrowed(q.re), narrowed(q.im), static_cast<float>(q.shift)};
    });
    return all;
}

FacetSet::FacetSet(BulkVector<Facet> facets, [[maybe_unused]] Device device)
    : facets_(std::move(facets))
{
    if constexpr (withCuda) {
        if (device == Device::Cuda) {
            onGpu_ = uploadFacets(facets_);
        }
    }
}

void FacetSet::sum(FacetTerm term, std::span<const Probe> probes, Sums sums, const Sink& sink) const
{
    if (probes.empty()) {
        return;
    }
    const std::vector<FacetProbe> packed = narrowed(probes);
    const bool real = std::ranges::all_of(packed, &FacetProbe::isReal);
    if (!onGpu_) {
        sumFacets(facets_, term, real, packed, sums, sink);
    } else if constexpr (withCuda) {
        sink.throwIfCancelled();
        sumFacets(*onGpu_, term, real, packed, sums);
    }
}

double FacetSet::secondsPerSum(Method method) const
{
    const double perTerm =
        (onGpu_ ? 2e-12 * threadCount() : 3e-9) * (method == Method::Exact ? 1 : 0.4);
    return 3e-8 + perTerm * static_cast<double>(facets_.size());
}

void Patch::evaluate(std::span<const Probe> probes, Sums values, const Sink& sink) const
{
    set_.sum(FacetTerm::Exact, probes, values, sink);
    std::ranges::transform(values, values.begin(), overI);
}

std::pair<double, double> Patch::rangeAlong(Vec3d direction) const
{
    const Vec3f along = narrowed(direction);
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
    for (const Facet& facet : set_.facets()) {
        const float middle = dot(along, facet.centroid);
        const float a = dot(along, facet.first);
        const float b = dot(along, facet.second);
        low = std::min(low, middle + std::min({a, b, -(a + b)}));
        high = std::max(high, middle + std::max({a, b, -(a + b)}));
    }
    return {low, high};
}

Patches cutIntoPatches(const FacetSet& set, const Sink& sink)
{
    constexpr std::int64_t fewestPatches = 8;
    const std::span<const Facet> facets = set.facets();
    const int size = facetsPerPatch(facets.size(), set.device());
    if (std::ssize(facets) < fewestPatches * size) {
        return {};
    }
    std::vector<Vec3d> centroids(facets.size());
    std::ranges::transform(facets, centroids.begin(), [](const Facet& facet) {
        return Vec3d{facet.centroid.x, facet.centroid.y, facet.centroid.z};
    });
    const KdTree tree(centroids, size, sink);
    Patches patches;
    for (std::int64_t first = 0; first < std::ssize(facets); first += size) {
        sink.throwIfCancelled();
        BulkVector<Facet> own(std::min<std::int64_t>(size, std::ssize(facets) - first));
        std::ranges::transform(tree.rows().subspan(first, own.size()), own.begin(),
                               [&](std::int64_t row) { return facets[row]; });
        patches.push_back(std::make_shared<Patch>(FacetSet(std::move(own), set.device())));
    }
    return patches;
}

} // namespace trigon::scattering
