#include "nbody/reference.hpp"

#include <numbers>
#include <numeric>

namespace trigon::test {
namespace {

using std::numbers::pi;

constexpr double alpha = 8.5; // per box: nearest images suffice
constexpr int modes = 11;

double splineShare(double u)
{
    if (u < 0.5) {
        return std::pow(u, 3) * (32.0 / 3 - 38.4 * u * u + 32 * std::pow(u, 3));
    }
    return u >= 1 ? 1
                  : std::pow(u, 3) * (64.0 / 3 - 48 * u + 38.4 * u * u - 32 * std::pow(u, 3) / 3) -
                        1.0 / 15;
}

void addRealPart(const Cloud& cloud, double softening, std::vector<Vec3d>& sums)
{
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Vec3d offset = cloud.separation(i, j);
            if (const double r = std::sqrt(dot(offset, offset)); r > 0) {
                const double x = alpha * r / cloud.box;
                const double share = splineShare(r / (2.8 * softening)) - std::erf(x) +
                                     2 * x * std::exp(-x * x) / std::sqrt(pi);
                sums[i] = sums[i] + (cloud.masses[j] * share / (r * r * r)) * offset;
                sums[j] = sums[j] - (cloud.masses[i] * share / (r * r * r)) * offset;
            }
        }
    }
}

void addWave(const Cloud& cloud, Vec3d n, std::vector<Vec3d>& sums)
{
    const Vec3d k = (2 * pi / cloud.box) * n;
    const double mass = std::reduce(cloud.masses.begin(), cloud.masses.end());
    const std::complex<double> potential = -4 * pi * mass / std::pow(cloud.box, 3) / dot(k, k) *
                                           std::exp(-pi * pi * dot(n, n) / (alpha * alpha)) *
                                           densityMode(cloud, n);
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        const double slope = (potential * std::polar(1.0, dot(k, cloud.positions[i]))).imag();
        sums[i] = sums[i] + (n.z == 0 ? slope : 2 * slope) * k;
    }
}

} // namespace

std::vector<Vec3d> ewaldAccelerations(const Cloud& cloud, double softening)
{
    std::vector<Vec3d> sums(cloud.size());
    addRealPart(cloud, softening, sums);
    for (int x = -modes; x <= modes; ++x) {
        for (int y = -modes; y <= modes; ++y) {
            for (int z = x == 0 && y == 0 ? 1 : 0; x * x + y * y + z * z <= modes * modes; ++z) {
                addWave(cloud, {1.0 * x, 1.0 * y, 1.0 * z}, sums);
            }
        }
    }
    for (Vec3d& sum : sums) {
        sum = 4.300917e-9 * sum;
    }
    return sums;
}

std::complex<double> densityMode(const Cloud& cloud, Vec3d waveNumbers)
{
    std::complex<double> sum;
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        sum +=
            std::polar(cloud.masses[i], -2 * pi / cloud.box * dot(waveNumbers, cloud.positions[i]));
    }
    return sum / std::reduce(cloud.masses.begin(), cloud.masses.end());
}

std::vector<std::size_t> lowestFriends(const Cloud& cloud, double linkingLength)
{
    const std::size_t none = cloud.size();
    std::vector<std::size_t> lowest(cloud.size(), none);
    for (std::size_t first = 0; first < cloud.size(); ++first) {
        std::vector<std::size_t> reached;
        if (lowest[first] == none) {
            lowest[first] = first;
            reached.push_back(first);
        }
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (std::size_t other = first; other < cloud.size(); ++other) {
                const Vec3d offset = cloud.separation(reached[next], other);
                if (lowest[other] == none && dot(offset, offset) <= linkingLength * linkingLength) {
                    lowest[other] = first;
                    reached.push_back(other);
                }
            }
        }
    }
    return lowest;
}

} // namespace trigon::test
