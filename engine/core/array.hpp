#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace trigon {

/// An immutable block of numbers in C order, with its shape and units. Copies share the numbers.
class Array {
public:
    using Shape = std::vector<std::size_t>; ///< empty for a scalar
    using Storage = std::variant<std::vector<double>, std::vector<float>, std::vector<std::int64_t>,
                                 std::vector<std::int32_t>, std::vector<std::uint8_t>,
                                 std::vector<std::uint64_t>>;

    /// Empty, with one dimension.
    Array();
    /// One dimension.
    explicit Array(Storage values, std::string units = "");
    Array(Storage values, Shape shape, std::string units);

    template <typename T>
    static Array scalar(T value, std::string units = "")
    {
        return {std::vector<T>{value}, Shape{}, std::move(units)};
    }

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] const std::string& units() const { return units_; }
    [[nodiscard]] const Storage& storage() const { return *values_; }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::span<const std::byte> bytes() const;

    /// The numbers in their own type, which must be `T`.
    template <typename T>
    [[nodiscard]] std::span<const T> values() const
    {
        return std::get<std::vector<T>>(*values_);
    }
    /// Whatever their type.
    [[nodiscard]] double at(std::size_t index) const;
    [[nodiscard]] std::vector<double> toDoubles() const;

private:
    std::shared_ptr<const Storage> values_;
    Shape shape_;
    std::string units_;
};

/// The number of elements in an array of this shape.
std::size_t elementCount(const Array::Shape& shape);

} // namespace trigon
