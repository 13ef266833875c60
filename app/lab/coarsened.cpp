#include "app/lab/coarsened.hpp"

namespace trigon::app::lab {

views::Histogram coarsened(const views::Histogram& fine, int mostBins)
{
    const views::BinIndex shape = fine.shape();
    if (std::ranges::max(shape) <= mostBins) {
        return fine;
    }
    views::Histogram coarse = fine;
    views::BinIndex factors{};
    for (int axis = 0; axis < 3; ++axis) {
        const Axis& bins = fine.axes.at(axis).bins;
        factors.at(axis) = (bins.size() + mostBins - 1) / mostBins;
        std::vector<double> edges;
        for (int bin = 0; bin < bins.size(); bin += factors.at(axis)) {
            edges.push_back(bins.lower(bin));
        }
        edges.push_back(bins.max());
        coarse.axes.at(axis).bins = Axis(std::move(edges));
    }
    std::vector<double> sums(coarse.binCount());
    std::size_t cell = 0;
    for (int i = 0; i < shape[0]; ++i) {
        for (int j = 0; j < shape[1]; ++j) {
            for (int k = 0; k < shape[2]; ++k) {
                sums[coarse.indexOf({i / factors[0], j / factors[1], k / factors[2]})] +=
                    fine.values.at(cell++);
            }
        }
    }
    coarse.values = Array(std::move(sums));
    return coarse;
}

} // namespace trigon::app::lab
