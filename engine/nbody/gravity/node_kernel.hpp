#pragma once

#include "nbody/gravity/group_walk.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace trigon::nbody {

/// Indices of tree nodes, which are added a whole vector at a time.
class NodeList {
public:
    /// Where the next go. There is room for `count`.
    std::int32_t* room(std::size_t count)
    {
        if (size + count > indices_.size()) {
            indices_.resize(2 * (size + count));
        }
        return &indices_[size];
    }
    [[nodiscard]] std::span<const std::int32_t> indices() const { return {indices_.data(), size}; }

    std::size_t size = 0;

private:
    std::vector<std::int32_t> indices_;
};

struct Traversal {
    NodeList visited;
    NodeList accepted;
    NodeList openedLeaves;
};

/// Replaces `found` with what `OpeningRule::judge` makes of a tree for one group. It goes breadth
/// first, so that the widest vectors that the processor has can judge nodes side by side.
void traverse(const TreeNodes& tree, const OpeningRule& rule, const Region& group,
              Traversal& found);

} // namespace trigon::nbody
