#include "app/correlate/bin_shapes.hpp"
#include "app/correlate/covariance.hpp"
#include "app/correlate/figures.hpp"
#include "app/correlate/slop_report.hpp"
#include "core/toml.hpp"
#include "correlation/job.hpp"
#include "support/registry.hpp"

#include <numeric>

namespace trigon::test {
namespace {

using namespace app::correlate;
using Numbers = std::vector<double>;

Job jobOf(const JobKind& kind, const std::string& keys)
{
    return kind.accept(parseToml("box = 100.0\ndata.count = 9\nrandoms.count = 9\n" + keys), {});
}

/// 2 by 2 by 3 bins.
Job sqtJob(const std::string& sEdges = "[2, 4, 6]")
{
    return jobOf(correlation::tripletsKind(),
                 "mode = 'sqt'\nbins.s.edges = " + sEdges +
                     "\nbins.q.edges = [1, 2, 3]\nbins.theta.edges = [0, 60, 120, 180]");
}

Frame frameOf(const std::map<std::string, Numbers>& datasets, double seconds = 1)
{
    Frame frame;
    for (const auto& [name, values] : datasets) {
        frame.put(name, Array(values));
    }
    frame.attributes.set("compute_seconds", seconds);
    return frame;
}

Numbers counting(std::size_t size, double first = 0)
{
    Numbers numbers(size);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

class StudyTest : public QObject {
    Q_OBJECT
private slots:
    void showsBinnedQUnlessAskedOtherwise()
    {
        const Frame frame = frameOf(
            {{"Q", counting(12)}, {"Q_binned", counting(12)}, {"counts/DDD", counting(12)}});
        Study study({sqtJob(), frame});
        QCOMPARE(study.quantity().dataset, "Q_binned");
        study.chooseQuantity("counts/DDD");
        study.setMeasurement({sqtJob(), frame});
        QCOMPARE(study.quantity().dataset, "counts/DDD");
        QVERIFY_THROWS_EXCEPTION(Error, Measurement(sqtJob(), frameOf({{"zeta", counting(11)}})));
    }

    void coloursIgnoreWildQAndAwaitTheFinalCounts()
    {
        Numbers q = counting(12);
        q[11] = 1e4;
        Study study(
            {sqtJob(),
             frameOf({{"Q_binned", q}, {"counts/DDD", counting(12)}, {"share/DDD", {0.25}}})});
        const auto limits = [&] {
            return views::ColourScale(study.colourStyle(), study.histogram().colourBasis)
                .scaling()
                .range();
        };
        QCOMPARE(limits(), (views::Range{0, 10}));
        study.chooseQuantity("counts/DDD");
        QCOMPARE(limits(), (views::Range{4, 44}));
    }

    void smallSumsOfWeightsKeepTheirDigits()
    {
        const Study study({sqtJob(), frameOf({{"counts/DDD", Numbers(12, 0.0125)},
                                              {"counts/RRR", Numbers(12, 83783.2)}})});
        QCOMPARE(study.valueText(study.measurement().quantities().at(0)), "0.0125");
        QCOMPARE(study.valueText(study.measurement().quantities().at(1)), "83,783");
    }

    void pickStaysInPlaceWhenTheBinsChange()
    {
        Study study({sqtJob(), {}});
        study.pick({1, 0, 7});
        QCOMPARE(study.bin(), (views::BinIndex{1, 0, 2}));
        study.setMeasurement({sqtJob("[1, 2, 3, 4.5, 5.5, 9]"), {}});
        QCOMPARE(study.bin(), (views::BinIndex{3, 0, 2}));
    }

    void overlaysTheSameTrianglesOfAResultWithOtherBins()
    {
        Study study(
            {sqtJob(), frameOf({{"zeta", counting(12, 1)}, {"errors/zeta", Numbers(12, 0.7)}})});
        study.pick({1, 0, 0});
        study.compare(
            {"other.h5", "other", {sqtJob("[4, 6, 8]"), frameOf({{"zeta", counting(12, 14)}})}});
        const Figure figure = curveFigure(study);
        QCOMPARE(figure.curves.size(), 2);
        QCOMPARE(figure.curves[0].y, (Numbers{7, 8, 9}));
        QCOMPARE(figure.curves[1].y, (Numbers{14, 15, 16}));
        const views::Curve ratio = ratioFigure(study).curves.at(0);
        QCOMPARE(ratio.y.at(0), 2.0);
        QCOMPARE(ratio.errors.at(0), 0.2);
    }

    void ratioInterpolatesAndAddsErrorsInQuadrature()
    {
        const views::Curve ratio =
            ratioOf({{}, {0, 2, 5}, {1, 8, 1}, {0, 2.4, 0}}, {{}, {1, 3}, {2, 6}, {1.2, 2}});
        QCOMPARE(ratio.x, Numbers{2});
        QCOMPARE(ratio.y, Numbers{2});
        QCOMPARE(ratio.errors.at(0), 1.0); // 30% and 40% make 50%
    }

    void sumsTheLegendreSeries()
    {
        const Job job =
            jobOf(correlation::multipolesKind(), "ell_max = 2\nbins.r.edges = [10, 30]");
        Study study({job, frameOf({{"zeta_ell", {1, 2, 4}}})});
        const Numbers series = summaryFigure(study).curves.at(0).y;
        QCOMPARE(series.front(), 1.0 + 2 + 4);
        QCOMPARE(series.at(series.size() / 2), 1.0 - 2);
        QCOMPARE(series.back(), 1.0 - 2 + 4);
        QCOMPARE(study.histogram().at({1, 0, 0}), 2.0 * 16);
    }

    void everyPossibleBinHasATriangleInsideIt()
    {
        const Job job = jobOf(correlation::tripletsKind(),
                              "mode = 'sides'\nbins.r1.edges = [1, 3, 9]\nbins.r2.edges = [1, 2, "
                              "5, 9]\nbins.r3.edges = [1, 4, 7, 20]");
        Study study({job, {}});
        const correlation::TriangleBinning binning = *study.measurement().binning();
        for (std::size_t index = 0; index < binning.size(); ++index) {
            study.pick(binning.binAt(index));
            const auto figure = pickedTriangle(study);
            QCOMPARE(figure.has_value(), binning.isPossible(study.bin()));
            if (figure) {
                const auto [longest, shortest, middle] = figure->sides;
                QVERIFY(shortest <= middle && middle <= longest && longest <= shortest + middle);
                QCOMPARE(binning.find({shortest, middle, longest}), study.bin());
            }
        }
    }

    void cutsTheCovarianceAlongTheCurve()
    {
        Numbers covariance(144);
        for (std::size_t bin = 0; bin < 12; ++bin) {
            covariance[13 * bin] = bin == 8 ? 9 : 4;
        }
        covariance[6 * 12 + 8] = covariance[8 * 12 + 6] = -3;
        Study study(
            {sqtJob(), frameOf({{"zeta", counting(12)}, {"jackknife/covariance", covariance}})});
        study.pick({1, 0, 0});
        QCOMPARE(correlationMatrix(study, false).values.toDoubles(),
                 (Numbers{1, 0, -0.5, 0, 1, 0, -0.5, 0, 1}));
        QCOMPARE(correlationMatrix(study, true).values.at(6 * 12 + 8), -0.5);
    }

    void reportsTheCostOfSlop()
    {
        Numbers counts(12, 100);
        const Measurement exact(sqtJob(), frameOf({{"counts/DDD", counts}}, 6));
        counts[0] += 6;
        counts[1] -= 6;
        const Frame approximate = frameOf({{"counts/DDD", counts}}, 2);
        QCOMPARE(slopReport(exact, {withSlop(sqtJob(), 0.05), approximate}, {}),
                 "Slop 0.05 took 2.0 s and the exact count 6.0 s, which is 3 times as long. The "
                 "errors of DDD add up to 1% of its total.");
        QCOMPARE(slopReport(exact, {withSlop(sqtJob("[2, 4, 7]"), 0.05), approximate}, {}), "");
        QCOMPARE(slopReport(exact, exact, {}), "");
    }
};

const bool registered = registerTest<StudyTest>();

} // namespace
} // namespace trigon::test

#include "study_test.moc"
