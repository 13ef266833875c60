#include "correlation/catalog_source.hpp"

namespace trigon {
namespace correlation {
namespace {

void checkOrigin(const CatalogSource& source)
{
    if (source.files.empty() && !source.count) {
        throw InputError(source.generate ? "count" : "file",
                         "is required: give a file, or a count of points to generate.");
    }
    if (!source.files.empty() && (source.count || source.generate)) {
        throw InputError(source.count ? "count" : "generate",
                         "is for generated points, so it cannot go with file. To use part of a "
                         "file, write subsample = { count = 1000 }.");
    }
    const auto requireFile = [&](bool given, const std::string& key) {
        if (given && source.count) {
            throw InputError(key, "applies only to a file, not to generated points.");
        }
    };
    requireFile(!source.columns.entries.empty(), "columns");
    requireFile(!source.cuts.empty(), "cuts");
    requireFile(source.subsample.has_value(), "subsample");
}

} // namespace

Choices<AngleUnit> choices(AngleUnit /*tag*/)
{
    return {{AngleUnit::Degree, "deg", "Degrees"},
            {AngleUnit::Arcminute, "arcmin", "Arcminutes"},
            {AngleUnit::Radian, "rad", "Radians"}};
}

Choices<Generator> choices(Generator /*tag*/)
{
    return {{Generator::Uniform, "uniform", "Uniform"},
            {Generator::CosmicWeb, "cosmic_web", "Cosmic web"}};
}

void describe(Schema<CatalogSource>& schema)
{
    io::describeTable(schema, false);
    schema.add("angle_unit", &CatalogSource::angleUnit, "Unit of ra and dec");
    schema.add("generate", &CatalogSource::generate, "Generate")
        .help("The kind of points to make in place of a file: uniform (unless given), or a "
              "Zel'dovich mock with filaments and voids.");
    schema.add("count", &CatalogSource::count, "Points")
        .atLeast(0)
        .help("Generates this many points in the box, in place of a file.");
    schema.add("seed", &CatalogSource::seed, "Seed")
        .help("Of generated points, and of the subsets that split makes.");
    schema.add("smoothing", &CatalogSource::smoothing, "Smoothing")
        .unit(Unit::MpcOverH)
        .above(0)
        .when("generate", {"cosmic_web"})
        .help("The Gaussian radius below which the initial field has no structure. It sets the "
              "size of the web's cells.");
    schema.add("contrast", &CatalogSource::contrast, "Contrast")
        .range(0, 10)
        .when("generate", {"cosmic_web"})
        .help("The rms of the smoothed linear density. Filaments are sharpest between 1 and 2.");
    schema.add("split", &CatalogSource::split, "Subsets")
        .range(1, 10000)
        .advanced()
        .help("For randoms: counts the terms with two or three randoms inside this many subsets, "
              "so that their cost grows only in proportion to the number of randoms.");
    schema.check(checkOrigin);
}

} // namespace correlation

void Codec<correlation::CatalogSource>::declare(Field& field)
{
    field = schemaOf<correlation::CatalogSource>().field();
    field.editor = "catalog";
}

correlation::CatalogSource
Codec<correlation::CatalogSource>::read(const Value& value, const std::filesystem::path& directory)
{
    return schemaOf<correlation::CatalogSource>().read(value, directory);
}

} // namespace trigon
