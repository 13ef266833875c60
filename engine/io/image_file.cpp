#include "io/image_file.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/file_content.hpp"
#include "io/hdf5_array.hpp"
#include "io/image_pixels.hpp"
#include "io/replace_file.hpp"
#include "io/tiff_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <ranges>

namespace trigon::io {
namespace {

constexpr std::string_view cbfDataMark = "\x0C\x1A\x04\xD5";

/// The entries of an image's text header, in lower case.
class Header {
public:
    Header(std::string_view text, char entryEnd, char keyEnd)
    {
        for (const auto part : std::views::split(text, entryEnd)) {
            const std::string_view entry(part.begin(), part.end());
            if (const std::size_t at = entry.find(keyEnd); at != std::string_view::npos) {
                entries_[lowercase(trimmed(entry.substr(0, at)))] =
                    lowercase(trimmed(entry.substr(at + 1)));
            }
        }
    }

    [[nodiscard]] std::string text(const std::string& key) const
    {
        const auto entry = entries_.find(key);
        return entry == entries_.end() ? "" : entry->second;
    }

    [[nodiscard]] std::size_t number(const std::string& key) const
    {
        const std::string digits = text(key);
        std::size_t value = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec !=
            std::errc()) {
            throw InputError(fmt::format("its header gives no number for \"{}\".", key));
        }
        return value;
    }

private:
    std::map<std::string, std::string> entries_;
};

PixelType edfPixelType(const std::string& name)
{
    // The first match counts.
    static const std::vector<std::pair<std::string_view, std::size_t>> widths{
        {"64", 8}, {"double", 8}, {"32", 4},    {"16", 2},      {"short", 2},
        {"8", 1},  {"byte", 1},   {"float", 4}, {"integer", 4}, {"long", 4}};
    const char kind = name.starts_with("unsigned") ? 'u' : name.starts_with("signed") ? 'i' : 'f';
    for (const auto& [part, bytes] : widths) {
        if (name.find(part) != std::string::npos) {
            return {kind, bytes};
        }
    }
    throw InputError(fmt::format("its DataType \"{}\" is unknown.", name));
}

Array readEdf(std::string_view content)
{
    const std::size_t open = content.find('{');
    const std::size_t close = std::min(content.find("}\n"), content.find("}\r\n"));
    if (close == std::string_view::npos) {
        throw InputError("its EDF header does not end.");
    }
    const Header header(content.substr(open + 1, close - open - 1), ';', '=');
    if (const std::string how = header.text("compression");
        !how.empty() && !how.starts_with("no")) {
        throw InputError("it is a compressed EDF file. Save it uncompressed.");
    }
    const PixelType type = edfPixelType(header.text("datatype"));
    ImagePixels pixels(header.number("dim_2"), header.number("dim_1"), type);
    const std::string_view data =
        content.substr(content.find('\n', close) + 1, pixels.size() * type.bytes);
    if (data.size() < pixels.size() * type.bytes) {
        throw InputError("it is cut short.");
    }
    pixels.decode(data, header.text("byteorder") == "highbytefirst");
    return pixels.take();
}

/// CBF's byte offset: a step of one byte, whose lowest value announces a step twice as wide.
std::uint32_t nextCbfStep(std::string_view& data)
{
    for (std::size_t width = 1;; width *= 2) {
        if (data.size() < width) {
            throw InputError("it is cut short.");
        }
        std::uint64_t bits = 0;
        for (std::size_t b = width; b-- > 0;) {
            bits = bits << 8U | static_cast<std::uint8_t>(data[b]);
        }
        data.remove_prefix(width);
        const std::uint64_t sign = std::uint64_t{1} << (8 * width - 1);
        if (bits != sign || width == 8) {
            return static_cast<std::uint32_t>((bits ^ sign) - sign);
        }
    }
}

Array readCbf(std::string_view content)
{
    const std::string_view text = content.substr(0, content.find(cbfDataMark));
    if (text.size() == content.size() || text.find("BYTE_OFFSET") == std::string_view::npos) {
        throw InputError("it holds no image in CBF's byte-offset compression.");
    }
    const Header header(text, '\n', ':');
    const std::string type = header.text("x-binary-element-type");
    const bool isUnsigned = type.find("unsigned") != std::string::npos;
    ImagePixels pixels(header.number("x-binary-size-second-dimension"),
                       header.number("x-binary-size-fastest-dimension"),
                       {isUnsigned ? 'u' : 'i', type.find("16") == std::string::npos ? 4U : 2U});
    std::string_view data = content.substr(text.size() + cbfDataMark.size());
    std::uint32_t value = 0;
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel) {
        value += nextCbfStep(data);
        pixels.add(isUnsigned ? 1.0 * value : 1.0 * static_cast<std::int32_t>(value));
    }
    return pixels.take();
}

std::string edfContent(const Array& image)
{
    constexpr std::size_t headerBytes = 512;
    std::string content = fmt::format("{{\nHeaderID = EH:000001:000000:000000 ;\nImage = 1 ;\n"
                                      "ByteOrder = LowByteFirst ;\nDataType = FloatValue ;\n"
                                      "Dim_1 = {} ;\nDim_2 = {} ;\nSize = {} ;\nDummy = -1 ;\n",
                                      image.shape()[1], image.shape()[0], image.bytes().size());
    content.resize(headerBytes - 2, ' ');
    content += "}\n";
    std::ranges::transform(image.bytes(), std::back_inserter(content), std::to_integer<char>);
    return content;
}

} // namespace

bool isImageFile(const std::filesystem::path& file)
{
    constexpr std::array<std::string_view, 5> endings{".tif", ".tiff", ".edf", ".cbf", ".nxs"};
    return std::ranges::count(endings, endingOf(file)) > 0;
}

Array readImage(const std::filesystem::path& file)
{
    const std::string start = readContent(file, 16);
    try {
        if (start.starts_with("II") || start.starts_with("MM")) {
            return readTiff(file);
        }
        if (start.starts_with("\x89HDF")) {
            return readHdf5Image(file);
        }
        if (trimmed(start).starts_with('{')) {
            return readEdf(readContent(file));
        }
        if (start.starts_with("###CBF") || endingOf(file) == ".cbf") {
            return readCbf(readContent(file));
        }
        throw InputError("it is no TIFF, EDF, CBF or HDF5 image.");
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.reason()));
    }
}

void writeImage(const std::filesystem::path& file, const Array& image)
{
    std::vector<float> pixels(image.size());
    std::ranges::replace_copy_if(
        image.values<float>(), pixels.begin(), [](float value) { return std::isnan(value); }, -1.F);
    const Array marked(std::move(pixels), image.shape(), image.units());
    if (endingOf(file) == ".edf") {
        writeWholeFile(file, edfContent(marked));
    } else {
        writeTiff(unfinishedName(file), marked);
        replaceFile(unfinishedName(file), file);
    }
}

} // namespace trigon::io
