#include "app/tracks/drawing.hpp"

#include <numbers>

namespace trigon::app::tracks {
namespace {

using views::Theme;
using views::withOpacity;

/// Beyond this, every so-manyth chain stands for the others.
constexpr std::size_t mostChains = 150'000;
/// So few dots can be large.
constexpr std::size_t fewDots = 120;

Vec3d positionOf(const SeededEvent& event, int hit)
{
    return {event.hits[hit].x, event.hits[hit].y, event.hits[hit].z};
}

template <typename Chain, typename Visit>
void forSome(const std::vector<Chain>& chains, Visit visit)
{
    for (std::size_t i = 0; i < chains.size(); i += 1 + chains.size() / mostChains) {
        visit(chains[i]);
    }
}

/// Along a helix from the beam, azimuth and z are nearly linear in r. A seed is led back to it.
Path curveThrough(const SeededEvent& event, std::span<const int> chain)
{
    constexpr int steps = 4;
    Path path;
    const auto add = [&](const tracking::Hit& a, const tracking::Hit& b, double from, double to) {
        const double start = std::atan2(a.y, a.x);
        const double turn = std::remainder(std::atan2(b.y, b.x) - start, 2 * std::numbers::pi);
        for (int step = 0; step < steps; ++step) {
            const double share = std::lerp(from, to, 1.0 * step / steps);
            const double r = std::lerp(a.r, b.r, share);
            path.push_back({r * std::cos(start + share * turn), r * std::sin(start + share * turn),
                            std::lerp(a.z, b.z, share)});
        }
    };
    if (chain.size() == 4) {
        const tracking::Hit& first = event.hits[chain.front()];
        const tracking::Hit& last = event.hits[chain.back()];
        add(first, last, first.r / (first.r - last.r), 0);
    }
    for (std::size_t i = 1; i < chain.size(); ++i) {
        add(event.hits[chain[i - 1]], event.hits[chain[i]], 0, 1);
    }
    path.push_back(positionOf(event, chain.back()));
    return path;
}

QColor layerColour(int level, const Theme& theme)
{
    constexpr std::array warmToCool{4, 2, 0, 3, 1, 5, 6};
    return theme.seriesColour(warmToCool.at(level % warmToCool.size()));
}

void addHitsByLayer(Drawing& drawing, const SeededEvent& event, const Theme& theme)
{
    const tracking::LayerGraph graph(event.job.layerPairs);
    for (int level = 0; level < graph.size(); ++level) {
        drawing.dots.push_back({QString("Layer %1").arg(graph.layerOf(level)),
                                layerColour(level, theme), event.hits.size() > fewDots ? 2.2 : 5});
    }
    for (int hit = 0; hit < event.size(); ++hit) {
        drawing.dots[graph.levelOf(event.layers[hit])].points.push_back(positionOf(event, hit));
    }
}

void addDoublets(Drawing& drawing, const SeededEvent& event, const Theme& theme)
{
    const tracking::LayerGraph graph(event.job.layerPairs);
    const double opacity =
        std::clamp(14 / std::sqrt(1.0 + static_cast<double>(event.doublets.size())), 0.13, 0.9);
    for (int level = 0; level < graph.size(); ++level) {
        drawing.strokes.push_back({QString("Doublets to layer %1").arg(graph.layerOf(level)),
                                   withOpacity(layerColour(level, theme), opacity)});
    }
    forSome(event.doublets, [&](const auto& cell) {
        drawing.strokes[graph.levelOf(event.layers[cell[1]])].paths.push_back(
            {positionOf(event, cell[0]), positionOf(event, cell[1])});
    });
}

/// The automaton's state of a cell is the length of the longest chain that leads to it.
void addLinkedCells(Drawing& drawing, const SeededEvent& event, const Theme& theme)
{
    std::map<std::pair<int, int>, int> states;
    const auto raise = [&](int a, int b, int state) {
        int& known = states[{a, b}];
        known = std::max(known, state);
    };
    forSome(event.links, [&](const auto& link) {
        raise(link[0], link[1], 0);
        raise(link[1], link[2], 1);
    });
    forSome(event.seeds, [&](const auto& seed) { raise(seed[2], seed[3], 2); });
    drawing.strokes = {{"Starts a chain", withOpacity(theme.seriesColour(0), 0.4)},
                       {"Second cell", withOpacity(theme.seriesColour(2), 0.5)},
                       {"Third cell", withOpacity(theme.seriesColour(4), 0.95)}};
    for (const auto& [cell, state] : states) {
        drawing.strokes[state].paths.push_back(
            {positionOf(event, cell.first), positionOf(event, cell.second)});
    }
}

bool isMissed(const SeededEvent& event, int hit)
{
    return event.hasTruth() && std::ranges::binary_search(event.missed, event.particles[hit]);
}

void addSeeds(Drawing& drawing, const SeededEvent& event, const Theme& theme)
{
    drawing.strokes = {{"Below 1.2 GeV", withOpacity(theme.seriesColour(0), 0.6), 1},
                       {"1.2 to 2 GeV", withOpacity(theme.seriesColour(2), 0.75), 1},
                       {"Above 2 GeV", theme.seriesColour(4), 1.5},
                       {"Fake", withOpacity(theme.error, 0.85), 1, true}};
    forSome(event.seeds, [&](const auto& seed) {
        const double pt = event.momentumOf(seed);
        const int kind = event.isFake(seed) ? 3 : (pt < 1.2 ? 0 : (pt < 2 ? 1 : 2));
        drawing.strokes[kind].paths.push_back(curveThrough(event, seed));
    });
    Dots missed{"Missed", theme.seriesColour(3), 7, true};
    for (int hit = 0; hit < event.size(); ++hit) {
        if (isMissed(event, hit)) {
            missed.points.push_back(positionOf(event, hit));
        }
    }
    if (missed.points.size() > fewDots) {
        missed.size = 2.4;
        missed.ring = false;
    }
    drawing.dots.push_back(std::move(missed));
}

void dropEmptyParts(Drawing& drawing)
{
    std::erase_if(drawing.strokes, [](const Stroke& stroke) { return stroke.paths.empty(); });
    std::erase_if(drawing.dots, [](const Dots& dots) { return dots.points.empty(); });
}

} // namespace

Drawing drawStage(const SeededEvent& event, Stage stage, bool faded, const Theme& theme)
{
    Drawing drawing;
    if (stage == Stage::Hits) {
        addHitsByLayer(drawing, event, theme);
    } else {
        drawing.dots = {
            {{}, withOpacity(theme.mutedText, 0.5), event.hits.size() > fewDots ? 1.5 : 4}};
        for (int hit = 0; hit < event.size(); ++hit) {
            drawing.dots.front().points.push_back(positionOf(event, hit));
        }
        const auto add = stage == Stage::Doublets
                             ? addDoublets
                             : (stage == Stage::Links ? addLinkedCells : addSeeds);
        add(drawing, event, theme);
    }
    dropEmptyParts(drawing);
    for (Stroke& stroke : drawing.strokes) {
        stroke.colour.setAlphaF(stroke.colour.alphaF() * (faded ? 0.4F : 1));
    }
    return drawing;
}

Drawing drawPick(const SeededEvent& event, int hit, std::span<const Finding> findings,
                 std::optional<int> chosen, const Theme& theme)
{
    Drawing drawing{{{{}, withOpacity(theme.selection, 0.55)},
                     {"Rejected", theme.text, 1.2, true},
                     {{}, theme.selection, 2.4}},
                    {{{}, theme.selection, 4.5}, {"Picked", theme.selection, 12, true}}};
    drawing.dots[1].points = {positionOf(event, hit)};
    for (const Finding& finding : chosen ? findings.subspan(*chosen, 1) : findings) {
        const bool bold = chosen || finding.hits.size() == 4;
        if (finding.accepted || bold || finding.kind.startsWith("Own")) {
            drawing.strokes[finding.accepted ? (bold ? 2 : 0) : 1].paths.push_back(
                curveThrough(event, finding.hits));
        }
        for (const int member : bold ? finding.hits : std::vector<int>()) {
            drawing.dots[0].points.push_back(positionOf(event, member));
        }
    }
    dropEmptyParts(drawing);
    return drawing;
}

std::vector<bool> prominentHits(const SeededEvent& event, Stage stage)
{
    std::vector<bool> prominent(event.size(), stage < Stage::Links);
    const auto mark = [&](const auto& chains) {
        for (const int hit : chains | std::views::join) {
            prominent[hit] = true;
        }
    };
    if (stage == Stage::Links) {
        mark(event.links);
    } else if (stage == Stage::Seeds) {
        for (int hit = 0; hit < event.size(); ++hit) {
            prominent[hit] = isMissed(event, hit);
        }
        mark(event.seeds);
    }
    return prominent;
}

} // namespace trigon::app::tracks
