#pragma once

#include "core/sink.hpp"
#include "correlation/bits/bit_rule.hpp"
#include "spatial/tree_view.hpp"

#include <vector>

namespace trigon::correlation::bits {

/// The points of a pass in tiles. Each group is padded to whole column tiles.
class Layout {
public:
    Layout(const Pass& pass, const std::vector<double>& edges, const Sink& sink);

    [[nodiscard]] int rowCount() const { return static_cast<int>(rows_.size()); }
    /// At least as many masks as the row tile has.
    [[nodiscard]] std::size_t masksOf(int row) const;

    Rule rule; ///< refers to this object's memory

private:
    void addGroup(const TreeView& tree, int group);

    std::vector<double> squares_;
    std::vector<Vec3d> points_;
    std::vector<Block> rows_;
    std::vector<Block> columns_;
};

} // namespace trigon::correlation::bits
