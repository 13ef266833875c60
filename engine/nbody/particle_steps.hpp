#pragma once

#include "nbody/compute/body.hpp"
#include "parallel/domain.hpp"

#include <cstddef>

namespace trigon::nbody::step {

struct InDomain {
    const Body* bodies;
    parallel::Domain domain;
    bool inside; ///< or else the predicate is its opposite

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const
    {
        return domain.holds(bodies[i].position) == inside;
    }
};

struct RowIsMultiple {
    const Row* rows;
    Row factor;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const { return rows[i] % factor == 0; }
};

} // namespace trigon::nbody::step
