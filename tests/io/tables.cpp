#include "tables.hpp"

#include "core/toml.hpp"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

namespace trigon::test {

io::Table readSource(std::string_view toml, const std::filesystem::path& directory, Sink* sink)
{
    const auto& schema = schemaOf<io::TableSource>();
    const io::TableSource source =
        schema.read(complete(schema.field(), parseToml(toml)), directory);
    std::vector<io::ColumnRequest> requests;
    requests.reserve(source.columns.entries.size());
    for (const auto& [role, factors] : source.columns.entries) {
        requests.push_back({role, factors, role == "id"});
    }
    Sink silent;
    return io::readTable(
        source, [&](const io::TableLayout&) { return requests; }, sink != nullptr ? *sink : silent);
}

Columns readColumns(const std::filesystem::path& file, std::string_view columns)
{
    const io::Table table =
        readSource(fmt::format("file = '{}'\ncolumns = {}", file.string(), columns), {});
    Columns values;
    for (const io::Table::Column& column : table.columns) {
        values.push_back(column.reals);
    }
    return values;
}

std::string gzipped(std::string_view content)
{
    constexpr int gzipWindow = 16 + MAX_WBITS;
    std::string packed(content.size() + 1000, '\0');
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(content.data()),
                    .avail_in = static_cast<uInt>(content.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, gzipWindow, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

} // namespace trigon::test
