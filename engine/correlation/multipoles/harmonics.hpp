#pragma once

#include "binning/edges.hpp"
#include "correlation/counting/pass.hpp"

#include <array>

/// Three-point multipoles in the time of a pair count (Slepian and Eisenstein 2015).
///
/// The Legendre polynomial of the angle between two directions is a sum of products of their
/// harmonics, so it is enough to sum the harmonics of each centre's neighbours, bin by bin. These
/// are real and Schmidt-normalised, which leaves that sum without factors.
namespace trigon::correlation::multipoles {

constexpr int mostOrders = 21;

/// Harmonic (l, m) of a unit vector is Q(z) times the real or imaginary part of (x + iy)^m, where
/// Q starts as `start[m]` at l = m, and goes on as rise[l][m] z Q(l - 1) - fall[l][m] Q(l - 2).
struct Recurrence {
    Recurrence();

    std::array<double, mostOrders> start{};
    std::array<std::array<double, mostOrders>, mostOrders + 1> rise{};
    std::array<std::array<double, mostOrders>, mostOrders + 1> fall{};
};

/// What is known of one centre's neighbours is a table [data or randoms][bin][moment]. The moments
/// are the weighted sums of the harmonics, then the sum of squared weights, then the number.
struct Rule {
    Space space;
    EdgeView squares; ///< of the distance
    int orders = 1;   ///< ell_max + 1
    bool randoms = false;

    /// For the imaginary part add 1; m = 0 has none.
    [[nodiscard]] TRIGON_HOST_DEVICE static int momentOf(int ell, int m)
    {
        return ell * ell + (m > 0 ? 2 * m - 1 : 0);
    }
    [[nodiscard]] TRIGON_HOST_DEVICE int squaredWeights() const { return orders * orders; }
    [[nodiscard]] TRIGON_HOST_DEVICE int number() const { return orders * orders + 1; }
    [[nodiscard]] TRIGON_HOST_DEVICE int moments() const { return orders * orders + 2; }
    [[nodiscard]] TRIGON_HOST_DEVICE int rows() const { return (randoms ? 2 : 1) * squares.bins; }
    [[nodiscard]] TRIGON_HOST_DEVICE int tableSize() const { return rows() * moments(); }

    [[nodiscard]] TRIGON_HOST_DEVICE bool reaches(Vec3d centre, const Bounds& node) const
    {
        const Vec3d gap = space.gap({centre, centre}, node);
        return dot(gap, gap) <= 1.000001 * squares.edges[squares.bins];
    }

    /// The row of the table for a neighbour, or -1.
    [[nodiscard]] TRIGON_HOST_DEVICE int rowOf(Vec3d centre, Vec3d neighbour, Role role) const
    {
        const double squared = space.squaredDistance(centre, neighbour);
        if (squared == 0 || squared < squares.edges[0] || squared >= squares.edges[squares.bins]) {
            return -1;
        }
        return squares.slotOf(squared) - 1 + (role == Role::Randoms ? squares.bins : 0);
    }

    /// Turns the data's rows into those of data minus randoms; one moment of one bin a call.
    TRIGON_HOST_DEVICE void subtractRandoms(double* table, int entry) const
    {
        const double theirs = table[squares.bins * moments() + entry];
        table[entry] += entry % moments() < squaredWeights() ? -theirs : theirs;
    }

    /// Over all pairs of different neighbours from two rows, the sum of weights times P_ell.
    [[nodiscard]] TRIGON_HOST_DEVICE double product(const double* table, int ell, int a,
                                                    int b) const
    {
        const double* const first = table + a * moments();
        const double* const second = table + b * moments();
        if (first[number()] < (a == b ? 2 : 1) || second[number()] == 0) {
            return 0;
        }
        double sum = a == b ? -first[squaredWeights()] : 0;
        for (int moment = ell * ell; moment < (ell + 1) * (ell + 1); ++moment) {
            sum += first[moment] * second[moment];
        }
        return sum;
    }

    /// Kernels add to cells [NNN or DDD, then RRR][ell][a][b], for a <= b only.
    [[nodiscard]] TRIGON_HOST_DEVICE int termCells() const
    {
        return orders * squares.bins * squares.bins;
    }

    /// Calls `add(cell, amount)` with what a centre gives to the `entry` of each term.
    template <typename Add>
    TRIGON_HOST_DEVICE void addCentre(const double* table, int entry, double weight, Role role,
                                      Add add) const
    {
        const int bins = squares.bins;
        const int b = entry % bins;
        const int a = entry / bins % bins;
        const int ell = entry / bins / bins;
        if (a > b) {
            return;
        }
        add(entry, (role == Role::Randoms ? -weight : weight) * product(table, ell, a, b));
        if (role == Role::Randoms) {
            add(termCells() + entry, weight * product(table, ell, bins + a, bins + b));
        }
    }
};

} // namespace trigon::correlation::multipoles
