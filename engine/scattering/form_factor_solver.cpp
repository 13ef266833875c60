#include "core/memory.hpp"
#include "core/parallel_for.hpp"
#include "device/gpu_full.hpp"
#include "scattering/advice.hpp"
#include "scattering/form_factor_job.hpp"
#include "scattering/grid_interpolation.hpp"
#include "scattering/solvers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::scattering {
namespace {

constexpr double bytesPerValue = 2 * sizeof(double);
constexpr double largestSampledError = 5e-5;

Grid pointsOf(const QGrid& keys)
{
    const auto centres = [](const Axis& axis) {
        std::vector<double> values(axis.size());
        for (int bin = 0; bin < axis.size(); ++bin) {
            values[bin] = axis.centre(bin);
        }
        return values;
    };
    return {{centres(keys.qx), centres(keys.qy), centres(keys.qz)}, keys.qzImag};
}

Frame atList(const FormFactorJob& job, const Solid& solid, Workshop& workshop)
{
    const auto at = [&](std::int64_t i) {
        return WaveVector{toVector(job.q[i]), job.qImag.empty() ? Vec3d{} : toVector(job.qImag[i])};
    };
    Frame result;
    result.put("form_factor",
               {sumAtList(std::ssize(job.q), at, solid, workshop), {job.q.size(), 2}, "nm^3"});
    return result;
}

/// Interpolates where that pays, and sums directly after all if a sample disagrees.
Frame onGrid(const FormFactorJob& job, const Solid& solid, Workshop& workshop)
{
    const Grid grid = pointsOf(*job.grid);
    const GridInterpolation interpolation(grid, solid);
    Ranks& ranks = workshop.ranks();
    GridInterpolation::Outcome outcome;
    bool direct = !ranks.agree(job.evaluation == Evaluation::Auto && interpolation.pays()).flag();
    if (!direct) {
        outcome = interpolation.compute(workshop);
        direct = ranks.agree(outcome.sampledError > largestSampledError).flag();
        if (direct) {
            workshop.log(fmt::format("Interpolation was off by {:.1e} at a sampled point, so the "
                                     "grid is summed directly.",
                                     outcome.sampledError));
            workshop.context().sink().phase("Summing the form factor");
            outcome = {};
        }
    }
    if (direct) {
        outcome.values = sumOnGrid(grid, solid, workshop);
    }
    Frame result;
    if (ranks.leads()) {
        const auto& [qx, qy, qz] = grid.axes;
        result.put("form_factor",
                   {std::move(outcome.values), {qz.size(), qy.size(), qx.size(), 2}, "nm^3"});
        result.put("qx", Array(qx, "1/nm"));
        result.put("qy", Array(qy, "1/nm"));
        result.put("qz", Array(qz, "1/nm"));
        result.attributes.set("evaluation", direct ? "direct" : "band-limited");
        result.attributes.set("sampled_error", outcome.sampledError);
    }
    return result;
}

double pointCount(const FormFactorJob& job)
{
    return job.grid ? 1.0 * job.grid->qx.size() * job.grid->qy.size() * job.grid->qz.size()
                    : static_cast<double>(job.q.size());
}

double largestQ(const FormFactorJob& job)
{
    const auto reach = [](const Axis& axis) {
        return std::max(-axis.centre(0), axis.centre(axis.size() - 1));
    };
    double largest =
        job.grid ? length({reach(job.grid->qx), reach(job.grid->qy), reach(job.grid->qz)}) : 0;
    for (const auto& q : job.q) {
        largest = std::max(largest, length(toVector(q)));
    }
    return largest;
}

Frame compute(const FormFactorJob& job, Context& context)
{
    Workshop workshop(context);
    const Solid solid = workshop.whole(job.shape, job.method, job.placement());
    adviseOnCoarseness(solid, largestQ(job), workshop);

    context.sink().phase("Summing the form factor");
    Frame result = job.grid ? onGrid(job, solid, workshop) : atList(job, solid, workshop);
    result.put("volume", Array::scalar(solid.volume(), "nm^3"));
    return result;
}

void solve(const Job& given, Context& context)
{
    const auto job = given.read<FormFactorJob>();
    requireMemory(bytesPerValue * pointCount(job), "This grid", "Use fewer points.");
    try {
        context.write(compute(job, context));
    } catch (const GpuFull& full) {
        throw full.withCure("Give shape.file a coarser mesh, or run it on the CPU.");
    }
}

Estimate estimate(const Job& given, Context& context)
{
    const auto job = given.read<FormFactorJob>();
    Workshop workshop(context);
    const Solid solid = workshop.whole(job.shape, job.method, job.placement());
    double seconds = pointCount(job) * solid.body->secondsPerValue();
    if (job.grid && job.evaluation == Evaluation::Auto) {
        const Grid grid = pointsOf(*job.grid);
        const GridInterpolation interpolation(grid, solid);
        seconds = interpolation.pays() ? interpolation.seconds() : seconds;
    }
    seconds /= threadCount();
    const double bytes = bytesPerValue * pointCount(job);
    return {seconds / 3, 2 * seconds, bytes + 2 * static_cast<double>(solid.bytes()), bytes};
}

} // namespace

const Solver& formFactorSolver()
{
    static const Solver solver{&formFactorKind(), solve, estimate, {}, true};
    return solver;
}

} // namespace trigon::scattering
