#include "core/random.hpp"
#include "core/toml.hpp"
#include "io/table/text_number.hpp"
#include "io/table_inspection.hpp"
#include "io/text_encoding.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"
#include "tables.hpp"

#include <QStringEncoder>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <charconv>

namespace trigon::test {
namespace {

constexpr const char* byName = "['x', 'y', 'z']";
constexpr const char* byIndex = "[0, 1, 2]";

QByteArray encoded(const QString& text, QStringEncoder::Encoding encoding)
{
    return QStringEncoder(encoding)(text);
}

void addFile(const char* name, const QByteArray& content, const char* text = byName)
{
    QTest::newRow(name) << content << QString(text);
}

void addFileColumns()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("text");
}

class TextTableTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void everyFormGivesTheCleanResult_data()
    {
        addFileColumns();
        const QString clean = "x,y,z\n1.5,-2,30\n4,0.25,6\n";
        addFile("clean", clean.toUtf8());
        addFile("gzip", QByteArray::fromStdString(gzipped(clean.toStdString())));
        addFile("BOM", "\xEF\xBB\xBF" + clean.toUtf8());
        addFile("UTF-16", encoded(QChar(0xFEFF) + clean, QStringEncoder::Utf16LE));
        addFile("UTF-16BE, no mark", encoded(clean, QStringEncoder::Utf16BE));
        addFile("UTF-32", encoded(QChar(0xFEFF) + clean, QStringEncoder::Utf32LE));
        addFile("Latin-1", "x,y,H\xF6he\n1.5,-2,30\n4,0.25,6\n", "['x', 'y', 'Höhe']");
        addFile("CRLF", "x,y,z\r\n1.5,-2,30\r\n4,0.25,6\r\n");
        addFile("CR, no last break", "x,y,z\r1.5,-2,30\r4,0.25,6");
        addFile("tabs", "x\ty\tname\tz\n1.5\t-2\tM 31\t30\n4\t0.25\t\t6\n");
        addFile("aligned", "  x \t y   z\n 1.5\t\t-2  30 \n   4 0.25\t6 # note\n");
        addFile("semicolons", "x;y;z\n1,5;-2;30\n4;0,25;6\n");
        addFile("spaces, decimal commas", "x y z\n1,5 -2,0 30,0\n4,0 0,25 6,0\n");
        addFile("the same, no header", "1,5 -2,0 30,0\n4,0 0,25 6,0\n", byIndex);
        addFile("comma and space", "1.5, -2, 30\n4, 0.25, 6\n", byIndex);
        addFile("quotes", "\"n\",\"x\",y,z\n\"a, \"\"b\"\"\",\"1.5\",-2,30\n5\" d,4,0.25,\"6\"\n");
        addFile("break in quotes", "n,x,y,z\n\"a\n7,7,7,7\",1.5,-2,30\n\"b\",4,0.25,6\n");
        addFile("blank rows", "\nx,y,z\n\n1.5,-2,30\n,,\n  \n# note\n4,0.25,6\n,,\n\n");
        addFile("titles", "Survey, 2024,\nRows,2\n,,\nx,y,z\n1.5,-2,30\n4,0.25,6\n");
        addFile("title of three words", "My best points\nx y z\n1.5 -2 30\n4 0.25 6\n");
        addFile("title, no header", "My best points\n1.5, -2, 30\n4, 0.25, 6\n", byIndex);
        addFile("sep line", "sep=;\nx;y;z\n1.5;-2;30\n4;0.25;6\n");
        addFile("units row", "x,y,z\nMpc/h,Mpc/h,[km/s]\n1.5,-2,30\n4,0.25,6\n");
        addFile("dashes", "x y z\n--- --- ---\n1.5 -2 30\n4 0.25 6\n");
        addFile("names padded", " X , Y [Mpc] ,Z\n1.5,-2,30\n4,0.25,6\n");
        addFile("names in a comment", "# mock\n# x [Mpc/h] y [Mpc/h] z\n1.5 -2 30\n4 0.25 6\n");
        addFile("introduced names", "# Columns: x y z\n# -----\n1.5 -2 30 0\n4 0.25 6 0\n");
        addFile("a category named total", "x,y,z,n\n1.5,-2,30,total\n4,0.25,6,total\n");
        addFile("row count", "2\n1.5\t-2\t30\n4\t0.25\t6\n", byIndex);
        addFile("row count and header", "2\nx y z\n1.5 -2 30\n4 0.25 6\n");
        addFile("spellings", "x y z\n+.15D+01 −2. 3e1\n4 25E-2 0.6d1\n");
        addFile("trailing separator", "x,y,z\n1.5,-2,30,\n4,0.25,6,\n");
        addFile("bars", "x|y|z\n1.5|-2|30\n4|0.25|6\n");
        addFile("Markdown", "| x | y | z |\n|--:|--:|--:|\n| 1.5 | -2 | 30 |\n| 4 | 0.25 | 6 |\n");
        addFile("IPAC",
                "\\a = 1\n| n | x | y | z |\n|int|real|real|real|\n 1 1.5 -2 30\n 2 4 0.25 6\n");
        addFile("percent signs", "% made today\n% n x y z\n1 1.5 -2 30\n2 4 0.25 6\n");
        addFile("names above notes",
                "#ID X Y Z\n#a = 1\n#Units: all in Mpc\n1 1.5 -2 30\n2 4 0.25 6\n");
        addFile("numbered names", "#id(0) x(1) 2:y z(3)\n1 1.5 -2 30\n2 4 0.25 6\n");
        addFile("a list of names",
                "# 1 N running\n# 2 X [pix]\n# Column 3: Y\n# 4 Z\n1 1.5 -2 30\n2 4 0.25 6\n");
        addFile("types row", "x,y,z\nfloat,double,h^-1 Mpc\n1.5,-2,30\n4,0.25,6\n");
        addFile("pasted", "x,y,z\n1.5,\u20132,30\n\f\n\uFEFF4,0.25\u200B,6\n");
        addFile("index column", ",z,y,x\n0,30,-2,1.5\n1,6,0.25,4\n");
    }

    void everyFormGivesTheCleanResult()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, text);
        QCOMPARE(readColumns(scratch_.write("t.txt", content.toStdString()), text.toStdString()),
                 (Columns{{1.5, 4}, {-2, 0.25}, {30, 6}}));
    }

    void faultsAreNamed_data()
    {
        addFileColumns();
        addFile("word", "x,y,z\n\n1,2,3\n4,n/a,6\n", "t.txt:4: column \"y\" is");
        addFile("word in the first row", "1 n/a 3\n4 5 6\n7 8 9\n", "t.txt:1: column 1");
        addFile("no number in a row", "x,y,z\nNA,NA,NA\n4,5,6\n", "t.txt:2: column \"x\"");
        addFile("empty cell", "x,y,z\n1,2,3\n4,,6\n", "t.txt:3: column \"y\" is empty");
        addFile("spreadsheet error", "x,y,z\n1,2,3\n#N/A,5,6\n", "t.txt:3");
        addFile("short first row", "1 2\n4 5 6\n7 8 9\n", "t.txt:1: this row has 2 fields");
        addFile("long row", "1 2 3\n4 5 6 7\n7 8 9\n", "t.txt:2: this row has 4 fields");
        addFile("two bad rows of six", "x,y,z\n1,2,3\n4,5\n7,8,9\n1,2,3,4\n5,6,7\n8,9,1\n",
                "t.txt:3: this row has 2");
        addFile("mostly short rows", "a,b,c\n1,2,3\n4,5\n7,8\n", "t.txt:3: this row has 2");
        addFile("half short, no header", "1 2 3\n4 5 6\n7 8\n1 2\n", "t.txt:3: this row has 2");
        addFile("rows in quotes", "\"x,y,z\"\n\"1,2,3\"\n", "no quotes round a whole row");
        addFile("prose", "hello world\nthis is prose\n", "no columns of numbers");
        addFile("web page", "<html>404 not found</html>", "web page");
        addFile("JSON", "[{\"x\": 1}]", "JSON");
        addFile("brackets", "[1, 2, 3]\n[4, 5, 6]\n", "Remove the brackets");
        addFile("sexagesimal", "ra,dec,z\n10h20m30s,2,3\n", "decimal degrees");
        addFile("below a quoted break", "x,y,z,n\n1,2,3,\"a\nb\"\n4,?,6,c\n", "t.txt:4");
        addFile("wrong count", "3\n1 2 3\n4 5 6\n", "says 3 rows, but the file has 2");
        addFile("decimal commas", "x,y,z\n1,5,2,5,3,5\n", "Decimal commas need another");
        addFile("quoted decimal commas", "x,y,z\n\"1,5\",2,3\n", "Decimal commas need another");
        addFile("a name too few", "x y z\n1 1.5 2 3\n2 4 5 6\n", "t.txt:1: the header has 3");
        addFile("both marks", "x;y;z\n1.234;2;3\n4,5;5;6\n", "may separate thousands");
        addFile("totals", "x,y,z,n\n1,2,3,a\n1,2,3,Total\n", "t.txt:3: this looks like");
        addFile("workbook", "PK\x03\x04", "workbook");
        addFile("binary", QByteArray(200, '\x01'), "no format");
        addFile("cut gzip", QByteArray::fromStdString(gzipped("1 2 3\n4 5 6\n")).chopped(9),
                "cut short");
    }

    void faultsAreNamed()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, text);
        const auto file = scratch_.write("t.txt", content.toStdString());
        TRIGON_VERIFY_REFUSED(text, readColumns(file, byIndex));
    }

    /// However many rows are broken, the first of them is named.
    void raggedTablesNameTheirFirstBadLine()
    {
        Random random(3);
        for (std::size_t trial = 0; trial < 300; ++trial) {
            const std::string separator(1, std::string_view(",; \t")[trial % 4]);
            const std::size_t good = random.below(6);
            std::string text = fmt::format("x{0}y{0}z\n", separator);
            std::size_t firstBad = 0;
            for (std::size_t row = 0; row < 6; ++row) {
                const std::size_t fields = row == good ? 3 : 1 + random.below(4);
                firstBad = firstBad == 0 && fields != 3 ? row + 2 : firstBad;
                text += fmt::format("{}\n",
                                    fmt::join(std::vector<std::size_t>(fields, row), separator));
            }
            const QString message =
                refusal([&] { readColumns(scratch_.write("t", text), byName); });
            QVERIFY2(message.contains(firstBad > 0 ? QString("t:%1:").arg(firstBad) : "accepted"),
                     qPrintable(message + '\n' + text.c_str()));
        }
    }

    void commasThatMayGroupThousandsAreWarnedOf()
    {
        for (const auto& [cell, warnings] : {std::pair{"1,234", 1U}, {"0,234", 0U}, {"1,23", 0U}}) {
            RecordingSink sink;
            scratch_.write("t", fmt::format("x;y\n{};5\n", cell));
            readSource("file = 't'\ncolumns = 0", scratch_.path(), &sink);
            QCOMPARE(sink.warnings.size(), warnings);
        }
    }

    void smallTables()
    {
        QCOMPARE(readColumns(scratch_.write("t", "x,y,z\n"), byName), Columns(3));
        QCOMPARE(readColumns(scratch_.write("t", ""), byName), Columns());
        QCOMPARE(readColumns(scratch_.write("t", "7\n8\n"), "0"), (Columns{{7, 8}}));
        QCOMPARE(readColumns(scratch_.write("t", "t\n7,5\n8,5\n"), "'t'"), (Columns{{7.5, 8.5}}));
        const Columns odd =
            readColumns(scratch_.write("t", "NaN -inf 1e999 1e-999\n"), "[0,1,2,3]");
        QVERIFY(std::isnan(odd[0][0]) && odd[1][0] == -INFINITY && odd[2][0] == INFINITY);
        QVERIFY(odd[3][0] == 0);
    }

    void decimalsAreTheNearestFloat64()
    {
        Random random(1);
        for (int i = 0; i < 50'000; ++i) {
            const double value = random.normal() * std::pow(10, random.uniform(-25, 25));
            const std::string text = i % 2 == 0 ? fmt::format("{:.{}e}", value, random.below(22))
                                                : fmt::format("{:.{}f}", value, random.below(22));
            double nearest = 0;
            std::from_chars(text.data(), text.data() + text.size(), nearest);
            QCOMPARE(std::bit_cast<quint64>(io::parseNumber(text, false)->value),
                     std::bit_cast<quint64>(nearest));
        }
    }

    void longFilesKeepEveryRowAndLine()
    {
        constexpr int rows = 120'000;
        std::string text = "a b\n";
        for (int row = 0; row < rows; ++row) {
            text += fmt::format("{} 0.5\n{}", row, row % 1000 == 0 ? "# note\n" : "");
        }
        scratch_.write("t", text);
        const io::Table table = readSource("file = 't'\ncolumns = 'a'", scratch_.path());
        std::vector<double> expected(rows);
        std::iota(expected.begin(), expected.end(), 0);
        QVERIFY(table.columns[0].reals == expected);
        QCOMPARE(table.locate(100'000), "t:100102");
        QCOMPARE(table.locate(100'001), "t:100104");
    }

    /// Whatever the damage, the answer is a table or a refusal, and both ways of reading agree.
    void damagedTextIsReadOrRefused()
    {
        constexpr std::string_view letters = "\n\r\t ,;\"'#.-e0x[]\xFF";
        Random random(2);
        Sink sink;
        for (int trial = 0; trial < 1500; ++trial) {
            std::string text = "2\n# c\nx,y,\"z\"\n1.5,2,3\n4,5e1,\"6\"\n";
            for (int edits = 1 + trial % 9; edits > 0 && !text.empty(); --edits) {
                text.replace(random.below(text.size()), random.below(4), random.below(3),
                             letters[random.below(letters.size())]);
            }
            const auto file = scratch_.write("t", text);
            std::int64_t difference = 0;
            refusal([&] {
                const auto rows = readSource("file = 't'\ncolumns = 0", scratch_.path()).rows;
                difference = io::inspectTable(file, sink)["rows"].integer() - rows;
            });
            QVERIFY2(difference == 0, text.c_str());
        }
    }

    void inspection()
    {
        Sink sink;
        const auto file = scratch_.write("t", "n;RA;Dec;z\nM\xFC;1,5;2;3\nb;4;?;6\nc;7;8;9\n");
        const Value report = io::inspectTable(file, sink, 1);
        QCOMPARE(report["separator"].text(), "semicolon");
        QCOMPARE(report["decimal"].text(), "comma");
        QCOMPARE(report["encoding"].text(), "Latin-1");
        QCOMPARE(report["rows"].integer(), 3);
        QCOMPARE(report.at("columns.0.type").text(), "text");
        QVERIFY(report["preview"] == parseTomlValue("[['Mü', '1,5', '2', '3']]"));
        QCOMPARE(report.at("roles.redshift").text(), "z");
        QCOMPARE(report["bad_count"].integer(), 1);
        QCOMPARE(report.at("bad_rows.0.line").integer(), 3);
    }

    void jobFiles()
    {
        const QString job = "a = 'ü'\rb = 2\r\n";
        for (const QByteArray& bytes : {job.toLatin1(), "\xEF\xBB\xBF" + job.toUtf8(),
                                        encoded(QChar(0xFEFF) + job, QStringEncoder::Utf16LE)}) {
            QVERIFY(io::readJobFile(scratch_.write("j", bytes.toStdString())) ==
                    parseToml("a = 'ü'\nb = 2"));
        }
        for (const auto& [line, cure] : {std::pair{"a = “b”", "curly quotes"},
                                         {"a\u00A0= 1", "typographic space"},
                                         {"a = C:\\data", "Write /"},
                                         {"a = 0,31", "decimal point"},
                                         {"a = True", "lower case"},
                                         {"a = points.csv", "in quotes"},
                                         {"a: 1", "key = value"}}) {
            const auto file = scratch_.write("j", "b = 1\n" + std::string(line));
            const QString message = refusal([&file] { io::readJobFile(file); });
            QVERIFY2(message.contains(cure), qPrintable(message));
        }
        TRIGON_VERIFY_REFUSED("no such file", io::readJobFile(scratch_ / "missing"));
        TRIGON_VERIFY_REFUSED("is a folder", io::readJobFile(scratch_.path()));
    }
};

const bool registered = registerTest<TextTableTest>();

} // namespace
} // namespace trigon::test

#include "text_table_test.moc"
