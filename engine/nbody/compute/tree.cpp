#include "nbody/compute/tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace trigon::nbody {

// Keys resolve about 1/256 of the mean spacing. Denser clumps cost time, never accuracy.
Tree::Tree(std::size_t particles, Executor& executor)
    : executor_(&executor), bitsPerAxis_(std::min(21, std::bit_width(particles) / 3 + 8)),
      keys_(executor.device()), origins_(executor.device()), bodies_(executor.device()),
      leafStarts_(executor.device()), meetings_(executor.device()), nodes_(executor.device()),
      root_(executor.device(), 1)
{
}

void Tree::build(const Buffer<Body>& bodies)
{
    origins_.resize(bodies.size());
    executor_->forEach(bodies.size(), step::Enumerate{origins_.data()});
    buildFromOrigins(bodies);
}

void Tree::buildFromOrigins(const Buffer<Body>& bodies)
{
    const std::size_t count = origins_.size();
    keys_.resize(count);
    executor_->forEach(count,
                       step::MortonKey{bodies.data(), origins_.data(), bitsPerAxis_, keys_.data()});
    executor_->sortPairs(keys_, origins_, 3 * bitsPerAxis_);
    bodies_.resize(count + leafCapacity);
    executor_->gather(bodies, origins_, bodies_);

    const KeySequence sequence{keys_.data(), nullptr, count};
    executor_->select(count + 1, step::StartsLeaf{sequence}, leafStarts_);
    const auto leaves = static_cast<std::uint32_t>(leafStarts_.size() - 1);
    nodes_.resize(leaves == 0 ? 0 : 2 * leaves - 1);
    meetings_.resize(leaves);
    meetings_.zero();
    executor_->forEach(leaves, step::GrowTree{bodies_.data(), sequence, leafStarts_.data(), leaves,
                                              nodes_.data(), meetings_.data(), root_.data()});
}

void Tree::group(const Buffer<std::uint32_t>& subset, std::size_t capacity, double widest,
                 Buffer<std::uint32_t>& starts) const
{
    const double level = std::max(0.0, std::ceil(-std::log2(widest)));
    const bool resolved = level <= bitsPerAxis_;
    const int leastBits = resolved ? 64 - 3 * (bitsPerAxis_ - static_cast<int>(level)) : 0;
    executor_->select(subset.size() + 1,
                      step::StartsCell{{keys_.data(), subset.data(), subset.size()},
                                       resolved ? capacity : 1,
                                       leastBits},
                      starts);
}

} // namespace trigon::nbody
