#include "app/correlate/slop_report.hpp"

#include "app/jobs/job_document.hpp"
#include "app/strings.hpp"
#include "core/text.hpp"
#include "views/number_text.hpp"

#include <cmath>

namespace trigon::app::correlate {
namespace {

using views::numberText;

/// Over the bins in which both are finite.
struct Difference {
    double relativeSum = 0; ///< the sum of its sizes over that of the exact values
    double rms = 0;
    double most = 0;
};

Difference differenceOf(const Array& approximate, const Array& exact)
{
    Difference difference;
    double total = 0;
    double count = 0;
    for (std::size_t bin = 0; bin < exact.size(); ++bin) {
        const double size = std::abs(approximate.at(bin) - exact.at(bin));
        if (std::isfinite(size)) {
            difference.relativeSum += size;
            difference.rms += size * size;
            difference.most = std::max(difference.most, size);
            total += std::abs(exact.at(bin));
            ++count;
        }
    }
    difference.relativeSum /= total > 0 ? total : 1;
    difference.rms = std::sqrt(difference.rms / std::max(count, 1.0));
    return difference;
}

QString timeText(const Measurement& approximate, const Measurement& exact)
{
    const double fast = approximate.frame().attributes["compute_seconds"].numberOr(0);
    const double slow = exact.frame().attributes["compute_seconds"].numberOr(0);
    return QString("Slop %1 took %2 and the exact count %3, which is %4 times as long.")
        .arg(numberText(slopOf(approximate.job())), qString(formatDuration(fast)),
             qString(formatDuration(slow)), numberText(slow / fast, 2));
}

} // namespace

double slopOf(const Job& job)
{
    return job.values["slop"].numberOr(0);
}

Job withSlop(const Job& job, double slop)
{
    Job changed = job;
    changed.values.set("slop", slop);
    return changed;
}

QString slopReport(const Measurement& first, const Measurement& second, const Quantity& estimator)
{
    const bool firstIsExact = slopOf(first.job()) == 0;
    const Measurement& exact = firstIsExact ? first : second;
    const Measurement& approximate = firstIsExact ? second : first;
    const auto term = std::ranges::find(exact.quantities(), Quantity::Kind::Count, &Quantity::kind);
    if (slopOf(approximate.job()) == 0 ||
        !sameJob(withSlop(approximate.job(), 0), withSlop(exact.job(), slopOf(exact.job()))) ||
        exact.isPartial() || approximate.isPartial() || term == exact.quantities().end() ||
        !approximate.frame().has(term->dataset)) {
        return {};
    }
    const auto difference = [&](const Quantity& quantity) {
        return differenceOf(approximate.frame().at(quantity.dataset),
                            exact.frame().at(quantity.dataset));
    };
    const Difference counts = difference(*term);
    QString text = timeText(approximate, exact);
    if (counts.most == 0) {
        return text + QString(" %1 is the same in every bin.").arg(term->symbol);
    }
    text += QString(" The errors of %1 add up to %2% of its total.")
                .arg(term->symbol, numberText(100 * counts.relativeSum, 2));
    if (estimator.kind != Quantity::Kind::Count && exact.frame().has(estimator.dataset) &&
        approximate.frame().has(estimator.dataset)) {
        const Difference error = difference(estimator);
        text += QString(" %1 is off by %2 rms and %3 at most.")
                    .arg(estimator.symbol, numberText(error.rms, 2), numberText(error.most, 2));
    }
    return text;
}

} // namespace trigon::app::correlate
