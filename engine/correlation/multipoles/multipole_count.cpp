#include "correlation/multipoles/multipole_count.hpp"

#include "correlation/counting/group.hpp"
#include "correlation/multipoles/harmonic_sums.hpp"

namespace trigon::correlation::multipoles {
namespace {

class CpuSummer : public Counter {
public:
    CpuSummer(const Pass& pass, const Rule& rule, const Sink& sink)
        : members_(pass.members), rule_(rule), groups_(pass, sink), centres_(centresOf(pass)),
          sums_(pass.shape.cells(), true)
    {
    }

    [[nodiscard]] std::string name() const override { return "harmonic sums on the CPU"; }
    [[nodiscard]] std::int64_t items() const override { return centres_.size(); }
    [[nodiscard]] std::int64_t granule() const override { return sums_.threads(); }

    void process(std::int64_t first, std::int64_t last) override
    {
        const std::vector<Scatter::Item> batch = centres_.batch(first, last);
#pragma omp parallel num_threads(sums_.threads())
        {
            std::vector<Shell> shells(rule_.rows());
            std::vector<double> table(rule_.tableSize());
#pragma omp for schedule(dynamic)
            for (const Scatter::Item& centre : batch) {
                gather(groups_[centre.group].tree.points[centre.index], shells);
                addCentre(centre, shells, table.data());
            }
        }
    }

    void addTo(Histogram& tally) const override { tally += sums_.total(); }

private:
    void gather(Vec3d centre, std::vector<Shell>& shells) const
    {
        for (Shell& shell : shells) {
            for (std::vector<double>* column : {&shell.x, &shell.y, &shell.z, &shell.weights}) {
                column->clear();
            }
        }
        for (int group = 0; group < std::ssize(members_); ++group) {
            const TreeView& tree = groups_[group].tree;
            const auto addLeaf = [&](std::int64_t leaf) {
                for (std::int64_t i = tree.first(0, leaf); i < tree.last(0, leaf); ++i) {
                    if (const int row = rule_.rowOf(centre, tree.points[i], members_[group].role);
                        row >= 0) {
                        const Vec3d step = rule_.space.separation(centre, tree.points[i]);
                        shells[row].x.push_back(step.x);
                        shells[row].y.push_back(step.y);
                        shells[row].z.push_back(step.z);
                        shells[row].weights.push_back(groups_[group].weight(i));
                    }
                }
            };
            tree.walk([&](const Bounds& node) { return rule_.reaches(centre, node); }, addLeaf);
        }
    }

    void addCentre(Scatter::Item centre, const std::vector<Shell>& shells, double* table)
    {
        for (int row = 0; row < rule_.rows(); ++row) {
            sumHarmonics(rule_, shells[row], table + row * rule_.moments());
        }
        for (int entry = 0; rule_.randoms && entry < rule_.tableSize() / 2; ++entry) {
            rule_.subtractRandoms(table, entry);
        }
        std::vector<double>& sums = sums_.mine().sums;
        const double weight = groups_[centre.group].weight(centre.index);
        for (int entry = 0; entry < rule_.termCells(); ++entry) {
            rule_.addCentre(table, entry, weight, members_[centre.group].role,
                            [&](int cell, double amount) { sums[cell] += amount; });
        }
    }

    std::vector<Member> members_;
    Rule rule_;
    HostGroups groups_;
    Scatter centres_;
    ThreadHistograms sums_;
};

} // namespace

Scatter centresOf(const Pass& pass)
{
    std::vector<std::int64_t> sizes = groupSizes(pass);
    for (std::size_t group = 0; group < sizes.size(); ++group) {
        sizes[group] *= pass.members[group].inside ? 1 : 0;
    }
    return Scatter(sizes);
}

std::unique_ptr<Counter> sumOnCpu(const Pass& pass, const Rule& rule, const Sink& sink)
{
    return std::make_unique<CpuSummer>(pass, rule, sink);
}

} // namespace trigon::correlation::multipoles
