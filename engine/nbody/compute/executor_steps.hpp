#pragma once

#include "core/portable.hpp"

#include <cstddef>
#include <cstdint>

namespace trigon::nbody::step {

template <typename Predicate>
struct Flag {
    Predicate predicate;
    std::uint8_t* flags;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const { flags[i] = predicate(i) ? 1 : 0; }
};

template <typename T>
struct Gather {
    const T* from;
    const std::uint32_t* indices;
    T* to;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const { to[i] = from[indices[i]]; }
};

template <typename From, typename To>
struct Invert {
    const From* permutation;
    To* inverse;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        inverse[permutation[i]] = static_cast<To>(i);
    }
};

struct Enumerate {
    std::uint32_t* indices;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        indices[i] = static_cast<std::uint32_t>(i);
    }
};

} // namespace trigon::nbody::step
