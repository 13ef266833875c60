#include "io/mesh_text.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/table/text_fields.hpp"
#include "io/text_encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace trigon::io {
namespace {

/// Cuts off trailing bytes, which Assimp rejects. False if the file is text.
bool trimBinaryStl(std::string& content)
{
    constexpr std::size_t headerBytes = 84;
    constexpr std::size_t triangleBytes = 50;
    if (content.size() < headerBytes || content.starts_with("\xFF\xFE") ||
        content.starts_with("\xFE\xFF")) {
        return false;
    }
    std::uint32_t triangles = 0;
    std::memcpy(&triangles, &content[headerBytes - sizeof triangles], sizeof triangles);
    const std::size_t needed = headerBytes + triangles * triangleBytes;
    if (needed <= content.size()) {
        content.resize(needed);
        return true;
    }
    if (content.find('\0') < headerBytes) {
        throw InputError(fmt::format("it is cut short: its header promises {} triangles.",
                                     formatCount(triangles)));
    }
    return false;
}

void checkNumbers(std::string_view numbers, std::size_t fewest, std::size_t line)
{
    std::size_t count = 0;
    for (FieldCursor cursor(numbers, Separator::Spaces); !cursor.done(); ++count) {
        if (cursor.nextDecimal().length == 0) {
            const std::string_view field = cursor.next();
            if (count < fewest) {
                throw InputError(fmt::format("line {} has {:?} in place of a finite number.", line,
                                             field.substr(0, 40)));
            }
        }
    }
    if (count < fewest && !numbers.ends_with('\\')) {
        throw InputError(fmt::format("line {} has too few numbers. Is the file cut short?", line));
    }
}

std::string tidyText(std::string content, std::string_view format)
{
    const std::string text = lowercase(decodeText(std::move(content)).text);
    const std::string_view vertex = format == ".obj" ? "v" : "vertex";
    std::string tidy;
    tidy.reserve(text.size() + 1);
    bool inBody = false; // of a PLY file
    std::size_t number = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trimmed(takeLine(rest));
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        ++number;
        if (line.empty()) {
            continue;
        }
        const std::size_t start = tidy.size() + (inBody ? 0 : word.size());
        tidy.append(line) += '\n';
        if (inBody || word == vertex) {
            checkNumbers(line.substr(inBody ? 0 : word.size()), inBody ? 1 : 3, number);
            std::replace(tidy.begin() + start, tidy.end(), 'd', 'e'); // Fortran's exponents
        }
        inBody = inBody || (format == ".ply" && line == "end_header");
    }
    return tidy;
}

} // namespace

std::string tidyMesh(std::string content, std::string_view format)
{
    const bool binary = format == ".stl"
                            ? trimBinaryStl(content)
                            : format == ".ply" && content.substr(0, 4096).find("format binary") !=
                                                      std::string::npos;
    return binary ? std::move(content) : tidyText(std::move(content), format);
}

} // namespace trigon::io
