#pragma once

#include "nbody/compute/executor.hpp"
#include "nbody/compute/tree_steps.hpp"

namespace trigon::nbody {

/// A binary radix tree over copies of bodies, sorted along the Morton curve. It is built on the
/// device, and depends only on the bodies and their order.
///
/// It serves the pair forces and friends-of-friends. The k-d tree of engine/spatial would not do.
/// This one is built anew thousands of times in a run, in a single sort of integer positions, where
/// that one sorts float64 copies at every height. Its nodes are cells of space rather than halves
/// of a count, so none straddles two halos or the periodic boundary, and each has a centre of mass.
class Tree {
public:
    /// `particles` are those of all ranks.
    Tree(std::size_t particles, Executor& executor);

    void build(const Buffer<Body>& bodies);
    /// Of those bodies for which `predicate(index)` holds.
    template <typename Predicate>
    void buildWhere(const Buffer<Body>& bodies, const Predicate& predicate)
    {
        executor_->select(bodies.size(), predicate, origins_);
        buildFromOrigins(bodies);
    }

    [[nodiscard]] TreeNodes view() const { return {bodies_.data(), nodes_.data(), root_.data()}; }
    /// 0 for a tree without bodies, which has no root either.
    [[nodiscard]] std::size_t nodeCount() const { return nodes_.size(); }
    [[nodiscard]] const Buffer<Body>& bodies() const { return bodies_; }
    /// For each of `bodies()`, its index among those that the tree was built from.
    [[nodiscard]] const Buffer<std::uint32_t>& origins() const { return origins_; }
    /// The first body of each leaf, and then the number of bodies.
    [[nodiscard]] const Buffer<std::uint32_t>& leafStarts() const { return leafStarts_; }

    /// Cuts `subset`, rising indices into `bodies()`, into compact groups of at most `capacity`
    /// that are at most `widest` boxes across. `starts` ends with the size of `subset`.
    void group(const Buffer<std::uint32_t>& subset, std::size_t capacity, double widest,
               Buffer<std::uint32_t>& starts) const;

private:
    void buildFromOrigins(const Buffer<Body>& bodies);

    Executor* executor_;
    int bitsPerAxis_;
    Buffer<std::uint64_t> keys_;
    Buffer<std::uint32_t> origins_;
    Buffer<Body> bodies_;
    Buffer<std::uint32_t> leafStarts_;
    Buffer<std::uint32_t> meetings_;
    Buffer<TreeNode> nodes_;
    Buffer<std::int32_t> root_;
};

} // namespace trigon::nbody
