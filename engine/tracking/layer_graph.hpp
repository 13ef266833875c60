#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace trigon::tracking {

/// Inner layer, outer layer.
using LayerPair = std::array<int, 2>;

/// The layers that some pair names, numbered again from 0 in rising order as *levels*.
class LayerGraph {
public:
    static constexpr int highestLayer = 999'999;
    static constexpr int mostLayers = 4096;
    static constexpr int unused = -1;

    explicit LayerGraph(const std::vector<LayerPair>& pairs);

    [[nodiscard]] int size() const { return static_cast<int>(layers_.size()); }
    [[nodiscard]] int layerOf(int level) const { return layers_[level]; }
    [[nodiscard]] int levelOf(std::int64_t layer) const
    {
        return layer >= 0 && layer < std::ssize(levels_) ? levels_[layer] : unused;
    }
    /// The inner levels of the pairs that end on `level`.
    [[nodiscard]] std::span<const int> innerOf(int level) const
    {
        return std::span(inner_).subspan(firstInner_[level],
                                         firstInner_[level + 1] - firstInner_[level]);
    }
    /// `innerOf` every level in a row, and where each level's part starts, with one more at the
    /// end.
    [[nodiscard]] const std::vector<int>& inner() const { return inner_; }
    [[nodiscard]] const std::vector<int>& firstInner() const { return firstInner_; }

private:
    std::vector<int> layers_;
    std::vector<int> levels_;
    std::vector<int> inner_;
    std::vector<int> firstInner_;
};

} // namespace trigon::tracking
