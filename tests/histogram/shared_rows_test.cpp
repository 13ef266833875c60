#include "core/random.hpp"
#include "mpi/launch.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

#include <fmt/format.h>

namespace trigon::test {
namespace {

class SharedRowsTest : public QObject {
    Q_OBJECT
private slots:
    void threeRanksCountWhatOneDoes()
    {
        Scratch folder;
        Random random(5);
        std::string table = "x,y,w\nnan,0,1\n";
        for (int row = 0; row < 400'000; ++row) {
            table += fmt::format("{:.3f},{},{:.2f}\n", random.normal(), random.below(10),
                                 random.uniform(-1, 2));
        }
        folder.write("rows.csv", table);
        const auto* job = "kind = 'histogram'\ndata.file = 'rows.csv'\nweight = 'w'\n"
                          "cuts = [{ column = 'y', max = 9 }]\n"
                          "axes = [{ min = -3, max = 3, count = 6000 }, { edges = [1, 2, 4, 8] }]";
        Frame shared = solveOnRanks(3, job, folder.path());
        Frame alone = solveOnRanks(1, job, folder.path());
        QVERIFY(shared.attributes["hardware"].text().starts_with("3 ranks"));
        QCOMPARE(shared.at("n_rows").at(0), 400'001);
        for (Frame* result : {&shared, &alone}) {
            result->arrays.erase("stats/rows_per_second");
        }
        QCOMPARE(difference(shared, alone, 1e-11), QString());
    }
};

const bool registered = registerTest<SharedRowsTest>();

} // namespace
} // namespace trigon::test

#include "shared_rows_test.moc"
