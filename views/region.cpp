#include "views/region.hpp"

#include "views/scene_parts.hpp"

#include <cmath>
#include <numbers>

namespace trigon::views {
namespace {

std::vector<Vec3d> circleAbout(int axis, const Region& ball)
{
    constexpr int corners = 64;
    std::vector<Vec3d> circle(corners, ball.box.centre());
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        circle[i][(axis + 1) % 3] += ball.radius() * std::cos(angle);
        circle[i][(axis + 2) % 3] += ball.radius() * std::sin(angle);
    }
    return circle;
}

} // namespace

std::vector<std::vector<Vec3d>> Region::outline(bool flat) const
{
    if (ball) {
        std::vector circles{circleAbout(2, *this), circleAbout(1, *this), circleAbout(0, *this)};
        circles.resize(flat ? 1 : 3);
        return circles;
    }
    return flat ? std::vector(1, facesOf(box).back()) : facesOf(box);
}

} // namespace trigon::views
