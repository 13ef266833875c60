#include "correlation/triplets/triplet_paths.hpp"

#include "correlation/bits/bit_counter.hpp"
#include "correlation/triplets/node_triples.hpp"
#include "correlation/triplets/triplet_binning.hpp"
#include "device/gpu.hpp"

#include <fmt/format.h>

#include <numbers>

namespace trigon::correlation {
namespace {

/// The work of each path on evenly spread points, in units of one try of the direct kernel.
class CostModel {
public:
    CostModel(const Pass& pass, const TriangleBinning& binning) : binning_(&binning)
    {
        Bounds bounds;
        for (const auto& group : pass.groups) {
            points_ += static_cast<double>(group->size());
            for (std::size_t row = 0; row < group->size(); row += 1 + group->size() / 4096) {
                bounds.include(group->positions[row]);
            }
        }
        // A sheet or a line of points counts as a slab or a rod.
        const Vec3d extent = bounds.extent();
        const double thinnest =
            std::max({extent.x, extent.y, extent.z, 1e-6 * binning.reach()}) / 30;
        volume_ = std::max(extent.x, thinnest) * std::max(extent.y, thinnest) *
                  std::max(extent.z, thinnest);
    }

    [[nodiscard]] double direct() const
    {
        const auto& [first, second, third] = binning_->axes;
        const bool unsorted =
            binning_->mode == TripletMode::Sides && first == second && first == third;
        return triples(binning_->reach()) * (unsorted ? 1.5 : 6);
    }

    /// `productCost` is that of multiplying two masks.
    [[nodiscard]] double bits(double productCost) const
    {
        const double tile = blockSide(bits::tileRows);
        const std::vector<double> edges = bits::mergedEdges(*binning_);
        const double cells = static_cast<double>(edges.size()) - 1;
        const double masks =
            std::clamp(2.5 * tile * cells / (edges.back() - edges.front()), 0.3, cells + 1);
        const double tileTriples = triples(binning_->reach() + 1.3 * tile) /
                                   (bits::tileRows * bits::tileRows * bits::tileColumns);
        const double overhead = 1 + 3000 / points_; // sorting the products into bins
        return (tileTriples + 1) * masks * masks * productCost * overhead;
    }

    /// Three nodes are binned whole once they are about as small as a bin with its slop.
    [[nodiscard]] double tree(double slop) const
    {
        constexpr double visitCost = 150;
        double width = binning_->axes[0].width(binning_->axes[0].size() - 1);
        for (const Axis& axis : std::span(binning_->axes).subspan(1)) {
            const double relative =
                binning_->mode == TripletMode::Sides ? 1 / binning_->reach() : 0.5 / axis.max();
            width =
                std::min(width, axis.width(axis.size() - 1) * relative * binning_->axes[0].max());
        }
        const double members = std::max(1.0, std::pow((0.1 + slop) * width / 2 / blockSide(1), 3));
        return visitCost * triples(binning_->reach()) / (members * members * members);
    }

private:
    [[nodiscard]] double blockSide(int points) const
    {
        return std::cbrt(points * volume_ / points_);
    }

    /// Those with all sides below `reach`.
    [[nodiscard]] double triples(double reach) const
    {
        const double near = 4 * std::numbers::pi / 3 * reach * reach * reach / volume_;
        return std::pow(points_, 3) / 6 * std::min(1.0, 15.0 / 32 * near * near);
    }

    const TriangleBinning* binning_;
    double points_ = 0;
    double volume_ = 0;
};

/// What the bit matrices can do on a device.
struct BitsAbility {
    double productCost = 20'000;
    int mostCells = bits::mostCells;
};

BitsAbility bitsOn([[maybe_unused]] Device device)
{
    if constexpr (withCuda) {
        if (device == Device::Cuda) {
            return {bits::hasBitProducts() ? 4'000.0 : 40'000.0, bits::mostCellsOnGpu()};
        }
    }
    return {};
}

} // namespace

TripletPaths::TripletPaths(const TripletsJob& job, Device device)
    : binning_(job.binning()), algorithm_(job.algorithm), slop_(job.slop), device_(device)
{
}

std::unique_ptr<Counter> TripletPaths::counterFor(const Pass& pass, Sink& sink)
{
    if (!path_) {
        path_ = choose(pass, sink);
    }
    if (path_ == Path::Tree) {
        return countNodeTriples(pass, binning_, slop_, sink);
    }
    if constexpr (withCuda) {
        if (device_ == Device::Cuda) {
            return path_ == Path::Bits
                       ? bits::countByBits(pass, binning_, bits::multiplyOnGpu(), sink)
                       : countTripletsOnGpu(pass, binning_);
        }
    }
    return path_ == Path::Bits ? bits::countByBits(pass, binning_, bits::multiplyOnCpu(sink), sink)
                               : countTripletsOnCpu(pass, binning_, sink);
}

std::string TripletPaths::algorithmUsed() const
{
    constexpr std::array names{"direct", "bits", "tree"};
    return names.at(static_cast<std::size_t>(path_.value_or(Path::Direct)));
}

TripletPaths::Path TripletPaths::choose(const Pass& pass, Sink& sink) const
{
    const CostModel model(pass, binning_);
    const std::string obstacle = obstacleToBits(pass);
    if (algorithm_ == Algorithm::Bits && !obstacle.empty()) {
        sink.log(fmt::format(R"(The algorithm "bits" runs as "direct", because {}.)", obstacle));
    }
    const double bitsCost =
        obstacle.empty() ? model.bits(bitsOn(device_).productCost) : Bounds::endless;
    const bool byBits =
        obstacle.empty() && (algorithm_ == Algorithm::Bits ||
                             (algorithm_ == Algorithm::Auto && bitsCost < model.direct()));
    if (slop_ > 0) {
        const bool possible =
            device_ == Device::Cpu && pass.shape.regions == 0 && algorithm_ != Algorithm::Bits;
        if (possible && (algorithm_ == Algorithm::Direct ||
                         model.tree(slop_) < std::min(bitsCost, model.direct()))) {
            return Path::Tree;
        }
        sink.log(
            possible
                ? "The counts are exact, which here is faster than the approximation that slop "
                  "allows. Set algorithm = \"direct\" to have the approximation all the same."
                : "The counts are exact: slop is not used on a GPU, with jackknife or with "
                  "\"bits\".");
    }
    return byBits ? Path::Bits : Path::Direct;
}

std::string TripletPaths::obstacleToBits(const Pass& pass) const
{
    const Vec3d box = pass.space.period;
    if (binning_.mode != TripletMode::Sides) {
        return "the mode is not \"sides\"";
    }
    if (pass.shape.weighted || pass.shape.regions > 0) {
        return pass.shape.weighted ? "the points have weights" : "the job has a jackknife";
    }
    if (pass.space.periodic() && 3 * binning_.reach() > std::min({box.x, box.y, box.z})) {
        return "the bins reach beyond a third of the box, where triples can wind round it";
    }
    const int mostCells = bitsOn(device_).mostCells;
    if (std::ssize(bits::mergedEdges(binning_)) > mostCells + 1) {
        return fmt::format("the three axes together have more than {} different edges",
                           mostCells + 1);
    }
    return {};
}

} // namespace trigon::correlation
