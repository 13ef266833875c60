#pragma once

#include "core/frame.hpp"

#include <QString>

#include <algorithm>

namespace trigon::test {

/// The name of the first array of `expected` whose type or bits `found` does not have; empty if
/// there is none. Those under "stats" hold timings, and are left out.
inline QString firstUnequal(const Frame& found, const Frame& expected)
{
    for (const auto& [name, array] : expected.arrays) {
        if (!name.starts_with("stats") &&
            (!found.has(name) || found.at(name).numbers().index() != array.numbers().index() ||
             !std::ranges::equal(found.at(name).bytes(), array.bytes()))) {
            return QString::fromStdString(name);
        }
    }
    return {};
}

} // namespace trigon::test
