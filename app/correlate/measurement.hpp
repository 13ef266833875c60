#pragma once

#include "core/frame.hpp"
#include "core/job.hpp"
#include "correlation/triangle.hpp"
#include "views/histogram.hpp"

namespace trigon::app::correlate {

enum class Subject : std::uint8_t { Pairs, Triplets, Multipoles };

/// A dataset that has a value for each bin.
struct Quantity {
    enum class Kind : std::uint8_t {
        Count,
        Signed,  ///< of either sign and over several decades, like ξ and ζ
        Reduced, ///< of order one, like Q
    };

    std::string dataset;
    QString symbol;
    QString description;
    Kind kind = Kind::Signed;

    bool operator==(const Quantity&) const = default;
};

/// A frame or result of a correlation job, seen as histograms on three axes. Pairs have one or two;
/// their other axes have one bin. Multipoles have ℓ and two distances. The frame may be empty.
class Measurement {
public:
    /// Throws `Error` if the frame's histograms do not fit the job's bins.
    Measurement(Job job, Frame frame);

    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] bool isPartial() const;
    [[nodiscard]] Subject subject() const { return subject_; }
    /// The number of real axes.
    [[nodiscard]] int rank() const { return rank_; }
    [[nodiscard]] const std::array<views::HistogramAxis, 3>& axes() const { return bins_.axes; }
    [[nodiscard]] std::size_t binCount() const { return bins_.binCount(); }
    /// For triplets.
    [[nodiscard]] const std::optional<correlation::TriangleBinning>& binning() const
    {
        return binning_;
    }
    /// Whether the axes are the same coordinates, if not the same bins.
    [[nodiscard]] bool isComparable(const Measurement& other) const;

    /// Those that the frame has, the most telling first.
    [[nodiscard]] const std::vector<Quantity>& quantities() const { return quantities_; }
    /// Without values if the frame lacks the quantity, or its standard errors.
    [[nodiscard]] views::Histogram histogram(const Quantity& quantity) const;
    [[nodiscard]] views::Histogram errors(const Quantity& quantity) const;

    /// What to fit the colours to, if not the values: Q without its outliers, and for unfinished
    /// counts those to be expected, so that the histogram visibly fills.
    [[nodiscard]] Array colourBasis(const Quantity& quantity) const;

    [[nodiscard]] bool isPossible(views::BinIndex bin) const { return !bins_.isMasked(bin); }
    /// The bin with the middle of a bin of `other`; along `freeAxis` any bin will do.
    [[nodiscard]] std::optional<views::BinIndex>
    counterpart(const Measurement& other, views::BinIndex bin, int freeAxis = -1) const;
    /// A possible bin to start with.
    [[nodiscard]] views::BinIndex typicalBin() const;

private:
    void readAxes();
    void listQuantities();
    [[nodiscard]] views::Histogram filled(const std::string& dataset, const QString& name) const;

    Job job_;
    Frame frame_;
    Subject subject_ = Subject::Pairs;
    int rank_ = 3;
    views::Histogram bins_; ///< axes and mask, without values
    std::optional<correlation::TriangleBinning> binning_;
    std::vector<Quantity> quantities_;
};

} // namespace trigon::app::correlate
