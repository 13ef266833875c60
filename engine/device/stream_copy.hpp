#pragma once

#include <cstddef>

namespace trigon {

/// `memcpy` that leaves nothing of `to` in the caches, out of which a GPU reads only half as fast
/// as from memory.
void copyPastCaches(std::byte* to, const std::byte* from, std::size_t bytes);

} // namespace trigon
