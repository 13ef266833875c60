#include "correlation/counting/term_sums.hpp"

namespace trigon::correlation {
namespace {

/// The sums of w^0 to w^3 over some rows, with digits to spare for the differences below.
using Moments = std::array<long double, 4>;

/// Of the whole catalog, and then of the catalog without each region.
std::vector<Moments> momentsOf(const Catalog& catalog, int regions)
{
    std::vector<Moments> moments(regions + 1);
    if (catalog.weights.empty() && regions == 0) {
        moments[0].fill(catalog.size());
        return moments;
    }
    for (std::size_t row = 0; row < catalog.size(); ++row) {
        const long double weight = catalog.weights.empty() ? 1 : catalog.weights[row];
        long double power = 1;
        for (long double& sum : moments[regions > 0 ? 1 + catalog.regions[row] : 0]) {
            sum += power;
            power *= weight;
        }
    }
    for (std::size_t k = 0; k < moments[0].size(); ++k) {
        for (int region = 1; region <= regions; ++region) {
            moments[0][k] += moments[region][k];
        }
        for (int region = 1; region <= regions; ++region) {
            moments[region][k] = moments[0][k] - moments[region][k];
        }
    }
    return moments;
}

/// The sum of weight products over all sets of `count` distinct rows.
long double normOf(const Moments& moments, std::int64_t count)
{
    const auto [rows, w1, w2, w3] = moments;
    const std::array norms{1.0L, w1, (w1 * w1 - w2) / 2, (w1 * w1 * w1 - 3 * w1 * w2 + 2 * w3) / 6};
    return rows < count ? 0 : norms.at(count);
}

} // namespace

TermSums::TermSums(const Census& census, const Sample& sample)
    : terms_(census.terms), bins_(census.bins), shape_(census.shape(sample)),
      norms_(terms_.size(), std::vector<double>(shape_.regions + 1))
{
    std::map<Role, std::vector<Moments>> moments;
    for (int subset = 0; subset < sample.subsets(); ++subset) {
        for (const Role role : allRoles) {
            if (sample[role] && (subset == 0 || isRandom(role))) {
                moments[role] = momentsOf(*sample.subset(role, subset), shape_.regions);
            }
        }
        for (std::size_t term = 0; term < terms_.size(); ++term) {
            for (int k = 0; k <= shape_.regions && (subset == 0 || terms_[term].usesRandoms());
                 ++k) {
                long double norm = 1;
                for (const auto& [role, byRegion] : moments) {
                    norm *= normOf(byRegion[k], std::ranges::count(terms_[term].roles, role));
                }
                norms_[term][k] += static_cast<double>(norm);
            }
        }
    }
}

Frame TermSums::operator()(const Tally& tally) const
{
    Frame frame;
    for (int term = 0; term < shape_.terms; ++term) {
        const std::string& name = terms_[term].name;
        const double share = tally.shares.empty() ? 1 : tally.shares[term];
        std::vector<std::int64_t> counts(shape_.bins);
        std::vector<double> weighted(shape_.bins);
        for (int plane = 0; plane < std::max(shape_.regions, 1); ++plane) {
            for (std::size_t bin = 0; bin < shape_.bins; ++bin) {
                const std::size_t cell = shape_.cellOf(plane, term, bin);
                counts[bin] += tally.histogram.counts[cell];
                weighted[bin] += tally.histogram.sumAt(cell) / share;
            }
        }
        frame.put("counts/" + name, {std::move(counts), bins_, ""});
        frame.put("weighted/" + name, {std::move(weighted), bins_, ""});
        frame.put("norm/" + name, Array::scalar(norms_[term][0]));
        if (!tally.shares.empty()) {
            frame.put("share/" + name, Array::scalar(share));
        }
        if (shape_.regions > 0) {
            addJackknife(frame, term, tally);
        }
    }
    return frame;
}

void TermSums::addJackknife(Frame& frame, int term, const Tally& tally) const
{
    const std::string& name = terms_[term].name;
    const double share = tally.shares.empty() ? 1 : tally.shares[term];
    const auto counts = frame.at("counts/" + name).values<std::int64_t>();
    const auto weighted = frame.at("weighted/" + name).values<double>();
    const Histogram& planes = tally.histogram;
    std::vector<double> samples;
    for (int region = 0; region < shape_.regions; ++region) {
        for (std::size_t bin = 0; bin < shape_.bins; ++bin) {
            const std::size_t own = shape_.cellOf(region, term, bin);
            const std::size_t other = shape_.cellOf(shape_.regions + region, term, bin);
            // What is left of an emptied bin must be 0, and not the rounding error of a difference.
            const bool emptied = counts[bin] == planes.counts[own] + planes.counts[other];
            samples.push_back(
                emptied ? 0 : weighted[bin] - (planes.sumAt(own) + planes.sumAt(other)) / share);
        }
    }
    Array::Shape shape = bins_;
    shape.insert(shape.begin(), shape_.regions);
    frame.put("jackknife/weighted/" + name, {std::move(samples), shape, ""});
    frame.put("jackknife/norm/" + name,
              Array(std::vector(norms_[term].begin() + 1, norms_[term].end())));
}

void addEdges(Frame& frame, const std::vector<NamedAxis>& axes)
{
    for (const NamedAxis& named : axes) {
        frame.put("edges/" + named.name,
                  Array(named.axis.edges(), std::string(symbol(named.unit))));
    }
}

} // namespace trigon::correlation
