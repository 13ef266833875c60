#include "app/client/engine_client.hpp"
#include "app/export/commands.hpp"
#include "app/forms/field_row.hpp"
#include "app/forms/form.hpp"
#include "app/forms/toml_view.hpp"
#include "core/axis_codec.hpp"
#include "core/toml.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace trigon::test {
namespace {

enum class Shape : std::uint8_t { Sphere, Box };

Choices<Shape> choices(Shape /*tag*/)
{
    return {{Shape::Sphere, "sphere", "Sphere"}, {Shape::Box, "box", "Box"}};
}

struct Layer {
    double thickness = 1;
    std::string material;
};

void describe(Schema<Layer>& schema)
{
    schema.add("thickness", &Layer::thickness, "Thickness").unit(Unit::Nanometre).above(0);
    schema.add("material", &Layer::material, "Material").required();
}

/// A key of every type.
struct Sample {
    Shape shape = Shape::Sphere;
    double radius = 5;
    std::array<double, 3> sides{};
    double tilt = 0.2;
    bool rough = false;
    std::int64_t seed = 1;
    std::optional<std::filesystem::path> mesh;
    Axis bins;
    std::vector<Layer> layers;
    std::optional<Layer> coating;
    std::map<std::string, double> densities;
};

void describe(Schema<Sample>& schema)
{
    schema.add("shape", &Sample::shape, "Shape");
    schema.add("radius", &Sample::radius, "Radius").above(0).when("shape", {"sphere"});
    schema.add("sides", &Sample::sides, "Sides").required().orSingle().when("shape", {"box"});
    schema.add("tilt", &Sample::tilt, "Tilt").unit(Unit::Degree).range(0, 2).group("Beam");
    schema.add("rough", &Sample::rough, "Rough").group("Beam");
    schema.add("seed", &Sample::seed, "Seed").atLeast(0).advanced().help("Of the dice.");
    schema.add("mesh", &Sample::mesh, "Mesh");
    schema.add("bins", &Sample::bins, "Bins").required();
    schema.add("layer", &Sample::layers, "Layers");
    schema.add("coating", &Sample::coating, "Coating");
    schema.add("density", &Sample::densities, "Densities");
}

const JobKind& sampleKind()
{
    static const JobKind kind = declareJob<Sample>(
        "sample", "", "bins = { min = 1, max = 100, count = 2 }\nlayer = [{ material = 'Si' }]");
    return kind;
}

struct Fixture {
    Fixture()
    {
        form.resize(360, 900);
        form.show();
    }

    [[nodiscard]] QString given(std::string_view key) const
    {
        const Value& value = document.values().at(key);
        return value.isNull() ? "unset" : QString::fromStdString(toTomlValue(value));
    }

    [[nodiscard]] bool shows(const QString& key) const
    {
        QCoreApplication::processEvents();
        return findWidget(form, key) != nullptr;
    }

    [[nodiscard]] QString problemUnder(const QString& key) const
    {
        return shows(key) ? dynamic_cast<app::FieldRow&>(*findWidget(form, key)).problem() : "";
    }

    app::EngineClient engine;
    app::JobDocument document{{&sampleKind()}};
    app::Form form{document, engine};
};

class FormTest : public QObject {
    Q_OBJECT
private slots:
    void readsNumbersInAnyUnit()
    {
        Fixture f;
        type(f.form, "tilt", "30 arcmin");
        QCOMPARE(f.document.value("tilt").number(), 0.5);
        QCOMPARE(findWidget(f.form, "tilt")->findChild<QLineEdit*>()->text(), "0.5");
        type(f.form, "tilt", "");
        QCOMPARE(f.given("tilt"), "unset");
        QCOMPARE(findWidget(f.form, "tilt")->findChild<QLineEdit*>()->text(), "0.2");
    }

    void keepsEveryDigitOfAWholeNumber()
    {
        Fixture f;
        click(f.form, "Advanced");
        type(f.form, "seed", "9007199254740993");
        QCOMPARE(f.given("seed"), "9007199254740993");
        type(f.form, "seed", "1e6");
        QCOMPARE(f.given("seed"), "1000000");
    }

    void showsTheErrorBeneathItsField()
    {
        Fixture f;
        type(f.form, "layer.0.thickness", "-2");
        QVERIFY(!f.document.job());
        QVERIFY(f.problemUnder("layer.0.thickness").contains("above 0"));
        QCOMPARE(f.problemUnder("layer"), "");
        type(f.form, "layer.0.thickness", "3 keV");
        QVERIFY(f.problemUnder("layer.0.thickness").contains("expected a number"));
        type(f.form, "layer.0.thickness", "30 A");
        QCOMPARE(f.problemUnder("layer.0.thickness"), "");
        QCOMPARE(f.document.job()->read<Sample>().layers.front().thickness, 3.0);
    }

    void unfoldsWhatIsWrong()
    {
        Fixture f;
        QVERIFY(!f.shows("seed"));
        f.document.set("seed", -1);
        QVERIFY(f.problemUnder("seed").contains("at least 0"));
    }

    void followsConditionsAndRemembers()
    {
        Fixture f;
        f.document.setSuggestions(parseToml("sides = [1, 2, 3]"));
        type(f.form, "radius", "7");
        choose(f.form, "shape", "Box");
        QVERIFY(f.shows("sides") && !f.shows("radius"));
        QCOMPARE(f.document.job()->read<Sample>().sides[2], 3.0);
        QVERIFY(!QString::fromStdString(f.document.toml()).contains("radius"));
        type(f.form, "sides", "4");
        QCOMPARE(f.document.job()->read<Sample>().sides[2], 4.0);
        type(f.form, "sides", "4 5 6");
        QCOMPARE(f.document.job()->read<Sample>().sides[2], 6.0);
        choose(f.form, "shape", "Sphere");
        QCOMPARE(f.document.job()->read<Sample>().radius, 7.0);
    }

    void aDragIsOneStepOfUndo()
    {
        Fixture f;
        dragSlider(f.form, "tilt", 0.75);
        dragSlider(f.form, "tilt", 0.35);
        QCOMPARE(f.given("tilt"), "0.7");
        QCOMPARE(f.document.undoStack().count(), 2);
        f.document.undoStack().undo();
        QCOMPARE(f.given("tilt"), "1.5");
        f.document.undoStack().undo();
        QCOMPARE(f.given("tilt"), "unset");
        f.document.undoStack().redo();
        QCOMPARE(f.given("tilt"), "1.5");
    }

    void editsListsMapsAndOptionalTables()
    {
        Fixture f;
        click(f.form, "Add to Layers");
        type(f.form, "layer.1.material", "<b>Au</b>");
        click(f.form, "Move layer 2 up");
        click(f.form, "Remove layer.1");
        QCOMPARE(f.document.values()["layer"], parseTomlValue("[{ material = '<b>Au</b>' }]"));

        click(f.form, "Coating");
        QVERIFY(f.problemUnder("coating.material").contains("required"));
        type(f.form, "coating.material", "C");
        click(f.form, "Coating");
        QCOMPARE(f.given("coating"), "unset");
        click(f.form, "Coating");
        QCOMPARE(f.document.value("coating.material").text(), "C");

        click(f.form, "Add to Densities");
        type(f.form, "Name", "gold");
        type(f.form, "density.gold", "19.3");
        click(f.form, "rough");
        QCOMPARE(f.document.job()->read<Sample>().densities.at("gold"), 19.3);
        QVERIFY(f.document.job()->read<Sample>().rough);
    }

    void tabsThroughNewItemsInPlace()
    {
        Fixture f;
        click(f.form, "Add to Layers");
        type(f.form, "layer.1.material", "Au");
        QTest::keyClick(f.form.focusWidget(), Qt::Key_Tab);
        QCOMPARE(f.form.focusWidget()->accessibleName(), "Add to Layers");
    }

    void editsAnAxis()
    {
        Fixture f;
        choose(f.form, "Bins: spacing", "log");
        choose(f.form, "Bins: spacing", "edges");
        QCOMPARE(f.document.value("bins.edges.1").number(), 10.0);
        type(f.form, "bins.edges", "0, 2, 1");
        QVERIFY(!f.problemUnder("bins").isEmpty());
        type(f.form, "bins.edges", "0, 1, 2, 6");
        choose(f.form, "Bins: spacing", "linear");
        QCOMPARE(f.document.job()->read<Sample>().bins, Axis::linear(0, 6, 3));
    }

    void searchesLabelsAndHelp()
    {
        Fixture f;
        f.form.search("thick");
        QVERIFY(f.shows("layer.0.thickness") && !f.shows("layer.0.material") && !f.shows("tilt"));
        f.form.search("DICE");
        QVERIFY(f.shows("seed") && !f.shows("layer"));
        f.form.search("");
        QVERIFY(f.shows("tilt") && !f.shows("seed"));
    }

    void survivesValuesOfTheWrongType()
    {
        Fixture f;
        f.document.load(parseToml("kind = 'sample'\nbins = 3\nlayer = 'x'\ndensity = [1]\n"
                                  "coating = 2\ntilt = [true]\nshape = 5\nbogus = 1"),
                        {});
        QCOMPARE(f.document.problem()->key, "bogus");
        QVERIFY(!f.form.showsProblem());
        type(f.form, "bins.min", "1");
        choose(f.form, "Bins: spacing", "log");
        click(f.form, "Add to Layers");
        QCOMPARE(f.document.value("layer.0.material").text(), "Si");
    }

    void takesEditsToTheToml()
    {
        Fixture f;
        app::TomlView view(f.document, f.engine);
        view.show();
        auto* text = view.findChild<QPlainTextEdit*>();
        text->setPlainText("tilt = 1.25\n" + text->toPlainText());
        view.commitTyping();
        QCOMPARE(f.given("tilt"), "1.25");
        text->setPlainText("tilt = = 2");
        view.commitTyping();
        QCOMPARE(f.given("tilt"), "1.25");
        f.document.reset();
        QVERIFY(!text->toPlainText().contains("tilt"));
    }

    void aSavedJobStillFindsItsFiles()
    {
        const Scratch scratch;
        create_directory(scratch / "it's");
        app::JobDocument document({&sampleKind()});
        document.load(parseToml("kind = 'sample'\nmesh = 'a.stl'\nbins.edges = [0, 1]"),
                      scratch / "it's");
        document.set("mesh", "b.stl");
        document.save(scratch / "job.toml");
        QVERIFY(!document.unsaved());
        document.undoStack().undo();
        QCOMPARE(document.file(), scratch / "job.toml");
        QCOMPARE(document.value("mesh").text(), "it's/a.stl");
        document.save(scratch / "it's/job.toml");
        QCOMPARE(document.value("mesh").text(), "a.stl");
        app::EngineClient engine;
        QVERIFY(app::commandFor(document, engine).contains("it'\\''s/job.toml' -o "));
    }
};

const bool registered = registerTest<FormTest>();

} // namespace
} // namespace trigon::test

#include "form_test.moc"
