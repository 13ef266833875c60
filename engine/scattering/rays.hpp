#pragma once

#include "scattering/scene.hpp"

#include <complex>
#include <span>
#include <vector>

namespace trigon::scattering {

/// The vector loops below need columns whose length is a multiple of this.
constexpr std::size_t rayPadding = 8;

using Column = std::vector<double>;

/// Makes it so many zeros. `assign` would write them one by one.
inline void clear(Column& column, std::size_t size)
{
    column.clear();
    column.resize(size);
}

struct ComplexColumn {
    Column re;
    Column im;

    [[nodiscard]] std::complex<double> operator[](std::size_t i) const { return {re[i], im[i]}; }
    void zero(std::size_t size)
    {
        clear(re, size);
        clear(im, size);
    }
};

/// Outgoing directions above the horizon. q is the horizontal part of k_i - k_f.
struct Rays {
    Column sine; ///< of the exit angle
    Column qx;
    Column qy;

    [[nodiscard]] std::size_t size() const { return sine.size(); }
};

/// In one medium, with z measured from its upper face and d its thickness, the wave is
/// down exp(-i kappa z) + up exp(i kappa (z + d)). Referred to the face that it leaves, neither
/// part can grow, however opaque the medium.
struct Waves {
    ComplexColumn kappa;
    ComplexColumn down;
    ComplexColumn up;
};

/// The same for one ray.
struct Wave {
    std::complex<double> kappa;
    std::complex<double> down;
    std::complex<double> up;
};

/// The waves in every medium, for each glancing angle (Parratt 1954; Névot and Croce 1980).
void solveWaves(std::span<const Medium> media, double wavenumber, const Column& sines,
                std::vector<Waves>& waves);
std::vector<Wave> incidentWaves(std::span<const Medium> media, const Beam& beam);

/// Adds the amplitude of a piece that has a table.
void addInterpolated(const Piece& piece, const Medium& medium, const Rays& rays, const Waves& waves,
                     ComplexColumn& amplitude);

/// Particles in a row, each a step further than the last.
struct Chain {
    double x; ///< the step; of a radial chain, its length
    double y;
    bool radial;
    int count; ///< 0 for no end
    double variance;
    double damping; ///< for each step
    double limit;   ///< of the interference function at q = 0, without an end
};

/// A structure is the mean over some turns about z, each the product of its chains.
struct Order {
    int turns;
    int chainsEach;
    double jitter;
};

/// The chains, turn by turn.
std::pair<Order, std::vector<Chain>> chainsOf(const Structure& structure);

void structureFactor(const Structure& structure, const Rays& rays, Column& factor);

} // namespace trigon::scattering
