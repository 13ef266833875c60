#include "core/random.hpp"
#include "fuzz/parsers.hpp"
#include "support/registry.hpp"

#include <QDir>
#include <QTest>

#include <omp.h>

namespace trigon::test {
namespace {

/// The fuzzer's seeds, and the inputs with which it has found faults. A file's name says whether
/// it is "good" or "bad".
class CorpusTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("parser");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<bool>("good");
        for (const auto& [name, parser] : parsers()) {
            const QDir folder(QString(TRIGON_SOURCE_DIR "/tests/fuzz/corpus/") + name.c_str());
            QVERIFY(!folder.isEmpty());
            for (const QString& entry : folder.entryList(QDir::Files)) {
                QFile file(folder.filePath(entry));
                QVERIFY(file.open(QIODevice::ReadOnly));
                QTest::addRow("%s/%s", name.c_str(), qPrintable(entry))
                    << name.c_str() << file.readAll() << entry.startsWith("good");
            }
        }
    }

    void initTestCase() { omp_set_num_threads(1); }

    void isAcceptedOrRefused()
    {
        QFETCH_GLOBAL(const QString, parser);
        QFETCH_GLOBAL(const QByteArray, content);
        QFETCH_GLOBAL(const bool, good);
        QCOMPARE(parsers().at(parser.toStdString())(content.toStdString()), good);
    }

    void doesNoHarmWhenCutOrGarbled()
    {
        QFETCH_GLOBAL(const QString, parser);
        QFETCH_GLOBAL(const QByteArray, content);
        const Parser parse = parsers().at(parser.toStdString());
        Random random(1);
        for (int attempt = 0; attempt < 40; ++attempt) {
            std::string bytes = content.toStdString();
            const auto at = static_cast<std::size_t>(random.uniform(0, 1.0 * bytes.size()));
            QVERIFY_THROWS_NO_EXCEPTION(parse(bytes.substr(0, at)));
            bytes.at(at) = static_cast<char>(random.uniform(-128, 128));
            QVERIFY_THROWS_NO_EXCEPTION(parse(bytes));
        }
    }
};

const bool registered = registerTest<CorpusTest>();

} // namespace
} // namespace trigon::test

#include "corpus_test.moc"
