#pragma once

#include "core/job.hpp"
#include "io/table_source.hpp"
#include "tracking/decisions.hpp"
#include "tracking/layer_graph.hpp"

namespace trigon::tracking {

enum class HitFormat : std::uint8_t { Table, TrackMl };
enum class Output : std::uint8_t { Full, Summary };

struct Cuts {
    double ptMin = 0.8;
    double z0Max = 120;
    double thetaMax = 0.002;
    double tripletPtMin = 0.35;
    double dcaMaxInner = 1.5;
    double dcaMaxOuter = 2.5;
};

struct Generation {
    std::int64_t events = 1;
    double pileup = 35;
    std::int64_t seed = 1;
};

struct TruthFile {
    std::vector<std::filesystem::path> files;
    io::ColumnMap columns;
};

struct SeedingJob {
    double field = 3.8;
    std::vector<LayerPair> layerPairs{{0, 1}, {1, 2}, {2, 3}};
    HitFormat format = HitFormat::Table;
    /// TrackML's volume and layer of each layer number.
    std::vector<std::array<std::int64_t, 2>> layers{{8, 2}, {8, 4}, {8, 6}, {8, 8}};
    double truthPtMin = 0.9;
    Output output = Output::Full;
    int workers = 0;
    std::optional<io::TableSource> data;
    std::optional<TruthFile> truth;
    std::optional<Generation> generate;
    Cuts cuts;

    [[nodiscard]] Limits limits() const;
};

Choices<HitFormat> choices(HitFormat tag);
Choices<Output> choices(Output tag);
void describe(Schema<Cuts>& schema);
void describe(Schema<Generation>& schema);
void describe(Schema<TruthFile>& schema);
void describe(Schema<SeedingJob>& schema);

const JobKind& seedingKind();

/// The question whose answer shows one event at every stage. Its argument `index` is the event's
/// place in `events`. Hits are counted from 0 among those on the layers in use, inner hit first:
///
///     positions [n, 3], layer, number; particle and pt, which are empty if unknown
///     doublets [d, 2], links [l, 3], quadruplets [q, 4]: a sample beyond four million
///     missed: the reconstructable particles that were not found, in rising order
///     attributes: event, its id; events, their number; n_doublets, n_links, n_quadruplets
constexpr const char* eventQuestion = "event";

} // namespace trigon::tracking
