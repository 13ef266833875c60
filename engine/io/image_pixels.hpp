#pragma once

#include "core/array.hpp"

#include <cstddef>
#include <string_view>
#include <vector>

namespace trigon::io {

/// How a file stores a pixel.
struct PixelType {
    char kind = 'i'; ///< 'i' or 'u' for signed and unsigned integers, 'f' for floats
    std::size_t bytes = 4;
};

/// A frame as the image readers fill it, pixel after pixel. It takes memory as they come, so a
/// header that claims more than its file holds costs nothing.
class ImagePixels {
public:
    /// Refuses an absurd size or an unknown type.
    ImagePixels(std::size_t rows, std::size_t columns, PixelType type);

    [[nodiscard]] std::size_t size() const { return shape_[0] * shape_[1]; }
    void add(double value);
    /// Adds the numbers stored in `bytes`.
    void decode(std::string_view bytes, bool bigEndian = false);
    Array take() { return {std::move(values_), shape_, "counts"}; }

private:
    Array::Shape shape_;
    PixelType type_;
    double sentinel_; ///< values from here up mark gaps and dead pixels
    std::vector<float> values_;
};

} // namespace trigon::io
