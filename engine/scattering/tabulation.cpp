#include "scattering/tabulation.hpp"

#include "scattering/shared_tasks.hpp"

#include <fmt/format.h>

namespace trigon::scattering {
namespace {

constexpr double tableBudgetBytes = 1e9;
constexpr double secondsPerInterpolation = 3e-8;

/// Materials of particles and of other media do not enter, so their sliders cost no sums.
std::string nodeKey(const Scene& scene, const Piece& piece, const NodeGrid& grid)
{
    const std::complex<double> host = scene.media[piece.medium].susceptibility;
    return fmt::format("{} {} {} {} {} {} {} {} {}", piece.solid.identity, scene.beam.wavelength,
                       scene.beam.alphaI, host.real(), host.imag(), grid.qy.centre, grid.qy.half,
                       grid.w.half, grid.size());
}

double overheadPerRay(const Scene& scene)
{
    double seconds = 2e-8 * static_cast<double>(scene.media.size());
    for (const Population& population : scene.populations) {
        seconds += population.structure ? 4e-8 * population.structure->orientations : 0;
    }
    return seconds;
}

/// Gives them their values, on all ranks.
void evaluate(std::span<NodeSum::Summand* const> summands, Workshop& workshop)
{
    struct Chunk {
        NodeSum::Summand* summand;
        std::int64_t first;
        std::int64_t count;
    };
    Ranks& ranks = workshop.ranks();
    const std::int64_t workers = ranks.size() * ranks.agree(threadCount()).integer();
    const std::int64_t workersEach =
        tilesFor(workers, std::max<std::int64_t>(1, std::ssize(summands)));
    std::vector<Chunk> chunks;
    for (NodeSum::Summand* summand : summands) {
        const std::int64_t count = summand->grid.size();
        const std::int64_t size = std::min(
            valuesPerTask(summand->solid.body->secondsPerValue(), workshop.context().device()),
            256 * tilesFor(count, 256 * workersEach));
        summand->values.resize(count);
        for (std::int64_t first = 0; first < count; first += size) {
            chunks.push_back({summand, first, std::min(size, count - first)});
        }
    }
    const auto task = [&](std::int64_t item) {
        const auto& [summand, first, count] = chunks[item];
        summand->evaluate(first, count, workshop.context().sink());
    };
    const auto placesOf = [&](std::int64_t item, std::vector<Place>& places) {
        const auto& [summand, first, count] = chunks[item];
        places.push_back(placeOf(summand->values, first, count));
    };
    runTasks(std::ssize(chunks), task, placesOf, workshop);
    for (NodeSum::Summand* summand : summands) {
        spread(std::as_writable_bytes(std::span(summand->values)), ranks);
    }
}

} // namespace

Tabulation::Tabulation(Illumination& illumination, Evaluation evaluation, const Sink& sink)
    : illumination_(&illumination), directSeconds_(overheadPerRay(illumination.scene())),
      tabulatedSeconds_(directSeconds_)
{
    Scene::forEachPiece(illumination.scene(), [&](Piece& piece) {
        const double summed = 4 * (piece.solid.body->secondsPerValue() + secondsPerPhaseFactor);
        const bool chosen = evaluation == Evaluation::Auto && choose(piece, summed, sink);
        directSeconds_ += summed;
        tabulatedSeconds_ += chosen ? secondsPerInterpolation : summed;
    });
}

bool Tabulation::choose(Piece& piece, double summedSecondsPerRay, const Sink& sink)
{
    sink.throwIfCancelled();
    const Scene& scene = illumination_->scene();
    const auto plan =
        planBand(scene, piece, illumination_->incident(piece.medium), illumination_->range());
    if (!plan) {
        return false;
    }
    const double rays =
        static_cast<double>(illumination_->detector().pixels()) * illumination_->raysPerPixel();
    double seconds = plan->resamplingSeconds();
    double bytes = plan->bytes();
    // A table must win clearly, since it has to be checked as well.
    const auto pays = [&] {
        return bytes_ + bytes <= tableBudgetBytes &&
               2 * (seconds + rays * secondsPerInterpolation) < rays * summedSecondsPerRay;
    };
    if (!pays()) {
        return false;
    }
    const std::string key = nodeKey(scene, piece, plan->nodes);
    if (!sums_.contains(key)) {
        NodeSum sum(piece.solid, plan->nodes, sink);
        seconds += sum.seconds();
        bytes += sum.bytes();
        if (!pays()) {
            return false;
        }
        sums_.emplace(key, std::move(sum));
    }
    chosen_.push_back({&piece, *plan, key});
    setUpSeconds_ += seconds;
    bytes_ += bytes;
    return true;
}

void Tabulation::build(Workshop& workshop)
{
    Context& context = workshop.context();
    std::map<std::string, std::shared_ptr<const NodeValues>> nodes;
    std::vector<NodeSum::Summand*> summands;
    for (auto& [key, sum] : sums_) {
        nodes[key] = context.cache().find<NodeValues>(key);
        if (!nodes[key]) {
            for (NodeSum::Summand& summand : sum.summands()) {
                summands.push_back(&summand);
            }
        }
    }
    evaluate(summands, workshop);
    for (auto& [key, values] : nodes) {
        if (!values) {
            values = std::make_shared<const NodeValues>(sums_.at(key).finish(context.sink()));
            context.cache().keep(key, values);
        }
    }
    const Scene& scene = illumination_->scene();
    for (const auto& [piece, plan, key] : chosen_) {
        context.sink().throwIfCancelled();
        piece->table = std::make_shared<const BandTable>(
            resample(*piece, scene.media[piece->medium], illumination_->incident(piece->medium),
                     plan, *nodes.at(key)));
    }
}

} // namespace trigon::scattering
