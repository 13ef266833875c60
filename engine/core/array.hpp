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
    template <template <typename...> typename Of>
    using OfAnyType = std::variant<Of<double>, Of<float>, Of<std::int64_t>, Of<std::int32_t>,
                                   Of<std::uint8_t>, Of<std::uint64_t>>;

public:
    using Shape = std::vector<std::size_t>; ///< empty for a scalar
    using Storage = OfAnyType<std::vector>;
    template <typename T>
    using View = std::span<const T>;
    using Numbers = OfAnyType<View>;

    /// Empty, with one dimension.
    Array();
    /// One dimension.
    explicit Array(Storage values, std::string units = "");
    Array(Storage values, Shape shape, std::string units);
    /// Takes over a vector with an allocator of its own, such as a `BulkVector`.
    template <typename T, typename Allocator>
        requires(!std::is_same_v<Allocator, std::allocator<T>>)
    Array(std::vector<T, Allocator> values, Shape shape, std::string units)
        : shape_(std::move(shape)), units_(std::move(units))
    {
        adopt(std::move(values));
        checkShape();
    }

    template <typename T>
    static Array scalar(T value, std::string units = "")
    {
        return {std::vector<T>{value}, Shape{}, std::move(units)};
    }

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] const std::string& units() const { return units_; }
    [[nodiscard]] const Numbers& numbers() const { return numbers_; }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::span<const std::byte> bytes() const;

    /// The numbers in their own type, which must be `T`.
    template <typename T>
    [[nodiscard]] std::span<const T> values() const
    {
        return std::get<View<T>>(numbers_);
    }
    /// Whatever their type.
    [[nodiscard]] double at(std::size_t index) const;
    [[nodiscard]] std::vector<double> toDoubles() const;

private:
    template <typename Vector>
    void adopt(Vector values)
    {
        const auto owned = std::make_shared<const Vector>(std::move(values));
        numbers_ = std::span(*owned);
        owner_ = owned;
    }
    void checkShape() const;

    std::shared_ptr<const void> owner_;
    Numbers numbers_;
    Shape shape_;
    std::string units_;
};

/// The number of elements in an array of this shape.
std::size_t elementCount(const Array::Shape& shape);

} // namespace trigon
