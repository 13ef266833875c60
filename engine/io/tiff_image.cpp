#include "io/tiff_image.hpp"

#include "core/error.hpp"
#include "io/image_pixels.hpp"

#include <tiffio.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace trigon::io {
namespace {

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

Tiff open(const std::filesystem::path& file, const char* mode)
{
    // Detectors write tags of their own, about which the library would complain on stderr.
    TIFFSetWarningHandler(nullptr);
    TIFFSetErrorHandler(nullptr);
    return {TIFFOpen(file.c_str(), mode), TIFFClose};
}

template <typename T>
T tag(const Tiff& tiff, std::uint32_t id)
{
    T value = 0;
    TIFFGetFieldDefaulted(tiff.get(), id, &value);
    return value;
}

} // namespace

Array readTiff(const std::filesystem::path& file)
{
    const Tiff tiff = open(file, "r");
    if (!tiff) {
        throw InputError("it is a damaged TIFF file.");
    }
    const std::size_t rows = tag<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
    const std::size_t columns = tag<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
    const auto format = tag<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
    const std::size_t bits = tag<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    if (tag<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) != 1 || TIFFIsTiled(tiff.get()) != 0) {
        throw InputError("it is a colour or tiled TIFF. Load the detector's own frame.");
    }
    const char kind = format == SAMPLEFORMAT_IEEEFP ? 'f' : format == SAMPLEFORMAT_INT ? 'i' : 'u';
    ImagePixels pixels(rows, columns, {kind, bits % 8 == 0 ? bits / 8 : 0});
    std::string line(std::max<std::size_t>(TIFFScanlineSize(tiff.get()), columns * bits / 8), '\0');
    for (std::uint32_t row = 0; row < rows; ++row) {
        if (TIFFReadScanline(tiff.get(), line.data(), row) < 0) {
            throw InputError("it is cut short.");
        }
        pixels.decode(std::string_view(line).substr(0, columns * bits / 8),
                      std::endian::native == std::endian::big);
    }
    return pixels.take();
}

void writeTiff(const std::filesystem::path& file, const Array& image)
{
    const auto rows = static_cast<std::uint32_t>(image.shape()[0]);
    const auto columns = static_cast<std::uint32_t>(image.shape()[1]);
    std::vector<float> pixels(image.values<float>().begin(), image.values<float>().end());
    const Tiff tiff = open(file, "w");
    bool written = tiff != nullptr;
    for (const auto& [id, value] :
         {std::pair<std::uint32_t, std::uint32_t>{TIFFTAG_IMAGEWIDTH, columns},
          {TIFFTAG_IMAGELENGTH, rows},
          {TIFFTAG_ROWSPERSTRIP, rows},
          {TIFFTAG_SAMPLESPERPIXEL, 1},
          {TIFFTAG_BITSPERSAMPLE, 32},
          {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
          {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}}) {
        written = written && TIFFSetField(tiff.get(), id, value) == 1;
    }
    const auto bytes = static_cast<tmsize_t>(image.bytes().size());
    if (!written || TIFFWriteEncodedStrip(tiff.get(), 0, pixels.data(), bytes) != bytes ||
        TIFFFlush(tiff.get()) != 1) {
        throw Error("Cannot write " + file.string() + '.');
    }
}

} // namespace trigon::io
