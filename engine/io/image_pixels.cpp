#include "io/image_pixels.hpp"

#include "core/error.hpp"
#include "core/memory.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace trigon::io {

ImagePixels::ImagePixels(std::size_t rows, std::size_t columns, PixelType type)
    : shape_{rows, columns}, type_(type), sentinel_(std::numeric_limits<double>::infinity())
{
    if (rows == 0 || columns == 0) {
        throw InputError("its image has no pixels.");
    }
    if (!std::has_single_bit(type.bytes) || type.bytes > 8 ||
        (type.kind == 'f' && type.bytes < 4)) {
        throw InputError("its pixels are neither whole bytes nor 32- or 64-bit floats.");
    }
    requireMemory(16.0 * static_cast<double>(rows) * static_cast<double>(columns), "Its image",
                  "Is the file damaged?");
    // An Eiger writes -1 and -2 into unsigned pixels, and converters carry that into wider types.
    if (type.bytes >= 4) {
        sentinel_ = type.kind == 'f' ? sentinel_ : 0x1p32 - 2;
    } else if (type.kind == 'u' && type.bytes == 2) {
        sentinel_ = 0x1p16 - 2;
    }
}

void ImagePixels::add(double value)
{
    values_.push_back(value >= 0 && value < sentinel_ ? static_cast<float>(value)
                                                      : std::numeric_limits<float>::quiet_NaN());
}

void ImagePixels::decode(std::string_view bytes, bool bigEndian)
{
    const std::size_t width = type_.bytes;
    for (std::size_t i = 0; i < bytes.size() / width; ++i) {
        std::uint64_t bits = 0;
        for (std::size_t b = 0; b < width; ++b) {
            bits = bits << 8U |
                   static_cast<std::uint8_t>(bytes[i * width + (bigEndian ? b : width - 1 - b)]);
        }
        if (type_.kind == 'f') {
            add(width == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : std::bit_cast<double>(bits));
        } else {
            const bool negative = type_.kind == 'i' && bits >> (8 * width - 1) != 0;
            add(negative ? -1 : static_cast<double>(bits));
        }
    }
}

} // namespace trigon::io
