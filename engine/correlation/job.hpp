#pragma once

#include "core/axis.hpp"
#include "core/enclosure.hpp"
#include "core/job.hpp"
#include "core/vec3.hpp"
#include "correlation/catalog_source.hpp"
#include "correlation/triangle.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace trigon::correlation {

enum class PairMode : std::uint8_t { R, RMu, RpPi, Theta };
enum class LineOfSight : std::uint8_t { Z, Midpoint };
enum class Algorithm : std::uint8_t { Auto, Direct, Bits };

Choices<PairMode> choices(PairMode tag);
Choices<TripletMode> choices(TripletMode tag);
Choices<LineOfSight> choices(LineOfSight tag);
Choices<Algorithm> choices(Algorithm tag);

/// An axis of a result, whose edges are /edges/NAME.
struct NamedAxis {
    std::string name;
    Unit unit = Unit::None;
    Axis axis;
};

struct Cosmology {
    double omegaM = 0;
};

/// What pairs, triplets and multipoles have in common.
struct CatalogJob {
    std::optional<std::array<double, 3>> box;
    std::optional<std::array<int, 2>> part;
    double checkpointMinutes = 10;
    bool resume = false;
    CatalogSource data;
    std::optional<CatalogSource> randoms;
    std::optional<Cosmology> cosmology;
    std::optional<Enclosure> within;

    [[nodiscard]] std::optional<Vec3d> period() const;
};

/// A job that fills histograms.
struct CountingJob : CatalogJob {
    std::optional<int> jackknife;
    double slop = 0;
    Algorithm algorithm = Algorithm::Auto;
};

struct PairsJob : CountingJob {
    struct Bins {
        Axis r, mu, rp, pi, theta;
    };

    PairMode mode = PairMode::R;
    std::optional<LineOfSight> los;
    std::vector<int> ells;
    std::optional<CatalogSource> data2;
    std::optional<CatalogSource> randoms2;
    Bins bins;

    [[nodiscard]] LineOfSight lineOfSight() const;
    /// The mode's one or two axes, in the order of the result's dimensions.
    [[nodiscard]] std::vector<NamedAxis> axes() const;
};

struct TripletsJob : CountingJob {
    struct Bins {
        Axis s, q, theta, r1, r2, r3, r, u, v;
        std::optional<Axis> xiR;
    };

    TripletMode mode = TripletMode::Sqt;
    Bins bins;

    /// The mode's three axes, in the order of the result's dimensions.
    [[nodiscard]] std::vector<NamedAxis> axes() const;
    [[nodiscard]] TriangleBinning binning() const;
};

struct MultipolesJob : CatalogJob {
    struct Bins {
        Axis r;
    };

    int ellMax = 0;
    Bins bins;
};

void describe(Schema<PairsJob>& schema);
void describe(Schema<TripletsJob>& schema);
void describe(Schema<MultipolesJob>& schema);

const JobKind& pairsKind();
const JobKind& tripletsKind();
const JobKind& multipolesKind();

/// `job.read<...>()`, compiled once.
PairsJob readPairs(const Job& job);
TripletsJob readTriplets(const Job& job);
MultipolesJob readMultipoles(const Job& job);

} // namespace trigon::correlation
