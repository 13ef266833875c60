#include "histogram/counter.hpp"
#include "histogram/lab/reduced_q.hpp"
#include "histogram/solvers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace trigon::histogram {
namespace {

/// The triangles' coordinates in one parameterisation.
struct CoordinateColumns {
    std::array<std::vector<double>, 3> values;

    [[nodiscard]] std::size_t bytes() const { return 3 * sizeof(double) * values[0].size(); }
};

/// Keeps each step in the cache, so that a slider costs only the binning that it changes.
class Lab {
public:
    Lab(const TriangleSource& source, Context& context)
        : context_(&context), key_(fmt::format("{} triangles, {} thick, seed {}", source.count,
                                               source.thickness, source.seed)),
          set_(context.cache().obtain<TriangleSet>(
              key_, [&] { return makeTriangles(source, context.sink()); }))
    {
    }

    [[nodiscard]] std::int64_t triangles() const { return std::ssize(set_->triangles); }

    Frame binned(const ShapeBins& bins)
    {
        const std::string key =
            fmt::format("{}, {} {} {} {}", key_, choiceName(bins.parameterisation), bins.count,
                        bins.offset, bins.spacing);
        return *context_->cache().obtain<Frame>(
            key, [&] { return measure(bins.parameterisation, bins.axes()); });
    }

    Frame resolution()
    {
        return *context_->cache().obtain<Frame>(key_ + ", resolution", [&] { return sweep(); });
    }

private:
    const CoordinateColumns& columnsFor(Parameterisation way)
    {
        std::shared_ptr<const CoordinateColumns>& kept = columns_[way];
        if (!kept) {
            kept = context_->cache().obtain<CoordinateColumns>(key_ + choiceName(way), [&] {
                CoordinateColumns columns;
                for (const Triangle& triangle : set_->triangles) {
                    for (std::size_t axis = 0; const double value : coordinatesOf(way, triangle)) {
                        columns.values.at(axis++).push_back(value);
                    }
                }
                return columns;
            });
        }
        return *kept;
    }

    Frame count(Parameterisation way, const CellGrid& grid)
    {
        const auto& [x, y, z] = columnsFor(way).values;
        const Rows rows{triangles(), {x.data(), y.data(), z.data()}};
        const std::unique_ptr<RowCounter> counter = makeCounter(grid, rows, {}, *context_);
        counter->add(0, rows.count);
        Histogram total(grid.places(), false);
        counter->emptyInto(total);
        return grid.unpack(total);
    }

    Frame measure(Parameterisation way, const std::vector<Axis>& axes)
    {
        context_->sink().throwIfCancelled();
        const CellGrid grid(axes, false);
        const Array counts = count(way, grid).at("counts");
        std::vector<float> q;
        std::vector<float> errors;
        const std::span<const std::int64_t> numbers = counts.values<std::int64_t>();
        for (const Expectation& bin : expectations(*set_, way, axes)) {
            const auto number = static_cast<double>(numbers[q.size()]);
            q.push_back(static_cast<float>(bin.q(number)));
            errors.push_back(static_cast<float>(bin.error(number)));
        }

        Frame frame;
        const std::array units{"Mpc/h", way == Parameterisation::Sides ? "Mpc/h" : "",
                               way == Parameterisation::Sides   ? "Mpc/h"
                               : way == Parameterisation::Angle ? "deg"
                                                                : ""};
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            frame.put(fmt::format("edges_{}", axis), Array(axes[axis].edges(), units.at(axis)));
        }
        frame.put("counts", counts);
        frame.put("noise", Array::scalar(medianOfFinite(errors)));
        frame.put("Q", {std::move(q), counts.shape(), ""});
        frame.put("Q_error", {std::move(errors), counts.shape(), ""});
        frame.put("bytes",
                  Array::scalar<std::int64_t>(sharedBytesFor(grid.places(), false), "bytes"));
        return frame;
    }

    static double medianOfFinite(std::vector<float> values)
    {
        std::erase_if(values, [](float value) { return !std::isfinite(value); });
        const auto middle = values.begin() + std::ssize(values) / 2;
        std::ranges::nth_element(values, middle);
        return values.empty() ? NAN : *middle;
    }

    /// How far the ends of Q(θ) stand above its middle, for all s and q together.
    double depthOfU(int angleBins)
    {
        std::vector<Axis> axes = ShapeBins{.count = 1}.axes();
        axes[2] = ShapeBins{.count = angleBins}.axes()[2];
        const Array q = measure(Parameterisation::Angle, axes).at("Q");
        return (q.at(0) + q.at(angleBins - 1) - q.at(angleBins / 2) - q.at((angleBins - 1) / 2)) /
               2;
    }

    /// What even bins in s, q and θ gain and lose as their number grows.
    Frame sweep()
    {
        context_->sink().phase("Trying each resolution");
        const std::vector<std::int64_t> counts{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, mostBinsPerAxis};
        std::map<std::string, std::vector<double>> curves;
        for (const std::int64_t count : counts) {
            const ShapeBins bins{.count = static_cast<int>(count)};
            const Frame frame = measure(bins.parameterisation, bins.axes());
            curves["noise"].push_back(frame.at("noise").at(0));
            curves["bytes"].push_back(frame.at("bytes").at(0));
            curves["depth"].push_back(depthOfU(bins.count));
        }
        Frame frame;
        frame.put("count", Array(counts));
        for (auto& [name, curve] : curves) {
            frame.put(name, Array(std::move(curve), name == "bytes" ? "bytes" : ""));
        }
        return frame;
    }

    Context* context_;
    std::string key_;
    std::shared_ptr<const TriangleSet> set_;
    std::map<Parameterisation, std::shared_ptr<const CoordinateColumns>> columns_;
};

void solve(const Job& job, Context& context)
{
    const auto keys = job.read<BinningsJob>();
    Lab lab(keys.triangles, context);
    Frame result;
    result.put("triangles", Array::scalar(lab.triangles()));
    result.merge(lab.binned(keys.left), "left");
    result.merge(lab.binned(keys.right), "right");
    result.merge(lab.resolution(), "resolution");
    if (context.device() == Device::Cuda) {
        result.put("shared_bytes", Array::scalar<std::int64_t>(gpu().sharedBytesPerBlock, "bytes"));
        result.attributes.set("gpu", gpu().name);
    }
    context.write(result);
}

Estimate estimate(const Job& job, Context& /*context*/)
{
    const auto keys = job.read<BinningsJob>();
    const double seconds = 0.2 + 4e-7 * keys.triangles.count;
    const double bins = std::pow(keys.left.count, 3) + std::pow(keys.right.count, 3);
    return {seconds / 2, 2 * seconds, 3e7 + 100.0 * keys.triangles.count, 2e4 + 16 * bins};
}

} // namespace

const Solver& binningsSolver()
{
    static const Solver solver{&binningsKind(), solve, estimate};
    return solver;
}

} // namespace trigon::histogram
