#include "correlation/brute_force.hpp"

#include <cmath>
#include <numbers>

namespace trigon::test {
namespace {

using namespace correlation;

struct Point {
    Vec3d position;
    double weight = 1;
    std::size_t catalog = 0;
};

std::vector<Point> pointsOf(const Catalogs& catalogs, int withoutRegion)
{
    std::vector<Point> points;
    for (std::size_t n = 0; n < catalogs.size(); ++n) {
        const Catalog& catalog = catalogs[n];
        for (std::size_t row = 0; row < catalog.size(); ++row) {
            if (catalog.regions.empty() || catalog.regions[row] != withoutRegion) {
                points.push_back({catalog.positions[row],
                                  catalog.weights.empty() ? 1 : catalog.weights[row], n});
            }
        }
    }
    return points;
}

Vec3d stepBetween(const CatalogJob& job, const Point& a, const Point& b)
{
    Vec3d step = b.position - a.position;
    for (int axis = 0; job.box && axis < 3; ++axis) {
        step[axis] -= job.box->at(axis) * std::round(step[axis] / job.box->at(axis));
    }
    return step;
}

double lengthOf(Vec3d v)
{
    return std::sqrt((v.x * v.x + v.y * v.y) + v.z * v.z);
}

class Terms {
public:
    Terms(std::vector<NamedAxis> axes, std::vector<std::string> names)
        : axes_(std::move(axes)), names_(std::move(names))
    {
        for (const NamedAxis& named : axes_) {
            shape_.push_back(named.axis.size());
        }
        counts_.resize(names_.size(), std::vector<std::int64_t>(elementCount(shape_)));
        sums_.resize(names_.size(), std::vector<double>(elementCount(shape_)));
    }

    void add(std::size_t term, std::span<const double> coordinates, double weight)
    {
        std::size_t index = 0;
        for (std::size_t i = 0; i < axes_.size(); ++i) {
            const std::optional<int> bin = axes_[i].axis.find(coordinates[i]);
            if (!bin) {
                return;
            }
            index = index * shape_[i] + *bin;
        }
        ++counts_[term][index];
        sums_[term][index] += weight;
    }

    [[nodiscard]] Frame frame(bool randoms) const
    {
        Frame frame;
        for (std::size_t term = 0; term < (randoms ? names_.size() : 1); ++term) {
            frame.put("counts/" + names_[term], {counts_[term], shape_, ""});
            frame.put("weighted/" + names_[term], {sums_[term], shape_, ""});
        }
        return frame;
    }

private:
    std::vector<NamedAxis> axes_;
    std::vector<std::string> names_;
    Array::Shape shape_;
    std::vector<std::vector<std::int64_t>> counts_;
    std::vector<std::vector<double>> sums_;
};

std::array<double, 2> coordinatesOf(const PairsJob& job, const Point& a, const Point& b)
{
    const Vec3d step = stepBetween(job, a, b);
    const double r = lengthOf(step);
    double along = std::abs(step.z);
    double across = lengthOf({step.x, step.y, 0});
    if (job.lineOfSight() == LineOfSight::Midpoint) {
        const Vec3d sight = a.position + b.position;
        along = lengthOf(sight) == 0 ? 0 : std::abs(dot(step, sight)) / lengthOf(sight);
        across = std::sqrt(std::max(r * r - along * along, 0.0));
    }
    if (job.mode == PairMode::RpPi) {
        return {across, along};
    }
    return {r, r == 0 ? 0 : std::min(along / r, 1.0)};
}

Array legendreSums(const MultipolesJob& job, const std::vector<Point>& points)
{
    const auto orders = static_cast<std::size_t>(job.ellMax) + 1;
    const auto bins = static_cast<std::size_t>(job.bins.r.size());
    std::vector<double> sums(orders * bins * bins);
    for (const Point& centre : points) {
        std::vector<Point> near; // direction, weight and bin
        for (const Point& point : points) {
            const Vec3d step = stepBetween(job, centre, point);
            if (const auto bin = job.bins.r.find(lengthOf(step)); bin && lengthOf(step) > 0) {
                near.push_back(
                    {1 / lengthOf(step) * step, point.weight, static_cast<std::size_t>(*bin)});
            }
        }
        for (const Point& a : near) {
            for (const Point& b : near) {
                const double cosine = std::clamp(dot(a.position, b.position), -1.0, 1.0);
                for (unsigned ell = 0; ell < orders && &a != &b; ++ell) {
                    sums[(ell * bins + a.catalog) * bins + b.catalog] +=
                        centre.weight * a.weight * b.weight * std::legendre(ell, cosine);
                }
            }
        }
    }
    return Array(std::move(sums));
}

} // namespace

Frame bruteForce(const PairsJob& job, const Catalogs& catalogs, int withoutRegion)
{
    const std::vector<Point> points = pointsOf(catalogs, withoutRegion);
    Terms terms(job.axes(), {"DD", "DR", "RR"});
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Point& a = points[i];
            const Point& b = points[j];
            terms.add(a.catalog + b.catalog, coordinatesOf(job, a, b), a.weight * b.weight);
        }
    }
    return terms.frame(catalogs.size() > 1);
}

Frame bruteForce(const TripletsJob& job, const Catalogs& catalogs, int withoutRegion)
{
    const std::vector<Point> points = pointsOf(catalogs, withoutRegion);
    const double reach = 1.001 * job.binning().reach();
    Terms terms(job.axes(), {"DDD", "DDR", "DRR", "RRR"});
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Point& a = points[i];
            const Point& b = points[j];
            const Vec3d ab = stepBetween(job, a, b);
            for (std::size_t k = 0; k < j && lengthOf(ab) < reach; ++k) {
                const Point& c = points[k];
                const Vec3d bc = stepBetween(job, b, c);
                const Vec3d ca = stepBetween(job, c, a);
                if (job.box && lengthOf(ab + bc + ca) > std::ranges::min(*job.box) / 2) {
                    continue;
                }
                for (const auto& entry :
                     entriesOf(job.mode, {lengthOf(ab), lengthOf(bc), lengthOf(ca)})) {
                    terms.add(a.catalog + b.catalog + c.catalog, entry,
                              a.weight * b.weight * c.weight);
                }
            }
        }
    }
    return terms.frame(catalogs.size() > 1);
}

Frame bruteForce(const MultipolesJob& job, const Catalogs& catalogs)
{
    std::vector<Point> points = pointsOf(catalogs, -1);
    std::array<double, 2> totals{};
    for (const Point& point : points) {
        totals.at(point.catalog) += point.weight;
    }
    std::vector<Point> randoms;
    for (Point& point : points) {
        if (point.catalog == 1) {
            point.weight *= totals[0] / totals[1];
            randoms.push_back(point);
            point.weight = -point.weight;
        }
    }
    Frame frame;
    frame.put(randoms.empty() ? "multipoles/DDD" : "multipoles/NNN", legendreSums(job, points));
    if (!randoms.empty()) {
        frame.put("multipoles/RRR", legendreSums(job, randoms));
    }
    return frame;
}

} // namespace trigon::test
