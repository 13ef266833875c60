#pragma once

#include "core/schema.hpp"
#include "io/table_source.hpp"

#include <cstdint>
#include <optional>

namespace trigon::correlation {

enum class AngleUnit : std::uint8_t { Degree, Arcminute, Radian };
Choices<AngleUnit> choices(AngleUnit tag);

enum class Generator : std::uint8_t { Uniform, CosmicWeb };
Choices<Generator> choices(Generator tag);

/// `[data]`, `[randoms]` and their like: either `files`, or `count` points generated in the box.
struct CatalogSource : io::TableSource {
    AngleUnit angleUnit = AngleUnit::Degree;
    std::optional<std::int64_t> count;
    std::int64_t seed = 1;             ///< of the generated points, and of `split`
    std::optional<Generator> generate; ///< uniform unless given
    double smoothing = 3.0;            ///< Mpc/h
    double contrast = 1.5;             ///< rms of the smoothed linear density
    int split = 1;
};

void describe(Schema<CatalogSource>& schema);

} // namespace trigon::correlation

namespace trigon {

template <>
struct Codec<correlation::CatalogSource> {
    /// A table whose editor is "catalog".
    static void declare(Field& field);
    static correlation::CatalogSource read(const Value& value,
                                           const std::filesystem::path& directory);
};

} // namespace trigon
