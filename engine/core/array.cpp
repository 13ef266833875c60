#include "core/array.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <utility>

namespace trigon {

Array::Array() : Array(Storage()) {}

Array::Array(Storage values, std::string units)
    : values_(std::make_shared<Storage>(std::move(values))), shape_{size()},
      units_(std::move(units))
{
}

Array::Array(Storage values, Shape shape, std::string units)
    : values_(std::make_shared<Storage>(std::move(values))), shape_(std::move(shape)),
      units_(std::move(units))
{
    if (elementCount(shape_) != size()) {
        throw Error(fmt::format("An array of {} numbers was given a shape for {}.", size(),
                                elementCount(shape_)));
    }
}

std::size_t Array::size() const
{
    return std::visit([](const auto& numbers) { return numbers.size(); }, *values_);
}

std::span<const std::byte> Array::bytes() const
{
    return std::visit([](const auto& numbers) { return std::as_bytes(std::span(numbers)); },
                      *values_);
}

double Array::at(std::size_t index) const
{
    return std::visit([=](const auto& numbers) { return static_cast<double>(numbers.at(index)); },
                      *values_);
}

std::vector<double> Array::toDoubles() const
{
    return std::visit(
        [](const auto& numbers) { return std::vector<double>(numbers.begin(), numbers.end()); },
        *values_);
}

std::size_t elementCount(const Array::Shape& shape)
{
    std::size_t count = 1;
    for (const std::size_t extent : shape) {
        if (__builtin_mul_overflow(count, extent, &count)) {
            throw Error("An array's shape is too large to be counted.");
        }
    }
    return count;
}

} // namespace trigon
