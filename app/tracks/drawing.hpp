#pragma once

#include "app/tracks/findings.hpp"
#include "views/theme.hpp"

namespace trigon::app::tracks {

enum class Stage : std::uint8_t { Hits, Doublets, Links, Seeds };

using Path = std::vector<Vec3d>;

struct Stroke {
    QString name; ///< a stroke without one stays out of the legend
    QColor colour;
    double width = 1;
    bool dashed = false;
    std::vector<Path> paths;
};

struct Dots {
    QString name;
    QColor colour;
    double size = 2;   ///< in pixels
    bool ring = false; ///< marks hits that are drawn anyway
    std::vector<Vec3d> points;
};

/// What all three views draw, in the detector's frame.
struct Drawing {
    std::vector<Stroke> strokes;
    std::vector<Dots> dots;
};

/// `faded` leaves room for a pick.
Drawing drawStage(const SeededEvent& event, Stage stage, bool faded, const views::Theme& theme);

/// A hit with its findings, or with only the one `chosen`.
Drawing drawPick(const SeededEvent& event, int hit, std::span<const Finding> findings,
                 std::optional<int> chosen, const views::Theme& theme);

/// For each hit, whether the stage draws a chain or a mark on it.
std::vector<bool> prominentHits(const SeededEvent& event, Stage stage);

} // namespace trigon::app::tracks
