#include "mpi/launch.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"
#include "tracking/trials.hpp"

#include <set>

namespace trigon::test {
namespace {

class SeedingRanksTest : public QObject {
    Q_OBJECT
private slots:
    void threeRanksGiveWhatOneDoes()
    {
        const Scratch folder;
        const std::string generated = "kind = 'seeding'\ngenerate = { events = 41, pileup = 6 }";
        const Frame shared = solveOnRanks(3, generated, folder.path());
        QCOMPARE(firstUnequal(shared, seeding(generated)), "");
        const std::vector<std::int64_t> ranks = integers(shared, "stats/rank");
        QCOMPARE(std::set(ranks.begin(), ranks.end()).size(), 3U);

        const std::string saved = "kind = 'seeding'\noutput = 'summary'\ndata.file = 'on-3.h5'";
        QCOMPARE(firstUnequal(shared, solveOnRanks(2, saved, folder.path())), "");
    }

    void ranksMayOutnumberEvents()
    {
        const Scratch folder;
        const std::string job = "kind = 'seeding'\ngenerate = { events = 1, pileup = 2 }";
        QCOMPARE(firstUnequal(solveOnRanks(3, job, folder.path()), seeding(job)), "");
    }
};

const bool registered = registerTest<SeedingRanksTest>();

} // namespace
} // namespace trigon::test

#include "seeding_ranks_test.moc"
