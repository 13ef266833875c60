#include "core/axis_codec.hpp"
#include "core/job.hpp"
#include "core/toml.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

namespace trigon::test {
namespace {

enum class Form : std::uint8_t { Ball, Rod };

Choices<Form> choices(Form /*tag*/)
{
    return {{Form::Ball, "ball", "Ball"}, {Form::Rod, "rod", "Rod"}};
}

struct Part {
    double radius = 1;
    double length = 0;
};

void describe(Schema<Part>& schema)
{
    schema.add("radius", &Part::radius, "Radius").unit(Unit::Nanometre).above(0);
    schema.add("length", &Part::length, "Length").required().when("form", {"rod"});
}

struct Toy {
    Form form = Form::Ball;
    int count = 3;
    bool resume = false;
    std::optional<std::array<double, 3>> box;
    std::filesystem::path file;
    std::optional<Axis> bins;
    std::vector<Part> parts;
};

void describe(Schema<Toy>& schema)
{
    schema.add("form", &Toy::form, "Form");
    schema.add("count", &Toy::count, "Count").range(1, 512);
    schema.add("resume", &Toy::resume, "Resume").incidental();
    schema.add("box", &Toy::box, "Box").orSingle().above(0);
    schema.add("file", &Toy::file, "File");
    schema.add("bins", &Toy::bins, "Bins");
    schema.add("part", &Toy::parts, "Parts");
    schema.check([](const Toy& toy) {
        if (toy.count == 13) {
            throw InputError("count", "is unlucky.");
        }
    });
}

Job accept(std::string_view toml)
{
    static const JobKind kind = declareJob<Toy>("toy", "", "");
    return kind.accept(parseToml(toml), "/jobs");
}

class SchemaTest : public QObject {
    Q_OBJECT
private slots:
    void readsTypedValuesAndDefaults()
    {
        const auto toy = accept("box = 5\nfile = 'a.txt'\ncount = 1e2\n[[part]]").read<Toy>();
        QCOMPARE(toy.count, 100);
        QVERIFY(toy.box == (std::array{5.0, 5.0, 5.0}));
        QVERIFY(toy.file == "/jobs/a.txt");
        QCOMPARE(toy.parts.at(0).radius, 1.0);
        QVERIFY(!toy.bins);
    }

    void writtenJobReadsBackTheSame()
    {
        const Job job = accept("form = 'rod'\n"
                               "file = \'\'\'θ \"quoted\"\n\\.txt\'\'\'\n"
                               "bins = { min = 0.1, max = 1e30, count = 7, scale = 'log' }\n"
                               "part = [{ length = 2 }, { length = 0.30000000000000004 }]");
        QVERIFY(accept(job.toml()).values == job.values);
        QVERIFY(job.toml().find("count = 3") != std::string::npos);
    }

    void refusalsNameTheKey()
    {
        TRIGON_VERIFY_REFUSED("cuont: unknown key. Did you mean \"count\"?", accept("cuont = 1"));
        TRIGON_VERIFY_REFUSED("count: must be from 1 to 512, not 0", accept("count = 0"));
        TRIGON_VERIFY_REFUSED("count: expected a whole number", accept("count = 1.5"));
        TRIGON_VERIFY_REFUSED("count: is unlucky", accept("count = 13"));
        TRIGON_VERIFY_REFUSED("box: must list 3 values", accept("box = [1, 2]"));
        TRIGON_VERIFY_REFUSED("box.1: must be a finite", accept("box = [1, nan, 2]"));
        TRIGON_VERIFY_REFUSED("form: \"rods\" is no choice", accept("form = 'rods'"));
        TRIGON_VERIFY_REFUSED("part.0.length: is required", accept("form = 'rod'\n[[part]]"));
        TRIGON_VERIFY_REFUSED("part.0.length: applies only", accept("[[part]]\nlength = 1"));
        TRIGON_VERIFY_REFUSED("must rise strictly", accept("bins = { edges = [1, 1] }"));
        TRIGON_VERIFY_REFUSED("format 2 is newer", accept("trigon_format = 2"));
        TRIGON_VERIFY_REFUSED("job:2:", accept("count = 1\ncount ="));
    }

    void formsCanDropWhatDoesNotApply()
    {
        const Field& schema = schemaOf<Toy>().field();
        Value values = parseToml("resume = true\npart = [{ length = 2, radius = 4 }]");
        QVERIFY(!applies(schema, values, "part.0.length"));
        QVERIFY(applicablePart(schema, values).at("part.0") == parseToml("radius = 4"));
        QVERIFY(essentialPart(schema, values)["resume"].isNull());
        values.setAt("form", parseTomlValue("rod"));
        QVERIFY(applies(schema, values, "part.0.length"));
    }
};

const bool registered = registerTest<SchemaTest>();

} // namespace
} // namespace trigon::test

#include "schema_test.moc"
