#include "correlation/job_checks.hpp"

#include "core/error.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::correlation {
namespace {

/// `side` is the box side against which the bins' `reach` is held.
void checkReach(const std::string& what, double reach, double side)
{
    if (reach > side / 2) {
        throw InputError("box", fmt::format("the bins reach {:.6g} ({}), more than half of the box "
                                            "side {:.6g}. Narrow the bins or enlarge the box.",
                                            reach, what, side));
    }
}

void checkReach(const CatalogJob& job, const std::string& what, double reach)
{
    if (job.box) {
        checkReach(what, reach, std::ranges::min(*job.box));
    }
}

void checkCatalogs(const CatalogJob& job)
{
    if (job.part && (*job.part)[0] >= (*job.part)[1]) {
        throw InputError("part", "is [k, n] with k from 0 to n - 1.");
    }
    if (job.within && job.box && !job.randoms) {
        throw InputError("within", "needs randoms, since the points no longer fill the periodic "
                                   "box. Add a [randoms] table.");
    }
    if (job.data.split != 1) {
        throw InputError("data.split", "only randoms can be split.");
    }
}

void checkCounting(const CountingJob& job, const std::vector<NamedAxis>& axes)
{
    checkCatalogs(job);
    if (job.jackknife && !job.randoms) {
        throw InputError("jackknife", "needs randoms. Add a [randoms] table.");
    }
    double cells = 1;
    std::vector<std::string> sizes;
    for (const NamedAxis& named : axes) {
        cells *= named.axis.size() + 2;
        sizes.push_back(std::to_string(named.axis.size()));
    }
    // Counts and weights of up to four terms: while counting, summed, and as written.
    const double terms = job.randoms ? 4 : 1;
    const double planes = job.jackknife ? 2 * *job.jackknife : 1;
    const std::string histogram = fmt::format("A histogram of {} bins", join(sizes, " × "));
    try {
        requireMemory(3 * 16 * terms * planes * cells, histogram, "Use fewer bins.");
    } catch (const InputError& error) {
        throw error.under("bins");
    }
    if (terms * cells > 2e9) {
        throw InputError("bins", histogram + " is too large: all terms together may have 2e9.");
    }
}

} // namespace

void checkPairs(const PairsJob& job)
{
    checkCounting(job, job.axes());
    if (job.randoms2 && !job.data2) {
        throw InputError("randoms2", "needs [data2].");
    }
    if (job.data2 && job.randoms.has_value() != job.randoms2.has_value()) {
        throw InputError(
            job.randoms ? "randoms2" : "randoms",
            "is required: cross pairs take both [randoms] and [randoms2], or neither.");
    }
    if (std::ranges::any_of(job.ells, [](int ell) { return ell % 2 != 0; })) {
        throw InputError("ells", "must all be even, since μ has no sign.");
    }
    if (!job.ells.empty() && (job.bins.mu.min() != 0 || job.bins.mu.max() != 1)) {
        throw InputError("ells", "need the axis bins.mu to span 0 to 1.");
    }
    if (!job.box) {
        return;
    }
    if (job.mode == PairMode::Theta) {
        throw InputError("box", "cannot go with mode \"theta\", whose input is sky positions.");
    }
    if (job.los == LineOfSight::Midpoint) {
        throw InputError("los", "must be \"z\" in a periodic box.");
    }
    if (job.mode == PairMode::RpPi) {
        checkReach("the top of rp", job.bins.rp.max(), std::min((*job.box)[0], (*job.box)[1]));
        checkReach("the top of pi", job.bins.pi.max(), (*job.box)[2]);
    } else {
        checkReach(job, "the top of r", job.bins.r.max());
    }
}

void checkTriplets(const TripletsJob& job)
{
    checkCounting(job, job.axes());
    checkReach(job, "their longest side", job.binning().reach());
    if (job.bins.xiR) {
        if (!job.randoms && !job.box) {
            throw InputError("bins.xi_r", "needs randoms or a periodic box.");
        }
        checkReach(job, "the top of xi_r", job.bins.xiR->max());
    }
}

void checkMultipoles(const MultipolesJob& job)
{
    checkCatalogs(job);
    checkReach(job, "the top of r", job.bins.r.max());
    const double bins = job.bins.r.size();
    requireMemory(64 * bins * bins * (job.ellMax + 1),
                  fmt::format("The multipoles of {} bins", bins), "Use fewer bins.");
}

} // namespace trigon::correlation
