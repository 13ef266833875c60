#include "support/registry.hpp"
#include "support/scratch.hpp"
#include "tracking/trials.hpp"

namespace trigon::test {
namespace {

using Numbers = std::vector<std::int64_t>;

constexpr const char* trackMlHits = "hit_id,x,y,z,volume_id,layer_id,module_id\n"
                                    "11,30,0,-1500,7,2,1\n"
                                    "12,30,0,3,8,2,1\n13,70,0,7,8,4,1\n"
                                    "14,110,0,11,8,6,1\n15,160,0,16,8,8,1\n16,160,0,16,8,8,2\n";
constexpr const char* trackMlJob = "format = 'trackml'\ntruth.file = 'truth.csv'";

class HitFilesTest : public QObject {
    Q_OBJECT

    Frame seedFile(std::string_view content, const std::string& keys = "", Sink* sink = nullptr)
    {
        scratch_.write("hits.csv", content);
        return seeding("data.file = 'hits.csv'\n" + keys, scratch_.path(), Device::Cpu, sink);
    }

    Scratch scratch_;

private slots:
    void messyTablesGiveTheCleanResult_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArray>("keys");
        QTest::newRow("spreadsheet")
            << QByteArray(
                   "\xEF\xBB\xBFRun 7\r\n\r\n Layer ;\"X [mm]\";Y;Z;Event ID\r\n0;30,5;0;0;4\r\n"
                   "1;7,0D+01;0;0;4\r\n\r\n2;110;0;0;4\r\n3;160;0;0;4\r\n")
            << QByteArray();
        QTest::newRow("no header")
            << QByteArray("30.5 0 0 0 4\n70 0 0 1 4\n110 0 0 2 4\n160 0 0 3 4\n") << QByteArray();
        const QByteArray renamed(
            "event,l,a,b,c\n4,0,30.5,0,0\n4,1,70,0,0\n4,2,110,0,0\n4,3,160,0,0");
        QTest::newRow("list") << renamed << QByteArray("data.columns = ['a', 'b', 'c', 'l']");
        QTest::newRow("roles") << renamed
                               << QByteArray("data.columns = { layer = 1, x = 2, y = 3, z = 'c' }");
    }

    void messyTablesGiveTheCleanResult()
    {
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, keys);
        const Frame result = seedFile(content.toStdString(), keys.toStdString());
        QCOMPARE(integers(result, "events"), Numbers{4});
        QCOMPARE(integers(result, "quadruplets"), (Numbers{0, 1, 2, 3}));
        QVERIFY(!result.has("efficiency"));
    }

    void hitsKeepTheirRowsUnderCuts()
    {
        const Frame result = seedFile("x,y,z,layer,charge\n30,0,0,0,1\n30,0,0,0,9\n70,0,0,1,9\n",
                                      "data.cuts = [{ column = 'charge', min = 5 }]");
        QCOMPARE(integers(result, "doublets"), (Numbers{1, 2}));
    }

    void trackMlIdsStayExactBeyondFloat64()
    {
        scratch_.write("truth.csv", "hit_id,particle_id,tpx,tpy\n16,9007199254740992,0.6,0.8\n"
                                    "15,9007199254740993,0.6,0.8\n14,9007199254740993,0.3,0.4\n"
                                    "13,9007199254740993,0.3,0.4\n12,9007199254740993,0.3,0.4\n");
        RecordingSink sink;
        const Frame result = seedFile(trackMlHits, trackMlJob, &sink);
        QCOMPARE(integers(result, "n_hits"), Numbers{5});
        QCOMPARE(integers(result, "quadruplets"), (Numbers{1, 2, 3, 4, 1, 2, 3, 5}));
        QCOMPARE(result.at("efficiency").at(0), 1.0);
        QCOMPARE(result.at("fake_rate").at(0), 0.5);
        QVERIFY(sink.warnings.at(0).find("lacks 1 of the hits") != std::string::npos);
    }

    void nothingOverNothingIsNan()
    {
        const Frame result = seedFile("x,y,z,layer,particle\n30,0,0,0,1\n");
        QVERIFY(std::isnan(result.at("efficiency").at(0)));
        QVERIFY(std::isnan(result.at("fake_rate").at(0)));
        QCOMPARE(result.at("quadruplets").shape(), (Array::Shape{0, 4}));
        QCOMPARE(integers(seedFile("x,y,z,layer\n"), "events"), Numbers{});
    }

    void refusalsNameTheCause()
    {
        TRIGON_VERIFY_REFUSED("hits.csv:3: column \"y\" is nan",
                              seedFile("x,y,z,layer\n1,2,3,0\n1,nan,3,0\n"));
        TRIGON_VERIFY_REFUSED("hits.csv:2", seedFile("x,y,z,layer\n1,2,3,0.5\n"));
        TRIGON_VERIFY_REFUSED("no column for layer", seedFile("x,y,z\n1,2,3\n"));
        TRIGON_VERIFY_REFUSED("format = \"trackml\"", seedFile(trackMlHits));
        TRIGON_VERIFY_REFUSED("unknown role", seedFile(trackMlHits, "data.columns.lyer = 4"));
        scratch_.write("truth.csv", "hit_id,particle_id\n12,1\n12,2\n");
        TRIGON_VERIFY_REFUSED("truth.csv:3: hit_id 12", seedFile(trackMlHits, trackMlJob));
    }
};

const bool registered = registerTest<HitFilesTest>();

} // namespace
} // namespace trigon::test

#include "hit_files_test.moc"
