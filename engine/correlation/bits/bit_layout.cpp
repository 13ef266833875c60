#include "correlation/bits/bit_layout.hpp"

#include "correlation/counting/group.hpp"

#include <limits>

namespace trigon::correlation::bits {

Layout::Layout(const Pass& pass, const std::vector<double>& edges, const Sink& sink)
    : squares_(KernelAxis(Axis(edges), 0, Bounds::endless).squared().edges())
{
    // A side of length 0 is in no bin.
    squares_.front() = std::max(squares_.front(), std::numeric_limits<double>::denorm_min());
    const HostGroups groups(pass, sink, tileRows);
    for (int group = 0; group < pass.groupCount(); ++group) {
        addGroup(groups[group].tree, group);
        rule.firstColumn.at(group + 1) = static_cast<int>(columns_.size());
    }
    rule.space = pass.space;
    rule.squares = {squares_.data(), static_cast<int>(squares_.size()) - 1};
    rule.points = points_.data();
    rule.rows = rows_.data();
    rule.columns = columns_.data();
    rule.columnCount = static_cast<int>(columns_.size());
    rule.groupCount = pass.groupCount();
    rule.terms = pass.terms;
}

std::size_t Layout::masksOf(int row) const
{
    std::size_t masks = 0;
    for (int column = row / 2; column < rule.columnCount; ++column) {
        const Tile range = rule.rangeOf(rows_[row], columns_[column]);
        const bool ragged = column == row / 2 || columns_[column].size < tileColumns;
        masks += rule.isVoid(range) ? 0 : range.high - (ragged ? 0 : range.low);
    }
    return masks;
}

void Layout::addGroup(const TreeView& tree, int group)
{
    const auto blockAt = [&](int height, std::int64_t node) {
        const std::int64_t size = tree.last(height, node) - tree.first(height, node);
        return size > 0 ? Block{tree.boundsOf(height, node), group, static_cast<int>(size)}
                        : Block{rows_.back().bounds, group, 0};
    };
    for (std::int64_t node = 0; node < tree.nodes(1); ++node) {
        columns_.push_back(blockAt(1, node));
        rows_.push_back(blockAt(0, 2 * node));
        rows_.push_back(blockAt(0, 2 * node + 1));
    }
    points_.insert(points_.end(), tree.points, tree.points + tree.size);
    points_.resize(columns_.size() * tileColumns, tree.points[tree.size - 1]);
}

} // namespace trigon::correlation::bits
