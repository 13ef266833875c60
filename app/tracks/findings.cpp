#include "app/tracks/findings.hpp"

#include "views/number_text.hpp"

namespace trigon::app::tracks {
namespace {

using tracking::Verdict;
using views::numberText;
using views::quantityText;

constexpr std::size_t nearMisses = 3;
/// Bounds the list and its cost where hits crowd.
constexpr std::size_t mostOfAKind = 100;

double ratioOf(tracking::Margin margin)
{
    return margin.allowed > 0 ? margin.value / margin.allowed : INFINITY;
}

/// `ratio` is the value over the limit, and the cut fails either way round.
QString breach(const char* key, double ratio, double limit, const QString& unit = "")
{
    constexpr int mostDigits = 10;
    int digits = 3;
    while (digits < mostDigits && numberText(ratio * limit, digits) == numberText(limit, digits)) {
        ++digits;
    }
    return QString("%1: %2 %3 %4")
        .arg(key, numberText(ratio * limit, digits), ratio > 1 ? ">" : "<",
             quantityText(limit, unit, std::max(digits, 4)));
}

double doubletExcess(const SeededEvent& event, int inner, int outer, const tracking::Limits& limits)
{
    const tracking::Hit& a = event.hits[inner];
    const tracking::Hit& b = event.hits[outer];
    return a.x * b.x + a.y * b.y > 0
               ? std::max(ratioOf(z0Margin(a, b, limits)), ratioOf(bendMargin(a, b, limits)))
               : INFINITY;
}

Finding judgeTriplet(const SeededEvent& event, int first, int middle, int last)
{
    const tracking::Limits limits = event.job.limits();
    const tracking::Cuts& cuts = event.job.cuts;
    const tracking::Hit& a = event.hits[first];
    const tracking::Hit& b = event.hits[middle];
    const tracking::Hit& c = event.hits[last];
    const bool fromLayerZero = event.layers[first] == 0;
    const tracking::Circle circle = circleThrough(a, b, c);
    const double missLimit = fromLayerZero ? cuts.dcaMaxInner : cuts.dcaMaxOuter;
    const double kink = ratioOf(alignmentMargin(a, b, c, limits));
    const double bend = std::abs(circle.curvature) / limits.linkCurvature;
    const double miss = circle.miss / missLimit;

    Finding finding{{first, middle, last}, "Link", {}, false, std::max({kink, bend, miss})};
    switch (judgeLink(a, b, c, fromLayerZero, limits)) {
    case Verdict::Alignment:
        finding.verdict = breach("theta_max", kink, cuts.thetaMax);
        break;
    case Verdict::LinkCurvature:
        finding.verdict = breach("triplet_pt_min", 1 / bend, cuts.tripletPtMin, "GeV");
        break;
    case Verdict::Miss:
        finding.verdict =
            breach(fromLayerZero ? "dca_max_inner" : "dca_max_outer", miss, missLimit, "mm");
        break;
    default:
        finding.accepted = true;
        finding.verdict = QString("%1, miss %2")
                              .arg(quantityText(event.momentumOf(finding.hits), "GeV", 2),
                                   quantityText(circle.miss, "mm", 2));
    }
    return finding;
}

template <std::size_t Width>
auto through(const std::vector<std::array<int, Width>>& chains, int hit)
{
    std::vector<std::array<int, Width>> found;
    std::ranges::copy_if(chains, std::back_inserter(found),
                         [&](const auto& chain) { return std::ranges::count(chain, hit) > 0; });
    found.resize(std::min(found.size(), mostOfAKind));
    return found;
}

void addOwnRejections(std::vector<Finding>& findings, const SeededEvent& event, int hit)
{
    std::vector<int> own;
    for (int other = 0; other < event.size() && own.size() < 16; ++other) {
        if (event.hasTruth() && !event.isFake(std::array{hit, other})) {
            own.push_back(other);
        }
    }
    const auto add = [&](Finding finding) {
        if (!finding.accepted) {
            finding.kind = "Own " + finding.kind.toLower();
            findings.push_back(std::move(finding));
        }
    };
    const auto isDoublet = [&](int a, int b) {
        return event.isPair(a, b) && judgePair(event, a, b).accepted;
    };
    for (const int a : own) {
        for (const int b : own | std::views::filter([&](int i) { return event.isPair(a, i); })) {
            add(judgePair(event, a, b));
            for (const int c : own) {
                if (isDoublet(a, b) && isDoublet(b, c)) {
                    add(judgeTriplet(event, a, b, c));
                }
            }
        }
    }
}

/// Adds the rejected ones that came closest, unless they are there already.
void addNearMisses(std::vector<Finding>& findings, std::vector<Finding> candidates)
{
    std::erase_if(candidates, [&](const Finding& candidate) {
        return candidate.accepted ||
               std::ranges::count(findings, candidate.hits, &Finding::hits) > 0;
    });
    std::ranges::stable_sort(candidates, {}, &Finding::excess);
    candidates.resize(std::min(candidates.size(), nearMisses));
    findings.insert(findings.end(), candidates.begin(), candidates.end());
}

std::vector<Finding> closestPairs(const SeededEvent& event, int hit)
{
    const tracking::Limits limits = event.job.limits();
    std::vector<std::pair<double, int>> rejected;
    for (int other = 0; other < event.size(); ++other) {
        const double excess = event.isPair(other, hit)   ? doubletExcess(event, other, hit, limits)
                              : event.isPair(hit, other) ? doubletExcess(event, hit, other, limits)
                                                         : 0;
        if (excess > 1) {
            rejected.emplace_back(excess, other);
        }
    }
    std::ranges::sort(rejected);
    std::vector<Finding> closest;
    for (const auto& [excess, other] : rejected | std::views::take(2 * nearMisses)) {
        closest.push_back(judgePair(event, hit, other));
    }
    return closest;
}

} // namespace

Finding judgePair(const SeededEvent& event, int one, int other)
{
    if (event.layers[one] > event.layers[other]) {
        std::swap(one, other);
    }
    const tracking::Limits limits = event.job.limits();
    const tracking::Hit& a = event.hits[one];
    const tracking::Hit& b = event.hits[other];
    const double z0 = ratioOf(z0Margin(a, b, limits));
    const double bend = ratioOf(bendMargin(a, b, limits));
    Finding finding{{one, other}, "Doublet", {}, false, doubletExcess(event, one, other, limits)};
    if (!event.isPair(one, other)) {
        finding.verdict =
            QString("layer_pairs: no [%1, %2]").arg(event.layers[one]).arg(event.layers[other]);
        return finding;
    }
    switch (judgeDoublet(a, b, limits)) {
    case Verdict::NotOutward:
        finding.verdict = "the outer hit is no further from the beam";
        break;
    case Verdict::OppositeSides:
        finding.verdict = "on opposite sides of the beam";
        break;
    case Verdict::Z0:
        finding.verdict = breach("z0_max", z0, limits.z0, "mm");
        break;
    case Verdict::DoubletCurvature:
        finding.verdict = breach("pt_min", 1 / bend, limits.ptMin, "GeV");
        break;
    default:
        finding.accepted = true;
        finding.verdict = QString("%1, |z₀| %2")
                              .arg(quantityText(limits.ptMin / bend, "GeV", 2),
                                   quantityText(z0 * limits.z0, "mm", 3));
    }
    return finding;
}

std::vector<Finding> findingsAbout(const SeededEvent& event, int hit)
{
    std::vector<Finding> findings;
    for (const auto& seed : through(event.seeds, hit)) {
        const QString truth = !event.hasTruth() ? "" : (event.isFake(seed) ? ", fake" : ", true");
        findings.push_back({{seed.begin(), seed.end()},
                            "Seed",
                            quantityText(event.momentumOf(seed), "GeV", 3) + truth,
                            true});
    }
    addOwnRejections(findings, event, hit);
    for (const auto& [a, b, c] : through(event.links, hit)) {
        findings.push_back(judgeTriplet(event, a, b, c));
    }
    const auto doublets = through(event.doublets, hit);
    std::vector<Finding> triplets;
    for (const auto& [a, b] : doublets) {
        for (const auto& [start, c] : doublets) {
            if (start == b) {
                triplets.push_back(judgeTriplet(event, a, b, c));
            }
        }
    }
    addNearMisses(findings, std::move(triplets));
    addNearMisses(findings, closestPairs(event, hit));
    for (const auto& [a, b] : doublets) {
        findings.push_back(judgePair(event, a, b));
    }
    return findings;
}

QString readoutOf(const SeededEvent& event, int hit, std::optional<int> picked)
{
    const tracking::Hit& at = event.hits[hit];
    QStringList lines{QString("Hit %1, layer %2").arg(event.numbers[hit]).arg(event.layers[hit]),
                      QString("x %1, y %2, z %3")
                          .arg(numberText(at.x), numberText(at.y), quantityText(at.z, "mm"))};
    if (event.hasTruth()) {
        lines << event.originOf(hit);
    }
    if (picked && picked != hit) {
        const Finding pair = judgePair(event, *picked, hit);
        lines << QString(pair.accepted ? "✓ Doublet with hit %1:" : "✕ No doublet with hit %1:")
                     .arg(event.numbers[*picked])
              << pair.verdict;
    }
    return lines.join('\n');
}

} // namespace trigon::app::tracks
