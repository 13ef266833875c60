#pragma once

#include "core/error.hpp"

#include <string>
#include <string_view>
#include <utility>

namespace trigon {

/// The GPU has no room for a buffer. A solver that knows what to reduce throws `withCure`.
class GpuFull : public InputError {
public:
    explicit GpuFull(std::string shortage)
        : InputError(shortage + " Make it smaller, or run it on the CPU."),
          shortage_(std::move(shortage))
    {
    }

    [[nodiscard]] InputError withCure(std::string_view cure) const
    {
        return InputError(shortage_ + ' ' + std::string(cure));
    }

private:
    std::string shortage_;
};

} // namespace trigon
