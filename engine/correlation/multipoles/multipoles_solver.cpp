#include "correlation/multipoles/multipoles_solver.hpp"

#include "core/ranks.hpp"
#include "correlation/catalog_view.hpp"
#include "correlation/counting/trial.hpp"
#include "correlation/estimators/edge_correction.hpp"
#include "correlation/multipoles/multipole_count.hpp"
#include "correlation/questions.hpp"
#include "correlation/solvers.hpp"
#include "device/gpu.hpp"

#include <numeric>

namespace trigon::correlation {
namespace {

double totalWeight(const Catalog& catalog)
{
    return catalog.weights.empty() ? static_cast<double>(catalog.size())
                                   : static_cast<double>(std::accumulate(
                                         catalog.weights.begin(), catalog.weights.end(), 0.0L));
}

std::shared_ptr<const Catalog> withTotalWeight(const Catalog& catalog, double total)
{
    const double own = totalWeight(catalog);
    auto scaled = std::make_shared<Catalog>(catalog.positions, catalog.weights);
    scaled->weights.resize(catalog.size(), 1);
    for (double& weight : scaled->weights) {
        weight *= own == 0 ? 0 : total / own;
    }
    return scaled;
}

/// The passes of a job, and the meaning of their tally.
class Plan {
public:
    Plan(const MultipolesJob& job, Device device)
        : squares_(KernelAxis(job.bins.r, 0, Bounds::endless).squared()), bins_(job.bins.r.size()),
          rule_{{job.period().value_or(Vec3d{})},
                squares_.view(),
                job.ellMax + 1,
                job.randoms.has_value()},
          device_(device)
    {
    }
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;
    ~Plan() = default;

    [[nodiscard]] PassSeries series(const Sample& sample) const
    {
        const TallyShape shape{0, rule_.randoms ? 2 : 1,
                               static_cast<std::size_t>(rule_.termCells()), true};
        const auto makePass = [&sample, shape, reach = std::sqrt(squares_.max())](int subset) {
            Pass pass{.space = sample.space(), .shape = shape};
            addGroups(pass, sample[Role::Data], Role::Data, sample.slab(), reach, true);
            if (sample[Role::Randoms]) {
                addGroups(pass,
                          withTotalWeight(*sample.subset(Role::Randoms, subset),
                                          totalWeight(*sample[Role::Data])),
                          Role::Randoms, sample.slab(), reach, true);
            }
            return pass;
        };
        const auto makeCounter = [this](const Pass& pass, const Sink& sink) {
            if constexpr (withCuda) {
                if (device_ == Device::Cuda) {
                    return multipoles::sumOnGpu(pass, rule_);
                }
            }
            return multipoles::sumOnCpu(pass, rule_, sink);
        };
        return {"multipoles", shape, std::vector(shape.terms, sample.subsets()), makePass,
                makeCounter};
    }

    /// The mean over the `passes`, with both halves of each symmetric matrix.
    [[nodiscard]] Frame sums(const Tally& tally, int passes) const
    {
        const std::vector<std::string> names = rule_.randoms
                                                   ? std::vector<std::string>{"NNN", "RRR"}
                                                   : std::vector<std::string>{"DDD"};
        const auto orders = static_cast<std::size_t>(rule_.orders);
        const int live = squares_.bins();
        Frame frame;
        for (std::size_t term = 0; term < names.size(); ++term) {
            const double share = tally.shares.empty() ? 1 : tally.shares[term];
            std::vector<double> whole(orders * bins_ * bins_);
            for (int entry = 0; entry < rule_.termCells(); ++entry) {
                const std::size_t b = squares_.firstBin() + entry % live;
                const std::size_t a = squares_.firstBin() + entry / live % live;
                const std::size_t plane = entry / live / live * bins_;
                if (a <= b) {
                    whole[(plane + a) * bins_ + b] = whole[(plane + b) * bins_ + a] =
                        tally.histogram.sums[term * rule_.termCells() + entry] / (share * passes);
                }
            }
            frame.put("multipoles/" + names[term], {std::move(whole), {orders, bins_, bins_}, ""});
            if (!tally.shares.empty()) {
                frame.put("share/" + names[term], Array::scalar(share));
            }
        }
        return frame;
    }

private:
    KernelAxis squares_;
    std::size_t bins_;
    multipoles::Rule rule_;
    Device device_;
};

void solve(const Job& accepted, Context& context)
{
    const MultipolesJob job = readMultipoles(accepted);
    const Sample sample(job, 0, context);
    checkSample(sample, context.sink());
    const Plan plan(job, context.device());
    const auto picture = [&](const Tally& tally) {
        Frame frame = plan.sums(tally, sample.subsets());
        completeMultipoles(job, frame);
        return frame;
    };
    const Tally tally = PassRunner(job, context).run(plan.series(sample), picture);
    if (context.ranks().leads()) {
        context.write(picture(tally));
    }
}

Estimate estimate(const Job& accepted, Context& context)
{
    const MultipolesJob job = readMultipoles(accepted);
    const Plan plan(job, context.device());
    return estimateSeries(
        Sample(job, 0, context), 2, [&](const Sample& sample) { return plan.series(sample); },
        context);
}

Frame showCatalogs(const Job& accepted, const Value& arguments, Context& context)
{
    return viewCatalogs(Sample(readMultipoles(accepted), 0, context), arguments);
}

} // namespace

void completeMultipoles(const MultipolesJob& job, Frame& sums)
{
    addEdges(sums, {{"r", Unit::MpcOverH, job.bins.r}});
    if (job.randoms && !job.part) {
        sums.put("zeta_ell", correctEdges(sums.at("multipoles/NNN"), sums.at("multipoles/RRR")));
    }
}

const Solver& multipolesSolver()
{
    static const Solver solver{&multipolesKind(),
                               solve,
                               estimate,
                               {{std::string(questions::catalog), showCatalogs},
                                {std::string(selectQuestion), selectInCatalog}},
                               true};
    return solver;
}

} // namespace trigon::correlation
