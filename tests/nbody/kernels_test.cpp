#include "core/random.hpp"
#include "nbody/clouds.hpp"
#include "nbody/compute/deposit_steps.hpp"
#include "nbody/compute/tree.hpp"
#include "nbody/gravity/node_kernel.hpp"
#include "nbody/gravity/pair_kernel.hpp"
#include "support/registry.hpp"

#include <QTest>
#include <hwy/targets.h>

#include <algorithm>
#include <set>

namespace trigon::test {
namespace {

using namespace nbody;

template <int Order>
bool depositsAgree(const std::vector<Body>& bodies, int side)
{
    const auto row = static_cast<std::size_t>(side);
    std::vector<std::uint64_t> byBodies(row * row * row);
    std::vector<std::uint64_t> bySheets = byBodies;
    const auto onto = [&](std::vector<std::uint64_t>& mesh) {
        return Deposit{
            bodies.data(), bodies.size(), {mesh.data(), {side, {}, row * row, row}}, 1U << 31U};
    };
    const Sink sink;
    const Executor executor(Device::Cpu, sink);
    executor.forEachOnCpu(bodies.size(), step::DepositBody<Order>{onto(byBodies), true});
    const step::DepositSheet<Order> sheets{onto(bySheets)};
    executor.forEachOnCpu(sheets.indices(), sheets);
    return byBodies == bySheets && byBodies.front() > 0;
}

class GravityKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void everyVectorWidthMatchesTheScalarFormula()
    {
        constexpr float unitsPerTick = 1e-7F;
        const PairLaw law{unitsPerTick, 2, {0.25F, 2}, true};
        const Point centre{5, 0xFFFFFFF0U, 1U << 31U};
        Random random(3);
        const auto scattered = [&](double width) {
            return moved(centre, (width / unitsPerTick) *
                                     Vec3d{random.normal(), random.normal(), random.normal()});
        };
        SourceList sources;
        for (; sources.size < 203; ++sources.size) {
            sources.bodies.at(sources.size) = {scattered(1), 2};
        }
        std::vector<Target> untouched;
        std::vector<Vec3d> forces;
        std::vector<double> depths;
        while (untouched.size() < 21) {
            const Point place = untouched.emplace_back(scattered(0.2)).position;
            Pull pull;
            for (const Body& body : std::span(sources.bodies).first(sources.size)) {
                addPair<true>(pull, unitsPerTick * separation<float>(place, body.position),
                              body.mass, law.softening);
            }
            forces.push_back(converted<double>(pull.force));
            depths.push_back(pull.depth);
        }
        for (const std::int64_t simd : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(simd);
            std::vector<Target> targets = untouched;
            addPairs(sources, targets, centre, law);
            for (std::size_t i = 0; i < targets.size(); ++i) {
                const Pull pull = targets[i].pull;
                QCOMPARE_LT(relativeError(std::vector{converted<double>(pull.force)}, {forces[i]}),
                            1e-5);
                QCOMPARE_LT(std::abs(pull.depth / depths[i] - 1), 1e-5);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    void theShortFormulaHoldsOutsideTheSpline()
    {
        for (const float r : {0.1F, 0.7F, 1.0F, 1.4F, 1.99F, 2.0F, 5.0F}) {
            Pull quick;
            Pull full;
            addDistantPair<true>(quick, {0, r, 0}, 3);
            addPair<true>(full, {0, r, 0}, 3, {0.0025F, 20});
            QCOMPARE_LT(std::abs(quick.force.y - full.force.y), 1e-5 * (1 + full.force.y));
            QCOMPARE_LT(std::abs(quick.depth - full.depth), 1e-5 * (1 + full.depth));
        }
    }

    void everyVectorWidthJudgesNodesByTheScalarRule()
    {
        const Cloud cloud = clumpyCloud(3000);
        const Sink sink;
        Executor executor(Device::Cpu, sink);
        Tree tree(cloud.size(), executor);
        tree.build({Device::Cpu, bodiesOf(cloud)});
        const TreeNodes view = tree.view();
        const OpeningRule rule{1e18F, 1e8F, 0.25F};
        const Region group({0, 0, 0}, {1U << 26U, 1U << 27U, 1U << 25U});
        std::set<std::int32_t> accepted;
        std::set<std::int32_t> leaves;
        for (std::vector pending{*view.root}; !pending.empty();) {
            const std::int32_t index = pending.back();
            pending.pop_back();
            const TreeNode& node = view.nodes[index];
            if (const Verdict verdict = rule.judge(node, group); verdict == Verdict::Accept) {
                accepted.insert(index);
            } else if (verdict == Verdict::Open && node.isLeaf()) {
                leaves.insert(index);
            } else if (verdict == Verdict::Open) {
                pending.insert(pending.end(), {node.left, node.right});
            }
        }
        QVERIFY(accepted.size() > 3 && leaves.size() > 20);
        Traversal found;
        for (const std::int64_t simd : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(simd);
            traverse(view, rule, group, found);
            QVERIFY(std::ranges::is_permutation(found.accepted.indices(), accepted));
            QVERIFY(std::ranges::is_permutation(found.openedLeaves.indices(), leaves));
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    void leavesAreTheLargestCellsThatFit()
    {
        Random random(4);
        for (const std::uint64_t range : {50U, 3000U, 1U << 30U}) { // the first has many equal keys
            std::vector<std::uint64_t> keys(1000);
            std::ranges::generate(keys, [&] { return random.below(range); });
            std::ranges::sort(keys);
            const KeySequence sequence{keys.data(), nullptr, keys.size()};
            for (std::size_t i = 1; i < keys.size(); ++i) {
                std::size_t inCell = 1;
                for (std::size_t j = 0; j < keys.size(); ++j) {
                    inCell += j != i && sequence.sharedBits(j, i) >= sequence.sharedBits(i - 1, i)
                                  ? 1
                                  : 0;
                }
                QCOMPARE(step::StartsLeaf{sequence}(i), inCell > leafCapacity);
                for (const std::size_t capacity : {1, 5, 64}) {
                    QCOMPARE((step::StartsCell{sequence, capacity, 0}(i)), inCell > capacity);
                }
            }
        }
    }

    void sheetsDepositTheSameGrainsAsBodies()
    {
        std::vector<Body> bodies = bodiesOf(clumpyCloud(500));
        std::ranges::sort(bodies, {}, [](const Body& body) { return body.position.x; });
        for (const int side : {2, 7}) {
            QVERIFY(depositsAgree<1>(bodies, side) && depositsAgree<2>(bodies, side));
            QVERIFY(depositsAgree<3>(bodies, side) && depositsAgree<4>(bodies, side));
        }
    }

    void potentialsAreTheIntegralsOfTheForces()
    {
        const auto slope = [](auto share, double r) {
            return (share(r - 1e-6) / (r - 1e-6) - share(r + 1e-6) / (r + 1e-6)) / 2e-6 * r * r;
        };
        for (const double u : {0.1, 0.4, 0.6, 0.99}) {
            QCOMPARE_LT(std::abs(slope(softenedPotentialShare<double>, u) - softenedForceShare(u)),
                        1e-8);
            QCOMPARE_LT(std::abs(slope(meshPotentialShare<double>, 2 * u) - meshForceShare(2 * u)),
                        1e-8);
        }
        QCOMPARE(meshForceShare(2.0), 1.0);
        QCOMPARE(meshPotentialShare(2.0), 1.0);
    }
};

const bool registered = registerTest<GravityKernelsTest>();

} // namespace
} // namespace trigon::test

#include "kernels_test.moc"
