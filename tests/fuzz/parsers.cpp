#include "fuzz/parsers.hpp"

#include "app/session/session_file.hpp"
#include "core/message.hpp"
#include "core/toml.hpp"
#include "correlation/job.hpp"
#include "histogram/job.hpp"
#include "io/image_file.hpp"
#include "io/mesh_repair.hpp"
#include "io/table/column_formula.hpp"
#include "io/table_inspection.hpp"
#include "io/table_reader.hpp"
#include "io/text_encoding.hpp"
#include "nbody/jobs.hpp"
#include "scattering/form_factor_job.hpp"
#include "scattering/gisaxs_job.hpp"
#include "scattering/instrument.hpp"
#include "search/job.hpp"
#include "tracking/job.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>

namespace trigon::test {
namespace {

/// A file in memory; each call replaces its content.
std::filesystem::path asFile(std::string_view bytes)
{
    static const int file = memfd_create("input", MFD_CLOEXEC);
    if (ftruncate(file, 0) != 0 ||
        pwrite(file, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
        throw std::runtime_error("Cannot keep the input in a file.");
    }
    return fmt::format("/proc/self/fd/{}", file);
}

void expect(bool holds, const char* what)
{
    if (!holds) {
        throw std::logic_error(what);
    }
}

void table(std::string_view bytes)
{
    Sink sink;
    const io::TableSource source{.files = {asFile(bytes)}};
    const Value seen = io::inspectTable(source.files.front(), sink);
    const auto numericColumns = [](const io::TableLayout& layout) {
        std::vector<io::ColumnRequest> requests;
        for (std::size_t index = 0; index < layout.columns.size(); ++index) {
            if (const io::ColumnType type = layout.columns[index].type;
                type != io::ColumnType::Text) {
                requests.push_back(
                    {std::to_string(index), {index}, type == io::ColumnType::Integer});
            }
        }
        return requests;
    };
    const io::Table read = io::readTable(source, numericColumns, sink);
    expect(read.columns.empty() || seen["rows"] == read.rows, "Rows were lost or made up.");
}

void formula(std::string_view bytes)
{
    const io::TableLayout layout{"table", "text", {{"x"}, {"WEIGHT_FKP"}, {"odd name"}}};
    const io::FileRows rows{2, {{{1, -2}}, {{0, 4}}, {{5, 6}}}};
    expect(io::ColumnFormula({std::string(bytes)}, layout).evaluate(rows).size() == 2,
           "A formula gave another number of rows.");
}

void image(std::string_view bytes)
{
    const Array pixels = io::readImage(asFile(bytes));
    expect(pixels.size() <= bytes.size() || bytes.starts_with("\x1F\x8B"), "Pixels were made up.");
}

/// Each byte is a corner on a lattice of 4 by 4 by 16 points.
void mesh(std::string_view bytes)
{
    Mesh soup;
    for (const unsigned char corner : bytes) {
        soup.vertices.push_back(
            {1.0 * (corner & 3U), 1.0 * (corner >> 2U & 3U), 1.0 * (corner >> 4U)});
    }
    for (int first = 0; first + 2 < std::ssize(bytes); first += 3) {
        soup.triangles.push_back({first, first + 1, first + 2});
    }
    io::repairMesh(soup, [](double) {});
}

void poni(std::string_view bytes)
{
    scattering::makeInstrument({.poni = "geometry.poni"}, bytes);
}

void message(std::string_view bytes)
{
    MessageReader reader;
    reader.feed(bytes);
    std::optional<Message> read;
    try {
        read = reader.next();
    } catch (const Error& error) {
        throw InputError(error.what());
    }
    if (!read) {
        throw InputError("It is cut short.");
    }
    expect(encode(decodeMessage(encode(*read))) == encode(*read), "A message changed on its way.");
}

/// From the models alone, so that the fuzzer needs no solver built.
std::vector<const JobKind*> kinds()
{
    return {
        &correlation::pairsKind(),     &correlation::tripletsKind(), &correlation::multipolesKind(),
        &scattering::formFactorKind(), &scattering::gisaxsKind(),    &nbody::simulationKind(),
        &histogram::histogramKind(),   &search::queryKind(),         &tracking::seedingKind()};
}

std::string withDefaults(const Value& document)
{
    for (const JobKind* kind : kinds()) {
        if (document["kind"] == kind->name) {
            return kind->accept(document, "/jobs").toml();
        }
    }
    throw InputError("There is no such kind.");
}

void job(std::string_view bytes)
{
    const std::string stored = withDefaults(io::readJobFile(asFile(bytes)));
    try {
        expect(withDefaults(parseToml(stored)) == stored, "A stored job changed.");
    } catch (const InputError& error) {
        throw std::logic_error(fmt::format("A stored job is refused: {}", error.what()));
    }
}

void session(std::string_view bytes)
{
    const std::filesystem::path file = "/studies/may/study.trigon";
    const app::Session read = app::parseSession(bytes, file, kinds());
    static_cast<void>(read.neededFiles());
    try {
        app::parseSession(app::sessionText(read, file), file, kinds());
    } catch (const InputError& error) {
        throw std::logic_error(fmt::format("A saved session is refused: {}", error.what()));
    }
}

/// What HDF5, CFITSIO and libtiff read is theirs to fuzz.
bool isForALibrary(std::string_view bytes)
{
    return bytes.find("\x89HDF") != std::string_view::npos || bytes.starts_with("SIMPLE  =") ||
           bytes.starts_with("II") || bytes.starts_with("MM");
}

template <void (*Parse)(std::string_view)>
bool accepts(std::string_view bytes)
{
    try {
        if (isForALibrary(bytes)) {
            return false;
        }
        Parse(bytes);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

const std::map<std::string, Parser>& parsers()
{
    static const std::map<std::string, Parser> all{
        {"formula", accepts<formula>}, {"image", accepts<image>},     {"job", accepts<job>},
        {"mesh", accepts<mesh>},       {"message", accepts<message>}, {"poni", accepts<poni>},
        {"session", accepts<session>}, {"table", accepts<table>}};
    return all;
}

} // namespace trigon::test
