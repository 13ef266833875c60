#include "app/client/engine_client.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"

#include <QSignalSpy>

#include <csignal>

namespace trigon::test {
namespace {

using app::EngineClient;
using app::Request;

/// Writes down a request's signals.
class Transcript : public QObject {
public:
    explicit Transcript(const Request* request)
    {
        connect(request, &Request::logged, this, [this](const QString& line) { lines << line; });
        connect(request, &Request::frameArrived, this,
                [this](const Frame& frame) { frames.push_back(frame.at("n").at(0)); });
        connect(request, &Request::done, this, [this] { lines << "done"; });
        connect(request, &Request::cancelled, this, [this] { lines << "cancelled"; });
        connect(request, &Request::failed, this, [this](const app::Failure& failure) {
            lines << (failure.refused ? "refused: " : "failed: ") + failure.message;
        });
        connect(request, &Request::ended, this, [this] { ended = true; });
    }

    /// The last line, once the request has ended.
    [[nodiscard]] QString outcome() const
    {
        return eventually([this] { return ended; }) ? lines.back() : "no end";
    }

    QStringList lines;
    std::vector<double> frames;
    bool ended = false;
};

/// An engine that says `bytes` and then only listens.
QStringList recordedEngine(Scratch& scratch, const std::string& bytes)
{
    return {"sh", "-c", "cat \"$0\"; exec sleep 600",
            QString::fromStdString(scratch.write("recording", bytes))};
}

class ClientTest : public QObject {
    Q_OBJECT
private slots:
    void skipsALoginBanner()
    {
        EngineClient engine({"sh", "-c", "echo Welcome; echo; exec \"$0\" serve",
                             EngineClient::localCommand().front()});
        QVERIFY(eventually([&] { return engine.info().has_value(); }));
        QVERIFY(engine.info()->threads >= 1);
        const QString outcome = Transcript(engine.inspect("/no/such/file", this)).outcome();
        QVERIFY2(outcome.startsWith("refused") && outcome.contains("/no/such/file"),
                 qPrintable(outcome));
    }

    void deliversOnlyTheNewestFrameButEveryLine()
    {
        std::string bytes = "trigon-serve 1\n";
        for (int n = 1; n <= 100; ++n) {
            Frame frame;
            frame.put("n", Array::scalar(n));
            bytes += encode({Value::Table{{"id", 1}, {"type", "frame"}}, frame});
            bytes += encode({Value::Table{{"id", 1}, {"type", "log"}, {"text", "line"}}, {}});
        }
        Scratch scratch;
        EngineClient engine({"cat", QString::fromStdString(scratch.write("recording", bytes))});
        const Transcript transcript(engine.inspect("x", this));
        // This thread stands for a window that is busy drawing until the engine has said it all.
        QTest::qSleep(500);
        QVERIFY(transcript.outcome().startsWith("failed"));
        QCOMPARE(transcript.lines.count("line"), 100);
        QCOMPARE(transcript.frames.back(), 100.0);
        QVERIFY(transcript.frames.size() < 100);
    }

    void theNewestRequestOfAChannelWins()
    {
        EngineClient engine;
        const Transcript older(engine.read("/no/first.h5", {}, this, "slider"));
        const Transcript newer(engine.read("/no/second.h5", {}, this, "slider"));
        QVERIFY(newer.outcome().contains("second.h5"));
        QCOMPARE(older.lines, {"cancelled"});
    }

    void saysWhyTheWorkerDiedAndStartsAnother()
    {
        EngineClient engine;
        const QSignalSpy died(&engine, &EngineClient::died);
        QVERIFY(eventually([&] { return engine.info().has_value(); }));
        const auto first = static_cast<pid_t>(engine.workerPid());
        QVERIFY(first > 0);
        QCOMPARE(kill(first, SIGKILL), 0);
        const Transcript lost(engine.inspect("/no/such/file", this));
        QVERIFY2(lost.outcome().contains("SIGKILL"), qPrintable(lost.outcome()));
        QCOMPARE(died.count(), 1);
        QVERIFY(Transcript(engine.inspect("/no/such/file", this)).outcome().startsWith("refused"));
        QVERIFY(engine.workerPid() != first);
    }

    void explainsAnEngineThatCannotServe_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<QString>("words");
        QTest::newRow("other release") << QByteArray("trigon-serve 99\n") << "protocol 99";
        QTest::newRow("noise") << "trigon-serve 1\n" + QByteArray(64, 'z') << "not be understood";
    }

    void explainsAnEngineThatCannotServe()
    {
        QFETCH(QByteArray, output);
        QFETCH(QString, words);
        Scratch scratch;
        EngineClient engine(recordedEngine(scratch, output.toStdString()));
        const QString outcome = Transcript(engine.inspect("x", this)).outcome();
        QVERIFY2(outcome.contains(words), qPrintable(outcome));
    }

    void explainsAnEngineThatDoesNotStart()
    {
        EngineClient missing({"/no/such/engine"});
        QVERIFY(Transcript(missing.inspect("x", this)).outcome().contains("could not be started"));
        EngineClient broken({"sh", "-c", "echo no libhdf5 >&2; exit 127"});
        const QString outcome = Transcript(broken.inspect("x", this)).outcome();
        QVERIFY2(outcome.contains("127") && outcome.contains("no libhdf5"), qPrintable(outcome));
    }
};

const bool registered = registerTest<ClientTest>();

} // namespace
} // namespace trigon::test

#include "client_test.moc"
