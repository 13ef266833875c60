#include "core/array.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace trigon {

Array::Array() : Array(Storage()) {}

Array::Array(Storage values, std::string units) : units_(std::move(units))
{
    std::visit([this](auto& vector) { adopt(std::move(vector)); }, values);
    shape_ = {size()};
}

Array::Array(Storage values, Shape shape, std::string units)
    : Array(std::move(values), std::move(units))
{
    shape_ = std::move(shape);
    checkShape();
}

void Array::checkShape() const
{
    if (elementCount(shape_) != size()) {
        throw Error(fmt::format("An array of {} numbers was given a shape for {}.", size(),
                                elementCount(shape_)));
    }
}

std::size_t Array::size() const
{
    return std::visit([](auto numbers) { return numbers.size(); }, numbers_);
}

std::span<const std::byte> Array::bytes() const
{
    return std::visit([](auto numbers) { return std::as_bytes(numbers); }, numbers_);
}

double Array::at(std::size_t index) const
{
    if (index >= size()) {
        throw std::out_of_range(
            fmt::format("An array of {} numbers has no number {}.", size(), index));
    }
    return std::visit([=](auto numbers) { return static_cast<double>(numbers[index]); }, numbers_);
}

std::vector<double> Array::toDoubles() const
{
    return std::visit(
        [](auto numbers) { return std::vector<double>(numbers.begin(), numbers.end()); }, numbers_);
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
