#include "tracking/layer_graph.hpp"

#include <map>

namespace trigon::tracking {

LayerGraph::LayerGraph(const std::vector<LayerPair>& pairs) : firstInner_{0}
{
    std::map<int, std::vector<int>> partners;
    for (const auto& [inner, outer] : pairs) {
        partners.try_emplace(inner);
        partners[outer].push_back(inner);
    }
    for (const auto& [layer, innerLayers] : partners) {
        levels_.resize(layer + 1, unused);
        levels_[layer] = size();
        layers_.push_back(layer);
        for (const int inner : innerLayers) {
            inner_.push_back(levels_[inner]);
        }
        firstInner_.push_back(static_cast<int>(inner_.size()));
    }
}

} // namespace trigon::tracking
