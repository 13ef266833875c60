#include "scattering/facet_sum.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scattering/facet_sum.cpp"
#include <hwy/foreach_target.h>

#include "scattering/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace trigon::scattering::HWY_NAMESPACE {
namespace {

#include "scattering/facet_terms_inl.hpp"

using Real = Lanes<float>;

/// Float32 sums run over this many facets, and are then added up in float64.
constexpr std::size_t facetsPerRun = 128;

template <typename Phase>
Phase gather(std::span<const FacetProbe> probes, int axis)
{
    std::array<float, Real::count> re{};
    std::array<float, Real::count> im{};
    for (std::size_t lane = 0; lane < re.size(); ++lane) {
        const FacetProbe& probe = probes[std::min(lane, probes.size() - 1)];
        re[lane] = probe.re[axis];
        im[lane] = probe.im[axis];
    }
    if constexpr (std::is_same_v<Phase, Real>) {
        return Real::load(re.data());
    } else {
        return {Real::load(re.data()), Real::load(im.data())};
    }
}

/// For at most one vector of probes.
template <FacetTerm Term, typename Phase>
void addFacets(std::span<const Facet> facets, std::span<const FacetProbe> probes, Sums sums)
{
    const PhaseVector<Phase> q{gather<Phase>(probes, 0), gather<Phase>(probes, 1),
                               gather<Phase>(probes, 2)};
    std::array<float, Real::count> re{};
    std::array<float, Real::count> im{};
    std::ranges::transform(probes, re.begin(), &FacetProbe::shift);
    const Real shift = Real::load(re.data());
    for (std::size_t first = 0; first < facets.size(); first += facetsPerRun) {
        Complex<Real> sum{Real(0), Real(0)};
        for (const Facet& facet :
             facets.subspan(first, std::min(facetsPerRun, facets.size() - first))) {
            sum = addFacet<Term>(sum, facet, q, shift);
        }
        sum.re.store(re.data());
        sum.im.store(im.data());
        for (std::size_t lane = 0; lane < probes.size(); ++lane) {
            sums[lane] += std::complex<double>(re[lane], im[lane]);
        }
    }
}

auto chooseLoop(FacetTerm term, bool real)
{
    using enum FacetTerm;
    if (term == Exact) {
        return real ? addFacets<Exact, Real> : addFacets<Exact, Complex<Real>>;
    }
    if (term == Centroid) {
        return real ? addFacets<Centroid, Real> : addFacets<Centroid, Complex<Real>>;
    }
    return term == ExactNear ? addFacets<ExactNear, Complex<Real>>
                             : addFacets<CentroidNear, Complex<Real>>;
}

void addBlock(std::span<const Facet> facets, FacetTerm term, bool real,
              std::span<const FacetProbe> probes, Sums sums)
{
    const auto loop = chooseLoop(term, real);
    for (std::size_t first = 0; first < probes.size(); first += Real::count) {
        const std::size_t count = std::min<std::size_t>(Real::count, probes.size() - first);
        loop(facets, probes.subspan(first, count), sums.subspan(first, count));
    }
}

} // namespace
} // namespace trigon::scattering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::scattering {

HWY_EXPORT(addBlock);

void sumFacets(std::span<const Facet> facets, FacetTerm term, bool real,
               std::span<const FacetProbe> probes, Sums sums, const Sink& sink)
{
    constexpr std::size_t facetsInCache = 4096;
    std::ranges::fill(sums, 0);
    for (std::size_t first = 0; first < facets.size(); first += facetsInCache) {
        sink.throwIfCancelled();
        const auto block = facets.subspan(first, std::min(facetsInCache, facets.size() - first));
        HWY_DYNAMIC_DISPATCH(addBlock)(block, term, real, probes, sums);
    }
}

} // namespace trigon::scattering
#endif
