#pragma once

#include "scattering/scene.hpp"

#include <complex>
#include <span>
#include <vector>

namespace trigon::scattering {

/// The vector loops below need columns whose length is a multiple of this.
constexpr std::size_t rayPadding = 8;

using Column = std::vector<double>;

struct ComplexColumn {
    Column re;
    Column im;

    [[nodiscard]] std::complex<double> operator[](std::size_t i) const { return {re[i], im[i]}; }
    void zero(std::size_t size)
    {
        re.assign(size, 0);
        im.assign(size, 0);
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

void structureFactor(const Structure& structure, const Rays& rays, Column& factor);

} // namespace trigon::scattering
