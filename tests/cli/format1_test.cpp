#include "cli/job_kinds.hpp"
#include "core/toml.hpp"
#include "io/frame_file.hpp"
#include "mpi/launch.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

namespace trigon::test {
namespace {

/// format1/ holds files as the first release wrote them. They are never renewed: a build that
/// fails here cannot read what its users have stored.
class Format1Test : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { std::filesystem::copy(stored(), folder_.path()); }

    void aResultOpensAndItsJobGivesItAgain_data()
    {
        QTest::addColumn<QString>("kind");
        for (const Solver* solver : cli::solvers()) {
            const std::string kind(solver->kind->name);
            if (kind != "race") { // its result is the timings of a GPU
                QTest::newRow(kind.c_str()) << kind.c_str();
            }
        }
    }

    void aResultOpensAndItsJobGivesItAgain()
    {
        QFETCH(const QString, kind);
        const Frame old = io::readFrameFile(stored() / (kind.toStdString() + ".h5"));
        QCOMPARE(cli::acceptJob(parseToml(old.attributes["job"].text()), stored()).kind,
                 cli::solverFor(kind.toStdString()).kind);
        runAgain(kind, "new.h5", {});
    }

    void aCheckpointResumes_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("setting");
        QTest::newRow("count") << "triplets" << "resume=true";
        QTest::newRow("universe") << "nbody" << "time.resume=true";
    }

    void aCheckpointResumes()
    {
        QFETCH(const QString, kind);
        QFETCH(const QString, setting);
        QVERIFY(runAgain(kind, kind + ".h5", {"--set", setting}).contains("Resuming"));
    }

private:
    static std::filesystem::path stored() { return TRIGON_SOURCE_DIR "/tests/cli/format1"; }

    /// The drift is a residual of 3e-4 of the kinetic energy, and the stored universe's potential
    /// energy is 12,000 times the kinetic one at the start. So it shows each rounding of the
    /// potential, and cannot agree to a share of itself.
    static void compareDrifts(const Frame& now, const Frame& old, bool resumed)
    {
        const Array& redshifts = old.at("accuracy/energy_redshift");
        const std::size_t last = redshifts.size() - 1;
        for (std::size_t n = 0; n <= last; ++n) {
            // Another build began a resumed run, so its first potential may be off by 1e-6.
            const double growth = std::pow((1 + redshifts.at(0)) / (1 + redshifts.at(n)), 2);
            const double allowed = resumed ? 1e-6 * 12'000 / growth : (n < last ? 4e-4 : 1e-4);
            QCOMPARE_LT(std::abs(now.at("accuracy/energy_drift").at(n) -
                                 old.at("accuracy/energy_drift").at(n)),
                        allowed);
        }
    }

    /// Returns what the engine printed. A result may have gained datasets.
    QString runAgain(const QString& kind, const QString& result, const QStringList& more)
    {
        constexpr double tolerance = 1e-3; // forces are approximate, and depend on the SIMD width
        const Launched run =
            launch(1, "trigon-engine",
                   QStringList{"run", kind + ".toml", "-o", result, "--device", "cpu"} + more,
                   folder_.path());
        [&] {
            QVERIFY2(run.status == 0, qPrintable(run.output));
            const Frame old = io::readFrameFile(stored() / (kind.toStdString() + ".h5"));
            Frame now = io::readFrameFile(folder_ / result.toStdString());
            std::erase_if(now.arrays, [&](const auto& entry) { return !old.has(entry.first); });
            for (const auto& [name, array] : old.arrays) {
                if ((array.units() == "s" || name.ends_with("per_second")) &&
                    now.has(name)) { // a timing
                    now.put(name, array);
                }
            }
            if (const char* const drift = "accuracy/energy_drift"; old.has(drift)) {
                QVERIFY(now.has(drift) && now.at(drift).shape() == old.at(drift).shape());
                compareDrifts(now, old, !more.isEmpty());
                now.put(drift, old.at(drift));
            }
            QVERIFY(!old.arrays.empty());
            QCOMPARE(difference(now, old, tolerance), QString());
        }();
        return run.output;
    }

    Scratch folder_;
};

const bool registered = registerTest<Format1Test>();

} // namespace
} // namespace trigon::test

#include "format1_test.moc"
