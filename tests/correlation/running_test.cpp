#include "core/toml.hpp"
#include "correlation/counting/randoms_memo.hpp"
#include "correlation/counting/term_sums.hpp"
#include "correlation/merge.hpp"
#include "correlation/questions.hpp"
#include "correlation/scenes.hpp"
#include "correlation/solvers.hpp"
#include "correlation/triplets/triplet_binning.hpp"
#include "correlation/triplets/triplets_solver.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

#include <fmt/format.h>

namespace trigon::test {
namespace {

using namespace correlation;

constexpr std::string_view webJob = "mode = 'sqt'\nbox = 100\n"
                                    "bins.s.edges = [4, 6]\nbins.q.edges = [1, 2]\n"
                                    "bins.theta.edges = [0, 60, 120, 180]\n"
                                    "bins.xi_r = { min = 0, max = 18, count = 9 }\n";

std::string webJobWith(std::string_view keys)
{
    return fmt::format("{}{}", webJob, keys);
}

/// Keeps checkpoints, and stops the job after so many.
class FragileStore : public ResultStore {
public:
    explicit FragileStore(std::filesystem::path result) : result_(std::move(result)) {}

    [[nodiscard]] std::filesystem::path path() const override { return result_; }
    std::optional<Frame> loadCheckpoint() override { return checkpoint_; }
    void saveCheckpoint(const Frame& state) override
    {
        checkpoint_ = state;
        if (++saves_ % 5 == 0) {
            throw Cancelled();
        }
    }

private:
    std::filesystem::path result_;
    std::optional<Frame> checkpoint_;
    int saves_ = 0;
};

Frame inParts(const Solver& solver, const std::string& job, const std::vector<std::string>& parts)
{
    return mergeParts(parts,
                      [&](const std::string& part) {
                          const std::string toml = fmt::format("part = {}\n{}", part, job);
                          Frame result = solve(solver, toml);
                          result.merge({{},
                                        Value::Table{{"kind", solver.kind->name},
                                                     {"job", toml},
                                                     {"compute_seconds", 1.0}}});
                          return result;
                      })
        .result;
}

class RunningTest : public QObject {
    Q_OBJECT
private slots:
    void aQuarterOfTheWorkShowsTheAnswer()
    {
        const std::string toml = webJobWith("data = { generate = 'cosmic_web', count = 12000 }\n"
                                            "randoms = { count = 12000, seed = 2 }");
        Sink sink;
        Cache cache;
        ResultStore store;
        Context context(Device::Cpu, sink, cache, store);
        const TripletsJob job = readTriplets(tripletsKind().accept(parseToml(toml), {}));
        const Sample sample(job, 0, context);
        const Census census{"triangles", tripletTerms(true), shapeOf(job.axes())};
        const auto counter = countTripletsOnCpu(census.pass(sample, 0), job.binning(), sink);
        const std::int64_t quarter = counter->items() / 4;
        counter->process(0, quarter);
        Tally tally{Histogram(census.shape(sample).cells(), false),
                    std::vector(4, counter->share(0, quarter))};
        counter->addTo(tally.histogram);

        const Frame whole = solve(tripletsSolver(), toml);
        Frame early = whole;
        early.merge(TermSums(census, sample)(tally));
        completeTriplets(job, early);
        for (std::size_t i = 0; i < 3; ++i) {
            QCOMPARE_LT(early.at("counts/RRR").at(i), 0.3 * whole.at("counts/RRR").at(i));
            // 3,000 pivots of a web, whose densest knots hold most triangles, scatter by some 5%.
            for (const char* name : {"zeta", "Q_binned"}) {
                QCOMPARE_LT(std::abs(early.at(name).at(i) / whole.at(name).at(i) - 1), 0.15);
            }
        }
    }

    void resumingGivesTheSameResult()
    {
        const std::string toml =
            webJobWith("data = { generate = 'cosmic_web', count = 3000 }\nresume = true\n"
                       "checkpoint_minutes = 0\nrandoms = { count = 6000, seed = 2, split = 2 }");
        const Scratch folder;
        FragileStore store(folder / "result.h5");
        int interruptions = 0;
        for (Sink sink; store.inMemory().arrays.empty();) {
            Cache cache;
            Context context(Device::Cpu, sink, cache, store);
            try {
                tripletsSolver().solve(tripletsKind().accept(parseToml(toml), {}), context);
            } catch (const Cancelled&) {
                ++interruptions;
            }
        }
        QCOMPARE_GE(interruptions, 2);
        QCOMPARE(firstDifference(store.inMemory(), solve(tripletsSolver(), toml), 0), "");
    }

    void partsAddUpToTheWhole()
    {
        const std::string catalogs = "data = { generate = 'cosmic_web', count = 1500 }\nrandoms = "
                                     "{ count = 2000, seed = 2 }\n";
        const std::vector<std::string> thirds{"[2, 3]", "[0, 3]", "[1, 3]"};
        const std::string pairs = catalogs + "mode = 'r'\nbox = 100\nbins.r.edges = [0, 9, 50]\n";
        for (const auto& [solver, job] :
             {std::pair{&tripletsSolver(), webJobWith(catalogs + "jackknife = 4")},
              std::pair{&pairsSolver(), pairs},
              std::pair{&multipolesSolver(),
                        catalogs + "ell_max = 2\nbox = 100\nbins.r.edges = [2, 8, 14]"}}) {
            QCOMPARE(firstDifference(inParts(*solver, job, thirds), solve(*solver, job), 1e-9), "");
        }
        TRIGON_VERIFY_REFUSED("missing: 1", inParts(pairsSolver(), pairs, {"[0, 3]", "[2, 3]"}));
        TRIGON_VERIFY_REFUSED("Part 0 is repeated",
                              inParts(pairsSolver(), pairs, {"[0, 2]", "[0, 2]"}));
        TRIGON_VERIFY_REFUSED("another job",
                              inParts(pairsSolver(), pairs, {"[0, 2]", "[1, 2]\nslop = 1"}));
    }

    void splittingKeepsTheTermsWithOneRandom()
    {
        const std::string job =
            webJobWith("data = { generate = 'cosmic_web', count = 1000 }\nrandoms.count = 4000\n");
        const Frame whole = solve(tripletsSolver(), job);
        const Frame split = solve(tripletsSolver(), job + "randoms.split = 4");
        for (const char* name : {"counts/DDD", "counts/DDR", "norm/DDR", "counts/DR"}) {
            QVERIFY2(split.at(name).toDoubles() == whole.at(name).toDoubles(), name);
        }
        QCOMPARE(split.at("norm/RRR").at(0), 4 * (1000.0 * 999 * 998 / 6));
        QCOMPARE(split.at("norm/DRR").at(0), 4 * 1000 * (1000.0 * 999 / 2));
    }

    void randomsAreCountedOnce()
    {
        const auto job = [](int seed) {
            return webJobWith(
                fmt::format("data = {{ count = 900, seed = {} }}\nrandoms.count = 3000", seed));
        };
        RecordingSink sink;
        Cache cache(1e9);
        ResultStore store;
        Context context(Device::Cpu, sink, cache, store);
        for (const int seed : {5, 6}) {
            tripletsSolver().solve(tripletsKind().accept(parseToml(job(seed)), {}), context);
        }
        QCOMPARE(std::ranges::count_if(sink.lines,
                                       [](const std::string& line) {
                                           return line.find("earlier job") != std::string::npos;
                                       }),
                 2);
        QCOMPARE(firstDifference(store.inMemory(), solve(tripletsSolver(), job(6)), 0), "");
    }

    void slowCountsOfRandomsAreKeptBesideTheResult()
    {
        const Scratch folder;
        Sink sink;
        Cache none;
        FragileStore store(folder / "result.h5");
        Context context(Device::Cpu, sink, none, store);
        Histogram term(2, true);
        term.add(1, 0.5);
        RandomsMemo("quick", context).remember(term, 0);
        RandomsMemo("slow", context).remember(term, RandomsMemo::secondsWorthAFile);
        QVERIFY(!RandomsMemo("quick", context).recall());
        QVERIFY(RandomsMemo("slow", context).recall()->sums == term.sums);
    }

    /// Whatever passes an edge comes from within the slop of it.
    void slopMovesEntriesNoFurtherThanAllowed()
    {
        const auto counts = [](const std::string& keys, const std::string& edges) {
            return solve(tripletsSolver(),
                         "mode = 'ruv'\nbox = 40\nalgorithm = 'direct'\n"
                         "data = { generate = 'cosmic_web', count = 250 }\n"
                         "bins.r.edges = [0, 10]\nbins.u.edges = [0, 1]\nbins.v.edges = " +
                             edges + '\n' + keys);
        };
        const Frame exact = counts("", "[0, 0.5, 1]");
        const Frame faithful = counts("slop = 1e-9", "[0, 0.5, 1]");
        QVERIFY(faithful.attributes["algorithm"] == "tree");
        QVERIFY(faithful.at("counts/DDD").toDoubles() == exact.at("counts/DDD").toDoubles());

        Catalog clumps;
        Random random(3);
        for (int n = 0; n < 300; ++n) {
            clumps.positions.push_back(
                {n % 3 == 1 ? 3.0 : 0, (n % 3 == 2 ? 4.0 : 0) + random.uniform(0, 0.1), 0});
        }
        const Scene scene({clumps}, std::nullopt);
        const auto middleSide = [&](double slop) {
            const std::string keys =
                fmt::format("mode = 'sides'\nalgorithm = 'direct'\nslop = {}", slop);
            return scene
                .solve(tripletsSolver(),
                       scene.job(keys,
                                 "r1.edges = [1, 9]\nr2.edges = [3, 4.03, 5]\nr3.edges = [1, 9]"),
                       Device::Cpu)
                .at("counts/DDD")
                .toDoubles();
        };
        const std::vector<double> moved = middleSide(0.03);
        QCOMPARE(moved[0] + moved[1], 1e6);
        QVERIFY(moved != middleSide(0));
        // The middle side is 4 plus the difference of two uniform numbers: 0.5 of them lie below 4,
        // and 0.92 below 4.06.
        QVERIFY(moved[0] > 0.45e6 && moved[0] < 0.95e6);
    }

    void sampledTrianglesLieInTheirBin()
    {
        const Job job = tripletsKind().accept(
            parseToml(webJobWith("data = { generate = 'cosmic_web', count = 3000 }")), {});
        Sink sink;
        Cache cache;
        ResultStore store;
        Context context(Device::Cpu, sink, cache, store);
        const Array corners = tripletsSolver()
                                  .questions
                                  .at(std::string(questions::sampleTriangles))(
                                      job, parseToml("bin = [0, 0, 2]\ncount = 30"), context)
                                  .at("triangles");
        QVERIFY(corners.shape() == (Array::Shape{30, 3, 3}));
        const TriangleBinning binning = readTriplets(job).binning();
        for (std::size_t n = 0; n < corners.size(); n += 9) {
            const auto side = [&](std::size_t a, std::size_t b) {
                const auto step = [&](int axis) {
                    return corners.at(n + 3 * a + axis) - corners.at(n + 3 * b + axis);
                };
                return std::hypot(step(0), step(1), step(2));
            };
            QVERIFY(std::ranges::any_of(
                entriesOf(binning.mode, {side(0, 1), side(1, 2), side(2, 0)}),
                [&](const auto& entry) { return binning.find(entry) == TriangleBin{0, 0, 2}; }));
        }
    }
};

const bool registered = registerTest<RunningTest>();

} // namespace
} // namespace trigon::test

#include "running_test.moc"
