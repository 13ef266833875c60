#pragma once

#include "binning/slot_table.hpp"
#include "core/sink.hpp"
#include "correlation/counting/counter.hpp"
#include "correlation/triangle.hpp"
#include "correlation/triplets/triplet_rule.hpp"

#include <memory>

namespace trigon::correlation {

/// The axes of a triplet count, as the direct kernels need them.
///
/// They work out two float32 coordinates from neighbours of sizes `near` <= `far`, whose unit
/// vectors have the product `cos`, and look them up in tables:
///
///     scheme     ratio        shape
///     Sqt        -near/far    -cos
///     Ruv        u=near/far   (u - 2 cos) / (1 + sqrt(1 + u (u - 2 cos))), which is v
///     Sides      -near/far    the square of the third side
///     Unsorted   none         the square of the third side
class TripletBinning {
public:
    TripletBinning(TriangleBinning binning, const Space& space, int terms);

    /// It refers to this object's edges.
    [[nodiscard]] TripletRule rule() const;
    [[nodiscard]] const KernelAxis& axis(int number) const { return axes_.at(number); }
    /// For `Sides` it has one bin: the outer neighbour is the nearer.
    [[nodiscard]] const SlotTable& ratioTable() const { return ratio_; }
    [[nodiscard]] const SlotTable& shapeTable() const { return shape_; }
    /// The least and the greatest that the inner distance can be over the outer one.
    [[nodiscard]] std::pair<double, double> ratioRange() const;

    /// Where a kernel's cell belongs, if anywhere.
    [[nodiscard]] std::optional<TallyPlace> placeOf(int cell) const;

private:
    void chooseScheme();
    void makeTables();

    TriangleBinning binning_;
    TripletRule rule_;
    std::array<KernelAxis, 3> axes_;
    SlotTable ratio_;
    SlotTable shape_;
};

std::unique_ptr<Counter> countTripletsOnCpu(const Pass& pass, const TriangleBinning& binning,
                                            const Sink& sink);
std::unique_ptr<Counter> countTripletsOnGpu(const Pass& pass, const TriangleBinning& binning);

} // namespace trigon::correlation
