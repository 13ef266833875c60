#include "core/parallel_for.hpp"
#include "device/gpu.hpp"
#include "scattering/facet_set.hpp"

#include <algorithm>
#include <mutex>

namespace trigon::scattering {
namespace {

using Complex = std::complex<double>;

/// q.q, without conjugation.
Complex selfProduct(const Probe& q)
{
    return {dot(q.re, q.re) - dot(q.im, q.im), 2 * dot(q.re, q.im)};
}

Complex project(const Probe& q, Vec3d r)
{
    return {dot(q.re, r), dot(q.im, r)};
}

/// What is known of a closed surface besides its facets, relative to its centre.
struct Surface {
    BulkVector<SurfaceElement> elements; ///< the facets in float64, for centroid sums alone
    Vec3d opening;                       ///< the sum of the area vectors, which a table may miss
    double volume = 0;
    double radius = 0;
    double longestEdge = 0; ///< for centroid sums alone
};

/// Sorts probes by the formula that suits them, has the facets summed, and scales the sums.
class FacetBody : public Body {
public:
    FacetBody(FacetSet facets, Surface surface, Method method)
        : set_(std::move(facets)), surface_(std::move(surface)), exact_(method == Method::Exact)
    {
    }

    void evaluate(std::span<const Probe> probes, Sums values, const Sink& sink) const override
    {
        addUp(Regime::Far, probes, values, sink);
        completeNearZero(probes, values, sink);
    }

    void evaluateGrid(std::span<const Probe> rows, std::span<const Probe> columns, Sums values,
                      const Sink& sink) const override
    {
        constexpr std::size_t shortestSide = 24;
        if (set_.onGpu() == nullptr || exact_ ||
            std::min(rows.size(), columns.size()) < shortestSide) {
            Body::evaluateGrid(rows, columns, values, sink);
        } else if constexpr (withCuda) {
            sumCentroidGrid(*set_.onGpu(), narrowed(rows), narrowed(columns), values);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                const std::vector<Probe> probes = gridProbes(rows.subspan(row, 1), columns);
                const Sums sums = values.subspan(row * columns.size(), columns.size());
                std::ranges::transform(
                    probes, sums, sums.begin(),
                    [this](const Probe& q, Complex sum) { return fromFarSum(q, sum); });
                completeNearZero(probes, sums, sink);
            }
        }
    }

    [[nodiscard]] double secondsPerValue() const override
    {
        return set_.secondsPerSum(exact_ ? Method::Exact : Method::Centroid);
    }
    [[nodiscard]] double volume() const override { return surface_.volume; }
    [[nodiscard]] double coarseness() const override { return surface_.longestEdge; }
    [[nodiscard]] std::size_t bytes() const override
    {
        const std::size_t copies = exact_ ? 2 : 1; // the patches have their own
        return copies * set_.facets().size_bytes() + std::span(surface_.elements).size_bytes();
    }

    [[nodiscard]] Patches patches(const Sink& sink) const override
    {
        const std::scoped_lock lock(cutting_);
        if (exact_ && patches_.empty()) {
            patches_ = cutIntoPatches(set_, sink);
        }
        return patches_;
    }

private:
    enum class Regime : std::uint8_t {
        Far,
        Near,
        Zero,
        Isotropic, ///< q.q nearly vanishes, so a centroid sum magnifies rounding errors
    };

    [[nodiscard]] Regime regime(const Probe& q) const
    {
        const double size = squaredLength(q);
        const double phaseSquared = size * surface_.radius * surface_.radius;
        if (phaseSquared < 1e-24) {
            return Regime::Zero;
        }
        if (!exact_ && std::norm(selfProduct(q)) < 1e-3 * size * size) {
            return Regime::Isotropic;
        }
        return phaseSquared < 1 ? Regime::Near : Regime::Far;
    }

    /// Gives a value to every probe that is not `Far`.
    void completeNearZero(std::span<const Probe> probes, Sums values, const Sink& sink) const
    {
        addUp(Regime::Near, probes, values, sink);
        for (std::size_t i = 0; i < probes.size(); ++i) {
            if (const Regime kind = regime(probes[i]); kind == Regime::Zero) {
                values[i] = surface_.volume;
            } else if (kind == Regime::Isotropic) {
                sink.throwIfCancelled();
                values[i] = centroidSumInDouble(probes[i]);
            }
        }
    }

    void addUp(Regime wanted, std::span<const Probe> probes, Sums values, const Sink& sink) const
    {
        std::vector<std::size_t> chosen;
        std::vector<Probe> packed;
        for (std::size_t i = 0; i < probes.size(); ++i) {
            if (regime(probes[i]) == wanted) {
                chosen.push_back(i);
                packed.push_back(probes[i]);
            }
        }
        const bool far = wanted == Regime::Far;
        const FacetTerm term = exact_ ? (far ? FacetTerm::Exact : FacetTerm::ExactNear)
                                      : (far ? FacetTerm::Centroid : FacetTerm::CentroidNear);
        std::vector<Complex> sums(chosen.size());
        set_.sum(term, packed, sums, sink);
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            const Probe& q = probes[chosen[i]];
            values[chosen[i]] = far ? fromFarSum(q, sums[i]) : fromNearSum(q, sums[i]);
        }
    }

    [[nodiscard]] Complex fromFarSum(const Probe& q, Complex sum) const
    {
        if (exact_) {
            return overI(sum) / squaredLength(q);
        }
        const Complex square = selfProduct(q);
        return overI(sum) * std::conj(square) / (2 * std::norm(square));
    }

    [[nodiscard]] Complex fromNearSum(const Probe& q, Complex sum) const
    {
        return std::exp(-q.shift) *
               (exact_ ? sum : fromFarSum(q, sum + 2.0 * project(q, surface_.opening)));
    }

    [[nodiscard]] Complex centroidSumInDouble(const Probe& q) const
    {
        const bool conjugated = std::abs(selfProduct(q)) < 1e-6 * squaredLength(q);
        Complex sum;
        for (const SurfaceElement& element : surface_.elements) {
            const Complex flux = project(q, element.area);
            sum += (conjugated ? std::conj(flux) : flux) *
                   std::exp(-overI(project(q, element.centroid)) - q.shift);
        }
        return overI(sum) / (conjugated ? squaredLength(q) : selfProduct(q));
    }

    FacetSet set_;
    Surface surface_;
    bool exact_;
    mutable std::mutex cutting_;
    mutable Patches patches_;
};

} // namespace

std::shared_ptr<const Body> makeBody(const Mesh& mesh, Vec3d centre, Method method, Device device)
{
    constexpr std::int64_t trianglesPerTask = 4096;
    struct Share {
        double volume = 0;
        double longestEdgeSquared = 0;
    };
    const std::int64_t count = std::ssize(mesh.triangles);
    BulkVector<Facet> facets(count);
    Surface surface{BulkVector<SurfaceElement>(method == Method::Centroid ? count : 0)};
    std::vector<Share> shares(tilesFor(count, trianglesPerTask));
    parallelFor(0, std::ssize(shares), [&](std::int64_t task) {
        Share share;
        const std::int64_t first = task * trianglesPerTask;
        for (std::int64_t i = first; i < std::min(count, first + trianglesPerTask); ++i) {
            const auto [a, b, c] = mesh.corners(mesh.triangles[i]);
            const Vec3d middle = (1.0 / 3) * (a + b + c);
            const Vec3d normal = cross(b - a, c - a);
            facets[i] = {narrowed(middle - centre), narrowed(normal), narrowed(a - middle),
                         narrowed(b - middle)};
            share.volume += dot(normal, middle - centre) / 6;
            if (method == Method::Centroid) {
                surface.elements[i] = {0.5 * normal, middle - centre};
                share.longestEdgeSquared = std::max({share.longestEdgeSquared, dot(b - a, b - a),
                                                     dot(c - b, c - b), dot(a - c, a - c)});
            }
        }
        shares[task] = share;
    });
    for (const Share& share : shares) {
        surface.volume += share.volume;
        surface.longestEdge = std::max(surface.longestEdge, std::sqrt(share.longestEdgeSquared));
    }
    for (const Vec3d& vertex : mesh.vertices) {
        surface.radius = std::max(surface.radius, length(vertex - centre));
    }
    return std::make_shared<FacetBody>(FacetSet(std::move(facets), device), std::move(surface),
                                       method);
}

std::shared_ptr<const Body> makeBody(std::span<const SurfaceElement> elements, Vec3d centre,
                                     Device device)
{
    BulkVector<Facet> facets;
    Surface surface;
    for (const auto& [area, centroid] : elements) {
        facets.push_back({narrowed(centroid - centre), narrowed(2.0 * area)});
        surface.elements.push_back({area, centroid - centre});
        surface.opening = surface.opening + area;
        surface.volume += dot(area, centroid) / 3;
        surface.radius = std::max(surface.radius, length(centroid - centre));
        const double equilateralEdge = std::sqrt(4 / std::numbers::sqrt3 * length(area));
        surface.longestEdge = std::max(surface.longestEdge, equilateralEdge);
    }
    return std::make_shared<FacetBody>(FacetSet(std::move(facets), device), std::move(surface),
                                       Method::Centroid);
}

} // namespace trigon::scattering
