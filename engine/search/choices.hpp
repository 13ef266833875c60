#pragma once

#include <cstdint>

namespace trigon::search {

enum class Shape : std::uint8_t { Box, Ball };

/// Which of a query's faces belong to it: all, none, or a box's lower ones.
enum class Boundary : std::uint8_t { Closed, Open, HalfOpen };

enum class Output : std::uint8_t { Indices, Counts };

/// How a GPU divides the work; strategies.cuh describes each.
enum class Strategy : std::uint8_t { Auto, PerQuery, Branch, Adaptive, Forest, SharedStack };

struct Division {
    Strategy strategy = Strategy::Auto;
    int rebalanceSteps = 4;
    int trees = 32;
};

} // namespace trigon::search
