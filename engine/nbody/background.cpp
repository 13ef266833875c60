#include "nbody/background.hpp"

#include "core/quadrature.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trigon::nbody {
namespace {

constexpr double earliest = 1e-5;
constexpr double latest = 100;
constexpr double historyStep = 0.005;

} // namespace

Background::Background(const Cosmology& cosmology)
    : omegaMatter_(cosmology.omegaMatter.value()), w0_(cosmology.w0), wa_(cosmology.wa)
{
    const double second = -3 * earliest * earliest / 7;
    history_.push_back({earliest, earliest, second, 2 * second});
    const auto steps = static_cast<int>(std::log(latest / earliest) / historyStep);
    for (int step = 0; step < steps; ++step) {
        history_.push_back(
            advance(std::log(earliest) + step * historyStep, historyStep, history_.back()));
    }
    suppression_ = unnormalised(0)[0];
}

double Background::darkEnergy(double a) const
{
    return (1 - omegaMatter_) * std::pow(a, -3 * (1 + w0_ + wa_)) * std::exp(-3 * wa_ * (1 - a));
}

double Background::expansionRate(double a) const
{
    return std::sqrt(omegaMatter_ / (a * a * a) + darkEnergy(a));
}

double Background::meanDensity() const
{
    return omegaMatter_ * 3 * hubbleConstant * hubbleConstant /
           (8 * std::numbers::pi * gravitationalConstant);
}

Background::State Background::slope(double logA, const State& state) const
{
    const double a = std::exp(logA);
    const double matter = omegaMatter_ / (a * a * a);
    const double omega = matter / (matter + darkEnergy(a));
    const double w = w0_ + wa_ * (1 - a);
    const double friction = 2 - 1.5 * (1 + w * (1 - omega)); // 2 + E'/E
    const auto [d, dRate, d2, d2Rate] = state;
    return {dRate, 1.5 * omega * d - friction * dRate, d2Rate,
            1.5 * omega * (d2 - d * d) - friction * d2Rate};
}

/// One step of the classical Runge-Kutta method.
Background::State Background::advance(double logA, double step, const State& state) const
{
    const auto along = [](State from, double length, const State& direction) {
        std::ranges::transform(from, direction, from.begin(),
                               [length](double y, double dy) { return y + length * dy; });
        return from;
    };
    const State k1 = slope(logA, state);
    const State k2 = slope(logA + step / 2, along(state, step / 2, k1));
    const State k3 = slope(logA + step / 2, along(state, step / 2, k2));
    const State k4 = slope(logA + step, along(state, step, k3));
    return along(state, step / 6, along(along(along(k1, 2, k2), 2, k3), 1, k4));
}

Background::State Background::unnormalised(double logA) const
{
    const double before = std::clamp(std::floor((logA - std::log(earliest)) / historyStep), 0.0,
                                     static_cast<double>(history_.size() - 1));
    const double from = std::log(earliest) + before * historyStep;
    return advance(from, logA - from, history_[static_cast<std::size_t>(before)]);
}

Growth Background::growth(double a) const
{
    const auto [d, dRate, d2, d2Rate] = unnormalised(std::log(a));
    const double g = suppression_;
    return {d / g, dRate / g, d2 / (g * g), d2Rate / (g * g)};
}

/// Three-point Gauss quadrature, in pieces short enough for twelve digits.
double Background::timeIntegral(double fromLogA, double toLogA, int powerOfA) const
{
    const auto integrand = [&](double logA) {
        return std::exp(-powerOfA * logA) / (hubbleConstant * expansionRate(std::exp(logA)));
    };
    const int pieces = 1 + static_cast<int>(std::abs(toLogA - fromLogA) / 0.05);
    const double width = (toLogA - fromLogA) / pieces;
    double sum = 0;
    for (const QuadratureNode& node : gaussLegendre(3)) {
        for (int piece = 0; piece < pieces; ++piece) {
            sum += node.weight * integrand(fromLogA + (piece + (1 + node.at) / 2) * width);
        }
    }
    return sum * width / 2;
}

double Background::kickFactor(double fromLogA, double toLogA) const
{
    return timeIntegral(fromLogA, toLogA, 1);
}

double Background::driftFactor(double fromLogA, double toLogA) const
{
    return timeIntegral(fromLogA, toLogA, 2);
}

} // namespace trigon::nbody
