#include "cli/timeline.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

namespace trigon::test {
namespace {

Frame frameAt(double time, bool landmark = false)
{
    Frame frame;
    frame.put("picture", Array(std::vector<double>(1250, time)));
    frame.attributes.set("timeline_time", time);
    frame.attributes.set("timeline_landmark", landmark ? Value(true) : Value());
    return frame;
}

std::vector<double> timesOf(const std::filesystem::path& result)
{
    const Message answer = cli::readTimeline(result, std::nullopt);
    std::vector<double> times;
    std::ranges::transform(answer.header["times"].list(), std::back_inserter(times),
                           &Value::number);
    return times;
}

class TimelineTest : public QObject {
    Q_OBJECT
private slots:
    void staysWithinItsBudgetAndEvenlySpread()
    {
        Scratch scratch;
        cli::TimelineWriter writer(scratch / "a.h5", 1.05e5);
        for (int step = -100; step <= 0; ++step) {
            writer.keep(frameAt(step / 10.0, step == -97));
        }
        const std::vector<double> times = timesOf(scratch / "a.h5");
        QCOMPARE(times.size(), 10U);
        QVERIFY(times[0] == -10 && times[1] == -9.7 && times.back() == 0);
        for (std::size_t i = 1; i < times.size(); ++i) {
            QCOMPARE_LT(times[i] - times[i - 1], 2.5);
        }
        QCOMPARE(cli::readTimeline(scratch / "a.h5", -9.6).frame.at("picture").at(0), -9.7);
    }

    void aResumedRunKeepsItsPastOnly()
    {
        Scratch scratch;
        QVERIFY(timesOf(scratch / "a.h5").empty());
        cli::TimelineWriter first(scratch / "a.h5");
        for (const double time : {1, 2, 3, 4}) {
            first.keep(frameAt(time));
        }
        const auto notes = scratch.write("a.h5.frames/notes.txt", "mine");
        cli::TimelineWriter(scratch / "a.h5").keep(frameAt(2.5));
        QCOMPARE(timesOf(scratch / "a.h5"), (std::vector{1.0, 2.0, 2.5}));
        QVERIFY(exists(notes));
    }
};

const bool registered = registerTest<TimelineTest>();

} // namespace
} // namespace trigon::test

#include "timeline_test.moc"
