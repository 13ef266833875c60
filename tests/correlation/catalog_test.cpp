#include "core/toml.hpp"
#include "correlation/catalog_loader.hpp"
#include "correlation/comoving_distance.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <omp.h>

namespace trigon::test {
namespace {

using correlation::Catalog;
using correlation::CatalogSpace;

constexpr double hubbleDistance = 2997.92458;
const CatalogSpace sky{.omegaM = 1};
const CatalogSpace cube{.box = Vec3d{200, 200, 200}};

bool near(Vec3d a, Vec3d b)
{
    return dot(a - b, a - b) <= 1e-24 * dot(b, b);
}

/// The number of points in each of 10 x 10 x 10 cells of `cube`.
std::vector<int> countInCells(const Catalog& catalog)
{
    std::vector<int> counts(1000);
    for (const auto& [x, y, z] : catalog.positions) {
        ++counts.at(100 * static_cast<int>(x / 20) + 10 * static_cast<int>(y / 20) +
                    static_cast<int>(z / 20));
    }
    return counts;
}

class CatalogTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Cache noCache_;

    std::shared_ptr<const Catalog> load(std::string_view toml, const CatalogSpace& space,
                                        Cache& cache)
    {
        const auto& schema = schemaOf<correlation::CatalogSource>();
        Sink sink;
        ResultStore store;
        Context context(Device::Cpu, sink, cache, store);
        return loadCatalog(schema.read(complete(schema.field(), parseToml(toml)), scratch_.path()),
                           space, context);
    }

    Catalog generate(std::string_view toml, const CatalogSpace& space = cube)
    {
        return *load(toml, space, noCache_);
    }

    Catalog read(std::string_view content, const CatalogSpace& space = {},
                 const std::string& keys = "")
    {
        scratch_.write("g.csv", content);
        return *load("file = 'g.csv'\n" + keys, space, noCache_);
    }

private slots:
    void distancesMatchClosedFormsAndSimpson()
    {
        const correlation::ComovingDistance matter(1);
        const correlation::ComovingDistance vacuum(0);
        const correlation::ComovingDistance mixed(0.31);
        QVERIFY(mixed(0) == 0);
        for (const double z : {1e-9, 1e-4, 0.013, 0.57, 3.0, 20.0}) {
            const double closed = -2 * hubbleDistance * std::expm1(-std::log1p(z) / 2);
            QVERIFY(std::abs(matter(z) / closed - 1) < 1e-13);
            QVERIFY(std::abs(vacuum(z) / (hubbleDistance * z) - 1) < 1e-13);
            constexpr int steps = 100'000;
            long double sum = 0;
            for (int i = 0; i <= steps; ++i) {
                const double weight = i == 0 || i == steps ? 1 : 2 + 2 * (i % 2);
                sum += weight / std::sqrt(0.31 * std::pow(1 + z * i / steps, 3) + 0.69);
            }
            QVERIFY(std::abs(mixed(z) / (hubbleDistance * sum * z / steps / 3) - 1) < 1e-13);
        }
    }

    void skyCoordinates()
    {
        const Vec3d direction{0, -std::sqrt(0.75), 0.5};
        const Vec3d atThree = hubbleDistance * direction;
        QVERIFY(near(read("Z,DEC,RA\n3,30,630\n", sky).positions[0], atThree));
        QVERIFY(near(read("ra dec cz\n-90 30 899377.374\n", sky).positions[0], atThree));
        QVERIFY(near(read("ra dec distance\n270 30 7\n").positions[0], 7.0 * direction));
        QVERIFY(near(read("16200 1800\n", {.angular = true}, "angle_unit = 'arcmin'").positions[0],
                     direction));
        QVERIFY(near(read("x y z\n0 3 4\n", {.angular = true}).positions[0], {0, 0.6, 0.8}));
        QCOMPARE(read("ra dec redshift\n0 0 0.5\n", sky).redshifts[0], 0.5F);
    }

    void rolesComeFromJobHeaderOrPosition()
    {
        const BulkVector<Vec3d> point{{1, 2, 3}};
        QVERIFY(read("1 2 3 4\n").positions == point);
        QVERIFY(read("a b c d\n1 2 3 4\n").weights.empty());
        QVERIFY(read("a b c\n3 2 1\n", {}, "columns = ['c', 1, 'A']").positions == point);
        const Catalog named = read("id,Z,Y,X,Weight,region\n9,3,2,1,-0.5,4\n");
        QVERIFY(named.positions == point && named.weights[0] == -0.5 && named.regions[0] == 4);
        QCOMPARE(
            read("1 2 3 4\n", {}, "columns = { x = 0, y = 1, z = 2, weight = [2, 3] }").weights[0],
            12);
        QVERIFY(read("POS[0] POS[1] POS[2]\n1 2 3\n", {}, "columns = 'pos'").positions == point);
        QCOMPARE(read("x,y,z\n").size(), 0U);
    }

    void positionsAreWrapped()
    {
        QVERIFY(read("-1 20 61\n-1e-30 -40 5\n", {.box = Vec3d{10, 20, 30}}).positions ==
                (BulkVector<Vec3d>{{9, 0, 1}, {0, 0, 5}}));
    }

    void badValuesAreRefused()
    {
        TRIGON_VERIFY_REFUSED("g.csv:3: column \"y\" is nan", read("x,y,z\n1,2,3\n1,nan,3\n"));
        TRIGON_VERIFY_REFUSED("swapped", read("ra,dec,z\n10,137.2,1\n", sky));
        TRIGON_VERIFY_REFUSED("g.csv:2: column \"z\" is -0.1, a negative redshift",
                              read("ra,dec,z\n10,20,-0.1\n", sky));
        QCOMPARE(read("ra,dec,z\n10,20,-0.1\n", sky, "cuts = [{ column = 'z', min = 0 }]").size(),
                 0U);
    }

    void badRolesAreRefused()
    {
        TRIGON_VERIFY_REFUSED("cosmology.omega_m:", read("ra,dec,z\n1,2,3\n"));
        TRIGON_VERIFY_REFUSED("box:", read("ra,dec,distance\n1,2,3\n", cube));
        TRIGON_VERIFY_REFUSED("need one of", read("ra,dec,speed\n1,2,3\n", sky));
        TRIGON_VERIFY_REFUSED("do not say", read("id,x,y\n1,2,3\n"));
        TRIGON_VERIFY_REFUSED("only 2 columns", read("1 2\n"));
        TRIGON_VERIFY_REFUSED("columns.wieght", read("1 2 3\n", {}, "columns = { wieght = 0 }"));
        TRIGON_VERIFY_REFUSED("either", read("1 2 3\n", {}, "columns = { x = 0, y = 1, ra = 2 }"));
    }

    void badSourcesAreRefused()
    {
        TRIGON_VERIFY_REFUSED("count:", read("1 2 3\n", cube, "count = 5"));
        TRIGON_VERIFY_REFUSED("file:", generate("seed = 5"));
        TRIGON_VERIFY_REFUSED("box:", generate("count = 5", {}));
        TRIGON_VERIFY_REFUSED("of memory", generate("count = 1e12"));
    }

    void cacheFollowsFileAndKeys()
    {
        Cache cache(1e6);
        scratch_.write("g.csv", "1 2 3\n");
        const auto first = load("file = 'g.csv'", {}, cache);
        QVERIFY(load("file = 'g.csv'", {}, cache) == first);
        QVERIFY(load("file = 'g.csv'\ncolumns = [2, 1, 0]", {}, cache)->identity !=
                first->identity);
        scratch_.write("g.csv", "1 2 3\n4 5 6\n");
        QCOMPARE(load("file = 'g.csv'", {}, cache)->size(), 2U);
    }

    void uniformPointsArePoissonian()
    {
        double chiSquare = 0;
        for (const int count : countInCells(generate("count = 30000"))) {
            chiSquare += (count - 30.0) * (count - 30.0) / 30;
        }
        QVERIFY(std::abs(chiSquare - 999) < 4 * std::sqrt(2 * 999.0));
        QVERIFY(generate("count = 9\nseed = 2").positions != generate("count = 9").positions);
    }

    void webHasVoidsAndKnotsOnAnyThreadCount()
    {
        const std::string keys = "generate = 'cosmic_web'\ncount = 30000";
        const int threads = omp_get_max_threads();
        omp_set_num_threads(3);
        const Catalog web = generate(keys);
        omp_set_num_threads(1);
        const bool same = generate(keys).positions == web.positions;
        omp_set_num_threads(threads);
        QVERIFY(same);
        // Uniform points, at 30 a cell, would leave no cell under 8 or over 90.
        const std::vector<int> counts = countInCells(web);
        QVERIFY(std::ranges::count_if(counts, [](int count) { return count < 8; }) > 100);
        QVERIFY(std::ranges::max(counts) > 150);
    }
};

const bool registered = registerTest<CatalogTest>();

} // namespace
} // namespace trigon::test

#include "catalog_test.moc"
