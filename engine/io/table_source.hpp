#pragma once

#include "core/schema.hpp"
#include "io/snapshot.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace trigon::io {

/// A column's name, arithmetic on names, or a zero-based index.
using ColumnRef = std::variant<std::string, std::size_t>;

/// The `columns` key: a list in the job's order, or a table from role to column.
struct ColumnMap {
    struct Entry {
        std::string role;               ///< empty in a list
        std::vector<ColumnRef> factors; ///< to be multiplied; at least one
    };
    std::vector<Entry> entries; ///< empty if the key is not given

    [[nodiscard]] bool byRole() const { return !entries.empty() && !entries.front().role.empty(); }
};

/// Keeps the rows with min <= value < max. A NaN fails.
struct Cut {
    ColumnRef column;
    std::optional<double> min;
    std::optional<double> max;
};

/// Keeps `count` of the rows that pass the cuts, in their order.
struct Subsample {
    std::int64_t count = 0;
    std::int64_t seed = 1;
};

/// The keys with which any job names a table.
struct TableSource {
    std::vector<std::filesystem::path> files; ///< their rows follow one another
    ColumnMap columns;
    std::vector<Cut> cuts;
    std::optional<Subsample> subsample;
    std::optional<LengthUnit> lengthUnit; ///< of a snapshot that states none

    /// Equal for sources that give equal rows; it changes when a file does.
    [[nodiscard]] std::string stamp() const;
};

void describe(Schema<Cut>& schema);
void describe(Schema<Subsample>& schema);
void describe(Schema<TableSource>& schema);

/// Declares the keys of `TableSource` in the schema of a struct derived from it.
template <typename Source>
void describeTable(Schema<Source>& schema, bool fileRequired = true)
{
    FieldBuilder file = schema.add("file", &TableSource::files, "File");
    file.orSingle().help("Text, FITS, HDF5 or .npy. The rows of a list of files are joined.");
    if (fileRequired) {
        file.required();
    }
    schema.add("columns", &TableSource::columns, "Columns")
        .help("A list of names, or a table from role to name or zero-based index. A weight may be "
              "a list of factors or arithmetic on columns.");
    schema.add("cuts", &TableSource::cuts, "Row cuts")
        .help("Only rows with min <= value < max are used.");
    schema.add("subsample", &TableSource::subsample, "Subsample")
        .help("Uses this many rows, drawn at random from those that pass the cuts.");
    schema.add("length_unit", &TableSource::lengthUnit, "Snapshot's unit of length")
        .help("Only for a snapshot that does not state its units.")
        .advanced();
}

} // namespace trigon::io

namespace trigon {

template <>
struct Codec<io::ColumnRef> {
    static void declare(Field& field) { field.type = FieldType::Custom; }
    static io::ColumnRef read(const Value& value, const std::filesystem::path& directory);
};

template <>
struct Codec<io::ColumnMap> {
    static void declare(Field& field) { field.type = FieldType::Custom; }
    static io::ColumnMap read(const Value& value, const std::filesystem::path& directory);
};

} // namespace trigon
