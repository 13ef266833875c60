#pragma once

#include "scattering/gisaxs_job.hpp"
#include "scattering/workshop.hpp"

#include <complex>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace trigon::scattering {

struct BandTable;

/// Vacuum, a layer or the substrate. The first and the last have no thickness.
struct Medium {
    std::complex<double> susceptibility; ///< n² - 1
    double top = 0;
    double thickness = 0;
    double roughness = 0; ///< of the upper face
};

/// The part of a particle or its core in one medium.
struct Piece {
    int medium = 0;
    Solid solid;
    std::complex<double> contrast; ///< pi / wavelength² times the step in n²
    std::shared_ptr<const BandTable> table;
};

/// Pieces that scatter coherently: one sample of a particle's distributions, with its column.
struct Variant {
    double weight = 0;
    std::vector<Piece> pieces;
};

/// A layout, turned with the sample. The weights of its variants add up to 1.
struct Population {
    double density = 0;
    std::optional<Structure> structure;
    std::vector<Variant> variants;
};

/// The sample as one plane wave meets it. The x axis lies in the plane of incidence.
struct Scene {
    Beam beam;
    std::vector<Medium> media;
    std::vector<Population> populations;

    template <typename Self, typename Visit>
    static void forEachPiece(Self& scene, Visit visit)
    {
        for (auto& population : scene.populations) {
            for (auto& variant : population.variants) {
                std::ranges::for_each(variant.pieces, visit);
            }
        }
    }
};

/// Those of the job's materials, and of vacuum.
std::map<std::string, RefractiveIndex> refractiveIndices(const GisaxsJob& job, double wavelength);

std::vector<Medium> mediaOf(const GisaxsJob& job, double wavelength);

/// Cuts the particles at the interfaces, and logs the media in which each lies.
Scene buildScene(const GisaxsJob& job, const Beam& beam, Workshop& workshop);

} // namespace trigon::scattering
