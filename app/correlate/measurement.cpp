#include "app/correlate/measurement.hpp"

#include "app/strings.hpp"
#include "correlation/job.hpp"

namespace trigon::app::correlate {
namespace {

using Kind = Quantity::Kind;

constexpr const char* scaledMultipoles = "scaled_zeta_ell";

views::HistogramAxis axisOf(const correlation::NamedAxis& named)
{
    static const std::map<std::string, QString> symbols{{"theta", "θ"}, {"mu", "μ"},  {"pi", "π"},
                                                        {"r1", "r₁"},   {"r2", "r₂"}, {"r3", "r₃"},
                                                        {"rp", "rₚ"}};
    const auto found = symbols.find(named.name);
    return {named.axis, found == symbols.end() ? qString(named.name) : found->second,
            qString(symbol(named.unit))};
}

/// Successive frames share their bins, and a large mask takes a while.
Array impossibleBins(const correlation::TriangleBinning& binning)
{
    static std::optional<std::pair<correlation::TriangleBinning, Array>> last;
    if (!last || last->first.mode != binning.mode || last->first.axes != binning.axes) {
        std::vector<std::uint8_t> mask(binning.size());
        for (std::size_t index = 0; index < mask.size(); ++index) {
            mask[index] = binning.isPossible(binning.binAt(index)) ? 0 : 1;
        }
        last.emplace(binning, Array(std::move(mask)));
    }
    return last->second;
}

/// ζ_ℓ falls steeply with both distances. This customary weight evens that out.
Array scaledByDistances(const Array& multipoles, const Axis& distances)
{
    const auto bins = static_cast<std::size_t>(distances.size());
    const auto weight = [&](std::size_t bin) {
        return std::pow(distances.centre(static_cast<int>(bin % bins)) / 10, 2);
    };
    std::vector<double> values = multipoles.toDoubles();
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] *= weight(index) * weight(index / bins);
    }
    return Array(std::move(values));
}

/// Q explodes where ξ crosses zero. Values beyond Tukey's outer fences must not set the colours.
Array withinFences(const Array& values)
{
    std::vector<double> kept = values.toDoubles();
    std::erase_if(kept, [](double value) { return !std::isfinite(value); });
    if (kept.size() < 8) {
        return values;
    }
    const auto quartile = [&](std::ptrdiff_t which) {
        const auto place = kept.begin() + which * std::ssize(kept) / 4;
        std::ranges::nth_element(kept, place);
        return *place;
    };
    const double low = quartile(1);
    const double high = quartile(3);
    const views::Range fences{low - 3 * (high - low), high + 3 * (high - low)};
    std::erase_if(kept, [&](double value) { return !fences.contains(value); });
    return Array(std::move(kept));
}

std::vector<Quantity> knownQuantities(Subject subject, bool angular)
{
    if (subject == Subject::Multipoles) {
        return {{scaledMultipoles, "scaled ζℓ", "times (r₁ r₂)² / (10 Mpc/h)⁴", Kind::Reduced},
                {"zeta_ell", "ζℓ", "edge-corrected multipoles"},
                {"multipoles/DDD", "DDD", "Legendre sums of the data"},
                {"multipoles/NNN", "NNN", "Legendre sums of data minus randoms"},
                {"multipoles/RRR", "RRR", "Legendre sums of the randoms"}};
    }
    std::vector<Quantity> known;
    std::vector<const char*> terms;
    if (subject == Subject::Pairs) {
        known = {{"xi", angular ? "w" : "ξ", "two-point function"}};
        terms = {"DD", "DR", "RR", "D1D2", "D1R2", "R1D2", "R1R2"};
    } else {
        known = {{"Q_binned", "Q", "reduced, averaged over each bin", Kind::Reduced},
                 {"Q", "Q central", "reduced at each bin's middle", Kind::Reduced},
                 {"zeta", "ζ", "three-point function"}};
        terms = {"DDD", "DDR", "DRR", "RRR"};
    }
    for (const std::string term : terms) {
        known.push_back({"counts/" + term, qString(term),
                         subject == Subject::Pairs ? "pair counts" : "triangle counts",
                         Kind::Count});
    }
    return known;
}

} // namespace

Measurement::Measurement(Job job, Frame frame) : job_(std::move(job)), frame_(std::move(frame))
{
    readAxes();
    if (frame_.has("zeta_ell")) {
        frame_.put(scaledMultipoles, scaledByDistances(frame_.at("zeta_ell"), axes()[1].bins));
    }
    listQuantities();
}

void Measurement::readAxes()
{
    std::vector<correlation::NamedAxis> named;
    if (job_.kind == &correlation::pairsKind()) {
        named = correlation::readPairs(job_).axes();
    } else if (job_.kind == &correlation::tripletsKind()) {
        const correlation::TripletsJob triplets = correlation::readTriplets(job_);
        subject_ = Subject::Triplets;
        named = triplets.axes();
        binning_ = triplets.binning();
        bins_.mask = impossibleBins(*binning_);
    } else {
        const correlation::MultipolesJob multipoles = correlation::readMultipoles(job_);
        const int orders = multipoles.ellMax + 1;
        subject_ = Subject::Multipoles;
        named = {{"ℓ", Unit::None, Axis::linear(-0.5, orders - 0.5, orders)},
                 {"r1", Unit::MpcOverH, multipoles.bins.r},
                 {"r2", Unit::MpcOverH, multipoles.bins.r}};
    }
    rank_ = static_cast<int>(named.size());
    std::ranges::transform(named, bins_.axes.begin(), axisOf);
    bins_.axes[0].discrete = subject_ == Subject::Multipoles;
}

void Measurement::listQuantities()
{
    quantities_ = knownQuantities(subject_, axes()[0].unit == "deg");
    std::erase_if(quantities_,
                  [this](const Quantity& quantity) { return !frame_.has(quantity.dataset); });
    for (const Quantity& quantity : quantities_) {
        for (const std::string& name : {quantity.dataset, "errors/" + quantity.dataset}) {
            if (frame_.has(name) && frame_.at(name).size() != binCount()) {
                throw Error("Its dataset " + name + " does not fit the bins of its job.");
            }
        }
    }
}

bool Measurement::isPartial() const
{
    return frame_.attributes["partial"] == Value(true);
}

bool Measurement::isComparable(const Measurement& other) const
{
    return subject_ == other.subject_ &&
           std::ranges::equal(axes(), other.axes(), {}, &views::HistogramAxis::name,
                              &views::HistogramAxis::name);
}

views::Histogram Measurement::filled(const std::string& dataset, const QString& name) const
{
    views::Histogram histogram = bins_;
    histogram.name = name;
    if (frame_.has(dataset)) {
        histogram.values = frame_.at(dataset);
    }
    return histogram;
}

views::Histogram Measurement::histogram(const Quantity& quantity) const
{
    return filled(quantity.dataset, quantity.symbol);
}

Array Measurement::colourBasis(const Quantity& quantity) const
{
    if (quantity.kind == Kind::Reduced && subject_ == Subject::Triplets) {
        return withinFences(frame_.at(quantity.dataset));
    }
    const std::string share = "share/" + quantity.symbol.toStdString();
    if (quantity.kind != Kind::Count || !frame_.has(share) || frame_.at(share).at(0) <= 0) {
        return {};
    }
    std::vector<double> expected = frame_.at(quantity.dataset).toDoubles();
    const double factor = 1 / frame_.at(share).at(0);
    std::ranges::for_each(expected, [factor](double& count) { count *= factor; });
    return Array(std::move(expected));
}

views::Histogram Measurement::errors(const Quantity& quantity) const
{
    return filled("errors/" + quantity.dataset, quantity.symbol);
}

std::optional<views::BinIndex> Measurement::counterpart(const Measurement& other,
                                                        views::BinIndex bin, int freeAxis) const
{
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<int> found =
            axis == freeAxis ? 0
                             : axes()[axis].bins.find(other.axes()[axis].bins.centre(bin[axis]));
        if (!found) {
            return std::nullopt;
        }
        bin[axis] = *found;
    }
    return bin;
}

views::BinIndex Measurement::typicalBin() const
{
    const views::BinIndex shape = bins_.shape();
    if (subject_ == Subject::Multipoles) {
        return {std::min(2, shape[0] - 1), shape[1] / 4, shape[2] * 5 / 8};
    }
    if (!binning_) {
        return {shape[0] / 2, 0, 0};
    }
    const bool sides = binning_->mode == correlation::TripletMode::Sides;
    const views::BinIndex wanted{shape[0] / (sides ? 3 : 2), shape[1] / 2,
                                 shape[2] * (sides ? 2 : 1) / 3};
    views::BinIndex best = wanted;
    int least = std::numeric_limits<int>::max();
    for (std::size_t index = 0; index < binning_->size(); ++index) {
        const views::BinIndex bin = binning_->binAt(index);
        const int distance = std::abs(bin[0] - wanted[0]) + std::abs(bin[1] - wanted[1]) +
                             std::abs(bin[2] - wanted[2]);
        if (distance < least && isPossible(bin)) {
            least = distance;
            best = bin;
        }
    }
    return best;
}

} // namespace trigon::app::correlate
