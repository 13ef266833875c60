#include "core/message.hpp"
#include "core/parallel_for.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"
#include "core/unit.hpp"
#include "core/work_loop.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

namespace trigon::test {
namespace {

struct Blob {
    std::size_t size = 0;
    [[nodiscard]] std::size_t bytes() const { return size; }
};

class StoppingSink : public Sink {
public:
    void progress(double share) override { reached = share; }
    [[nodiscard]] bool cancelled() const override { return reached > 0; }

    double reached = 0;
};

class PlumbingTest : public QObject {
    Q_OBJECT
private slots:
    void messagesSurviveAnyChunking()
    {
        Message sent{parseToml("id = 9007199254740993\nlist = [0.5, 'θ', { a = true }]"), {}};
        sent.frame.put("a/b", {std::vector<float>{1, 2, 3, 4, 5, 6}, {2, 3}, "nm"});
        sent.frame.put("empty", Array(std::vector<std::int64_t>()));
        MessageReader reader;
        int received = 0;
        for (const char byte : encode(sent) + encode(sent)) {
            reader.feed({&byte, 1});
            if (const auto message = reader.next()) {
                ++received;
                QCOMPARE(encode(*message), encode(sent));
                QCOMPARE(message->header["id"].integer(), 9007199254740993);
                QCOMPARE(message->frame.at("a/b").at(5), 6.0);
            }
        }
        QCOMPARE(received, 2);
    }

    void damagedMessagesThrow()
    {
        MessageReader banner;
        banner.feed("Welcome to the cluster!");
        QVERIFY_THROWS_EXCEPTION(Error, banner.next());
        std::string bytes = encode({});
        bytes[16] = '\xff';
        MessageReader reader;
        reader.feed(bytes);
        QVERIFY_THROWS_EXCEPTION(Error, reader.next());
    }

    void workCoversEachItemOnceAndStops()
    {
        Sink patient;
        StoppingSink stopping;
        Cache cache;
        ResultStore store;
        std::int64_t next = 5;
        Work work{1000,
                  [&](std::int64_t first, std::int64_t last) { next = first == next ? last : -1; },
                  {},
                  7,
                  5};
        Context context(Device::Cpu, patient, cache, store);
        runWork(work, context);
        QCOMPARE(next, 1000);

        next = 5;
        Context stopped(Device::Cpu, stopping, cache, store);
        QVERIFY_THROWS_EXCEPTION(Cancelled, runWork(work, stopped));
        QCOMPARE(next, 12);
    }

    void parallelLoopCoversItsItemsAndThrowsOn()
    {
        std::vector<int> visits(6);
        parallelFor(1, 5, [&](std::int64_t item) { ++visits[item]; }, 3);
        QCOMPARE(visits, (std::vector{0, 1, 1, 1, 1, 0}));
        const auto refuse = [](std::int64_t /*item*/) { throw Cancelled(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelFor(0, 100, refuse, 3));
    }

    void cacheDropsTheLeastRecentlyUsed()
    {
        Cache cache(100);
        for (const char* key : {"a", "b", "a", "c"}) {
            cache.obtain<Blob>(key, [] { return Blob{40}; });
        }
        QVERIFY(cache.find<Blob>("a") && !cache.find<Blob>("b") && cache.find<Blob>("c"));
    }

    void quantitiesReadAndPrint()
    {
        QCOMPARE(parseQuantity(" 30 arcmin", Unit::Degree), 0.5);
        QVERIFY(!parseQuantity("3 nm", Unit::Degree));
        QCOMPARE(formatCount(-1234567), "-1,234,567");
        QCOMPARE(formatBytes(1.25e10), "12 GB");
        QCOMPARE(formatDuration(300), "5.0 min");
    }
};

const bool registered = registerTest<PlumbingTest>();

} // namespace
} // namespace trigon::test

#include "plumbing_test.moc"
