#include "core/random.hpp"
#include "spatial/kd_tree.hpp"
#include "spatial/space.hpp"
#include "support/registry.hpp"

#include <QTest>

namespace trigon::test {
namespace {

std::vector<Vec3d> pointsIn(Vec3d box, int count, Random& random)
{
    std::vector<Vec3d> points(count);
    std::ranges::generate(points, [&] {
        return Vec3d{random.uniform(0, box.x), std::floor(random.uniform(0, box.y)),
                     random.uniform(0, box.z)};
    });
    return points;
}

class KdTreeTest : public QObject {
    Q_OBJECT
private slots:
    void walksFindWhatASearchOfAllFinds()
    {
        const Vec3d box{10, 4, 7};
        Random random(1);
        for (const int count : {0, 1, 8, 9, 64, 65, 1000}) {
            const std::vector<Vec3d> points = pointsIn(box, count, random);
            const KdTree tree(points, 8, Sink());
            const TreeView view = tree.view();
            const Space space{count % 2 == 0 ? box : Vec3d{}};
            for (const Vec3d centre : pointsIn(box, 20, random)) {
                const auto near = [&](Vec3d point) {
                    return space.squaredDistance(centre, point) < 4;
                };
                const auto wanted = [&](const Bounds& node) {
                    const Vec3d gap = space.gap({centre, centre}, node);
                    return dot(gap, gap) < 4;
                };
                std::int64_t found = 0;
                view.walk(wanted, [&](std::int64_t leaf) {
                    found += std::count_if(view.points + view.first(0, leaf),
                                           view.points + view.last(0, leaf), near);
                });
                QCOMPARE(found, std::ranges::count_if(points, near));
            }
            QVERIFY(std::ranges::equal(tree.reordered(points), std::span(view.points, count)));
        }
    }

    void siblingsDoNotOverlap()
    {
        Random random(2);
        const KdTree tree(pointsIn({9, 1, 1}, 5000, random), 16, Sink());
        const TreeView view = tree.view();
        for (int height = 0; height < view.rootHeight; ++height) {
            for (std::int64_t node = 0; node + 1 < view.nodes(height); node += 2) {
                const int axis = view.boundsOf(height + 1, node / 2).widestAxis();
                QCOMPARE_LE(view.boundsOf(height, node).high[axis],
                            view.boundsOf(height, node + 1).low[axis]);
            }
        }
    }

    void equalPointsKeepTheTreeShallow()
    {
        const KdTree tree(std::vector<Vec3d>(100'000, {1, 2, 3}), 32, Sink());
        QCOMPARE(tree.view().rootHeight, 12);
    }
};

const bool registered = registerTest<KdTreeTest>();

} // namespace
} // namespace trigon::test

#include "kd_tree_test.moc"
